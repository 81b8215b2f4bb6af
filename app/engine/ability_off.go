package engine

import (
	"simdesk/app/carrier"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
)

// classOf ranks a card's command. While its account's activation is switched off, every
// activation stands in the one class that this holds back, so none fails with an alert of its own.
func (c *Change) classOf(command hold.Command, card *fleet.Card) schedule.Class {
	if command == hold.Activate && c.accountOf(card).IsOff(carrier.AbilityActivation) {
		return schedule.ActivateInBulk
	}
	return schedule.ClassOf(command, &card.Service)
}
