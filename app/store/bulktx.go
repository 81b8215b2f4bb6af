package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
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
		return err
	}
	defer conn.Close()
	return conn.RunInTx(ctx, nil, func(_ context.Context, tx bun.Tx) error { return work(BulkTx{tx, conn}) })
}

// Direct lends out the transaction's connection.
func (tx BulkTx) Direct(use func(*pgx.Conn) error) error {
	return tx.conn.Raw(func(driverConn any) error {
		pooled, ok := driverConn.(*stdlib.Conn)
		if !ok {
			return errors.New("the connection is not one of pgx")
		}
		const idle = 'I'
		if pooled.Conn().PgConn().TxStatus() == idle {
			return sql.ErrTxDone
		}
		return use(pooled.Conn())
	})
}
