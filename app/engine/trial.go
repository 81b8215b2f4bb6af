package engine

import (
	"simdesk/app/carrier"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
)

// BeginTrialStop records a stop that tests the carrier, before it is sent. It reports false for a card that
// is not fit for one. The resume is the person's, so it goes out on an observing account too.
func (c *Change) BeginTrialStop(card *fleet.Card) (hold.Attempt, bool) {
	if !card.FitForTrial() {
		return hold.Attempt{}, false
	}
	c.cards[card.ID].rescheduleCommand = true
	card.ResumeAskedBy = c.request.actor
	c.recordAction(oplog.TrialStopAsked, card.ID, "").Target = c.accountOf(card).Code
	return card.Begin(hold.Stop, c.Now), true
}

// BeginTrialResume records a resume that does not wait for the account's cool-down. It reports false if none is wanted.
func (c *Change) BeginTrialResume(card *fleet.Card) (hold.Attempt, bool) {
	if next, _ := card.Next(0); next != hold.Resume {
		return hold.Attempt{}, false
	}
	c.cards[card.ID].rescheduleCommand = true
	return card.Begin(hold.Resume, c.Now), true
}

// FinishTrialCommand is FinishCommand, but a failure neither delays the workers' own attempt nor alarms anybody.
func (c *Change) FinishTrialCommand(card *fleet.Card, attempt hold.Attempt, change carrier.Change, err error) {
	if err == nil {
		c.FinishCommand(card, attempt, change, nil)
		return
	}
	c.cards[card.ID].rescheduleCommand = true
	card.FailInTrial(attempt, carrier.Failure(err), c.Now)
}
