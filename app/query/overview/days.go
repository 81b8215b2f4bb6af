package overview

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// Day is what one card used on one day, after corrections by staff.
type Day struct {
	Day time.Time
	// WholeMonth is set where the clean-up has folded the days. Day is then the month's first.
	WholeMonth bool
	// ICCID is blank on what a correction added to a device.
	ICCID string
	Bytes int64
	// CorrectedBytes is how far corrections have moved Bytes from what was charged.
	CorrectedBytes int64
}

// DailyUsage reads a subject's usage by day: what was used of its holder's packages, what cards
// used without a package while they were the holder's, and all of a card's own wherever it was.
type DailyUsage struct {
	subject Subject
	// FoldedBefore is the first day that is still kept as a day.
	FoldedBefore time.Time
	// cards are all that the holder has had, with the holders that each has left, oldest first.
	cards map[int64]*fleet.Card
	past  map[int64][]fleet.Membership
	// pools are those that the subject has been in. Their corrections name no member, and so bear on none.
	pools []int64
}

// DailyUsage prepares to read the subject's usage.
func (s Subject) DailyUsage(ctx context.Context, db bun.IDB) (*DailyUsage, error) {
	var (
		horizon meter.Horizon
		cards   []*fleet.Card
		past    []fleet.Membership
		pools   []int64
	)
	if s.IsPoolItself() {
		return &DailyUsage{subject: s}, nil
	}
	chargers := meter.Chargers(store.IDs([]int64{s.ledgerID()}))
	err := store.InOrder(
		func() (err error) { horizon, err = meter.LoadHorizon(ctx, db); return err },
		func() error {
			return db.NewSelect().Model(&cards).Column("id", "iccid", "holder_id").Where("id = any(?)", chargers).Scan(ctx)
		},
		func() error {
			return db.NewSelect().Model(&past).Where("card_id = any(?)", chargers).Order("id").Scan(ctx)
		},
		func() error {
			return db.NewRaw("select pool_id from pool_members where card_id = ?", s.OwnID()).Scan(ctx, &pools)
		},
	)
	if err != nil {
		return nil, fmt.Errorf("load the cards that a holder has had: %w", err)
	}
	d := &DailyUsage{
		subject: s, FoldedBefore: horizon.FoldedBefore, pools: pools,
		cards: make(map[int64]*fleet.Card), past: make(map[int64][]fleet.Membership),
	}
	for _, card := range cards {
		d.cards[card.ID] = card
	}
	for _, membership := range past {
		d.past[membership.CardID] = append(d.past[membership.CardID], membership)
	}
	return d, nil
}

// OfHolder is the usage of the card's device or pool, or the same one for any other subject.
func (d *DailyUsage) OfHolder() *DailyUsage {
	whole := *d
	whole.subject = d.subject.Subject()
	return &whole
}

// Days returns the usage from one day up to another, by card and then by day.
// A folded month that the range touches is given whole.
func (d *DailyUsage) Days(ctx context.Context, db bun.IDB, from, until time.Time) ([]Day, error) {
	if d.subject.IsPoolItself() {
		return d.poolDays(ctx, db, from, until)
	}
	excerpt := meter.Excerpt{HolderIDs: d.holderIDs(), From: d.startOf(from), Until: d.endOf(clock.Day(until, -1))}
	entries, err := excerpt.LoadFor(ctx, db, d.subject.Scope)
	if err != nil {
		return nil, err
	}
	var parts []Day
	for _, t := range excerpt.Traffic(entries) {
		t.Day = t.Day.In(d.subject.Now.Location())
		if !d.includes(t) {
			continue
		}
		part := Day{Day: d.startOf(t.Day), WholeMonth: t.Day.Before(d.FoldedBefore), Bytes: t.Bytes, CorrectedBytes: t.CorrectedBytes}
		if card := d.cards[t.CardID]; card != nil {
			part.ICCID = card.ICCID
		}
		parts = append(parts, part)
	}
	return sumByCardAndDay(parts), nil
}

