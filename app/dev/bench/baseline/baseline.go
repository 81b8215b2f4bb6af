// Package baseline does hand-overs and readings in two other designs, for the product to be compared with:
// one River job per item, and bare set-based SQL, which is the floor. Its schema is minimal and its
// carrier costs nothing, so each time is that design's best case.
package baseline

import (
	"context"
	_ "embed"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed schema.sql
var schemaSQL string

// Fleet is the baselines' own tables, in a schema beside the product's.
type Fleet struct{ pool *pgxpool.Pool }

// Create generates so many cards, each with a current and a queued package, and nothing due.
func Create(ctx context.Context, url string, cards int64) (*Fleet, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("read the address of the baselines' database: %w", err)
	}
	config.MaxConns = jobWorkers + 10
	config.ConnConfig.RuntimeParams["search_path"] = "baseline"
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("connect the baselines: %w", err)
	}
	f := &Fleet{pool: pool}
	if err := f.fill(ctx, cards); err != nil {
		pool.Close()
		return nil, fmt.Errorf("generate the baselines' %d cards: %w", cards, err)
	}
	return f, nil
}

func (f *Fleet) fill(ctx context.Context, cards int64) error {
	if _, err := f.pool.Exec(ctx, schemaSQL, pgx.QueryExecModeSimpleProtocol, cards); err != nil {
		return err
	}
	migrator, err := rivermigrate.New(riverpgxv5.New(f.pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// Close ends the fleet's connections. Its tables go with the scratch database.
func (f *Fleet) Close() { f.pool.Close() }

// Time makes the work due on some cards, and returns the seconds that a design takes for it.
// Rest is called before the timing starts, with the tables to vacuum.
func (f *Fleet) Time(ctx context.Context, design Design, work Work, cardIDs []int64, rest func(tables ...string) error) (seconds float64, err error) {
	if err := work.makeDue(ctx, f.pool, cardIDs); err != nil {
		return 0, fmt.Errorf("make a baseline's work due: %w", err)
	}
	if err := rest("baseline.cards", "baseline.usages", "baseline.events", "baseline.daily"); err != nil {
		return 0, err
	}
	took, err := design(ctx, f.pool, work)
	if err != nil {
		return 0, fmt.Errorf("run a baseline: %w", err)
	}
	done, err := work.countDone(ctx, f.pool, cardIDs)
	if err != nil {
		return 0, fmt.Errorf("check a baseline's outcome: %w", err)
	}
	if done != len(cardIDs) {
		return 0, fmt.Errorf("a baseline's outcome is wrong: %d of %d items are done", done, len(cardIDs))
	}
	return took.Seconds(), nil
}

type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

func selectIDs(ctx context.Context, db querier, sql string, args ...any) ([]int64, error) {
	rows, err := db.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[int64])
}
