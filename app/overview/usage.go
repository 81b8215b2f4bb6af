package overview

import (
	"cmp"
	"context"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/clock"
	"simdesk/app/meter"
	"simdesk/app/queue"
	"simdesk/app/store"
)

const (
	// paceDays is how far back the present pace looks. It needs paceMinimum to say anything.
	paceDays    = 7
	paceMinimum = 6 * time.Hour
)

// Day is what one card was charged on one day.
type Day struct {
	Day   time.Time
	ICCID string `bun:"iccid"`
	Bytes int64
}

// chargers selects the holder, its cards, and those that used to be, as the ledger names them.
func (h *Holder) chargers() schema.QueryWithArgs {
	return bun.SafeQuery(`array(select id from cards where holder_id = ?0
		union select card_id from memberships where holder_id = ?0 union select ?0::bigint)`, h.ID)
}

// Days returns the holder's usage by day and card, from one day up to another.
// A card that has left counts only for what it used of the holder's packages.
func (h *Holder) Days(ctx context.Context, db bun.IDB, from, until time.Time) (days []Day, err error) {
	err = db.NewRaw(`
		select entry.day, card.iccid, sum(entry.bytes) as bytes
		from usage_entries entry join cards card on card.id = entry.card_id
		where entry.card_id = any(?) and entry.day >= ? and entry.day < ? and entry.layer >= ?
			and (entry.usage_id = 0 and card.holder_id = ? or entry.usage_id = any(?))
		group by 1, 2 order by 2, 1`,
		h.chargers(), from, until, meter.Included, h.ID, store.IDs(h.usageIDs())).Scan(ctx, &days)
	return days, err
}

func (h *Holder) usageIDs() []int64 {
	ids := make([]int64, len(h.Packages))
	for i, u := range h.Packages {
		ids[i] = u.ID
	}
	return ids
}

// Outlook is how much data a holder has left, and how long that will last.
type Outlook struct {
	Unlimited bool
	LeftBytes int64
	// ReadAt is the oldest of its cards' last readings, or zero if none was ever read.
	ReadAt time.Time
	// BytesPerDay is the pace of the last week. It is zero when there is too little to go by.
	BytesPerDay int64
	// RunsOutAt is zero if the data would last until RenewsAt, the next refill or end.
	RunsOutAt, RenewsAt time.Time
}

// Outlook works out what is left, from the days of at least the last week.
func (h *Holder) Outlook(days []Day) (o Outlook) {
	o.LeftBytes, o.Unlimited = h.Packages.Left()
	for _, u := range h.Packages.Current() {
		o.RenewsAt = clock.Earliest(o.RenewsAt, u.DueAt())
	}
	var since, latest time.Time
	for _, card := range h.Cards {
		since, latest = clock.Earliest(since, card.CreatedAt), clock.Latest(latest, card.Meter.ReadAt)
		if !card.IsRetired() {
			o.ReadAt = clock.Earliest(o.ReadAt, card.Meter.ReadAt)
		}
	}
	since = clock.Latest(since, clock.Day(h.Now, 1-paceDays))
	var used int64
	for _, day := range days {
		if !day.Day.Before(clock.Day(since, 0)) {
			used += day.Bytes
		}
	}
	span := latest.Sub(since)
	if used <= 0 || span < paceMinimum {
		return o
	}
	o.BytesPerDay = int64(float64(used) * 24 / span.Hours())
	if lasts := float64(o.LeftBytes) / float64(used) * float64(span); !o.Unlimited && lasts < float64(o.RenewsAt.Sub(latest)) {
		o.RunsOutAt = latest.Add(time.Duration(lasts))
	}
	return o
}

// Totals returns what each package was charged over all its allowance periods, by its id.
func (h *Holder) Totals(ctx context.Context, db bun.IDB) (map[int64]int64, error) {
	var closed []queue.Period
	err := db.NewRaw("select usage_id, sum(used_bytes) as used_bytes from past_periods where usage_id = any(?) group by 1",
		store.IDs(h.usageIDs())).Scan(ctx, &closed)
	totals := make(map[int64]int64, len(h.Packages))
	for _, u := range h.Packages {
		totals[u.ID] = u.UsedBytes
	}
	for _, period := range closed {
		totals[period.UsageID] += period.UsedBytes
	}
	return totals, err
}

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
}

// Ledger returns a page of the days on which a package was charged, newest first.
func (h *Holder) Ledger(ctx context.Context, db bun.IDB, u *queue.Usage, request store.PageRequest) (store.Page[Statement], error) {
	after, fetch, err := request.Parse()
	if err != nil {
		return store.Page[Statement]{}, err
	}
	before := cmp.Or(after.At, clock.Day(h.Now, 1))
	var lines []Line
	err = db.NewRaw(`
		with entry as (select * from usage_entries where card_id = any(?) and usage_id = ? and day >= ? and day < ? and bytes <> 0)
		select entry.*, card.iccid from entry left join cards card on card.id = entry.card_id and entry.layer >= ?
		where day in (select distinct day from entry order by day desc limit ?)
		order by day desc, period_start desc, card.iccid, layer`,
		h.chargers(), u.ID, clock.Month(u.StartsAt, 0), before, meter.Included, fetch).Scan(ctx, &lines)

	var days []Statement
	for _, line := range lines {
		if len(days) == 0 || !days[len(days)-1].Day.Equal(line.Day) {
			days = append(days, Statement{Day: line.Day})
		}
		days[len(days)-1].Lines = append(days[len(days)-1].Lines, line)
	}
	return store.Cut(request, days, func(s Statement) store.Key { return store.Key{At: s.Day} }), err
}
