package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/uptrace/bun"
)

// GenericPlans keeps a transaction's planner from weighing a parameter's values, such as a thousand ids, one by one.
const GenericPlans = "set local plan_cache_mode = force_generic_plan"

// LastingPlans sets a transaction up for Prepared. A plan that was made for a small table must still be good when the table has grown.
const LastingPlans = "set local enable_seqscan = off; " + GenericPlans

// Prepared is for queries that run all the time, and take longer to plan than to run. Each connection plans them once,
// so from one run to the next they may differ only in now. Any that reads part of a table needs LastingPlans.
func (db *DB) Prepared(tx bun.Tx, now time.Time) bun.IDB {
	return preparedTx{Tx: tx, now: now, nowInSQL: db.QueryGen().FormatQuery("?", now)}
}

// PreparedSnapshot is Snapshot for Prepared queries.
func (db *DB) PreparedSnapshot(ctx context.Context, now time.Time, probes func(bun.IDB) error) error {
	return db.Snapshot(ctx, func(tx bun.Tx) error {
		if _, err := tx.ExecContext(ctx, LastingPlans); err != nil {
			return fmt.Errorf("ask for plans that last: %w", err)
		}
		return probes(db.Prepared(tx, now))
	})
}

// preparedTx turns the time, which Bun writes into a query's text, into its parameter.
type preparedTx struct {
	bun.Tx
	now      time.Time
	nowInSQL string
}

// NewSelect implements bun.IDB.
func (tx preparedTx) NewSelect() *bun.SelectQuery { return tx.Tx.NewSelect().Conn(tx) }

// NewRaw implements bun.IDB.
func (tx preparedTx) NewRaw(query string, args ...any) *bun.RawQuery {
	return tx.Tx.NewRaw(query, args...).Conn(tx)
}

// QueryContext implements bun.IConn, for queries whose values are already in their text.
func (tx preparedTx) QueryContext(ctx context.Context, query string, _ ...any) (*sql.Rows, error) {
	if !strings.Contains(query, tx.nowInSQL) {
		return tx.Tx.Tx.QueryContext(ctx, query, pgx.QueryExecModeCacheStatement)
	}
	return tx.Tx.Tx.QueryContext(ctx, strings.ReplaceAll(query, tx.nowInSQL, "$1::timestamptz"), pgx.QueryExecModeCacheStatement, tx.now)
}
