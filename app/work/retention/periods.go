package retention

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"
)

// closedPeriods deletes the balances of old allowance periods. Nothing is lost, since
// each is the sum of its ledger entries, where subscription.LoadPeriods then finds it.
//
// It goes along the primary key, a batch of rows at a time whether or not they are old.
type closedPeriods struct{}

func (closedPeriods) kind() Kind { return Usage }

// remove skips a row that late traffic is writing, so that neither waits for the other.
func (closedPeriods) remove(ctx context.Context, tx bun.Tx, before time.Time, from *cursor) (removed int64, more bool, err error) {
	var seen int
	err = tx.NewRaw(`
		with batch as (
			select ctid as address, usage_id, period_start from past_periods
			where (usage_id, period_start) > (?0, ?1) order by usage_id, period_start limit ?2),
		gone as (
			delete from past_periods where ctid = any(array(
				select ctid from past_periods where ctid = any(array(select address from batch where period_start < ?3))
				for update skip locked))
			returning 1)
		select (select count(*) from gone), count(*) over (), usage_id, period_start
		from batch order by usage_id desc, period_start desc limit 1`,
		from.ID, from.At, batchSize, before).Scan(ctx, &removed, &seen, &from.ID, &from.At)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return 0, false, fmt.Errorf("delete old allowance periods: %w", err)
	}
	return removed, seen == batchSize, nil
}

func (closedPeriods) count(ctx context.Context, db bun.IDB, before time.Time) (n int64, estimated bool, err error) {
	ids, stride, err := sampleOf(ctx, db, "package_usages")
	if err != nil {
		return 0, false, err
	}
	n, err = countOf(ctx, db, bun.SafeQuery(`select from (?) usage (id)
		cross join lateral (select from past_periods where usage_id = usage.id and period_start < ? offset 0) period`, ids, before))
	return n * stride, stride > 1, err
}
