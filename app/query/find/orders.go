package find

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// OrderFilter picks the orders that meet all its fields.
type OrderFilter struct {
	Subject
	// Package is a package's code.
	Package string
	// Status is the number of the bought package's subscription.Status.
	Status string
	Period
}

func (f *OrderFilter) params() params {
	return params{"iccid": &f.ICCID, "device": &f.DeviceNo, "package": &f.Package, "status": &f.Status, "from": &f.From, "to": &f.To}
}

// OrderStatuses lists what OrderFilter.Status takes.
var OrderStatuses = []string{"0", "1", "2", "3", "4"}

// ParseOrderFilter reads the order list's query parameters, and refuses any others.
func ParseOrderFilter(values url.Values) (f OrderFilter, err error) {
	err = f.params().parse(values)
	return f, cmp.Or(err, blankOr("status", f.Status, OrderStatuses...), f.check())
}

// Values returns the parameters that ParseOrderFilter reads.
func (f OrderFilter) Values() url.Values { return f.params().values() }

func (f OrderFilter) list(ctx context.Context, tx bun.Tx, now time.Time) (l *list, err error) {
	l = &list{table: "orders", time: "created_at"}
	if l.from, l.to, err = f.bounds(now.Location()); err != nil {
		return nil, err
	}
	if err := l.requireSubject(ctx, tx, "holder_id", f.Subject); err != nil {
		return nil, err
	}
	if f.Package != "" {
		if _, err := catalog.Find(ctx, tx, f.Package); err != nil {
			return nil, pointAt("package", err)
		}
		l.require(oneOf(l, index{lead: "package_code"}, f.Package))
	}
	if f.Status != "" {
		l.require(criterion{test: sql("(select status from package_usages where id = listed.usage_id) = ?", f.Status)})
	}
	return l, nil
}

// Order is an order with whom it was bought for, and the package as it stands now.
type Order struct {
	subscription.Order `bun:",extend"`
	Subject

	Usage *subscription.PackageUsage `bun:"-"`
}

// Orders returns a page of orders, newest first.
func Orders(ctx context.Context, db *store.DB, filter OrderFilter, request store.PageRequest) (store.Page[*Order], error) {
	return pageOf(ctx, db, request, filter.list, loadOrders)
}

// OrderNumbered returns the order with a number, as a person typed it.
func OrderNumbered(ctx context.Context, db *store.DB, typed string) (*Order, error) {
	typed, err := fault.RequiredLine("order_no", typed, maxText)
	if err != nil {
		return nil, err
	}
	orders, err := ordersNumbered(ctx, db, typed)
	if err != nil {
		return nil, err
	}
	if len(orders) == 0 {
		return nil, fault.NotFound("error.order_unknown", typed)
	}
	return orders[0], nil
}

func ordersNumbered(ctx context.Context, db *store.DB, text string) ([]*Order, error) {
	return read(ctx, db, func(tx bun.Tx) ([]*Order, error) {
		var keys []store.Key
		if err := tx.NewRaw("select id from orders where order_no = ?", fleet.Compact(text)).Scan(ctx, &keys); err != nil || len(keys) == 0 {
			return nil, err
		}
		return loadOrders(ctx, tx, keys)
	})
}

func loadOrders(ctx context.Context, tx bun.Tx, keys []store.Key) (orders []*Order, err error) {
	if err := selectByID(tx, &orders, keys).ColumnExpr("?", subjectColumns("sale.holder_id")).Scan(ctx); err != nil {
		return nil, err
	}
	usageIDs := make([]int64, len(orders))
	for i, order := range orders {
		usageIDs[i] = order.UsageID
	}
	usages, err := subscription.Load(ctx, tx, "id = any(?)", store.IDs(usageIDs))
	for _, order := range orders {
		order.Usage = usages.Find(order.UsageID)
	}
	return orders, err
}
