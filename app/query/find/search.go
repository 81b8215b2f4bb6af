package find

import (
	"context"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// searchSize is how many cards, and how many devices, a search lists.
const searchSize = 20

// Results are what a search found. The lists of cards and devices go on, with the same text as their Query.
type Results struct {
	Cards   store.Page[*Card]
	Devices store.Page[*Device]
	Pools   store.Page[*Pool]
	Orders  []*Order
	// Customers do not count in Len.
	Customers store.Page[*Customer]
}

// Len is how many matches are listed.
func (r Results) Len() int {
	return len(r.Cards.Items) + len(r.Devices.Items) + len(r.Pools.Items) + len(r.Orders)
}

// Search finds whatever a caller may read out: an ICCID or its last fleet.MinEnding or more
// characters, an MSISDN, an IMEI, a device, pool or order number, or a part of a customer's name.
func Search(ctx context.Context, db *store.DB, scope customer.Scope, typed string) (r Results, err error) {
	text, err := fault.RequiredLine("q", typed, maxText)
	if err != nil {
		return r, err
	}
	named, err := customersNamed(ctx, db, scope, text)
	if err != nil {
		return r, err
	}
	first := store.PageRequest{Size: searchSize}
	err = store.InOrder(
		func() (err error) {
			if len(named.ids) > 0 && scope.IsEveryone() {
				r.Customers, err = Customers(ctx, db, scope, CustomerFilter{Query: text}, first)
			}
			return err
		},
		func() (err error) {
			r.Cards, err = Cards(ctx, db, scope, CardFilter{Query: text, named: named}, first)
			return err
		},
		func() (err error) {
			r.Devices, err = Devices(ctx, db, scope, DeviceFilter{Query: text, named: named}, first)
			return err
		},
		func() (err error) {
			r.Pools, err = Pools(ctx, db, scope, PoolFilter{Query: text, named: named}, first)
			return err
		},
		func() (err error) { r.Orders, err = ordersKnownAs(ctx, db, scope, text); return err },
	)
	return r, err
}
