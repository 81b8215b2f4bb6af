// Package report adds up a month: usage and sales per customer and per package,
// and each billing cycle's counters against what was charged. A job counts the
// fleet in batches into tables, and pages read only those.
package report

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

const (
	// MonthLayout is how a month is written.
	MonthLayout = "2006-01"
	firstYear   = 2000
	// freshFor is how long a large fleet's report is shown without being counted again.
	freshFor = 24 * time.Hour
)

type state string

const (
	counting state = "counting"
	ready    state = "ready"
	replaced state = "replaced"
)

// Report is one count of a month.
type Report struct {
	bun.BaseModel `bun:"table:reports,alias:report"`

	ID    int64 `bun:",pk,autoincrement"`
	Month time.Time
	State state
	// StartedAt is its "as of": everything recorded before then is in it.
	StartedAt time.Time
	// CountedTo is how far it has got on its way to LastHolderID.
	CountedTo    int64
	LastHolderID int64
}

// Status is a month's last finished report, and the one being counted. Either may be nil.
type Status struct{ Ready, Counting *Report }

// ParseMonth reads a month, and takes a blank for the present one. The next
// month is allowed, since a billing cycle that ends in it may have begun.
func ParseMonth(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return clock.Month(now, 0), nil
	}
	month, err := clock.Parse(MonthLayout, text, now.Location())
	if last := clock.Month(now, 1); err != nil || month.Year() < firstYear || month.After(last) {
		return time.Time{}, fault.Invalid("month", "error.bad_month", last.Format(MonthLayout))
	}
	return month, nil
}

// StatusOf reads a month's status.
func StatusOf(ctx context.Context, db bun.IDB, month time.Time) (Status, error) {
	var reports []*Report
	err := db.NewSelect().Model(&reports).Where("month = ? and state <> ?", month, replaced).Scan(ctx)
	if err != nil {
		return Status{}, fmt.Errorf("find the reports of %s: %w", month.Format(MonthLayout), err)
	}
	var status Status
	for _, r := range reports {
		if r.State == ready {
			status.Ready = r
		} else {
			status.Counting = r
		}
	}
	return status, nil
}

// Open is StatusOf for a person who has come to look. It first asks for a count
// if the last is missing or old, or took only one batch.
func Open(ctx context.Context, db *store.DB, month time.Time) (Status, error) {
	return open(ctx, db, month, anyFleet)
}

// firstBatch says for which fleets the one who asks for a count does its first batch, and does not leave that to a worker.
type firstBatch int

const (
	anyFleet firstBatch = iota
	// smallFleet is one that a single batch counts whole.
	smallFleet
)

func open(ctx context.Context, db *store.DB, month time.Time, first firstBatch) (Status, error) {
	status, err := StatusOf(ctx, db, month)
	if err != nil || status.Counting != nil {
		return status, err
	}
	if status.Ready != nil && status.Ready.worthKeeping(db.Clock.Now()) {
		return status, nil
	}
	if err := request(ctx, db, month, first); err != nil {
		return status, err
	}
	return StatusOf(ctx, db, month)
}

func (r *Report) takesSeveralBatches() bool { return r.LastHolderID >= batchSize }

func (r *Report) worthKeeping(now time.Time) bool {
	return r.takesSeveralBatches() && now.Sub(r.StartedAt) < freshFor
}

// Request starts a count, unless one is under way. It does the first batch
// itself, so that a small fleet's report is ready when it returns.
func Request(ctx context.Context, db *store.DB, month time.Time) error {
	return request(ctx, db, month, anyFleet)
}

func request(ctx context.Context, db *store.DB, month time.Time, first firstBatch) error {
	err := db.Tx(ctx, func(tx bun.Tx) error {
		var started []*Report
		err := tx.NewRaw(`insert into reports (month, state, started_at, counted_to, last_holder_id)
			select ?, ?, ?, 0, coalesce(max(id), 0) from holders on conflict do nothing returning *`,
			month, counting, db.Clock.Now()).Scan(ctx, &started)
		if err != nil || len(started) == 0 {
			return err
		}
		if first == smallFleet && started[0].takesSeveralBatches() {
			return nil
		}
		return started[0].advance(ctx, tx)
	})
	if err != nil {
		return fmt.Errorf("start the report of %s: %w", month.Format(MonthLayout), err)
	}
	return nil
}

var errReplaced = fault.Conflict("error.report_replaced")

// read runs queries on a report that is still whole, so that a list which is
// being removed cannot pass for a short one.
func (r *Report) read(ctx context.Context, db *store.DB, work func(bun.Tx) error) error {
	err := db.Snapshot(ctx, func(tx bun.Tx) error {
		whole, err := tx.NewSelect().Model(r).WherePK().Where("state = ?", ready).Exists(ctx)
		if err != nil {
			return err
		}
		if !whole {
			return errReplaced
		}
		return work(tx)
	})
	if err != nil {
		return fmt.Errorf("read the report of %s: %w", r.Month.Format(MonthLayout), err)
	}
	return nil
}
