package retention

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"
)

// cycleTotals deletes each card's counter and charge in old billing cycles.
// Its cursor is an account, a cycle's start and a card, as in the primary key.
type cycleTotals struct{}

func (cycleTotals) kind() Kind { return Cycles }

func (cycleTotals) oldest(from cursor, before time.Time, limit int) schema.QueryWithArgs {
	return bun.SafeQuery(`
		select total.address
		from (select id, case when id = ?0 then ?1::timestamptz else '-infinity' end as start from accounts where id >= ?0 order by id) account
		cross join lateral (
			select ctid as address, cycle_start, card_id from cycle_totals
			where account_id = account.id and (cycle_start, card_id) > (account.start, ?2) and cycle_start < ?3
			order by cycle_start, card_id limit ?4) total
		order by account.id, total.cycle_start, total.card_id limit ?4`, from.ID, from.At, from.Position, before, limit)
}

func (c cycleTotals) remove(ctx context.Context, tx bun.Tx, before time.Time, from *cursor) (removed int64, more bool, err error) {
	err = tx.NewRaw(`with gone as (delete from cycle_totals where ctid = any(array(?)) returning account_id, cycle_start, card_id)
		select count(*) over (), account_id, cycle_start, card_id from gone order by account_id desc, cycle_start desc, card_id desc limit 1`,
		c.oldest(*from, before, batchSize)).Scan(ctx, &removed, &from.ID, &from.At, &from.Position)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, false, nil
	} else if err != nil {
		return 0, false, fmt.Errorf("delete old cycle totals: %w", err)
	}
	// A stored report has a copy of the cards that differ. The report job removes it, and it is counted again on request.
	if _, err := tx.ExecContext(ctx, "update reports set state = 'replaced' where state = 'ready' and month < ?", before); err != nil {
		return 0, false, fmt.Errorf("discard the reports of old cycles: %w", err)
	}
	return removed, removed == batchSize, nil
}

func (c cycleTotals) count(ctx context.Context, db bun.IDB, before time.Time) (n int64, estimated bool, err error) {
	n, err = countOf(ctx, db, c.oldest(cursor{}, before, MaxCount+1))
	return n, false, err
}
