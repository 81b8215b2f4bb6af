package apptest

import (
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/engine"
)

// Assign gives cards to the customer with a name, or with a blank takes them back.
func (w *World) Assign(name string, iccids ...string) {
	w.T.Helper()
	for _, iccid := range iccids {
		w.Do(iccid, engine.Assign(name))
	}
}

// Customer returns the customer with a name.
func (w *World) Customer(name string) *customer.Customer {
	w.T.Helper()
	found, err := customer.Find(w.Ctx, w.DB, customer.Everyone, name)
	require.NoError(w.T, err)
	return found
}

// NameCustomers makes every card, with its orders and usage, that of the customer which some SQL names from the card's row.
func (w *World) NameCustomers(nameSQL string) {
	w.T.Helper()
	w.Exec(`insert into customers (name, created_at) select distinct ?0, now() from cards where ?0 <> '';
		insert into customer_names select customer_key(name), name, id from customers on conflict do nothing;
		update cards set customer_id = named.customer_id
		from (select cards.id, customer_names.customer_id from cards left join customer_names on name = ?0) named where named.id = cards.id;
		update holders set customer_id = cards.customer_id from cards where holder_id = holders.id;
		update devices set customer_id = holders.customer_id from holders where holders.id = devices.id;
		update package_usages set customer_id = holders.customer_id from holders where holders.id = holder_id;
		update orders set customer_id = holders.customer_id from holders where holders.id = holder_id;
		update usage_entries set customer_id = coalesce(cards.customer_id, 0) from cards where cards.id = card_id`, bun.Safe(nameSQL))
}
