// Package store opens the database: one pgx pool, with Bun on top of it and an
// insert-only River client, so that a job commits with the change that it follows.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/health"
)

// defaultConnections applies unless the URL sets pool_max_conns.
const defaultConnections = 20

// DB is the database and the clock that goes with it. Times that it returns
// are in the business zone.
type DB struct {
	*bun.DB
	Pool  *pgxpool.Pool
	Jobs  *river.Client[*sql.Tx]
	Clock clock.Clock
	// Health is what this process knows of its own failures.
	Health *health.Tracker
}

// Open connects to a migrated database.
func Open(ctx context.Context, url string, clk clock.Clock) (*DB, error) {
	pool, err := connect(ctx, url, func(config *pgxpool.Config) {
		zone := clk.Now().Location()
		config.ConnConfig.RuntimeParams["timezone"] = zone.String()
		config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
			conn.TypeMap().RegisterType(&pgtype.Type{
				Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: zone},
			})
			return configureSession(ctx, conn)
		}
	})
	if err != nil {
		return nil, err
	}
	conns := openShared(pool)
	// An insert within FetchCooldown of the last wakes no worker, and waits for the next poll.
	jobs, err := river.NewClient(riverdatabasesql.New(conns), &river.Config{FetchCooldown: river.FetchCooldownMin, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("make the client that inserts jobs: %w", err)
	}
	return &DB{DB: bun.NewDB(conns, pgdialect.New()), Pool: pool, Jobs: jobs, Clock: clk, Health: new(health.Tracker)}, nil
}

// Close ends every connection.
func (db *DB) Close() {
	_ = db.DB.Close() // It owns no connection: they are the pool's.
	db.Pool.Close()
}

// Tx runs work in one transaction, which commits unless work fails.
func (db *DB) Tx(ctx context.Context, work func(bun.Tx) error) error {
	return db.RunInTx(ctx, nil, func(_ context.Context, tx bun.Tx) error { return work(tx) })
}

// Snapshot runs work in a read-only transaction that sees one instant.
func (db *DB) Snapshot(ctx context.Context, work func(bun.Tx) error) error {
	options := &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}
	return db.RunInTx(ctx, options, func(_ context.Context, tx bun.Tx) error { return work(tx) })
}

// ParseURL reads a database's address. Its errors do not quote it.
func ParseURL(url string) (*pgxpool.Config, error) {
	plain, err := pgx.ParseConfig(url)
	if err != nil {
		// The parser's message quotes the URL, which may hold a password.
		return nil, errors.New("DATABASE_URL is not a valid PostgreSQL connection string")
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errors.New("DATABASE_URL has an invalid pool_ parameter")
	}
	if plain.RuntimeParams["pool_max_conns"] == "" {
		config.MaxConns = defaultConnections
	}
	return config, nil
}

func connect(ctx context.Context, url string, adjust func(*pgxpool.Config)) (*pgxpool.Pool, error) {
	config, err := ParseURL(url)
	if err != nil {
		return nil, err
	}
	// Bun writes values into the SQL, so a statement cache would only churn. This
	// takes one round trip for a query, whose results then come as text.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeExec
	// A pooler passes on these two and the time zone, and refuses a connection that starts with any other setting.
	config.ConnConfig.RuntimeParams["application_name"] = "simdesk"
	config.ConnConfig.RuntimeParams["datestyle"] = "ISO"
	config.AfterConnect = configureSession
	adjust(config)

	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	return pool, nil
}

// InOrder runs the statements of a transaction until one fails.
func InOrder(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
