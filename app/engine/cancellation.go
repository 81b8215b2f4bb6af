package engine

import (
	"fmt"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
)

// afterRetirement makes an action that needs a reason, and a card that awaits cancellation.
func afterRetirement(typed string, act func(c *Change, card *fleet.Card, reason string) error) Action {
	return func(c *Change, card *fleet.Card) error {
		reason, err := c.requireReason(typed)
		switch {
		case err != nil:
			return err
		case !card.IsRetired():
			return fault.Conflict("error.not_retired")
		case !card.AwaitsCancellation():
			return fault.Conflict("error.card_cancelled")
		}
		return act(c, card, reason)
	}
}

// Unretire puts a card that awaits cancellation back in service. The stop that retiring it
// set ends, unless the card would then run with nobody paying for it.
func Unretire(reason string) Action {
	return afterRetirement(reason, func(c *Change, card *fleet.Card, reason string) error {
		if err := c.checkRoomFor(card); err != nil {
			return err
		}
		stoppedBefore, err := c.stoppedBeforeRetirement(card)
		if err != nil {
			return err
		}
		card.RetiredAt = time.Time{}
		c.recordAction(oplog.Unretired, card.ID, reason)
		c.resolve(restartCause(card.ID))

		wouldRunUnpaid := card.Supply == hold.NoSupply && !card.Holds.Has(hold.NoPackage)
		if !stoppedBefore && !wouldRunUnpaid {
			c.liftByHand(card, reason)
			card.ResumeAskedBy = c.request.actor
		}
		c.shareRealName(c.holderOf(card), card)
		return nil
	})
}

// checkRoomFor refuses a retired card whose number, or whose place in its device, another has taken.
func (c *Change) checkRoomFor(retired *fleet.Card) error {
	if err := c.holderOf(retired).checkRoomForCard(); err != nil {
		return err
	}
	err := fleet.CheckAddress(c.ctx, c.Tx, retired, c.accountOf(retired))
	if refusal := fault.As(err); refusal != nil {
		return fault.Conflict(refusal.Key, refusal.Args...) // The form has no input to point at.
	}
	return err
}

// stoppedBeforeRetirement reports whether a card's stop by hand is another than the one that retiring it set.
func (c *Change) stoppedBeforeRetirement(card *fleet.Card) (bool, error) {
	stop, err := oplog.LastHoldSet(c.ctx, c.Tx, card.ID, string(hold.Manual))
	if err != nil || stop == nil {
		return true, err
	}
	together, err := c.Tx.NewSelect().Model((*oplog.Entry)(nil)).
		Where("subject_id = ? and at = ? and type || '' = ? and coalesce(note, '') = ?", card.ID, stop.At, oplog.Retired, stop.Note).Exists(c.ctx)
	if err != nil {
		return false, fmt.Errorf("look up the retirement of card %s: %w", card.ICCID, err)
	}
	return !together, nil
}

// ConfirmCancellation takes a person's word that the carrier has cancelled a card. It is
// only for a card that the carrier no longer answers about, since its status is the better witness.
func ConfirmCancellation(reason string) Action {
	return afterRetirement(reason, func(c *Change, card *fleet.Card, reason string) error {
		check, err := schedule.StatusCheck(c.ctx, c.Tx, card.ID)
		if err != nil {
			return err
		}
		if check == nil || !check.Disowned() {
			return fault.Conflict("error.carrier_still_answers")
		}
		if event := card.Observe(carrier.Status{State: carrier.Cancelled}, c.Now); event != "" {
			c.record(event, card.ID)
		}
		c.recordAction(oplog.CardCancelled, card.ID, reason)
		return nil
	})
}

func restartCause(cardID int64) alert.Cause {
	return alert.Cause{Kind: alert.RetiredRunning, SubjectID: cardID}
}

// restartAlertStands is the least time for which the alert on a restart outlasts the stop that follows, so that somebody sees it.
const restartAlertStands = 24 * time.Hour

// alertOnRestart alerts each time that a retired card is found running. The alert resolves
// once a later check finds the card still stopped, or cancelled.
func (c *Change) alertOnRestart(card *card) {
	was := &card.row.Was.Service
	staysRetired := was.State == hold.Retired && card.State == hold.Retired
	switch {
	case card.RestartedSince(was):
		c.resolve(restartCause(card.ID))
		c.fire(&alert.Alert{Cause: restartCause(card.ID)})
	case was.AwaitsCancellation() && card.CarrierState == carrier.Cancelled, staysRetired && c.foundLongStopped(card):
		c.resolve(restartCause(card.ID))
	}
}

// foundLongStopped reports whether this change has read the status of a card whose stop has stood for restartAlertStands.
func (c *Change) foundLongStopped(card *card) bool {
	check := c.editOf(card, schedule.Status)
	return check != nil && check.verb == put && c.Now.Sub(card.NetworkChangedAt) >= restartAlertStands
}

// editOf returns this change's edit of one of a card's standing calls, or nil.
func (c *Change) editOf(card *card, kind schedule.Kind) *callEdit {
	return c.writes.calls.edits[callKey{cardID: card.ID, kind: kind}]
}

// scheduleRetired leaves a card whose stop is confirmed with a weekly status check, and a cancelled one with none.
// What a restarted card has used is read once it is stopped again.
func (c *Change) scheduleRetired(card *card) {
	was := &card.row.Was.Service
	changed := was.State != hold.Retired || was.CarrierState != card.CarrierState
	for _, kind := range schedule.Kinds {
		switch edit := c.editOf(card, kind); {
		case !changed && (edit == nil || card.AwaitsCancellation() && edit.followsUpTraffic()):
		case kind == schedule.Status && card.AwaitsCancellation():
			c.writes.calls.edit(put, standingCall(card.Card, kind, schedule.Turn{At: c.Now.Add(schedule.RetiredStatusEvery), Class: schedule.Routine}))
		case kind == schedule.Usage && card.StoppedAgainSince(was):
			c.hasten(card.Card, kind, schedule.Turn{At: c.Now, Class: schedule.Fresh})
		default:
			c.writes.calls.edit(remove, standingCall(card.Card, kind, schedule.Turn{}))
		}
	}
}

// followsUpTraffic reports whether the call is one that traffic has called for: the
// status of a card whose counter has risen, or a second look at a figure that is set aside.
func (e *callEdit) followsUpTraffic() bool {
	return e.Kind == schedule.Status && e.verb == hasten || e.Kind == schedule.Usage && e.Why == schedule.Suspect
}
