package overview

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/clock"
	"simdesk/app/store"
)

// RecentDays pages through Days, newest first. An item is one day's cards, and
// a page spans as many days as its size, whether or not each had usage.
func (h *Holder) RecentDays(ctx context.Context, db bun.IDB, request store.PageRequest) (page store.Page[[]Day], err error) {
	after, fetch, err := request.Parse()
	if err != nil {
		return page, err
	}
	last, err := h.lastDayBefore(ctx, db, cmp.Or(after.At, clock.Day(h.Now, 1)))
	if err != nil || last.IsZero() {
		return page, err
	}
	until := clock.Day(last, 1)
	from := clock.Day(until, 1-int(fetch))
	days, err := h.Days(ctx, db, from, until)
	if err != nil {
		return page, err
	}
	slices.SortStableFunc(days, func(a, b Day) int { return b.Day.Compare(a.Day) })
	for i, day := range days {
		if i == 0 || !day.Day.Equal(days[i-1].Day) {
			page.Items = append(page.Items, nil)
		}
		page.Items[len(page.Items)-1] = append(page.Items[len(page.Items)-1], day)
	}
	earlier, err := h.lastDayBefore(ctx, db, from)
	if !earlier.IsZero() {
		page.Next = store.Key{At: from}.Cursor()
	}
	return page, err
}

func (h *Holder) lastDayBefore(ctx context.Context, db bun.IDB, before time.Time) (day time.Time, err error) {
	var last bun.NullTime
	err = db.NewRaw("select max(day) from usage_entries where card_id = any(?) and day < ?", h.chargers(), before).Scan(ctx, &last)
	return last.In(h.Now.Location()), err
}
