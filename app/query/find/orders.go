package find

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/staff"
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
	// ExternalNo is the number in another system, exactly.
	ExternalNo string
	// Customer is a whole name or former name of who bought it.
	Customer string
	Period
}

func (f *OrderFilter) params() params {
	return params{
		"iccid": &f.ICCID, "device": &f.DeviceNo, "pool": &f.PoolNo, "package": &f.Package, "status": &f.Status,
		"customer": &f.Customer, "external_no": &f.ExternalNo, "from": &f.From, "to": &f.To,
	}
}

// OrderStatuses lists what OrderFilter.Status takes.
var OrderStatuses = statusNumbers(subscription.Pending, subscription.Active, subscription.Exhausted, subscription.Expired, subscription.Cancelled)

func statusNumbers(statuses ...subscription.Status) (numbers []string) {
	for _, status := range statuses {
		numbers = append(numbers, strconv.Itoa(int(status)))
	}
	return numbers
}

// ParseOrderFilter reads the order list's query parameters, and refuses any others.
func ParseOrderFilter(values url.Values) (f OrderFilter, err error) {
	err = f.params().parse(values)
	return f, cmp.Or(err, blankOr("status", f.Status, OrderStatuses...), f.check())
}

// Values returns the parameters that ParseOrderFilter reads.
func (f OrderFilter) Values() url.Values { return f.params().values() }

func (OrderFilter) table() table { return orderTable }

func (f OrderFilter) addCriteria(ctx context.Context, tx bun.Tx, l *list, now time.Time) (err error) {
	if l.from, l.to, err = f.bounds(now.Location()); err != nil {
		return err
	}
	if err := l.narrowToCustomer(ctx, tx, f.Customer); err != nil {
		return err
	}
	if err := l.requireSubject(ctx, tx, "holder_id", f.Subject); err != nil {
		return err
	}
	if f.ExternalNo != "" {
		l.require(oneOf(l, indexRange{column: "external_no"}, f.ExternalNo))
	}
	if f.Package != "" {
		if err := l.checkPackageCode(ctx, tx, f.Package); err != nil {
			return err
		}
		l.require(oneOf(l, indexRange{column: "package_code"}, f.Package))
	}
	if f.Status != "" {
		l.require(criterion{test: sql("(select status from package_usages where id = listed.usage_id) = ?", f.Status)})
	}
	return nil
}

// Order is an order with whom it was bought for, and the package as it stands now.
type Order struct {
	subscription.Order `bun:",extend"`
	Subject

	// Customer is the name of who bought it.
	Customer string                     `bun:",scanonly"`
	Usage    *subscription.PackageUsage `bun:"-"`
}

// Orders returns a page of orders, newest first.
func Orders(ctx context.Context, db *store.DB, scope customer.Scope, filter OrderFilter, request store.PageRequest) (store.Page[*Order], error) {
	return pageOf(ctx, db, scope, filter, request, loadOrders)
}

// OrderNumbered returns the order with a number, as a person typed it.
func OrderNumbered(ctx context.Context, db *store.DB, scope customer.Scope, typed string) (*Order, error) {
	typed, err := fault.RequiredLine("order_no", typed, maxText)
	if err != nil {
		return nil, err
	}
	orders, err := ordersNumbered(ctx, db, scope, typed)
	if err != nil {
		return nil, err
	}
	if len(orders) == 0 {
		return nil, fault.NotFound("error.order_unknown", typed)
	}
	return orders[0], nil
}

func ordersNumbered(ctx context.Context, db *store.DB, scope customer.Scope, text string) ([]*Order, error) {
	page, err := pageOf(ctx, db, scope, orderNumber(fleet.Compact(text)), store.PageRequest{}, loadOrders)
	return page.Items, err
}

// orderNumber is the filter for one order at most, so its list has no second page.
type orderNumber string

func (orderNumber) table() table { return orderTable }

func (n orderNumber) addCriteria(_ context.Context, _ bun.Tx, l *list, _ time.Time) error {
	test := sql("order_no = ?", string(n))
	l.require(criterion{test: test, keys: func(store.Key, int64) fragment {
		return sql("select created_at as at, 0::bigint as rank, id from orders where ?", test)
	}})
	return nil
}

func loadOrders(ctx context.Context, tx bun.Tx, scope customer.Scope, keys []store.Key) (orders []*Order, err error) {
	if err := selectByID(tx, &orders, keys).ColumnExpr("?", subjectColumnsFor("sale.holder_id", scope)).ColumnExpr(customer.NameColumn).Scan(ctx); err != nil {
		return nil, err
	}
	known, err := staff.ActorsKnownTo(ctx, tx, scope)
	if err != nil {
		return nil, err
	}
	usageIDs := make([]int64, len(orders))
	for i, order := range orders {
		order.CreatedBy = known.Name(order.CreatedBy)
		usageIDs[i] = order.UsageID
	}
	usages, err := subscription.Load(ctx, tx, "id = any(?)", store.IDs(usageIDs))
	for _, order := range orders {
		order.Usage = usages.Find(order.UsageID)
	}
	return orders, err
}
