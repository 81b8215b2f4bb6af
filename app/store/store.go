// Package store opens the database: one pgx pool, with Bun on top of it and an
// insert-only River client, so that a job commits with the change that it follows.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/clock"
)

// defaultConnections applies unless the URL sets pool_max_conns.
const defaultConnections = 20

// compressLog shrinks the whole pages that PostgreSQL logs, which are most of what a batch writes.
// It applies where the server can, this user may, and nobody has chosen otherwise.
const compressLog = `select set_config(name, 'lz4', false) from pg_settings
	where name = 'wal_compression' and source = 'default' and 'lz4' = any(enumvals) and current_setting('is_superuser')::boolean`

// DB is the database and the clock that goes with it. Times that it returns
// are in the business zone.
type DB struct {
	*bun.DB
	Pool  *pgxpool.Pool
	Jobs  *river.Client[*sql.Tx]
	Clock clock.Clock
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
			_, err := conn.Exec(ctx, compressLog)
			return err
		}
	})
	if err != nil {
		return nil, err
	}
	conns := stdlib.OpenDBFromPool(pool)
	// An insert within FetchCooldown of the last wakes no worker, and waits for the next poll.
	jobs, err := river.NewClient(riverdatabasesql.New(conns), &river.Config{FetchCooldown: river.FetchCooldownMin})
	if err != nil {
		pool.Close()
		return nil, err
	}
	return &DB{DB: bun.NewDB(conns, pgdialect.New()), Pool: pool, Jobs: jobs, Clock: clk}, nil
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

func connect(ctx context.Context, url string, adjust func(*pgxpool.Config)) (*pgxpool.Pool, error) {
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
	// Bun writes values into the SQL, so a statement cache would only churn. This
	// takes one round trip for a query, whose results then come as text.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeExec
	params := config.ConnConfig.RuntimeParams
	params["application_name"] = "simdesk"
	params["datestyle"], params["bytea_output"] = "ISO", "hex"
	// Compiling a batch's plan takes longer than running it.
	params["jit"] = "off"
	// A count in the background must not take every processor from the pages.
	params["max_parallel_workers_per_gather"] = "0"
	// Batches look a thousand rows up by key, which the default cost would turn into a scan.
	params["random_page_cost"] = "1.1"
	// A frozen process must not keep its holders locked.
	params["idle_in_transaction_session_timeout"] = "15s"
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
