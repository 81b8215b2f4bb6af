package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"simdesk/migrations"
)

// ErrNotMigrated means that the schema is older than this program.
var ErrNotMigrated = errors.New("the database is not up to date: run `simdesk migrate`")

// Migrate brings River's tables and ours up to date. Processes that call it at
// once take turns.
func Migrate(ctx context.Context, url string) error {
	return withMigrators(ctx, url, func(pool *pgxpool.Pool, ours *goose.Provider) error {
		release, err := takeMigrationLock(ctx, pool)
		if err != nil {
			return fmt.Errorf("wait for other migrations: %w", err)
		}
		defer release()
		if _, err := isBehind(ctx, ours); err != nil {
			return err
		}
		rivers, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
		if err != nil {
			return err
		}
		if _, err := rivers.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
			return fmt.Errorf("migrate the job tables: %w", err)
		}
		if _, err := ours.Up(ctx); err != nil {
			return fmt.Errorf("migrate the schema: %w", err)
		}
		return nil
	})
}

// CheckSchema fails unless the database has exactly this program's schema.
func CheckSchema(ctx context.Context, url string) error {
	return withMigrators(ctx, url, func(_ *pgxpool.Pool, ours *goose.Provider) error {
		behind, err := isBehind(ctx, ours)
		if err == nil && behind {
			return ErrNotMigrated
		}
		return err
	})
}

func withMigrators(ctx context.Context, url string, work func(*pgxpool.Pool, *goose.Provider) error) error {
	pool, err := connect(ctx, url, func(config *pgxpool.Config) { config.MaxConns = 4 })
	if err != nil {
		return err
	}
	defer pool.Close()
	ours, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(pool), migrations.Files)
	if err != nil {
		return err
	}
	return errors.Join(work(pool, ours), ours.Close())
}

// isBehind reports whether the database is behind, and refuses one that is ahead.
func isBehind(ctx context.Context, ours *goose.Provider) (behind bool, err error) {
	stored, known, err := ours.GetVersions(ctx)
	if err != nil {
		return false, fmt.Errorf("read the schema's version: %w", err)
	}
	if stored > known {
		return false, fmt.Errorf("the database has schema version %d, and this program knows only %d: upgrade the program", stored, known)
	}
	return stored < known, nil
}

// takeMigrationLock covers River's migrations too, which goose's own lock would not.
// It polls, since a statement left waiting would block a concurrent index build.
func takeMigrationLock(ctx context.Context, pool *pgxpool.Pool) (release func(), err error) {
	pooled, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	conn := pooled.Hijack()
	release = func() { _ = conn.Close(context.WithoutCancel(ctx)) }
	for {
		var taken bool
		if err := conn.QueryRow(ctx, "select pg_try_advisory_lock($1, 0)", LockMigrations).Scan(&taken); err != nil {
			release()
			return nil, err
		}
		if taken {
			return release, nil
		}
		time.Sleep(100 * time.Millisecond)
	}
}
