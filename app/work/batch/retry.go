package batch

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Retry begins a batch of a finished one's failed cards. Asked again, it returns that same batch.
func (r *Runner) Retry(ctx context.Context, by oplog.Actor, id int64) (*Batch, error) {
	if begun, err := RetryBegun(ctx, r.DB, r.scope(), id); begun != nil || err != nil {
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
	first, err := Find(ctx, r.DB, r.scope(), id)
	if err != nil {
		return nil, err
	}
	if !first.Finished() {
		return nil, fault.Conflict("error.batch_unfinished")
	}
	// The clean-up may have removed its items.
	failures, err := failedItems(r.DB, id).Exists(ctx)
	if err != nil {
		return nil, fmt.Errorf("look for the failed cards of batch %d: %w", id, err)
	}
	if !failures || !first.Retryable() {
		return nil, fault.Conflict("error.nothing_to_retry")
	}
	first.Params.TermsID = 0
	first.Params.StartOn = subscription.StartOnOrToday(first.Params.StartOn, r.DB.Clock.Now())
	params, err := first.Params.checked(ctx, r.DB, first.scope(), first.Action)
	if err != nil {
		return nil, err
	}
	return &Batch{
		Action: first.Action, Params: params, Source: FromRetry, OfDevices: first.OfDevices, RetryOf: id, CustomerID: first.CustomerID, Collecting: true,
	}, nil
}

// PreviewRetry is Preview for Retry.
func (r *Runner) PreviewRetry(ctx context.Context, id int64) (*Preview, error) {
	b, err := r.retryOf(ctx, id)
	if err != nil {
		return nil, err
	}
	return r.previewCollecting(ctx, b)
}

// failedItems leaves out the entries that named nothing.
func failedItems(db bun.IDB, batchID int64) *bun.SelectQuery {
	return db.NewSelect().Model((*Item)(nil)).Where("batch_id = ? and status = ? and entry is null", batchID, Failed)
}

// failedAfter reads a chunk of a batch's failed cards or holders. A card is taken on the account that it has now.
func failedAfter(ctx context.Context, db bun.IDB, batchID int64, cursor string) (page store.Page[subject], err error) {
	after, _, err := store.PageRequest{Cursor: cursor}.Parse()
	if err != nil {
		return page, err
	}
	var rows []struct {
		Position int64
		Subject  subject `bun:"embed:"`
	}
	err = failedItems(db, batchID).Column("position", "card_id", "holder_id").
		ColumnExpr("(select account_id from cards where id = item.card_id and item.holder_id is null)").
		ColumnExpr("(select iccid from cards where id = item.card_id), (select device_no from devices where id = item.holder_id)").
		Where("position > ?", after.ID).Order("position").Limit(collectChunk).Scan(ctx, &rows)
	if err != nil {
		return page, fmt.Errorf("load the failures of batch %d: %w", batchID, err)
	}
	for _, row := range rows {
		page.Items = append(page.Items, row.Subject)
	}
	if len(rows) == collectChunk {
		page.Next = store.Key{ID: rows[collectChunk-1].Position}.Cursor()
	}
	return page, nil
}

// RetryBegun returns the batch that retries another, or nil.
func RetryBegun(ctx context.Context, db bun.IDB, scope customer.Scope, id int64) (*Batch, error) {
	return findWhere(ctx, db, scope, "retry_of = ?", id)
}
