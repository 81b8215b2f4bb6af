package report

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
)

// allCustomers stands in a package's line for its customer.
const allCustomers = -1

// marginFacts selects what a span of holders earned and cost in a month, by customer and terms.
// A card's account and customer are those that it had when the month ended, and its package the last that it had in the month.
// It owes the fee from the month in which the carrier activated it to that in which the carrier cancelled it, retired or not.
const marginFacts = `
	with batch as (
		select card.id, coalesce(pool_id, holder_id) as payer_id, coalesce(monthly_fee_fen, 0) as fee, coalesce(price_per_gb_fen, 0) as price,
			nullif(?12, 0) as customer_id,
			created_at < ?4 and carrier_state is distinct from 'inactive'
				and coalesce(left_inactive_at < ?4, true) and coalesce(cancelled_at >= ?3, true) as owes_fee
		from cards card
		left join unnest(?5, ?6, ?7) fees (account_id, monthly_fee_fen, price_per_gb_fen)
			on fees.account_id = coalesce((select id from accounts where code = (
				select note from operations where subject_id = card.id and at >= ?4 and type || '' = 'moved' order by at, id limit 1)), card.account_id)
		where card.id > ?1 and card.id <= ?2),
	traffic as (
		select batch.id, ledger_customer(batch.id, used.customer_id) as customer_id, usage_id, bytes, bytes * price / ?8 as cost
		from batch cross join lateral (
			select usage_id, customer_id, sum(bytes) as bytes from usage_entries
			where card_id = batch.id and day >= ?3 and day < ?4 and layer >= ?9 group by 1, 2) used),
	facts (customer_id, terms_id, sales_fen, cards, idle_cards, fees_fen, used_bytes, traffic_fen) as (
		select customer_id, (select terms_id from package_usages
				where holder_id = payer_id and priority is not null and starts_at < ?4 and ends_at > greatest(starts_at, ?3) order by starts_at desc limit 1),
			0, 1, (id not in (select id from traffic where bytes > 0))::int, fee, 0, 0
		from batch where owes_fee
		union all
		select customer_id, (select terms_id from package_usages where id = usage_id), 0, 0, 0, 0, bytes, cost from traffic
		union all
		select sale.customer_id, terms_id, earned_fen, 0, 0, 0, 0, 0
		from holders cross join lateral (?10) sale
		where holders.id > ?1 and holders.id <= ?2)`

// countMargin adds a span's sales and costs. Every span of a report goes by the fees as they stood at its first.
func (r *Report) countMargin(ctx context.Context, tx bun.Tx, span fleet.Span) error {
	if span.After == 0 {
		if _, err := tx.ExecContext(ctx, "insert into margin_counts select ?, coalesce(max(id), 0) from carrier_fees", r.ID); err != nil {
			return fmt.Errorf("note the fees of report %d: %w", r.ID, err)
		}
	}
	feesID, counted, err := r.feesID(ctx, tx)
	if err != nil || !counted {
		return err
	}
	histories, err := carrieraccount.FeesUpTo(ctx, tx, feesID)
	if err != nil {
		return err
	}
	var accountIDs, fees, prices []int64
	for id, history := range histories {
		inMonth := history.In(r.Month)
		accountIDs = append(accountIDs, id)
		fees = append(fees, inMonth.MonthlyFeeFen)
		prices = append(prices, inMonth.PricePerGBFen)
	}
	_, err = tx.ExecContext(ctx, marginFacts+`
		insert into margin_lines as line
		select ?0, keys.customer_id, keys.package_code, sum(sales_fen), sum(cards), sum(idle_cards), sum(fees_fen), sum(used_bytes), sum(traffic_fen)
		from facts cross join lateral (values
			(coalesce((select coalesce(merged_into, id) from customers where id = facts.customer_id), 0), ''),
			(?11, coalesce((select code from package_terms where id = terms_id), ''))) keys (customer_id, package_code)
		group by 2, 3
		on conflict (report_id, customer_id, package_code) do update set
			sales_fen = line.sales_fen + excluded.sales_fen,
			cards = line.cards + excluded.cards, idle_cards = line.idle_cards + excluded.idle_cards, fees_fen = line.fees_fen + excluded.fees_fen,
			used_bytes = line.used_bytes + excluded.used_bytes, traffic_fen = line.traffic_fen + excluded.traffic_fen`,
		r.ID, span.After, span.Last, r.Month, clock.Month(r.Month, 1), store.IDs(accountIDs), store.IDs(fees), store.IDs(prices),
		1024*volume.MB, meter.Included, r.salesOf("holders.id"), allCustomers, customer.JustBeforeSQL(clock.Month(r.Month, 1), "card"))
	if err != nil {
		return fmt.Errorf("count the margin after holder %d: %w", span.After, err)
	}
	return nil
}

// feesID returns the last fees that the report goes by. One that an earlier version began has no margin.
func (r *Report) feesID(ctx context.Context, db bun.IDB) (id int64, counted bool, err error) {
	var ids []int64
	if err := db.NewRaw("select fees_id from margin_counts where report_id = ?", r.ID).Scan(ctx, &ids); err != nil {
		return 0, false, fmt.Errorf("find the fees of report %d: %w", r.ID, err)
	}
	if len(ids) == 0 {
		return 0, false, nil
	}
	return ids[0], true, nil
}
