package schedule

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/hold"
	"simdesk/app/platform/store"
)

// failuresToDemote is when a failing check stops jumping the queue.
const failuresToDemote = 3

// Failure is a standing call, as it was claimed, that came to nothing.
type Failure struct {
	*Call
	Cause *carrier.Error
	// AccountWide is set when any other call would have failed too.
	AccountWide bool
	// Retired is set when it is a retired card's, which the carrier may have removed.
	Retired bool
}

// postponement is a failed call's turn as it was claimed, and what takes its place.
type postponement struct {
	CardID        int64
	Kind          Kind
	ClaimedClass  Class
	ClaimedDueAt  time.Time
	Class         Class
	DueAt         time.Time
	Failures      int
	LastError     string
	LastErrorKind carrier.Kind
}

// postponed has the call come due again within the hour. A check that keeps failing by its own fault loses its rank,
// and a retired card's then waits for its usual turn.
func (f Failure) postponed(now time.Time) postponement {
	failures := f.Failures + 1
	later := postponement{
		CardID: f.CardID, Kind: f.Kind, ClaimedClass: f.Class, ClaimedDueAt: f.DueAt,
		Class: f.Class, DueAt: now.Add(hold.Backoff(failures)), Failures: failures, LastError: f.Cause.Message, LastErrorKind: f.Cause.Kind,
	}
	if f.Kind != Command && !f.AccountWide && failures >= failuresToDemote {
		later.Class = Routine
		if f.Retired {
			later.DueAt = now.Add(RetiredStatusEvery)
		}
	}
	return later
}

// Postpone puts failed calls off. One that was given another turn since it was claimed keeps that turn.
func Postpone(ctx context.Context, tx bun.Tx, failures []Failure, now time.Time) error {
	if len(failures) == 0 {
		return nil
	}
	rows := make([]postponement, len(failures))
	for i, failed := range failures {
		rows[i] = failed.postponed(now)
	}
	_, err := tx.NewUpdate().With("later", tx.NewValues(&rows)).Table("calls", "later").
		Set("class = later.class, due_at = later.due_at, failures = later.failures").
		Set("last_error = later.last_error, last_error_kind = nullif(later.last_error_kind, '')").
		Where("calls.card_id = later.card_id and calls.kind = later.kind and calls.batch_id = 0").
		Where("calls.class = later.claimed_class and calls.due_at = later.claimed_due_at").Exec(ctx)
	if err != nil {
		return fmt.Errorf("postpone failed calls: %w", err)
	}
	return nil
}

// PutOff moves the routine checks of cards whose answer has just come with another call, to an interval from now.
// To save writes it leaves those that are over half an interval away, and so that it cannot deadlock, those being written.
func PutOff(ctx context.Context, db bun.IDB, kind Kind, cardIDs []int64, interval time.Duration, now time.Time) error {
	_, err := db.ExecContext(ctx, `update calls set due_at = ?3, failures = 0, last_error = null, last_error_kind = null
		where kind = ?0 and batch_id = 0 and card_id = any(array(
			select card_id from calls where kind = ?0 and batch_id = 0 and card_id = any(?1) and class = ?2 and due_at < ?4
			for update skip locked))`,
		kind, store.IDs(cardIDs), Routine, now.Add(interval), now.Add(interval/2))
	if err != nil {
		return fmt.Errorf("put off %d %s checks: %w", len(cardIDs), kind, err)
	}
	return nil
}
