package statement

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// Line is an entry with what it is about. Only an order and a refund have an order.
type Line struct {
	billing.Entry `bun:",extend"`

	OrderNo, ExternalNo      string
	PackageCode, PackageName string
	// One of these names whom the order was for.
	ICCID            string `bun:"iccid"`
	DeviceNo, PoolNo string
}

// Latest returns a page of a customer's entries, newest first.
func Latest(ctx context.Context, db bun.IDB, scope customer.Scope, w *billing.Wallet, request store.PageRequest) (store.Page[*Line], error) {
	return readLines(ctx, db, scope, w.CustomerID, request, func(query *bun.SelectQuery, after store.Key) {
		query.Order("entry.at desc", "entry.id desc")
		if after.ID != 0 {
			query.Where("(entry.at, entry.id) < (?, ?)", after.At, after.ID)
		}
	})
}

// LatestPayments returns a customer's last few payments and adjustments, newest first.
func LatestPayments(ctx context.Context, db bun.IDB, scope customer.Scope, w *billing.Wallet) ([]*Line, error) {
	page, err := readLines(ctx, db, scope, w.CustomerID, store.PageRequest{Size: 5}, func(query *bun.SelectQuery, _ store.Key) {
		// Only those have keys, and the order is an expression so that their own index is used.
		query.Where("entry.idempotency_key is not null").OrderExpr("entry.id + 0 desc")
	})
	return page.Items, err
}

// Lines returns a page of the statement's entries, oldest first. They end where its figures do, whatever has been added since.
func (s Statement) Lines(ctx context.Context, db bun.IDB, scope customer.Scope, request store.PageRequest) (store.Page[*Line], error) {
	return readLines(ctx, db, scope, s.customerID, request, func(query *bun.SelectQuery, after store.Key) {
		if after.At.Before(s.Month) {
			after = store.Key{At: s.Month}
		}
		query.Order("entry.at", "entry.id").
			Where("(entry.at, entry.id) > (?, ?) and entry.at < ? and entry.id + 0 <= ?", after.At, after.ID, clock.Month(s.Month, 1), s.last.ID)
	})
}

func readLines(ctx context.Context, db bun.IDB, scope customer.Scope, customerID int64, request store.PageRequest,
	narrow func(*bun.SelectQuery, store.Key),
) (store.Page[*Line], error) {
	after, fetch, err := request.Parse()
	if err != nil {
		return store.Page[*Line]{}, err
	}
	entries := db.NewSelect().Model((*billing.Entry)(nil)).Where("customer_id = ?", customerID).Limit(fetch)
	narrow(entries, after)
	var lines []*Line
	query := db.NewSelect().Model(&lines).ModelTableExpr("(?) entry", entries).ColumnExpr(`
		entry.*, order_no, external_no, package_code,
		(select name from package_terms where id = (select terms_id from package_usages where id = sale.usage_id)) as package_name,
		(select iccid from cards where id = sale.holder_id), (select device_no from devices where id = sale.holder_id),
		(select pool_no from pools where id = sale.holder_id)`).
		Join("left join lateral (select * from orders where id = entry.order_id offset 0) sale on true")
	narrow(query, after)
	if err := query.Scan(ctx); err != nil {
		return store.Page[*Line]{}, fmt.Errorf("list the entries of customer %d: %w", customerID, err)
	}
	known, err := staff.ActorsKnownTo(ctx, db, scope)
	if err != nil {
		return store.Page[*Line]{}, err
	}
	for _, line := range lines {
		line.Actor = known.Name(line.Actor)
	}
	return store.Cut(request, lines, func(l *Line) store.Key { return store.Key{At: l.At, ID: l.ID} }), nil
}
