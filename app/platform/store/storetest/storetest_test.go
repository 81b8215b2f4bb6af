package storetest_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
)

var wall = clock.Wall{Zone: time.UTC}

func TestParallelTestsShareNothing(t *testing.T) {
	for i := range 8 {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			_, err := storetest.Open(t, wall).ExecContext(t.Context(), "create table mine ()")
			assert.NoError(t, err)
		})
	}
}

func TestOnlyTheMigratedDatabaseHasTheSchema(t *testing.T) {
	require.NoError(t, store.CheckSchema(t.Context(), storetest.MigratedURL(t)))
	require.ErrorIs(t, store.CheckSchema(t.Context(), storetest.URL(t)), store.ErrNotMigrated)
}

func TestTheDatabaseIsDroppedAfterItsTest(t *testing.T) {
	var url string
	t.Run("owner", func(t *testing.T) { url = storetest.URL(t) })
	_, err := store.Open(t.Context(), url, wall)
	assert.ErrorContains(t, err, "does not exist")
}
