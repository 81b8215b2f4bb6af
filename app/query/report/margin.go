package report

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/platform/store"
)

// Margin (毛利) is a month's sales, by the day of the order, against what the carriers charge for it.
type Margin struct {
	// SalesFen includes what was kept of an order that was refunded in part.
	SalesFen int64
	// Cards are those that owe the monthly fee, and IdleCards those of them with no traffic.
	Cards, IdleCards int64
	FeesFen          int64
	UsedBytes        int64
	TrafficFen       int64
}

// MarginFen is what is left of the sales.
func (m Margin) MarginFen() int64 { return m.SalesFen - m.FeesFen - m.TrafficFen }

// MarginLine is the margin of one customer or package.
type MarginLine struct {
	// CustomerID is zero, and PackageCode blank, for none. Name is the customer's or the package's.
	CustomerID  int64
	PackageCode string
	Name        string
	Margin
}

// OpenMargin is Open for a person who has come to see the margin. A report that lacks the latest fees is counted again, and is not ready meanwhile.
func OpenMargin(ctx context.Context, db *store.DB, month time.Time) (Status, error) {
	if _, err := Open(ctx, db, month); err != nil {
		return Status{}, err
	}
	status, err := MarginStatus(ctx, db, month)
	if err != nil || status != (Status{}) {
		return status, err
	}
	if err := Request(ctx, db, month); err != nil {
		return status, err
	}
	return MarginStatus(ctx, db, month)
}

// MarginStatus is StatusOf without a finished report that lacks the latest fees.
func MarginStatus(ctx context.Context, db bun.IDB, month time.Time) (Status, error) {
	status, err := StatusOf(ctx, db, month)
	if err != nil || status.Ready == nil {
		return status, err
	}
	feesID, counted, err := status.Ready.feesID(ctx, db)
	if err != nil {
		return status, err
	}
	latest, err := carrieraccount.LastFeesID(ctx, db)
	if !counted || feesID != latest {
		status.Ready = nil
	}
	return status, err
}

const (
	marginColumns = "customer_id, package_code, sales_fen, cards, idle_cards, fees_fen, used_bytes, round(traffic_fen)::bigint as traffic_fen"
	marginFen     = "sales_fen - fees_fen - round(line.traffic_fen)::bigint"
)

// CustomerMargins returns a page of the customers' margins, the lowest first.
func (r *Report) CustomerMargins(ctx context.Context, db *store.DB, page store.PageRequest) (store.Page[*MarginLine], error) {
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*MarginLine]{}, err
	}
	var lines []*MarginLine
	err = r.read(ctx, db, func(tx bun.Tx) error {
		query := tx.NewSelect().TableExpr("margin_lines line").ColumnExpr(marginColumns).
			ColumnExpr("(select name from customers where id = customer_id)").
			Where("report_id = ? and customer_id >= 0", r.ID).OrderExpr(marginFen + ", customer_id").Limit(fetch)
		if after.ID != 0 {
			query.Where("("+marginFen+", customer_id + 1) > (?, ?)", after.Rank, after.ID)
		}
		return query.Scan(ctx, &lines)
	})
	// An id of zero would stand for the first page.
	return store.Cut(page, lines, func(l *MarginLine) store.Key { return store.Key{Rank: l.MarginFen(), ID: l.CustomerID + 1} }), err
}

// PackageMargins returns every package's margin, the lowest first.
func (r *Report) PackageMargins(ctx context.Context, db *store.DB) (lines []*MarginLine, err error) {
	err = r.read(ctx, db, func(tx bun.Tx) error {
		return tx.NewSelect().TableExpr("margin_lines line").ColumnExpr(marginColumns).
			ColumnExpr("(select terms.name from packages join package_terms terms on terms.id = terms_id where packages.code = package_code)").
			Where("report_id = ? and customer_id = ?", r.ID, allCustomers).OrderExpr(marginFen+", package_code").Scan(ctx, &lines)
	})
	return lines, err
}

// SumMargins adds lines up. That of PackageMargins is the whole month's.
func SumMargins(lines []*MarginLine) (sum Margin) {
	for _, l := range lines {
		sum.SalesFen += l.SalesFen
		sum.Cards += l.Cards
		sum.IdleCards += l.IdleCards
		sum.FeesFen += l.FeesFen
		sum.UsedBytes += l.UsedBytes
		sum.TrafficFen += l.TrafficFen
	}
	return sum
}
