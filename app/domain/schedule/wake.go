package schedule

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/job"
	"simdesk/app/platform/jobqueue"
	"simdesk/app/platform/store"
)

// Wake starts on an account's calls as soon as tx commits, without waiting for a worker's next look.
func Wake(ctx context.Context, db *store.DB, tx bun.Tx, accountID int64) error {
	return jobqueue.AddTx(ctx, db, tx, job.Calls{AccountID: accountID})
}
