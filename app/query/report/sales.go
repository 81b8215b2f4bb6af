package report

import (
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
)

// salesOf is SQL for the month's orders of the holder in a column, each with its terms_id, whether it still stands, and its earned_fen.
// One that was cancelled has earned what its customer was charged and not refunded.
func (r *Report) salesOf(holderID bun.Safe) schema.QueryWithArgs {
	// Compared as rows, the times cannot lead the planner to read all of the month's orders for each holder.
	return bun.SafeQuery(`
		select orders.*, terms_id, stands, case when stands then price_fen
			else (select coalesce(-sum(amount_fen), 0)::bigint from balance_entries where order_id = orders.id) end as earned_fen
		from orders cross join lateral (select terms_id, status <> ?3 as stands from package_usages where id = usage_id offset 0) bought
		where holder_id = ?0 and (holder_id, created_at) >= (?0, ?1) and (holder_id, created_at) < (?0, ?2) offset 0`,
		holderID, r.Month, clock.Month(r.Month, 1), subscription.Cancelled)
}
