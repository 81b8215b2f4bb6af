package overview

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/meter"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// Statement is one day of a package's ledger.
type Statement struct {
	Day   time.Time
	Lines []Line
}

// Line is what one card, or staff, put on one allowance period that day.
type Line struct {
	meter.Entry `bun:",extend"`
	// ICCID is blank on a correction or an opening balance.
	ICCID string `bun:"iccid,scanonly"`
	// WholeMonth is set on the first of a month into which the clean-up has folded the days.
	WholeMonth bool `bun:",scanonly"`
	// TestData is set on what was free while the package waited for first use.
	TestData bool `bun:"-"`
}

// Ledger returns a page of the days on which a package was charged, newest first.
func (h *Holder) Ledger(ctx context.Context, db bun.IDB, u *subscription.PackageUsage, request store.PageRequest) (store.Page[Statement], error) {
	after, fetch, err := request.Parse()
	if err != nil {
		return store.Page[Statement]{}, err
	}
	read := h.lines
	if h.Pool != nil {
		read = h.poolLines
	}
	lines, err := read(ctx, db, u, cmp.Or(after.At, clock.Day(h.Now, 1)), fetch)
	if err != nil {
		return store.Page[Statement]{}, fmt.Errorf("read the ledger of package %d: %w", u.ID, err)
	}

	var days []Statement
	for _, line := range lines {
		line.TestData = u.IsTestPeriod(line.PeriodStart)
		if len(days) == 0 || !days[len(days)-1].Day.Equal(line.Day) {
			days = append(days, Statement{Day: line.Day})
		}
		days[len(days)-1].Lines = append(days[len(days)-1].Lines, line)
	}
	return store.Cut(request, days, func(s Statement) store.Key { return store.Key{At: s.Day} }), nil
}

// lines returns those of a package's last so many days before an instant.
func (h *Holder) lines(ctx context.Context, db bun.IDB, u *subscription.PackageUsage, before time.Time, days int64) (lines []Line, err error) {
	horizon, err := meter.LoadHorizon(ctx, db)
	if err != nil {
		return nil, err
	}
	err = db.NewRaw(`
		with entry as (select * from usage_entries where card_id = any(?0) and usage_id = ?1 and day >= ?2 and day < ?3 and bytes <> 0 and ?7)
		select entry.*, card.iccid, layer >= ?4 and day = date_trunc('month', day) and day < ?6 as whole_month
		from entry left join cards card on card.id = entry.card_id and entry.layer >= ?4
		where day in (select distinct day from entry order by day desc limit ?5)
		order by day desc, period_start desc, card.iccid, layer`,
		meter.Chargers(store.IDs([]int64{h.ID})), u.ID, clock.Month(cmp.Or(u.WaitingSince, u.StartsAt), 0), before, meter.Included, days, horizon.FoldedBefore,
		h.Scope.CoversLedger()).Scan(ctx, &lines)
	return lines, err
}
