package schedule

import (
	"context"

	"github.com/riverqueue/river"
	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// Queue is the River queue of carrier calls.
const Queue = "calls"

// Job works through what is due on one account, a batch at a time.
type Job struct {
	AccountID int64 `json:"account_id"`
}

// Kind implements river.JobArgs.
func (Job) Kind() string { return "calls" }

// InsertOpts implements river.JobArgsWithInsertOpts. What a failed job leaves is still due.
func (Job) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: Queue, MaxAttempts: 1} }

// Wake starts on an account's calls as soon as tx commits, without waiting for a worker's next look.
func Wake(ctx context.Context, db *store.DB, tx bun.Tx, accountID int64) error {
	_, err := db.Jobs.InsertTx(ctx, tx.Tx, Job{AccountID: accountID}, nil)
	return err
}
