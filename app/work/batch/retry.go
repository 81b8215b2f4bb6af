package batch

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
)

// Retry begins a batch of a finished one's failed cards. Asked again, it returns that same batch.
func (r *Runner) Retry(ctx context.Context, by oplog.Actor, id int64) (*Batch, error) {
	if begun, err := RetryBegun(ctx, r.DB, id); begun != nil || err != nil {
		return begun, err
	}
	b, err := r.retryOf(ctx, id)
	if err != nil {
		return nil, err
	}
	b.CreatedBy = by
	return r.begin(ctx, b, nil, bun.SafeQuery("retry_of = ?", id))
}

// retryOf returns the batch that would retry another. An order is on the package's present terms.
func (r *Runner) retryOf(ctx context.Context, id int64) (*Batch, error) {
	first, err := Find(ctx, r.DB, id)
	if err != nil {
		return nil, err
	}
	if !first.Finished() {
		return nil, fault.Conflict("error.batch_unfinished")
	}
	// The clean-up may have removed its items.
	failures, err := failedCards(r.DB, id).Exists(ctx)
	if err != nil {
		return nil, fmt.Errorf("look for the failed cards of batch %d: %w", id, err)
	}
	if !failures || !first.Retryable() {
		return nil, fault.Conflict("error.nothing_to_retry")
	}
	first.Params.TermsID = 0
	params, err := first.Params.checked(ctx, r.DB, first.Action)
	if err != nil {
		return nil, err
	}
	return &Batch{Action: first.Action, Params: params, Source: FromRetry, RetryOf: id, Collecting: true}, nil
}

// RetryBegun returns the batch that retries another, or nil.
func RetryBegun(ctx context.Context, db bun.IDB, id int64) (*Batch, error) {
	return findWhere(ctx, db, "retry_of = ?", id)
}
