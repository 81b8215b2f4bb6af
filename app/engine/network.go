package engine

import (
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
)

// ApplyStatus records a card's status as the carrier gave it.
func (c *Change) ApplyStatus(card *fleet.Card, status carrier.Status, requestedAt time.Time) {
	if requestedAt.Before(card.SentAt) {
		return // A command has gone out since, so the check stays due.
	}
	c.calls.edit(put, standing(card, schedule.Status, schedule.Turn{At: c.Now.Add(c.intervalsOf(card).Status), Class: schedule.Routine}))
	c.noteNetwork(c.cards[card.ID], card.Observe(status, c.Now))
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
		c.calls.edit(put, standing(card, schedule.RealName, next))
		return nil
	}
	c.calls.edit(remove, standing(card, schedule.RealName, schedule.Turn{}))
	if card.VerifiedAt.IsZero() {
		card.VerifiedAt = c.Now
		if h.packages.NeedsRealName() {
			c.record(oplog.Verified, card.ID)
		}
	}
	return c.startNext(h)
}

// BeginCommand decides afresh what a card needs, and records it before it is
// sent. It reports false when nothing is due on that account, or what is due is not of an open class.
func (c *Change) BeginCommand(card *fleet.Card, accountID int64, open func(schedule.Class) bool) (hold.Attempt, bool) {
	c.cards[card.ID].reconsider = true
	command, at := card.Next(c.accountOf(card).CoolDown())
	if command == "" || at.After(c.Now) || card.AccountID != accountID || !open(schedule.ClassOf(command, &card.Service)) {
		return hold.Attempt{}, false
	}
	return card.Begin(command, c.Now), true
}

// FinishCommand records the carrier's answer to an attempt.
func (c *Change) FinishCommand(card *fleet.Card, attempt hold.Attempt, change carrier.Change, err error) {
	locked := c.cards[card.ID]
	locked.reconsider = true
	if err != nil {
		card.Fail(attempt, carrier.Failure(err), c.Now)
		c.reports = append(c.reports, func() {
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
			if card.SentReason == hold.Quota {
				c.hasten(card.Card, schedule.Usage, schedule.AfterQuotaStop(c.Now))
			}
			c.commanded = append(c.commanded, entry)
		case oplog.Resumed:
			entry.Actor = card.ResumeAskedBy
			c.commanded = append(c.commanded, entry)
		default:
			entry.Target = string(card.CarrierReasons)
		}
	}
	if card.CarrierState == carrier.Cancelled && !card.IsRetired() {
		c.retire(card.Card, "").Reason = string(carrier.Cancelled)
	}
}

// attachEvidence completes the log entries of stops and resumes with the
// package and the reading behind them.
func (c *Change) attachEvidence() error {
	var (
		cards  []*card
		lapsed []int64
		since  time.Time
	)
	for _, entry := range c.commanded {
		card := c.cards[entry.SubjectID]
		cards = append(cards, card)
		if !card.LapsedAt.IsZero() {
			lapsed, since = append(lapsed, card.HolderID), clock.Earliest(since, card.LapsedAt)
		}
	}
	if err := c.loadMeters(cards); err != nil {
		return err
	}
	if err := c.loadEnded(lapsed, since.Add(-time.Microsecond), nil); err != nil {
		return err
	}
	for i, entry := range c.commanded {
		c.holderOf(cards[i].Card).testify(entry, cards[i])
		c.reports = append(c.reports, func() { c.reportCommand(entry, cards[i].Card) })
	}
	return nil
}

func (c *Change) reportCommand(entry *oplog.Entry, card *fleet.Card) {
	log := c.engine.log.With("iccid", card.ICCID, "holder_id", card.HolderID)
	if u := c.usages[entry.UsageID].Now; u != nil {
		log = log.With("usage_id", u.ID, "package", u.Terms.Code)
	}
	if entry.Type == oplog.Stopped {
		log.Warn("card stopped", "reason", entry.Reason)
	} else {
		log.Info("card resumed")
	}
}
