package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
)

func TestProcessesThatMigrateAtOnceTakeTurns(t *testing.T) {
	url := storetest.URL(t)
	require.ErrorIs(t, store.CheckSchema(t.Context(), url), store.ErrNotMigrated)

	var processes errgroup.Group
	for range 3 {
		processes.Go(func() error { return store.Migrate(t.Context(), url) })
	}
	require.NoError(t, processes.Wait())
	require.NoError(t, store.CheckSchema(t.Context(), url))
}

func TestOlderProgramRefusesANewerDatabase(t *testing.T) {
	url := storetest.MigratedURL(t)
	db, err := store.Open(t.Context(), url, clock.Wall{Zone: time.UTC})
	require.NoError(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), "insert into goose_db_version (version_id, is_applied) values (99999, true)")
	require.NoError(t, err)

	require.ErrorContains(t, store.Migrate(t.Context(), url), "upgrade the program")
	require.ErrorContains(t, store.CheckSchema(t.Context(), url), "upgrade the program")
}

func TestBadDatabaseURLIsNotQuoted(t *testing.T) {
	err := store.Migrate(t.Context(), "postgres://simdesk:marked-password@127.0.0.1:port/simdesk")
	require.ErrorContains(t, err, "DATABASE_URL")
	require.NotContains(t, err.Error(), "marked-password")
}
