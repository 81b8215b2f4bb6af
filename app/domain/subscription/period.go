package subscription

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/meter"
	"simdesk/app/platform/store"
)

// Period is an allowance period that a refill has closed.
type Period struct {
	bun.BaseModel `bun:"table:past_periods,alias:period"`

	UsageID   int64     `bun:",pk"`
	Start     time.Time `bun:"period_start,pk"`
	UsedBytes int64
}

// closedPeriods selects the closed periods of some packages, from an instant on.
// The clean-up deletes the old ones, whose balances are then summed from the ledger.
func closedPeriods(usageIDs []int64, from time.Time) schema.QueryWithArgs {
	return bun.SafeQuery(`
		with kept as (select folded_before as since from retention)
		select usage_id, period_start, used_bytes from past_periods
		where usage_id = any(?0) and period_start >= greatest(?1, (select since from kept))
		union all
		select usage.id, summed.period_start, summed.used_bytes
		from package_usages usage cross join lateral (
			select period_start, sum(bytes)::bigint as used_bytes from usage_entries
			where card_id = any(?2) and usage_id = usage.id
				and period_start >= greatest(?1, usage.waiting_since) and period_start < least(usage.period_start, (select since from kept))
			group by period_start) summed
		where usage.id = any(?0) and usage.priority is not null and usage.period_start > usage.starts_at
			and greatest(?1, date_trunc('month', usage.starts_at)) < (select since from kept)`,
		store.IDs(usageIDs), from, meter.Chargers(bun.Safe("array[usage.holder_id]")))
}

// LoadPeriods returns the closed periods of some packages, from an instant on.
func LoadPeriods(ctx context.Context, db bun.IDB, usageIDs []int64, from time.Time) (periods []*Period, err error) {
	if err := db.NewRaw("?", closedPeriods(usageIDs, from)).Scan(ctx, &periods); err != nil {
		return nil, fmt.Errorf("load closed allowance periods: %w", err)
	}
	return periods, nil
}

// IDs returns the id of each package usage.
func (q Queue) IDs() []int64 {
	ids := make([]int64, len(q))
	for i, u := range q {
		ids[i] = u.ID
	}
	return ids
}

// Totals returns what each package was charged over all its allowance periods, by its id.
func (q Queue) Totals(ctx context.Context, db bun.IDB) (map[int64]int64, error) {
	var closed []Period
	err := db.NewRaw("select usage_id, sum(used_bytes) as used_bytes from (?) closed group by 1", closedPeriods(q.IDs(), time.Time{})).Scan(ctx, &closed)
	if err != nil {
		return nil, fmt.Errorf("add up closed allowance periods: %w", err)
	}
	totals := make(map[int64]int64, len(q))
	for _, u := range q {
		totals[u.ID] = u.UsedBytes
	}
	for _, period := range closed {
		totals[period.UsageID] += period.UsedBytes
	}
	return totals, nil
}
