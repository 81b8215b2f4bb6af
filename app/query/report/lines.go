package report

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// Figures are a month's usage, by the day on which it was read, and its sales, by the day of the order.
type Figures struct {
	// UsedBytes is all the traffic that was charged, overage and unpackaged usage included.
	UsedBytes, OverageBytes, UnpackagedBytes int64
	// CorrectedBytes is what staff added to balances or took off them. It is no part of UsedBytes.
	CorrectedBytes int64
	// Sold leaves out orders that were cancelled or voided. SalesFen has what was not refunded of those.
	Sold, SalesFen int64
}

// Line is the figures of one customer or package.
type Line struct {
	bun.BaseModel `bun:"table:report_lines,alias:line"`

	// Name is a customer's name or a package's code, and blank for none. Title is a package's name.
	Name  string
	Title string `bun:",scanonly"`
	// Place tells apart customers whose figures are equal, and outlasts a recount.
	Place int64 `bun:"holder_id"`
	Figures
}

// entryFigures is SQL for the sums of usage entries, in the terms of meter.Layer.
var entryFigures = bun.SafeQuery(`
	coalesce(sum(bytes) filter (where layer >= ?0), 0) as used_bytes,
	coalesce(sum(bytes) filter (where layer > ?0 and layer % 2 = 1), 0) as overage_bytes,
	coalesce(sum(bytes) filter (where usage_id = 0), 0) as unpackaged_bytes,
	coalesce(sum(bytes) filter (where layer = ?1), 0) as corrected_bytes`, meter.Included, meter.Correction)

// countLines adds a span's usage and sales, each for the customer that had the card at the time.
func (r *Report) countLines(ctx context.Context, tx bun.Tx, span fleet.Span) error {
	_, err := tx.ExecContext(ctx, `
		with facts as (
			select batch.id, fact.*, (select terms_id from package_usages where id = fact.usage_id)
			from holders batch cross join lateral (
				select usage_id, customer_id, ?5, 0 as sold, 0 as sales_fen from usage_entries
				where card_id = batch.id and day >= ?3 and day < ?4 and layer <> ?6 group by usage_id, customer_id
				union all
				select usage_id, coalesce(customer_id, 0), 0, 0, 0, 0, stands::int, earned_fen from (?7) sale where stands or earned_fen > 0
				offset 0) fact
			where batch.id > ?1 and batch.id <= ?2),
		owned as (
			select *, case when customer_id >= 0 then customer_id else ledger_customer(id, customer_id) end as owner_id from facts offset 0)
		insert into report_lines as line
		select ?0, dimension, key, min(place), sum(used_bytes), sum(overage_bytes), sum(unpackaged_bytes), sum(corrected_bytes),
			sum(sold), sum(sales_fen)
		from owned left join package_terms terms on terms.id = terms_id
		left join lateral (select id, name from customers where id = (select coalesce(merged_into, id) from customers where id = owner_id) offset 0) customer on true
		cross join lateral (values
			('customer', coalesce(customer.name, ''), coalesce(customer.id, 0) + 1),
			('package', coalesce(code, '') collate "default", owned.id)) keys (dimension, key, place)
		group by dimension, key
		on conflict (report_id, dimension, name) do update set
			used_bytes = line.used_bytes + excluded.used_bytes,
			overage_bytes = line.overage_bytes + excluded.overage_bytes,
			unpackaged_bytes = line.unpackaged_bytes + excluded.unpackaged_bytes,
			corrected_bytes = line.corrected_bytes + excluded.corrected_bytes,
			sold = line.sold + excluded.sold, sales_fen = line.sales_fen + excluded.sales_fen`,
		r.ID, span.After, span.Last, r.Month, clock.Month(r.Month, 1), entryFigures, meter.Opening, r.salesOf("batch.id"))
	return err
}

func (r *Report) selectLines(tx bun.Tx, lines *[]*Line, dimension string) *bun.SelectQuery {
	return tx.NewSelect().Model(lines).ColumnExpr("?TableColumns").Where("report_id = ? and dimension = ?", r.ID, dimension).
		OrderExpr("used_bytes desc, sales_fen desc, holder_id desc")
}

// Customers returns a page of the customers that used or bought anything, the largest usage first.
func (r *Report) Customers(ctx context.Context, db *store.DB, page store.PageRequest) (store.Page[*Line], error) {
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*Line]{}, err
	}
	var lines []*Line
	err = r.read(ctx, db, func(tx bun.Tx) error {
		query := r.selectLines(tx, &lines, "customer").Limit(fetch)
		if after.ID != 0 {
			query.Where(`(used_bytes, sales_fen, holder_id) < (select used_bytes, sales_fen, holder_id from report_lines
				where report_id = ? and dimension = 'customer' and holder_id = ?)`, r.ID, after.ID)
		}
		return query.Scan(ctx)
	})
	return store.Cut(page, lines, func(l *Line) store.Key { return store.Key{ID: l.Place} }), err
}

// Packages returns every package that was used or sold, the largest usage first.
func (r *Report) Packages(ctx context.Context, db *store.DB) (lines []*Line, err error) {
	err = r.read(ctx, db, func(tx bun.Tx) error {
		return r.selectLines(tx, &lines, "package").Order("name").
			ColumnExpr("(select terms.name from packages join package_terms terms on terms.id = terms_id where packages.code = line.name) as title").
			Scan(ctx)
	})
	return lines, err
}

// Sum adds lines up. That of Packages is the whole month's.
func Sum(lines []*Line) (sum Figures) {
	for _, l := range lines {
		sum.UsedBytes += l.UsedBytes
		sum.OverageBytes += l.OverageBytes
		sum.UnpackagedBytes += l.UnpackagedBytes
		sum.CorrectedBytes += l.CorrectedBytes
		sum.Sold += l.Sold
		sum.SalesFen += l.SalesFen
	}
	return sum
}
