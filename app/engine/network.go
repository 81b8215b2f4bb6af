package engine

import (
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
)

// ApplyStatus records a card's status as the carrier gave it.
func (c *Change) ApplyStatus(card *fleet.Card, status carrier.Status, requestedAt time.Time) {
	if requestedAt.Before(card.SentAt) {
		return // A command has gone out since, so the check stays due.
	}
	if card.Progress == hold.Queued {
		// The carrier may change the card at any moment, so this status may be out of date already.
		c.writes.calls.edit(put, standingCall(card, schedule.Status, schedule.Turn{At: c.Now.Add(time.Minute), Class: schedule.Fresh}))
		return
	}
	c.writes.calls.edit(put, standingCall(card, schedule.Status, schedule.Turn{At: c.Now.Add(c.intervalsOf(card).Status), Class: schedule.Routine}))
	c.noteNetwork(c.cards[card.ID], card.Observe(status, c.Now))
}

// ApplyPassingStatus records a status that came with another answer. Such a call may
// overlap a command, so it counts only if it was requested after the last one was answered.
func (c *Change) ApplyPassingStatus(card *fleet.Card, status carrier.Status, requestedAt time.Time) {
	commandSettled := card.Progress == "" || card.Progress == hold.Accepted
	if commandSettled && requestedAt.After(card.SentAt) {
		c.ApplyStatus(card, status, requestedAt)
	}
}

// ApplyRealName records whether a card is registered, and starts a package that waited for it.
// A check that was awaited stays so while the order behind it is recent.
func (c *Change) ApplyRealName(card *fleet.Card, verified, awaited bool) error {
	h := c.holderOf(card)
	if !verified {
		card.VerifiedAt = time.Time{}
		waits := h.packages.NeedsRealName() && !h.verified()
		next := schedule.NextRealName(c.intervalsOf(card).RealName, waits, c.Now)
		if waits && awaited {
			lately, err := c.orderedLately(h)
			if err != nil {
				return err
			}
			if lately {
				next.Class = schedule.Awaited
			}
		}
		c.writes.calls.edit(put, standingCall(card, schedule.RealName, next))
		return nil
	}
	c.writes.calls.edit(remove, standingCall(card, schedule.RealName, schedule.Turn{}))
	if card.VerifiedAt.IsZero() {
		card.VerifiedAt = c.Now
		if h.packages.NeedsRealName() {
			c.record(oplog.Verified, card.ID)
		}
	}
	c.startNext(h)
	return nil
}

// noteAskedForOne marks a command that a person is waiting for, until the card needs none.
func (c *Change) noteAskedForOne(card *fleet.Card) {
	command, _ := card.Next(0)
	switch {
	case command == "" && !card.ResumeIfStopped:
		card.Precedence = hold.Precedence{}
	case c.request.actor != oplog.System && len(c.cards) <= schedule.FewCards:
		card.AskedForOne = true
	}
}

// BeginCommand decides afresh what a card needs, and records it before it is
// sent. It reports false when nothing is due on that account, or what is due is not of an open class.
func (c *Change) BeginCommand(card *fleet.Card, accountID int64, open func(schedule.Class) bool) (hold.Attempt, bool) {
	c.cards[card.ID].rescheduleCommand = true
	command, at := card.Next(c.accountOf(card).CoolDown())
	if command == "" || at.After(c.Now) || card.AccountID != accountID || !open(c.classOf(command, card)) {
		return hold.Attempt{}, false
	}
	return card.Begin(command, c.Now), true
}

// FinishCommand records the carrier's answer to an attempt.
func (c *Change) FinishCommand(card *fleet.Card, attempt hold.Attempt, change carrier.Change, err error) {
	locked := c.cards[card.ID]
	locked.rescheduleCommand = true
	if err != nil {
		card.Fail(attempt, carrier.Failure(err), c.Now)
		c.afterCommit(func() {
			c.engine.log.Error("command failed", "command", attempt.Command, "iccid", card.ICCID, "failures", card.Failures, "error", err)
		})
		return
	}
	c.noteNetwork(locked, card.Succeed(attempt, change, c.Now))
	if card.Progress == hold.Accepted {
		c.hasten(card, schedule.Status, schedule.Turn{At: c.Now, Class: schedule.Fresh})
	}
}

// noteNetwork logs a change at the carrier, and sets in train what follows from it.
func (c *Change) noteNetwork(card *card, event hold.Event) {
	if event != "" {
		entry := c.record(event, card.ID)
		switch event {
		case oplog.Stopped:
			entry.Reason = string(card.SentReason)
			if card.SentReason == hold.Manual {
				entry.Actor = card.StopAskedBy
			}
			if card.SentReason.ForUsage() {
				c.hasten(card.Card, schedule.Usage, schedule.AfterQuotaStop(c.Now))
			}
			c.writes.commandEntries = append(c.writes.commandEntries, entry)
		case oplog.Resumed:
			entry.Actor = card.ResumeAskedBy
			c.writes.commandEntries = append(c.writes.commandEntries, entry)
		case oplog.CardActivated:
			entry.Actor = card.ResumeAskedBy
		default:
			entry.Target = string(card.CarrierReasons)
		}
	}
	switch {
	case card.CarrierState != carrier.Cancelled:
	case !card.IsRetired():
		c.retire(card.Card, "").Reason = string(carrier.Cancelled)
	case card.row.Was.AwaitsCancellation():
		c.record(oplog.CardCancelled, card.ID)
	}
}
