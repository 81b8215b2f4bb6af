package overview

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// ChartDays is how many days of usage a detail covers.
const ChartDays = 30

// historyPage is how many log entries a page of history holds, and recentAlerts how many alerts are listed apart.
const (
	historyPage  = 15
	recentAlerts = 5
)

// Subject is a card with its holder, or a device.
type Subject struct {
	*Holder
	// Card is nil for a device.
	Card *Card
}

// Find reads the card or the device that is named.
func Find(ctx context.Context, db *store.DB, name find.Subject) (Subject, error) {
	if name.ICCID == "" {
		h, err := OfDevice(ctx, db, name.DeviceNo)
		return Subject{Holder: h}, err
	}
	card, err := OfCard(ctx, db, name.ICCID)
	if err != nil {
		return Subject{}, err
	}
	return Subject{Holder: card.Holder, Card: card}, nil
}

// Subject returns the holder as the card or device that it is.
func (h *Holder) Subject() Subject {
	if h.Device == nil && len(h.Cards) > 0 {
		return Subject{Holder: h, Card: h.Cards[0]}
	}
	return Subject{Holder: h}
}

// Name is the subject's ICCID or device number.
func (s Subject) Name() find.Subject {
	if s.Card != nil {
		return find.Subject{ICCID: s.Card.ICCID}
	}
	return find.Subject{DeviceNo: s.Device.DeviceNo}
}

// OwnID is the id under which the subject has its tags and notes.
func (s Subject) OwnID() int64 {
	if s.Card != nil {
		return s.Card.ID
	}
	return s.ID
}

// Concerned returns the card itself, or all of a device's.
func (s Subject) Concerned() []*Card {
	if s.Card != nil {
		return []*Card{s.Card}
	}
	return s.Cards
}

// Detail is all that support needs to answer a call about a subject.
type Detail struct {
	Subject
	Outlook Outlook
	// Days is the usage of the ChartDays from ChartStart.
	Days       []Day
	ChartStart time.Time
	// FoldedBefore is the first day that is still kept as a day.
	FoldedBefore time.Time
	Totals       map[int64]int64
	// Evidence is the log entry that last set each hold, by card.
	Evidence map[int64]map[hold.Hold]*oplog.Entry
	// NextReadings is each card's standing usage check.
	NextReadings map[int64]*schedule.Call
	Brakes       []*brake.Brake
	OnSale       []*catalog.Terms
	Tags         []string
	Alerts       []*alert.Alert
	History      store.Page[Event]
}

// Event is a log entry, or an alert.
type Event struct {
	At        time.Time
	Operation *find.Operation
	Alert     *alert.Alert
}

// Window picks the parts of a detail that reach into the past.
type Window struct {
	// LastDay ends the chart. It is today when zero.
	LastDay time.Time
	// Cursor continues the history.
	Cursor string
}

// Detail gathers the subject's usage, evidence and history.
func (s Subject) Detail(ctx context.Context, db *store.DB, window Window) (*Detail, error) {
	today := clock.Day(s.Now, 0)
	d := &Detail{Subject: s, ChartStart: clock.Day(clock.Earliest(window.LastDay, today), 1-ChartDays)}
	return d, store.InOrder(
		func() error { return d.loadUsage(ctx, db) },
		func() (err error) { d.Totals, err = s.Packages.Totals(ctx, db); return err },
		func() (err error) { d.Brakes, err = brake.Holding(ctx, db); return err },
		func() (err error) { d.OnSale, err = catalog.OnSale(ctx, db); return err },
		func() error {
			tags, err := fleet.TagsOf(ctx, db, s.OwnID())
			d.Tags = tags[s.OwnID()]
			return err
		},
		func() error { return d.loadService(ctx, db) },
		func() error { return d.loadHistory(ctx, db, window.Cursor) },
	)
}

// Braked reports whether the brake holds a card's stop back.
func (d *Detail) Braked(card *Card) bool {
	return slices.ContainsFunc(d.Brakes, func(b *brake.Brake) bool {
		return b.AccountID == card.AccountID && !b.Since(brake.Cause(card.Cause())).IsZero()
	})
}

func (d *Detail) cardIDs() (ids []int64) {
	for _, card := range d.Concerned() {
		ids = append(ids, card.ID)
	}
	return ids
}

func (d *Detail) loadUsage(ctx context.Context, db *store.DB) error {
	usage, err := d.DailyUsage(ctx, db)
	if err != nil {
		return err
	}
	d.FoldedBefore = usage.FoldedBefore
	if d.Days, err = usage.Days(ctx, db, d.ChartStart, clock.Day(d.ChartStart, ChartDays)); err != nil {
		return err
	}
	week, err := usage.OfHolder().Days(ctx, db, clock.Day(d.Now, -paceDays), clock.Day(d.Now, 1))
	d.Outlook = d.Holder.Outlook(week)
	return err
}

func (d *Detail) loadService(ctx context.Context, db *store.DB) error {
	var checks []*schedule.Call
	err := db.NewSelect().Model(&checks).Where("card_id = any(?) and kind = ? and batch_id = 0", store.IDs(d.cardIDs()), schedule.Usage).Scan(ctx)
	if err != nil {
		return err
	}
	d.NextReadings = make(map[int64]*schedule.Call)
	for _, check := range checks {
		d.NextReadings[check.CardID] = check
	}

	d.Evidence = make(map[int64]map[hold.Hold]*oplog.Entry)
	for _, card := range d.Concerned() {
		d.Evidence[card.ID] = make(map[hold.Hold]*oplog.Entry)
		for _, kind := range card.Holds.List() {
			if d.Evidence[card.ID][kind], err = oplog.LastHoldSet(ctx, db, card.ID, string(kind)); err != nil {
				return err
			}
		}
	}
	return nil
}

// loadHistory weaves the alerts into a page of the log, by the time that the page spans.
func (d *Detail) loadHistory(ctx context.Context, db *store.DB, cursor string) error {
	request := store.PageRequest{Cursor: cursor, Size: historyPage}
	page, err := find.Operations(ctx, db, find.OperationFilter{Subject: d.Name()}, request)
	if err != nil {
		return err
	}
	own := func(into *[]*alert.Alert) *bun.SelectQuery {
		return db.NewSelect().Model(into).Where("subject_id = any(?)", store.IDs(append(d.cardIDs(), d.ID))).OrderExpr("fired_at desc, id desc")
	}
	if err := own(&d.Alerts).Limit(recentAlerts).Scan(ctx); err != nil {
		return err
	}

	var spanned []*alert.Alert
	query := own(&spanned).Limit(store.MaxPageSize)
	if after, _, _ := request.Parse(); cursor != "" { // The log has accepted this cursor.
		query.Where("fired_at < ?", after.At)
	}
	if last, _, _ := (store.PageRequest{Cursor: page.Next}).Parse(); page.Next != "" {
		query.Where("fired_at >= ?", last.At)
	}
	if err := query.Scan(ctx); err != nil {
		return err
	}

	d.History.Next = page.Next
	for _, entry := range page.Items {
		if entry.Type == oplog.GainedCard && slices.ContainsFunc(d.Concerned(), func(c *Card) bool { return c.ICCID == entry.Target }) {
			continue // The card's own entry says the same.
		}
		d.History.Items = append(d.History.Items, Event{At: entry.At, Operation: entry})
	}
	for _, a := range spanned {
		d.History.Items = append(d.History.Items, Event{At: a.FiredAt, Alert: a})
	}
	slices.SortStableFunc(d.History.Items, func(a, b Event) int { return b.At.Compare(a.At) })
	return nil
}
