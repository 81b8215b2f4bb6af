package store

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"golang.org/x/sync/semaphore"
)

// Share is a part of the pool, for work whose amount is decided outside SimDesk. Together the
// shares are half of the pool, so the other half is always there for pages and workers.
type Share int

// The shares.
const (
	// ShareAPI is for what an API call does outside the other two.
	ShareAPI Share = iota
	// ShareOrders is for the transactions that take an order.
	ShareOrders
	// ShareLockWaits is for requests that have found a row locked.
	ShareLockWaits
)

var percentOfPool = map[Share]int64{ShareAPI: 25, ShareOrders: 15, ShareLockWaits: 10}

type shareKey struct{}

// WithShare returns a context whose queries wait their turn for the connections of one share.
// A share may be a single connection, so such work must not query the DB from inside a transaction.
func WithShare(ctx context.Context, share Share) context.Context {
	return context.WithValue(ctx, shareKey{}, share)
}

// openShared is the pool as database/sql sees it.
func openShared(pool *pgxpool.Pool) *sql.DB {
	connector := sharedConnector{Connector: stdlib.GetPoolConnector(pool), slots: make(map[Share]*semaphore.Weighted)}
	for share, percent := range percentOfPool {
		connector.slots[share] = semaphore.NewWeighted(max(1, int64(pool.Config().MaxConns)*percent/100))
	}
	db := sql.OpenDB(connector)
	// Each use then connects and closes, which takes a connection from the pool and returns it.
	db.SetMaxIdleConns(0)
	return db
}

type sharedConnector struct {
	driver.Connector
	slots map[Share]*semaphore.Weighted
}

// Connect implements driver.Connector.
func (c sharedConnector) Connect(ctx context.Context) (driver.Conn, error) {
	release := func() {}
	if share, limited := ctx.Value(shareKey{}).(Share); limited {
		if err := c.slots[share].Acquire(ctx, 1); err != nil {
			return nil, err
		}
		release = func() { c.slots[share].Release(1) }
	}
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		release()
		return nil, err
	}
	return sharedConn{Conn: conn.(*stdlib.Conn), release: release}, nil
}

// sharedConn holds its slot in a share until it is closed.
type sharedConn struct {
	*stdlib.Conn
	release func()
}

// Close implements driver.Conn.
func (c sharedConn) Close() error {
	defer c.release()
	return c.Conn.Close()
}
