package engine

import (
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
)

// FinishInJob records that the carrier's job has changed a card.
func (c *Change) FinishInJob(card *fleet.Card, attempt hold.Attempt) {
	c.noteNetwork(c.cards[card.ID], card.ConfirmFromJob(attempt, c.Now))
}

// LeaveBatch has a command that a batch did not carry out go alone, from its old place among those that wait.
func (c *Change) LeaveBatch(card *fleet.Card, attempt hold.Attempt, cause error, dueAt time.Time) {
	c.cards[card.ID].rescheduleCommand = true
	card.LeaveBatch(attempt, carrier.Failure(cause), dueAt)
}

// KeepOutOfBatch is LeaveBatch for a command that has not been begun.
func (c *Change) KeepOutOfBatch(card *fleet.Card, dueAt time.Time) {
	c.cards[card.ID].rescheduleCommand = true
	card.LeftBatchAt = dueAt
}
