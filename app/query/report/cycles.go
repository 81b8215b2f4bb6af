package report

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Cycle is the billing cycle of one account that ends in the report's month.
type Cycle struct {
	bun.BaseModel `bun:"table:report_cycles,alias:cycle"`

	ID          int64
	AccountCode string    `bun:",scanonly"`
	AccountName string    `bun:",scanonly"`
	Start       time.Time `bun:"cycle_start"`
	// Cards is how many counted anything. Differing of them have a Difference.
	Cards, Differing int64
	// Settled cards have the carrier's closing figure as their counter.
	Settled int64
	// UnsettledListed of the others are kept for UnsettledCards. None is until the cycle's closing figures are asked for.
	UnsettledListed int64
	// Unsplit cards are left out of UnpackagedBytes and OverageBytes.
	Unsplit int64
	// CounterBytes is the sum of the counters as last believed. ChargedBytes
	// includes unpackaged usage and overage.
	CounterBytes, ChargedBytes, UnpackagedBytes, OverageBytes int64
}

// LastDay is the start of the cycle's last day.
func (c *Cycle) LastDay() time.Time { return clock.Day(clock.Month(c.Start, 1), c.Start.Day()-2) }

// Unsettled is how many cards have only their last reading as their counter.
func (c *Cycle) Unsettled() int64 { return c.Cards - c.Settled }

// ListsUnsettled reports whether there are unsettled cards, and UnsettledCards has them all.
func (c *Cycle) ListsUnsettled() bool { return c.Unsettled() > 0 && c.UnsettledListed == c.Unsettled() }

// Unpackaged is UnpackagedBytes, or nil if no card's is known.
func (c *Cycle) Unpackaged() *int64 { return c.known(c.UnpackagedBytes) }

// Overage is OverageBytes, or nil if no card's is known.
func (c *Cycle) Overage() *int64 { return c.known(c.OverageBytes) }

func (c *Cycle) known(bytes int64) *int64 {
	if c.Unsplit == c.Cards {
		return nil
	}
	return &bytes
}

// Difference is a card whose counter is not what its packages covered, or is not settled.
type Difference struct {
	CardID                     int64
	ICCID                      string `bun:"iccid"`
	Customer                   string
	CounterBytes, ChargedBytes int64
	Settled                    bool
	// Both are nil where the ledger cannot tell them.
	UnpackagedBytes, OverageBytes *int64
}

// countCycles adds a span's cycles. A card's total is in cycle_totals once it has
// been read in a later cycle or has moved, in its meter until then, and in both
// if it has come back; one statement sees it in one place or the other.
//
// The ledger splits a charge only if its entries on the cycle's days add up to
// it. They do not once old days are folded across the cycle's edge, or when
// another account charged the card on those days too.
func (r *Report) countCycles(ctx context.Context, tx bun.Tx, span fleet.Span) error {
	_, err := tx.ExecContext(ctx, `
		with parts as (
			select total.*, false as open
			from accounts cross join generate_series(?3::timestamptz, ?4::timestamptz, '1 day') start
			cross join lateral (
				select account_id, cycle_start, card_id, counter_bytes, charged_bytes, settled_at is not null as settled from cycle_totals
				where account_id = accounts.id and cycle_start = start and card_id > ?1 and card_id <= ?2
					and (counter_bytes > 0 or charged_bytes > 0 or withheld or unanswered) offset 0) total
			union all
			select (select account_id from cards where id = card_id), cycle_start, card_id, mark_bytes, cycle_bytes, false, true
			from meters where card_id > ?1 and card_id <= ?2 and cycle_start between ?3 and ?4 and (mark_bytes > 0 or cycle_bytes > 0)),
		totals as (
			select account_id, cycle_start, card_id,
				(array_agg(counter_bytes order by open desc))[1] as counter_bytes, sum(charged_bytes) as charged_bytes, bool_and(settled) as settled
			from parts group by 1, 2, 3),
		split as (
			select totals.*, unpackaged_bytes, overage_bytes,
				abs(counter_bytes - charged_bytes) + coalesce(unpackaged_bytes + overage_bytes, 0) as gap_bytes,
				not settled and coalesce(totals.cycle_start <= pass.asked_for, false) as overdue
			from totals left join (select account_id, cycle_start as asked_for from closing_passes) pass using (account_id)
			left join lateral (
				select ?5 from usage_entries
				where card_id = totals.card_id and day >= cycle_start and day < cycle_start + interval '1 month'
			) ledger on used_bytes = charged_bytes),
		cycles as (
			insert into report_cycles as cycle (report_id, account_id, cycle_start, cards, settled, unsettled_listed, differing, unsplit,
				counter_bytes, charged_bytes, unpackaged_bytes, overage_bytes)
			select ?0, account_id, cycle_start, count(*), count(*) filter (where settled), count(*) filter (where overdue),
				count(*) filter (where gap_bytes > 0), count(*) - count(overage_bytes),
				sum(counter_bytes), sum(charged_bytes), coalesce(sum(unpackaged_bytes), 0), coalesce(sum(overage_bytes), 0)
			from split group by account_id, cycle_start
			on conflict (report_id, account_id, cycle_start) do update set
				cards = cycle.cards + excluded.cards, differing = cycle.differing + excluded.differing,
				settled = cycle.settled + excluded.settled, unsplit = cycle.unsplit + excluded.unsplit,
				unsettled_listed = cycle.unsettled_listed + excluded.unsettled_listed,
				counter_bytes = cycle.counter_bytes + excluded.counter_bytes,
				charged_bytes = cycle.charged_bytes + excluded.charged_bytes,
				unpackaged_bytes = cycle.unpackaged_bytes + excluded.unpackaged_bytes,
				overage_bytes = cycle.overage_bytes + excluded.overage_bytes
			returning id, account_id, cycle_start)
		insert into report_differences
		select cycles.id, card_id, counter_bytes, charged_bytes, unpackaged_bytes, overage_bytes, gap_bytes, settled
		from split join cycles using (account_id, cycle_start) where gap_bytes > 0 or overdue`,
		r.ID, span.After, span.Last, clock.Day(clock.Month(r.Month, -1), 1), r.Month, entryFigures)
	return err
}

