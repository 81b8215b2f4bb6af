// Package monitor watches for the alerts that no single change can raise or resolve.
package monitor

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/uptrace/bun"

	"simdesk/app/alert"
	"simdesk/app/clock"
	"simdesk/app/fleet"
	"simdesk/app/queue"
	"simdesk/app/stats"
	"simdesk/app/store"
)

// Interval is how often the monitor runs, in real time.
const Interval = 10 * time.Second

// Job runs the monitor once.
type Job struct{}

// Kind implements river.JobArgs.
func (Job) Kind() string { return "monitor" }

// InsertOpts implements river.JobArgsWithInsertOpts.
func (Job) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 1} }

// Run brings the fleet's alerts up to date.
func Run(ctx context.Context, db *store.DB) error {
	if err := fleet.FoldCounts(ctx, db); err != nil {
		return err
	}
	if err := stats.Count(ctx, db); err != nil {
		return err
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		now := db.Clock.Now()
		if err := watchActivations(ctx, tx, now); err != nil {
			return err
		}
		// The cause of an unmetered_usage alert is one day, and ends with it.
		_, err := tx.NewUpdate().Model((*alert.Alert)(nil)).Set("resolved_at = ?", now).
			Where("kind = ? and resolved_at is null and fired_at < ?", alert.UnmeteredUsage, clock.Day(now, 0)).Exec(ctx)
		return err
	})
}

// watchActivations keeps one alert open while any package is late. One whose
// retries are spent has an alert of its own.
func watchActivations(ctx context.Context, tx bun.Tx, now time.Time) error {
	var oldest bun.NullTime
	err := tx.NewRaw(`select least(
		(select ends_at from holders where due_at < ?0 and ends_at < ?0 and queued order by due_at limit 1),
		(select min(starts_at) from package_usages where status = 0 and attempts > 0 and attempts <= ?1 and starts_at < ?0))`,
		now.Add(-alert.LateActivation), queue.ActivationRetries).Scan(ctx, &oldest)
	if err != nil {
		return err
	}
	if oldest.IsZero() {
		return alert.Resolve(ctx, tx, now, alert.Cause{Kind: alert.ActivationDelay})
	}
	return alert.Fire(ctx, tx, now, alert.Late(now.Sub(oldest.Time)))
}
