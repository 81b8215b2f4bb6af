package batch

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/store"
)

// collectChunk is how many items one transaction adds.
const collectChunk = 10_000

// collect gives the next of a batch's cards their items. All are collected
// before any is acted on, since acting changes what a filter matches.
func collect(ctx context.Context, tx bun.Tx, b *Batch, now time.Time) error {
	if !b.Collecting {
		return nil
	}
	var (
		ids []int64
		err error
	)
	if !b.WasCancelled() {
		if ids, err = b.nextCards(ctx, tx); err != nil {
			return err
		}
	}
	_, err = tx.ExecContext(ctx, `insert into batch_items (batch_id, position, card_id, account_id, status, checks)
		select ?, ? + found.n, card.id, card.account_id, ?, 0
		from unnest(?) with ordinality found (id, n) join cards card using (id)`, b.ID, b.Total, Waiting, store.IDs(ids))
	if err != nil {
		return err
	}
	if b.Total, b.Collecting = b.Total+int64(len(ids)), len(ids) == collectChunk; b.Collecting {
		b.CollectedTo = ids[len(ids)-1]
	}
	if _, err := tx.NewUpdate().Model(b).Column("total", "collecting", "collected_to").WherePK().Exec(ctx); err != nil {
		return err
	}
	return Count(ctx, tx, b.ID, Tally{}, now)
}

// nextCards returns the next ids after CollectedTo, in their order.
func (b *Batch) nextCards(ctx context.Context, db bun.IDB) (ids []int64, err error) {
	err = failedCards(db, b.RetryOf).Where("card_id > ?", b.CollectedTo).Order("card_id").Limit(collectChunk).Scan(ctx, &ids)
	return ids, err
}

func failedCards(db bun.IDB, batchID int64) *bun.SelectQuery {
	return db.NewSelect().Model((*Item)(nil)).Column("card_id").Where("batch_id = ? and status = ? and card_id is not null", batchID, Failed)
}
