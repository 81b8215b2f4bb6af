package bench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// chargeOrders gives the large and the small customer an entry for each of their orders, all in the month of now.
func (r *Rig) chargeOrders(ctx context.Context, now time.Time) error {
	_, err := r.DB.ExecContext(ctx, `
		with charged as (
			insert into balance_entries (customer_id, at, kind, amount_fen, balance_fen, spent_fen, order_id, actor)
			select customer_id, ?0, 'order', -price_fen, -sum(price_fen) over so_far, sum(price_fen) over so_far, id, created_by
			from orders where customer_id in (?1, ?2) and (select last_entry_at is null from customers where id = customer_id)
			window so_far as (partition by customer_id order by id) order by id
			returning customer_id, amount_fen)
		update customers set balance_fen = total, spent_fen = -total, last_entry_at = ?0
		from (select customer_id, sum(amount_fen) as total from charged group by 1) sums where id = customer_id;
		analyze balance_entries`, clock.Month(now, 0), largeCustomer, smallCustomer)
	if err != nil {
		return fmt.Errorf("fill two customers' ledgers: %w", err)
	}
	return nil
}

// moneyAddresses lists a customer's statement, from its start and from deep within, and its prices.
func moneyAddresses(customerID int64, now time.Time) []address {
	page := fmt.Sprint("/customers/", customerID)
	deep := store.Key{At: clock.Month(now, 0), ID: 1 << 40}.Cursor()
	return slices.Concat(
		each(lists(func(id int64) bool { return customerOf(id) == customerID }), page+"/statement"),
		each(listsNoneBut(func(int64) bool { return false }), page+"/statement?month=2020-01 "+page+"/statement?cursor="+deep),
		each(shows("M24"), page+"/prices"),
	)
}
