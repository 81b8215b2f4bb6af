package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/jackc/pgx/v5"
	"github.com/uptrace/bun"
)

// BulkTx is a Bun transaction whose connection can also be used through pgx directly.
type BulkTx struct {
	bun.Tx
	conn bun.Conn
}

// BulkTx runs work in one transaction, which commits unless work fails.
func (db *DB) BulkTx(ctx context.Context, work func(BulkTx) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return fmt.Errorf("take a connection: %w", err)
	}
	defer conn.Close()
	return conn.RunInTx(ctx, nil, func(_ context.Context, tx bun.Tx) error { return work(BulkTx{tx, conn}) })
}

// Direct lends out the transaction's connection.
func (tx BulkTx) Direct(use func(*pgx.Conn) error) error {
	var panicked string
	err := tx.conn.Raw(func(driverConn any) error {
		// Raw meets a panic by closing the connection, which waits for this very transaction to end.
		defer func() {
			if cause := recover(); cause != nil {
				panicked = fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
		}()
		pooled, ok := driverConn.(sharedConn)
		if !ok {
			return errors.New("the connection is not one of the pool's")
		}
		const idle = 'I'
		conn := pooled.Conn.Conn()
		if conn.PgConn().TxStatus() == idle {
			return sql.ErrTxDone
		}
		return use(conn)
	})
	if panicked != "" {
		panic(panicked)
	}
	return err
}
