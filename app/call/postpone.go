package call

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/hold"
)

// failuresToDemote is when a failing check stops jumping the queue.
const failuresToDemote = 3

// Postponed returns a standing call as it is after a failure. It comes due again within the hour.
func (c Call) Postponed(cause string, now time.Time) *Call {
	c.Failures++
	c.LastError, c.DueAt = cause, now.Add(hold.Backoff(c.Failures))
	if c.Kind != Command && c.Failures >= failuresToDemote {
		c.Class = Routine
	}
	return &c
}

// Failure is a standing call, as it was claimed, that came to nothing.
type Failure struct {
	*Call
	Cause string
}

// postponement is a failed call's turn as it was claimed, and what takes its place.
type postponement struct {
	CardID       int64
	Kind         Kind
	ClaimedClass Class
	ClaimedDueAt time.Time
	Class        Class
	DueAt        time.Time
	Failures     int
	LastError    string
}

// Postpone puts failed calls off. One that was given another turn since it was claimed keeps that turn.
func Postpone(ctx context.Context, tx bun.Tx, failures []Failure, now time.Time) error {
	if len(failures) == 0 {
		return nil
	}
	rows := make([]postponement, len(failures))
	for i, failed := range failures {
		later := failed.Postponed(failed.Cause, now)
		rows[i] = postponement{
			CardID: failed.CardID, Kind: failed.Kind, ClaimedClass: failed.Class, ClaimedDueAt: failed.DueAt,
			Class: later.Class, DueAt: later.DueAt, Failures: later.Failures, LastError: later.LastError,
		}
	}
	_, err := tx.NewUpdate().With("later", tx.NewValues(&rows)).Table("calls", "later").
		Set("class = later.class, due_at = later.due_at, failures = later.failures, last_error = later.last_error").
		Where("calls.card_id = later.card_id and calls.kind = later.kind and calls.batch_id = 0").
		Where("calls.class = later.claimed_class and calls.due_at = later.claimed_due_at").Exec(ctx)
	if err != nil {
		return fmt.Errorf("postpone failed calls: %w", err)
	}
	return nil
}