func sumByCardAndDay(parts []Day) (days []Day) {
	order := func(a, b Day) int { return cmp.Or(cmp.Compare(a.ICCID, b.ICCID), a.Day.Compare(b.Day)) }
	slices.SortFunc(parts, order)
	for _, part := range parts {
		if len(days) == 0 || order(days[len(days)-1], part) != 0 {
			days = append(days, part)
			continue
		}
		days[len(days)-1].Bytes += part.Bytes
		days[len(days)-1].CorrectedBytes += part.CorrectedBytes
	}
	return days
}

// Recent pages through Days, newest first. An item is one day's cards, and
// a page spans as many days as its size, whether or not each had usage.
func (d *DailyUsage) Recent(ctx context.Context, db bun.IDB, request store.PageRequest) (page store.Page[[]Day], err error) {
	after, fetch, err := request.Parse()
	if err != nil {
		return page, err
	}
	last, err := d.lastDayBefore(ctx, db, cmp.Or(after.At, clock.Day(d.subject.Now, 1)))
	if err != nil || last.IsZero() {
		return page, err
	}
	until := clock.Day(last, 1)
	from := d.startOf(clock.Day(until, 1-int(fetch)))
	days, err := d.Days(ctx, db, from, until)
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
	earlier, err := d.lastDayBefore(ctx, db, from)
	if !earlier.IsZero() {
		page.Next = store.Key{At: from}.Cursor()
	}
	return page, err
}

func (d *DailyUsage) lastDayBefore(ctx context.Context, db bun.IDB, before time.Time) (time.Time, error) {
	var last bun.NullTime
	entries := bun.SafeQuery("usage_entries where card_id = any(?) and ?", meter.Chargers(store.IDs([]int64{d.subject.ledgerID()})), d.subject.Scope.CoversLedger())
	if d.subject.IsPoolItself() {
		entries = bun.SafeQuery("pool_entries where pool_id = ? and ?", d.subject.ID, d.subject.ownPoolDays())
	}
	if err := db.NewRaw("select max(day) from ? and day < ?", entries, before).Scan(ctx, &last); err != nil {
		return time.Time{}, fmt.Errorf("find the last day with usage: %w", err)
	}
	return last.In(d.subject.Now.Location()), nil
}

// startOf is the day itself, or the first of its month where that is folded.
func (d *DailyUsage) startOf(day time.Time) time.Time {
	if day.Before(d.FoldedBefore) {
		return clock.Month(day, 0)
	}
	return day
}

// endOf is the end of the day, or of its month where that is folded.
func (d *DailyUsage) endOf(day time.Time) time.Time {
	if day.Before(d.FoldedBefore) {
		return clock.Month(day, 1)
	}
	return clock.Day(day, 1)
}

// holderIDs are the holders whose corrections can bear on the subject's usage.
func (d *DailyUsage) holderIDs() []int64 {
	ids := []int64{d.subject.ledgerID()}
	for _, membership := range d.past[d.subject.OwnID()] {
		if membership.HolderID != 0 && !slices.Contains(d.pools, membership.HolderID) {
			ids = append(ids, membership.HolderID)
		}
	}
	return ids
}

func (d *DailyUsage) includes(t meter.Traffic) bool {
	switch {
	case t.CardID == d.subject.OwnID():
		return true
	case t.UsageID != 0:
		return d.subject.Packages.Find(t.UsageID) != nil
	default:
		return d.holderAt(t.CardID, d.endOf(t.Day)) == d.subject.ID
	}
}

// holderAt returns the holder that a card had just before an instant, or zero for a card that is not among d.cards.
func (d *DailyUsage) holderAt(cardID int64, at time.Time) int64 {
	for _, membership := range d.past[cardID] {
		if !membership.LeftAt.Before(at) {
			return membership.HolderID
		}
	}
	if card := d.cards[cardID]; card != nil {
		return card.HolderID
	}
	return 0
}
