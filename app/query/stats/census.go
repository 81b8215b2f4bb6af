package stats

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// A census counts many rows, and keeps the figures for snapshots to read. The
// pause before the next is in proportion to the rows, so that a small fleet's
// figures are always current and a large one's cost a small share of the database's time.
// The pause is on the business clock, so moving a sandbox's clock ends it.
type census[Figures any] struct {
	name          string
	rowsPerSecond int64
	count         func(ctx context.Context, tx bun.Tx, now time.Time) (figures Figures, rows int64, err error)
}

// shortestPause is the least pause worth making.
const shortestPause = 10 * time.Second

var (
	backlogCensus   = census[backlogFigures]{"backlog", 100_000, countBacklogs}
	freshnessCensus = census[freshnessFigures]{"freshness", 30_000, countFreshness}
	outlookCensus   = census[outlookFigures]{"outlook", 10_000, countOutlook}
)

// Count takes the censuses whose pause is over, and carries on the count of each card's activity. The monitor calls it.
func Count(ctx context.Context, db *store.DB) error {
	return store.InOrder(
		func() error { return backlogCensus.take(ctx, db) },
		func() error { return freshnessCensus.take(ctx, db) },
		func() error { return outlookCensus.take(ctx, db) },
		func() error { _, err := find.CountActivity(ctx, db); return err },
	)
}

func (c census[Figures]) take(ctx context.Context, db *store.DB) error {
	err := db.Tx(ctx, func(tx bun.Tx) error {
		var takenAt, nextAt bun.NullTime
		if err := tx.NewRaw("select taken_at, next_at from censuses where name = ? for update", c.name).Scan(ctx, &takenAt, &nextAt); err != nil {
			return err
		}
		now := db.Clock.Now()
		clockWentBack := now.Before(takenAt.Time)
		if now.Before(nextAt.Time) && !clockWentBack {
			return nil
		}
		figures, rows, err := c.count(ctx, tx, now)
		if err != nil {
			return err
		}
		pause := (time.Duration(rows/c.rowsPerSecond) * time.Second).Truncate(shortestPause)
		_, err = tx.ExecContext(ctx, "update censuses set taken_at = ?, next_at = ?, figures = ? where name = ?", now, now.Add(pause), figures, c.name)
		return err
	})
	if err != nil {
		return fmt.Errorf("take the %s census: %w", c.name, err)
	}
	return nil
}

// last returns the latest figures, and a nil time if there are none yet.
func (c census[Figures]) last(ctx context.Context, db bun.IDB) (figures Figures, takenAt *time.Time, err error) {
	var encoded []byte
	if err := db.NewRaw("select taken_at, figures from censuses where name = ?", c.name).Scan(ctx, &takenAt, &encoded); err != nil {
		return figures, nil, fmt.Errorf("read the %s census: %w", c.name, err)
	}
	if takenAt == nil {
		return figures, nil, nil
	}
	if err := json.Unmarshal(encoded, &figures); err != nil {
		return figures, nil, fmt.Errorf("decode the %s census: %w", c.name, err)
	}
	return figures, takenAt, nil
}
