package store_test

import (
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
)

func TestAPanicInDirectRollsBackAndReturnsTheConnection(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t, clock.Wall{Zone: time.UTC})
	cause := func() (cause any) {
		defer func() { cause = recover() }()
		return db.BulkTx(t.Context(), func(tx store.BulkTx) error {
			return tx.Direct(func(conn *pgx.Conn) error {
				_, err := conn.Exec(t.Context(), "create table half_done ()")
				require.NoError(t, err)
				panic("a bug")
			})
		})
	}()
	assert.Contains(t, cause, "a bug")
	assert.Contains(t, cause, "bulktx_test.go", "the place of the panic is not lost")
	assert.Zero(t, db.Pool.Stat().AcquiredConns())
	_, err := db.ExecContext(t.Context(), "create table half_done ()")
	require.NoError(t, err)
}
