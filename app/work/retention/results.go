package retention

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"
)

// outcomes deletes each card's outcome in old batches. The batches stay in their history, with their totals.
type outcomes struct{}

func (outcomes) kind() Kind { return Results }

// oldest leaves a batch whose failures a retry is still reading.
func (outcomes) oldest(from cursor, before time.Time, limit int) schema.QueryWithArgs {
	return bun.SafeQuery(`
		select item.address
		from (select id from batches batch
			where id >= ?0 and finished_at < ?2 and not exists (select from batches where retry_of = batch.id and collecting)
			order by id) batch
		cross join lateral (
			select ctid as address, position from batch_items
			where batch_id = batch.id and position > case when batch.id = ?0 then ?1 else -1 end
			order by position limit ?3) item
		order by batch.id, item.position limit ?3`, from.ID, from.Position, before, limit)
}

func (o outcomes) remove(ctx context.Context, tx bun.Tx, before time.Time, from *cursor) (removed int64, more bool, err error) {
	err = tx.NewRaw(`with gone as (delete from batch_items where ctid = any(array(?)) returning batch_id, position)
		select count(*) over (), batch_id, position from gone order by batch_id desc, position desc limit 1`,
		o.oldest(*from, before, batchSize)).Scan(ctx, &removed, &from.ID, &from.Position)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, false, nil
	}
	return removed, removed == batchSize, err
}

func (o outcomes) count(ctx context.Context, db bun.IDB, before time.Time) (n int64, estimated bool, err error) {
	n, err = countOf(ctx, db, o.oldest(cursor{}, before, MaxCount+1))
	return n, false, err
}
