package batch

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
)

// cancelChunk is how many items one transaction cancels.
const cancelChunk = 10_000

// Cancel stops a batch before the cards that it has not reached. What is done stays done.
func (r *Runner) Cancel(ctx context.Context, by oplog.Actor, id int64) (b *Batch, err error) {
	err = r.DB.Tx(ctx, func(tx bun.Tx) error {
		if _, err := tx.ExecContext(ctx, "select from batches where id = ? for no key update", id); err != nil {
			return err
		}
		b, err = Find(ctx, tx, r.scope(), id)
		if err != nil || b.WasCancelled() {
			return err
		}
		if b.Finished() {
			return fault.Conflict("error.batch_finished")
		}
		b.CancelledBy = by
		b.CancelledAt = r.DB.Clock.Now()
		if _, err := tx.NewUpdate().Model(b).Column("cancelled_by", "cancelled_at").WherePK().Exec(ctx); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, b.logEntry(oplog.BatchCancelled, by, b.CancelledAt))
	})
	if err != nil {
		return nil, fmt.Errorf("cancel batch %d: %w", id, err)
	}
	return r.advance(ctx, b)
}

// windDown cancels some of a batch's open items, first those whose calls could still go out.
func (r *Runner) windDown(ctx context.Context, b *Batch) error {
	return r.DB.Tx(ctx, func(tx bun.Tx) error {
		var items []*Item
		err := tx.NewSelect().Model(&items).Where("batch_id = ? and status in (?, ?)", b.ID, Waiting, Asked).
			Order("status").Limit(cancelChunk).For("update skip locked").Scan(ctx)
		if err != nil {
			return err
		}
		var calls []*schedule.Call
		for _, item := range items {
			if item.Status == Asked {
				for _, kind := range b.Params.Check.calls() {
					calls = append(calls, &schedule.Call{CardID: item.CardID, Kind: kind, BatchID: b.ID})
				}
			}
			item.Status = Cancelled
			item.Checks = 0
		}
		if err := schedule.Remove(ctx, tx, calls); err != nil {
			return err
		}
		return saveItems(ctx, tx, b.ID, items, r.DB.Clock.Now())
	})
}