// Cycles returns the cycles in which any card counted anything, by account. It leaves
// out those that the clean-up has reached, of which only a part may have been counted.
func (r *Report) Cycles(ctx context.Context, db *store.DB) (cycles []*Cycle, err error) {
	err = r.read(ctx, db, func(tx bun.Tx) error {
		horizon, err := meter.LoadHorizon(ctx, tx)
		if err != nil {
			return err
		}
		return tx.NewSelect().Model(&cycles).ColumnExpr("?TableColumns, code as account_code, name as account_name").
			Join("join accounts on accounts.id = account_id").Where("report_id = ? and cycle_start >= ?", r.ID, horizon.CyclesRemovedBefore).
			Order("code", "cycle_start").Scan(ctx)
	})
	return cycles, err
}

// Cycle returns the cycle of an account that started on a day, written as 2026-02-27.
func (r *Report) Cycle(ctx context.Context, db *store.DB, accountCode, start string) (*Cycle, error) {
	cycles, err := r.Cycles(ctx, db)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(cycles, func(c *Cycle) bool { return c.AccountCode == accountCode && c.Start.Format(time.DateOnly) == start })
	if i < 0 {
		return nil, fault.NotFound("error.cycle_unknown")
	}
	return cycles[i], nil
}

// Differences returns a page of a cycle's cards that differ, the widest gap first.
func (r *Report) Differences(ctx context.Context, db *store.DB, cycle *Cycle, page store.PageRequest) (store.Page[*Difference], error) {
	return r.listCards(ctx, db, cycle, "gap_bytes > 0", page)
}

// UnsettledCards returns a page of a cycle's cards that have no closing figure, in the same order. It is empty unless the cycle ListsUnsettled.
func (r *Report) UnsettledCards(ctx context.Context, db *store.DB, cycle *Cycle, page store.PageRequest) (store.Page[*Difference], error) {
	if !cycle.ListsUnsettled() {
		return store.Page[*Difference]{}, nil
	}
	return r.listCards(ctx, db, cycle, "not settled", page)
}

func (r *Report) listCards(ctx context.Context, db *store.DB, cycle *Cycle, which bun.Safe, page store.PageRequest) (store.Page[*Difference], error) {
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*Difference]{}, err
	}
	var rows []*Difference
	err = r.read(ctx, db, func(tx bun.Tx) error {
		query := tx.NewSelect().Table("report_differences").Join("join cards on cards.id = card_id").
			ColumnExpr("(select name from customers where id = ?) as customer", customerAtEnd(cycle)).
			Column("card_id", "iccid", "counter_bytes", "charged_bytes", "unpackaged_bytes", "overage_bytes", "settled").
			Where("cycle_id = ? and ?", cycle.ID, which).OrderExpr("gap_bytes desc, card_id desc").Limit(fetch)
		if after.ID != 0 {
			query.Where("(gap_bytes, card_id) < (select gap_bytes, card_id from report_differences where cycle_id = ? and card_id = ?)", cycle.ID, after.ID)
		}
		return query.Scan(ctx, &rows)
	})
	return store.Cut(page, rows, func(d *Difference) store.Key { return store.Key{ID: d.CardID} }), err
}

// customerAtEnd is SQL for who had a card when a cycle ended, or who has it now if the cycle still runs.
func customerAtEnd(cycle *Cycle) schema.QueryWithArgs {
	return bun.SafeQuery("ledger_customer(card_id, ?)", customer.JustBeforeSQL(cycle.Start.AddDate(0, 1, 0), "cards"))
}
