package overview

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// Nothing here reads a pool's members or their entries, of which there may be millions: it goes by the pool's own sums.

// OfPool reads the pool with a number. Its Cards are empty.
func OfPool(ctx context.Context, db *store.DB, scope customer.Scope, poolNo string) (*Holder, error) {
	pool, err := fleet.FindPool(ctx, db, scope, poolNo)
	if err != nil {
		return nil, err
	}
	return OfHolder(ctx, db, scope, pool.ID)
}

func (h *Holder) loadPool(ctx context.Context, tx bun.Tx) error {
	if !h.IsPool {
		return nil
	}
	h.Pool = &fleet.Pool{ID: h.ID}
	return tx.NewSelect().Model(h.Pool).ColumnExpr("?TableColumns").ColumnExpr(customer.NameColumn).WherePK().Scan(ctx)
}

// loadMember returns a card with its pool as its holder, of whose Cards it is the only one.
func loadMember(ctx context.Context, tx bun.Tx, scope customer.Scope, found *fleet.Card, now time.Time) (*Card, error) {
	h, err := load(ctx, tx, scope, found.PoolID, now)
	if err != nil {
		return nil, err
	}
	card := &Card{Card: found, Holder: h, Meter: &meter.Meter{CardID: found.ID}, Member: &fleet.Member{PoolID: h.ID, CardID: found.ID}}
	var accounts carrieraccount.Accounts
	err = store.InOrder(
		func() error { return tx.NewSelect().Model(card.Meter).WherePK().Scan(ctx) },
		func() error { return tx.NewSelect().Model(card.Member).WherePK().Scan(ctx) },
		func() (err error) { accounts, err = find.AccountsFor(ctx, tx, scope); return err },
	)
	if err != nil {
		return nil, fmt.Errorf("load member %s: %w", found.ICCID, err)
	}
	card.Account = accounts.ByID(found.AccountID)
	find.ConcealCard(scope, found)
	h.Cards = []*Card{card}
	return card, nil
}

// IsPoolItself tells a pool from one of its members.
func (s Subject) IsPoolItself() bool { return s.Pool != nil && s.Card == nil }

// ledgerID is the holder whose cards' entries the subject's usage is worked out from. A member's are only its own.
func (s Subject) ledgerID() int64 {
	if s.Pool != nil {
		return s.OwnID()
	}
	return s.ID
}

// Totals returns what each package was charged over all its allowance periods, by its id.
func (h *Holder) Totals(ctx context.Context, db bun.IDB) (map[int64]int64, error) {
	if h.Pool == nil {
		return h.Packages.Totals(ctx, db)
	}
	var sums []fleet.PoolEntry
	if err := db.NewRaw("select usage_id, sum(bytes) as bytes from pool_entries where pool_id = ? group by 1", h.ID).Scan(ctx, &sums); err != nil {
		return nil, fmt.Errorf("add up the packages of pool %s: %w", h.Pool.PoolNo, err)
	}
	totals := make(map[int64]int64, len(sums))
	for _, sum := range sums {
		totals[sum.UsageID] = sum.Bytes
	}
	return totals, nil
}

// poolDays is Days for a pool. A correction stands on its own day.
func (d *DailyUsage) poolDays(ctx context.Context, db bun.IDB, from, until time.Time) (days []Day, err error) {
	err = db.NewRaw(`select day, sum(bytes) as bytes, coalesce(sum(bytes) filter (where layer = ?), 0) as corrected_bytes from pool_entries
		where pool_id = ? and day >= ? and day < ? and layer <> ? and bytes <> 0 and ? group by day order by day`,
		meter.Correction, d.subject.ID, from, until, meter.Opening, d.subject.ownPoolDays()).Scan(ctx, &days)
	if err != nil {
		return nil, fmt.Errorf("load the days of pool %s: %w", d.subject.Pool.PoolNo, err)
	}
	for i := range days {
		days[i].Day = days[i].Day.In(d.subject.Now.Location())
	}
	return days, nil
}

// poolLines are the lines of a pool's ledger: all of its members together.
func (h *Holder) poolLines(ctx context.Context, db bun.IDB, u *subscription.PackageUsage, before time.Time, days int64) (lines []Line, err error) {
	err = db.NewRaw(`
		with entry as (select day, usage_id, period_start, layer, bytes from pool_entries where pool_id = ? and usage_id = ? and day < ? and bytes <> 0 and ?)
		select * from entry where day in (select distinct day from entry order by day desc limit ?)
		order by day desc, period_start desc, layer`, h.ID, u.ID, before, h.ownPoolDays(), days).Scan(ctx, &lines)
	return lines, err
}

// poolOutlook goes by the last week, or by its members' present pace until there is enough of that.
func (h *Holder) poolOutlook(o Outlook, days []Day) Outlook {
	o.ReadAt = h.Now
	var since time.Time
	for _, u := range h.Packages {
		since = clock.Earliest(since, u.ActivatedAt)
	}
	since = clock.Latest(since, h.Pool.CreatedAt, clock.Day(h.Now, 1-paceDays))
	var used int64
	for _, day := range days {
		if !day.Day.Before(clock.Day(since, 0)) {
			used += day.Bytes - day.CorrectedBytes
		}
	}
	perHour := float64(h.Pool.PerHour)
	if span := h.Now.Sub(since); used > 0 && span >= paceMinimum {
		perHour = float64(used) / span.Hours()
	}
	o.BytesPerDay = int64(perHour * 24)
	if hours := float64(o.LeftBytes) / perHour; !o.Unlimited && hours < o.RenewsAt.Sub(h.Now).Hours() {
		o.RunsOutAt = h.Now.Add(time.Duration(hours * float64(time.Hour))).Truncate(time.Second)
	}
	return o
}
