package store_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
)

func TestFullSharesLeaveHalfOfThePool(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t, clock.Wall{Zone: time.UTC})
	take := func(ctx context.Context, n int) (last bun.Conn) {
		for range n {
			conn, err := db.Conn(ctx)
			require.NoError(t, err)
			t.Cleanup(func() { _ = conn.Close() })
			last = conn
		}
		return last
	}
	for share, size := range map[store.Share]int{store.ShareAPI: 5, store.ShareOrders: 3, store.ShareLockWaits: 2} {
		ctx := store.WithShare(t.Context(), share)
		last := take(ctx, size)

		brief, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
		_, err := db.ExecContext(brief, "select 1")
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded)

		require.NoError(t, last.Close())
		_, err = db.ExecContext(ctx, "select 1/0")
		require.ErrorContains(t, err, "division by zero")
		take(ctx, 1) // A query that fails gives its place back too.
	}
	assert.EqualValues(t, 10, db.Pool.Stat().AcquiredConns())
	take(t.Context(), 10)
}
