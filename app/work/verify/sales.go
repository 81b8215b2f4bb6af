package verify

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// Sales is the invariant that the running totals of sales are those of the orders.
const Sales Invariant = "sales"

// salesDaysAtNight is how far back the nightly pass looks: this month and the last.
const salesDaysAtNight = 62

// addsUpSales selects what is wrong with the totals of the orders placed from ?0 up to ?1. Status 4 is cancelled.
const addsUpSales = `
	select format('the totals have %s sold for %s fen, and the orders add up to %s for %s',
		total.sold, total.fen, actual.sold, actual.fen) as problem
	from (
		select coalesce(sum(sold), 0) as sold, coalesce(sum(sales_fen), 0) as fen
		from (select * from sales_totals union all select * from sales_changes) sales where ordered_at >= ?0 and ordered_at < ?1) total,
	(
		select count(*) filter (where cancelled.id is null) as sold, coalesce(sum(case when cancelled.id is null then price_fen
			else (select -sum(amount_fen) from balance_entries where order_id = orders.id) end), 0) as fen
		from orders left join package_usages cancelled on cancelled.id = usage_id and status = 4
		where created_at >= ?0 and created_at < ?1) actual
	where (total.sold, total.fen) <> (actual.sold, actual.fen)`

// firstSaleFrom selects the first time from ?0 on that has an order or a total.
const firstSaleFrom = `select least(
	(select min(created_at) from orders where created_at >= ?0),
	(select min(ordered_at) from sales_totals where ordered_at >= ?0),
	(select min(ordered_at) from sales_changes where ordered_at >= ?0))`

// checkSales holds the totals to the orders, for each of the wanted days from one on.
func checkSales(ctx context.Context, db *store.DB, from time.Time, wanted func(day time.Time) bool) (findings []Finding, err error) {
	for {
		var first bun.NullTime
		if err := db.NewRaw(firstSaleFrom, from).Scan(ctx, &first); err != nil {
			return nil, fmt.Errorf("find the next day with sales: %w", err)
		}
		if first.IsZero() {
			return findings, nil
		}
		day := clock.Day(first.In(db.Clock.Now().Location()), 0)
		from = clock.Day(day, 1)
		if !wanted(day) {
			continue
		}
		var problems []string
		if err := db.NewRaw(addsUpSales, day, from).Scan(ctx, &problems); err != nil {
			return nil, fmt.Errorf("check %s: %w", Sales, err)
		}
		for _, problem := range problems {
			findings = append(findings, Finding{Invariant: Sales, Subject: "day " + day.Format(time.DateOnly), Problem: problem})
		}
	}
}

func checkAllSales(ctx context.Context, db *store.DB) ([]Finding, error) {
	return checkSales(ctx, db, time.Time{}, func(time.Time) bool { return true })
}

// checkSalesTonight looks at the days since the last pass, and a share of the recent ones before. It looks
// at all of the recent ones while the night before found something that must not be forgotten.
func (p *pass) checkSalesTonight(ctx context.Context, db *store.DB) ([]Finding, error) {
	failing, err := db.NewSelect().Table("alerts").Where("kind = ? and resolved_at is null", alert.VerifyFailed).Exists(ctx)
	if err != nil {
		return nil, fmt.Errorf("choose the days whose sales to check: %w", err)
	}
	return checkSales(ctx, db, clock.Day(db.Clock.Now(), -salesDaysAtNight), func(day time.Time) bool {
		inShare := int64(day.YearDay())%nightsPerRound == p.Nights%nightsPerRound
		return failing || inShare || clock.Day(day, 1).After(p.ChangedSince)
	})
}
