package engine

import (
	"strconv"
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
)

// MaxExemptionDays is how far ahead an exemption may end.
const MaxExemptionDays = 366

// withReason makes an action that needs a reason, and a card in service.
func withReason(typed string, act func(c *Change, card *fleet.Card, reason string) error) Action {
	return func(c *Change, card *fleet.Card) error {
		reason, err := c.requireReason(typed)
		if err != nil {
			return err
		}
		if card.IsRetired() {
			return fleet.ErrRetired
		}
		return act(c, card, reason)
	}
}

// Stop sets the manual hold, which only a person lifts. Where that stands already, a new reason is logged.
func Stop(reason string) Action {
	return withReason(reason, func(c *Change, card *fleet.Card, reason string) error {
		if c.byAgent() && heldByStaff(card) || c.holdByHand(card, reason) {
			return nil
		}
		last, err := oplog.LastHoldSet(c.ctx, c.Tx, card.ID, string(hold.Manual))
		if err == nil && (last == nil || last.Note != reason) {
			c.recordAction(oplog.HoldSet, card.ID, reason).Reason = string(hold.Manual)
		}
		return err
	})
}

// holdByHand reports false if a person's stop stands already. One by our staff takes the place of an agent's.
func (c *Change) holdByHand(card *fleet.Card, reason string) bool {
	if card.Holds.Has(hold.Manual) && card.StopAskedBy != oplog.System && card.StoppedByAgent == c.byAgent() {
		return false
	}
	card.StoppedByAgent = c.byAgent()
	card.Holds = card.Holds.With(hold.Manual, true)
	card.StopAskedBy = c.request.actor
	c.recordAction(oplog.HoldSet, card.ID, reason).Reason = string(hold.Manual)
	return true
}

func (c *Change) liftByHand(card *fleet.Card, reason string) {
	card.Holds = card.Holds.With(hold.Manual, false)
	card.StopAskedBy = oplog.System
	card.StoppedByAgent = false
	c.recordAction(oplog.HoldLifted, card.ID, reason).Reason = string(hold.Manual)
}

// Resume lifts the manual hold, and resumes a card that was found stopped. One
// that is not known to be stopped has its status read, and is resumed if it is. With
// another hold standing it is refused, unless exemptUntil grants an exemption.
func Resume(reason string, exemptUntil time.Time) Action {
	return withReason(reason, func(c *Change, card *fleet.Card, reason string) error {
		if c.byAgent() && exemptUntil.IsZero() {
			return c.resumeAsAgent(card, reason)
		}
		if !exemptUntil.IsZero() {
			if err := c.exempt(card, reason, exemptUntil); err != nil {
				return err
			}
		}
		switch card.CauseBesidesManual() {
		case hold.Quota:
			return fault.Conflict("error.held_for_quota").On(string(hold.Quota))
		case hold.CardLimit:
			return fault.Conflict("error.held_for_card_limit").On(string(hold.CardLimit))
		case hold.NoPackage:
			return fault.Conflict("error.held_for_no_package").On(string(hold.NoPackage))
		case hold.Manual:
		}

		if card.Holds.Has(hold.Manual) {
			c.liftByHand(card, reason)
		} else {
			c.recordAction(oplog.ResumeAsked, card.ID, reason)
		}
		card.ResumeAskedBy = c.request.actor
		if card.Network == hold.NetworkStopped {
			card.StopOwner = hold.Us
			card.Retry()
		} else {
			card.ResumeIfStopped = true
			c.checkNow(card, schedule.Status, schedule.OneCard, schedule.Batch)
		}
		return nil
	})
}

// Exempt lets a card run despite the quota and no_package holds, until a time.
func Exempt(reason string, until time.Time) Action {
	return withReason(reason, func(c *Change, card *fleet.Card, reason string) error {
		return c.exempt(card, reason, until)
	})
}

func (c *Change) exempt(card *fleet.Card, reason string, until time.Time) error {
	if err := c.Scope().RequireEveryone(); err != nil {
		return err
	}
	if !until.After(c.Now) || until.After(c.Now.AddDate(0, 0, MaxExemptionDays)) {
		return fault.Invalid("exempt_until", "error.bad_exemption_end", strconv.Itoa(MaxExemptionDays))
	}
	card.ExemptUntil = until
	card.ResumeAskedBy = c.request.actor
	c.recordAction(oplog.Exempted, card.ID, reason).Until = until
	return nil
}

// EndExemption ends a card's exemption before its time.
func EndExemption(c *Change, card *fleet.Card) error {
	if card.ExemptUntil.IsZero() {
		return fault.Conflict("error.not_exempt")
	}
	card.ExemptUntil = time.Time{}
	c.recordAction(oplog.ExemptionEnded, card.ID, "")
	return nil
}

// Adopt makes a stop that was found ours. It then ends when the card has a package with data left, and no hold.
func Adopt(c *Change, card *fleet.Card) error {
	if card.IsRetired() {
		return fleet.ErrRetired
	}
	if !card.Adoptable() {
		return fault.Conflict("error.not_found_stopped")
	}
	card.StopOwner = hold.Adopted
	c.recordAction(oplog.Adopted, card.ID, "")
	return nil
}

// RetryCommand sends a failing command again, as soon as the carrier's cool-down allows.
func RetryCommand(c *Change, card *fleet.Card) error {
	if card.Failing == "" {
		return fault.Conflict("error.no_failing_command")
	}
	card.Retry()
	c.recordAction(oplog.CommandRetried, card.ID, "").Target = string(card.Failing)
	return nil
}

// Retire takes a card out of service. It keeps its history, is polled until the
// carrier confirms that it is stopped, and then awaits cancellation.
func Retire(reason string) Action {
	return withReason(reason, func(c *Change, card *fleet.Card, reason string) error {
		c.retire(card, reason)
		return nil
	})
}

func (c *Change) retire(card *fleet.Card, reason string) *oplog.Entry {
	card.RetiredAt = c.Now
	c.holdByHand(card, reason)
	return c.recordAction(oplog.Retired, card.ID, reason)
}

// Disbelieve gives back what a card was charged by the reading that set its
// quota hold, and since, as after a carrier's unit error. Should the counter
// stay as high, the next reading charges it again.
func Disbelieve(reason string) Action {
	return withReason(reason, func(c *Change, target *fleet.Card, reason string) error {
		kind := hold.Quota
		if target.Holds.Has(hold.CardLimit) {
			kind = hold.CardLimit
		}
		evidence, err := oplog.LastHoldSet(c.ctx, c.Tx, target.ID, string(kind))
		if err != nil {
			return err
		}
		if !target.Holds.Has(kind) || evidence == nil || evidence.CounterBytes == nil {
			return fault.Conflict("error.no_reading_to_correct")
		}
		if evidence.Target != "" {
			return nil // The reading was that of another card in its device.
		}
		locked := c.cards[target.ID]
		if err := c.loadMeters([]*card{locked}); err != nil {
			return err
		}
		if evidence.ReadAt.Before(locked.meter.Now.CycleStart) {
			return fault.Conflict("error.no_reading_to_correct")
		}
		verdict := locked.meter.Now.Rewind(*evidence.CounterBytes - evidence.AmountBytes)
		return c.post([]bill{{card: locked, Verdict: verdict, note: reason, falseFigure: true}})
	})
}
