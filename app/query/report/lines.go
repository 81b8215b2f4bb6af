package report

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// Figures are a month's usage, by the day on which it was read, and its sales, by the day of the order.
type Figures struct {
	// UsedBytes is all the traffic that was charged, overage and unpackaged usage included.
	UsedBytes, OverageBytes, UnpackagedBytes int64
	// CorrectedBytes is what staff added to balances or took off them. It is no part of UsedBytes.
	CorrectedBytes int64
	// Sold leaves out orders that were cancelled or voided.
	Sold, SalesFen int64
}

// Line is the figures of one customer or package.
type Line struct {
	bun.BaseModel `bun:"table:report_lines,alias:line"`

	// Name is a customer's name or a package's code, and blank for none. Title is a package's name.
	Name     string
	Title    string `bun:",scanonly"`
	HolderID int64
	Figures
}

// entryFigures is SQL for the sums of usage entries, in the terms of meter.Layer.
var entryFigures = bun.SafeQuery(`
	coalesce(sum(bytes) filter (where layer >= ?0), 0) as used_bytes,
	coalesce(sum(bytes) filter (where layer > ?0 and layer % 2 = 1), 0) as overage_bytes,
	coalesce(sum(bytes) filter (where usage_id = 0), 0) as unpackaged_bytes,
	coalesce(sum(bytes) filter (where layer = ?1), 0) as corrected_bytes`, meter.Included, meter.Correction)

// countLines adds a span's usage and sales. A card with no customer counts for
// its device's, and a device with none for its first card's.
func (r *Report) countLines(ctx context.Context, tx bun.Tx, span fleet.Span) error {
	_, err := tx.ExecContext(ctx, `
		with batch as (
			select id, coalesce(nullif(customer, ''), (select customer from devices where id = card.holder_id), '') as customer
			from cards card where id > ?1 and id <= ?2
			union all
			select id, coalesce(nullif(customer, ''),
				(select customer from cards where holder_id = device.id and customer <> '' order by id + 0 limit 1), '')
			from devices device where id > ?1 and id <= ?2),
		facts as (
			select batch.*, fact.*, (select terms_id from package_usages where id = fact.usage_id)
			from batch cross join lateral (
				select usage_id, ?5, 0 as sold from usage_entries
				where card_id = batch.id and day >= ?3 and day < ?4 and layer <> ?6 group by usage_id
				union all
				select usage_id, 0, 0, 0, 0, 1 from orders sale
				where holder_id = batch.id and created_at >= ?3 and created_at < ?4
					and (select status from package_usages where id = sale.usage_id) <> ?7
				offset 0) fact)
		insert into report_lines as line
		select ?0, dimension, key, min(facts.id), sum(used_bytes), sum(overage_bytes), sum(unpackaged_bytes), sum(corrected_bytes),
			sum(sold), coalesce(sum(sold * price_fen), 0)
		from facts left join package_terms terms on terms.id = terms_id
		cross join lateral (values ('customer', customer), ('package', coalesce(code, '') collate "default")) keys (dimension, key)
		group by dimension, key
		on conflict (report_id, dimension, name) do update set
			used_bytes = line.used_bytes + excluded.used_bytes,
			overage_bytes = line.overage_bytes + excluded.overage_bytes,
			unpackaged_bytes = line.unpackaged_bytes + excluded.unpackaged_bytes,
			corrected_bytes = line.corrected_bytes + excluded.corrected_bytes,
			sold = line.sold + excluded.sold, sales_fen = line.sales_fen + excluded.sales_fen`,
		r.ID, span.After, span.Last, r.Month, clock.Month(r.Month, 1), entryFigures, meter.Opening, subscription.Cancelled)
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
	return store.Cut(page, lines, func(l *Line) store.Key { return store.Key{ID: l.HolderID} }), err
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
