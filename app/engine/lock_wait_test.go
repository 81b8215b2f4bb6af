package engine_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
)

// lockHolders keeps the holders of some cards locked until unlock is called.
func lockHolders(t *testing.T, w *apptest.World, iccids ...string) (unlock func()) {
	tx, err := w.DB.BeginTx(w.Ctx, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = tx.Rollback() })
	for _, iccid := range iccids {
		_, err = tx.ExecContext(w.Ctx, "select from holders where id = (select id from cards where iccid = ?) for update", iccid)
		require.NoError(t, err)
	}
	return func() { require.NoError(t, tx.Rollback()) }
}

// orderAtOnce places an order for each card, and reports the outcomes as they come.
func orderAtOnce(w *apptest.World, iccids []string) <-chan error {
	outcomes := make(chan error, len(iccids))
	for _, iccid := range iccids {
		go func() {
			_, err := order(w, iccid, "M1000", "")
			outcomes <- err
		}()
	}
	return outcomes
}

func TestOrdersForALockedHolderWaitAndDelayNoOther(t *testing.T) {
	w, locked := start(t, "2026-03-10")
	free := w.AddCard()
	unlock := lockHolders(t, w, locked)
	outcomes := orderAtOnce(w, slices.Repeat([]string{locked}, 65))

	require.ErrorIs(t, <-outcomes, fault.ErrTooMany, "the other 64 are waiting")
	assert.LessOrEqual(t, w.Number("select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"), int64(1))
	w.Order(free, "M1000")
	assert.Empty(t, outcomes)

	unlock()
	for range 64 {
		require.NoError(t, <-outcomes)
	}
	assert.Len(t, w.Packages(locked), 64)
}

func TestOrdersForManyLockedHoldersLeaveConnectionsForTheRest(t *testing.T) {
	w, free := start(t, "2026-03-10")
	locked := w.AddCards("mobile", 65)
	unlock := lockHolders(t, w, locked...)
	outcomes := orderAtOnce(w, locked)

	require.ErrorIs(t, <-outcomes, fault.ErrTooMany, "the other 64 are waiting")
	assert.LessOrEqual(t, w.Number("select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"), int64(5))
	w.Do(free, engine.OrderPackage("M1000"))
	assert.Empty(t, outcomes)

	unlock()
	for range 64 {
		require.NoError(t, <-outcomes)
	}
	assert.EqualValues(t, 65, w.Number("select count(*) from orders"))
}
