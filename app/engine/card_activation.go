package engine

import (
	"simdesk/app/carrier"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
)

// ActivateCard makes an activation that is due a person's request, so that it goes out on an observing account too.
func ActivateCard(c *Change, card *fleet.Card) error {
	switch {
	case card.IsRetired():
		return fleet.ErrRetired
	case card.CarrierState != carrier.Inactive:
		return fault.Conflict("error.not_inactive")
	case card.LeftToFirstUse:
		return fault.Conflict("error.activates_itself")
	case !card.ActivationDue():
		return fault.Conflict("error.activation_not_paid_for")
	case c.accountOf(card).IsOff(carrier.AbilityActivation):
		return fault.Conflict("error.activation_off")
	}
	card.ResumeAskedBy = c.request.actor
	card.Retry()
	c.recordAction(oplog.CardActivationAsked, card.ID, "")
	return nil
}
