// Package monitor watches for the alerts that no single change can raise or resolve.
// It keeps no figure of its own: it holds those of stats and health against the alert rules.
package monitor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/diagnosis"
	"simdesk/app/domain/feed"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/query/report"
	"simdesk/app/query/stats"
)

// Interval is how often the monitor runs, in real time.
const Interval = 10 * time.Second

// Run brings the fleet's alerts up to date. A count that cannot be made holds up no alert.
func Run(ctx context.Context, db *store.DB) error {
	db.Health.Probe(ctx, db.DB)
	return errors.Join(
		db.Health.SaveErrors(ctx, db, db.Clock.Now()),
		fleet.FoldCounts(ctx, db),
		report.FoldSales(ctx, db),
		stats.Count(ctx, db),
		feed.Number(ctx, db), // So that a reader who seldom comes finds no backlog.
		diagnosis.FinishInterrupted(ctx, db),
		trackAlerts(ctx, db),
	)
}

func trackAlerts(ctx context.Context, db *store.DB) error {
	figures, err := stats.Take(ctx, db)
	if err != nil {
		return err
	}
	f := &breachFinder{now: figures.At, figures: figures}
	err = db.Tx(ctx, func(tx bun.Tx) (err error) {
		if f.rules, err = alert.LoadRules(ctx, tx); err != nil {
			return err
		}
		if f.firing, err = alert.Firing(ctx, tx); err != nil {
			return err
		}
		f.backlogs()
		f.failureRates()
		f.disk()
		return store.InOrder(
			func() error { return f.internalErrors(ctx, tx, db.Health) },
			func() error { return f.stuckChannels(ctx, tx) },
			func() error { return f.failingWebhooks(ctx, tx) },
			func() error { return f.lateActivations(ctx, tx) },
			func() error { return f.staleReadings(ctx, tx) },
			func() error { return endUnmeteredDays(ctx, tx, db.Clock.Now()) },
			func() error { return f.rules.Track(ctx, tx, db.Clock.Now(), f.firing, f.breaches) },
		)
	})
	if err != nil {
		return fmt.Errorf("bring the measured alerts up to date: %w", err)
	}
	return nil
}

// endUnmeteredDays resolves the unmetered_usage alerts of past days: the cause of each is one day, and ends with it.
func endUnmeteredDays(ctx context.Context, tx bun.Tx, now time.Time) error {
	_, err := tx.NewUpdate().Model((*alert.Alert)(nil)).Set("resolved_at = ?", now).
		Where("kind = ? and resolved_at is null and fired_at < ?", alert.UnmeteredUsage, clock.Day(now, 0)).Exec(ctx)
	return err
}
