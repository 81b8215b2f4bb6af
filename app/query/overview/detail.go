package overview

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// ChartDays is how many days of usage a Detail's chart covers.
const ChartDays = 30

// Detail is what the page of a card or a device shows: all that support needs to answer a call about it.
type Detail struct {
	Subject
	Outlook Outlook
	// Heaviest are a pool's members that have used the most.
	Heaviest []*Member
	// Prospect is left blank until Foresee is called.
	Prospect Prospect
	// Replaces and ReplacedBy are the ICCIDs of the SIMs before and after the card, or blank.
	Replaces, ReplacedBy string
	// Days is the usage of the ChartDays from ChartStart.
	Days       []Day
	ChartStart time.Time
	// FoldedBefore is the first day that is still kept as a day.
	FoldedBefore time.Time
	// Totals is what each package has used over all its periods, by its id.
	Totals map[int64]int64
	// Evidence is the log entry that last set each hold, by card.
	Evidence map[int64]map[hold.Hold]*oplog.Entry
	// NextReadings is each card's standing usage check.
	NextReadings map[int64]*schedule.Call
	// StatusCheck is set only for a card that awaits cancellation.
	StatusCheck *schedule.Call
	Brakes      []*brake.Brake
	OnSale      []*catalog.Terms
	Tags        []string
	Alerts      []*alert.Alert
	History     store.Page[Event]
}

// Window says how far back a Detail looks.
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
	err := store.InOrder(
		func() error { return d.loadUsage(ctx, db) },
		func() (err error) { d.Totals, err = s.Totals(ctx, db); return err },
		func() (err error) { d.Brakes, err = brake.Holding(ctx, db); return err },
		func() (err error) { d.OnSale, err = billing.OnSaleTo(ctx, db, d.Holder.CustomerID); return err },
		func() error {
			tags, err := fleet.TagsOf(ctx, db, d.Scope, s.OwnID())
			d.Tags = tags[s.OwnID()]
			return err
		},
		func() error { return d.loadNextReadings(ctx, db) },
		func() error { return d.loadStatusCheck(ctx, db) },
		func() error { return d.loadHeaviest(ctx, db) },
		func() error { return d.loadReplacement(ctx, db) },
		func() error { return d.loadEvidence(ctx, db) },
		func() error { return d.loadHistory(ctx, db, window.Cursor) },
	)
	if err != nil {
		return nil, fmt.Errorf("load the detail of holder %d: %w", s.ID, err)
	}
	return d, nil
}

// Course is where a card's service is heading.
func (d *Detail) Course(card *Card) engine.Course {
	return engine.CourseOf(&card.Service, card.Account, d.Brakes, d.Now)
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
	d.Outlook, err = usage.outlook(ctx, db)
	return err
}

func (d *DailyUsage) outlook(ctx context.Context, db bun.IDB) (Outlook, error) {
	now := d.subject.Now
	week, err := d.OfHolder().Days(ctx, db, clock.Day(now, -paceDays), clock.Day(now, 1))
	return d.subject.Outlook(week), err
}

func (d *Detail) loadNextReadings(ctx context.Context, db *store.DB) error {
	var checks []*schedule.Call
	err := db.NewSelect().Model(&checks).Where("card_id = any(?) and kind = ? and batch_id = 0", store.IDs(d.CardIDs()), schedule.Usage).Scan(ctx)
	if err != nil {
		return err
	}
	d.NextReadings = make(map[int64]*schedule.Call)
	for _, check := range checks {
		d.NextReadings[check.CardID] = check
	}
	return nil
}

func (d *Detail) loadEvidence(ctx context.Context, db *store.DB) error {
	known, err := staff.ActorsKnownTo(ctx, db, d.Scope)
	if err != nil {
		return err
	}
	d.Evidence = make(map[int64]map[hold.Hold]*oplog.Entry)
	for _, card := range d.Concerned() {
		d.Evidence[card.ID] = make(map[hold.Hold]*oplog.Entry)
		for _, kind := range card.Holds.List() {
			entry, err := oplog.LastHoldSet(ctx, db, card.ID, string(kind))
			if err != nil {
				return err
			}
			if entry != nil && d.Scope.Sees(entry.CustomerID) {
				find.ConcealEntry(known, entry)
				d.Evidence[card.ID][kind] = entry
			}
		}
	}
	return nil
}
