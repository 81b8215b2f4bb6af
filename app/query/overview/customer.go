package overview

import (
	"context"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/hold"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/report"
)

// latestOrders is how many orders a customer's page shows.
const latestOrders = 8

// Customer is what a customer's page shows.
type Customer struct {
	*find.Customer
	Cards, Stopped, Devices, Pools Counted
	// Lists has the work lists of what is ending or has ended.
	Lists  []Counted
	Orders []*find.Order
	Months []report.CustomerMonth
}

// Counted is a list's filter, and how many rows it has.
type Counted struct {
	Filter find.Filter
	Count  find.Count
}

// CustomerID is whose the subject is, or zero.
func (s Subject) CustomerID() int64 {
	if s.Card != nil {
		return s.Card.CustomerID
	}
	return s.Holder.CustomerID
}

// customersLists are the work lists that a customer is called about.
var customersLists = []find.WorkList{find.RenewalFailed, find.Lapsed, find.Ending7, find.Ending30, find.NearLimit}

// OfCustomer returns the customer with an id, or the one that it was merged into.
func OfCustomer(ctx context.Context, db *store.DB, scope customer.Scope, id int64) (*Customer, error) {
	found, err := find.CustomerByID(ctx, db, scope, id)
	if err != nil {
		return nil, err
	}
	c := &Customer{
		Customer: found,
		Cards:    Counted{Filter: find.CardFilter{Customer: found.Name}},
		Stopped:  Counted{Filter: find.CardFilter{Customer: found.Name, State: hold.Stopped}},
		Devices:  Counted{Filter: find.DeviceFilter{Customer: found.Name}},
		Pools:    Counted{Filter: find.PoolFilter{Customer: found.Name}},
		Lists:    make([]Counted, len(customersLists)),
	}
	counted := []*Counted{&c.Cards, &c.Stopped, &c.Devices, &c.Pools}
	for i, list := range customersLists {
		c.Lists[i].Filter = find.CardFilter{Customer: found.Name, List: list}
		counted = append(counted, &c.Lists[i])
	}
	for _, each := range counted {
		if each.Count, err = find.CountOf(ctx, db, scope, each.Filter); err != nil {
			return nil, err
		}
	}
	orders, err := find.Orders(ctx, db, scope, find.OrderFilter{Customer: found.Name}, store.PageRequest{Size: latestOrders})
	if err != nil {
		return nil, err
	}
	c.Orders = orders.Items
	c.Months, err = report.RecentMonths(ctx, db, found.ID)
	return c, err
}
