package health_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/health"
)

var errNoRoom = fmt.Errorf("store an order: %w", &pgconn.PgError{Severity: "ERROR", Code: "53100", Message: "no space left"})

func errorsOf(w *apptest.World, tracker *health.Tracker, source health.Source) health.Errors {
	all, err := tracker.ErrorsSince(w.Ctx, w.DB, w.Clock.Now().Add(-time.Hour))
	require.NoError(w.T, err)
	for _, counted := range all {
		if counted.Source == source {
			return counted
		}
	}
	require.FailNow(w.T, "the source has no entry")
	return health.Errors{}
}

func TestOnlyOurOwnFailuresCountAndOnlyPostgreSQLIsQuoted(t *testing.T) {
	t.Parallel()
	w, tracker := apptest.New(t, "2026-03-10 10:00"), new(health.Tracker)
	for _, err := range []error{nil, fault.Conflict("error.holder_busy"), context.Canceled, errors.New("https://example.com/?key=secret")} {
		tracker.CountError(health.Job, err)
	}
	assert.Equal(t, health.Errors{Source: health.Job, Count: 1}, errorsOf(w, tracker, health.Job))
	tracker.CountError(health.Job, errNoRoom)
	assert.Equal(t, "ERROR: no space left (SQLSTATE 53100)", errorsOf(w, tracker, health.Job).Detail)
}

func TestEveryErrorIsSavedOnce(t *testing.T) {
	t.Parallel()
	w, tracker, other := apptest.New(t, "2026-03-10 10:00"), new(health.Tracker), new(health.Tracker)
	mend := w.FailWrites("internal_errors", apptest.DiskFull)
	tracker.CountError(health.Request, errNoRoom)
	require.Error(t, tracker.SaveErrors(w.Ctx, w.DB, w.Clock.Now()))
	assert.EqualValues(t, 1, errorsOf(w, tracker, health.Request).Count, "its own process knows meanwhile")

	mend()
	var workers sync.WaitGroup
	for range 20 {
		workers.Go(func() {
			tracker.CountError(health.Request, errNoRoom)
			assert.NoError(t, tracker.SaveErrors(w.Ctx, w.DB, w.Clock.Now()))
		})
	}
	workers.Wait()
	assert.EqualValues(t, 21, errorsOf(w, tracker, health.Request).Count)
	assert.EqualValues(t, 21, errorsOf(w, other, health.Request).Count)

	tracker.CountError(health.Job, errNoRoom)
	require.NoError(t, tracker.SaveErrors(w.Ctx, w.DB, w.Clock.Now().Add(25*time.Hour)))
	assert.EqualValues(t, 1, w.Number("select count(*) from internal_errors"), "old minutes are swept")
}

func TestAFullDiskCountsForEveryProcessUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	w, worker, web := apptest.New(t, "2026-03-10 10:00"), new(health.Tracker), new(health.Tracker)
	worker.CountError(health.Request, errNoRoom)
	assert.Equal(t, health.DiskFull, worker.Unwritable())
	assert.Equal(t, health.DiskFull, worker.Probe(w.Ctx, w.DB.DB))
	assert.Equal(t, health.DiskFull, web.Probe(w.Ctx, w.DB.DB), "a small write that succeeds proves nothing")

	w.Exec("update database_health set disk_full_at = disk_full_at - interval '1 minute'")
	w.Exec("alter database " + w.DB.Pool.Config().ConnConfig.Database + " set temp_file_limit = '64kB'")
	w.DB.Pool.Reset()
	assert.NotEqual(t, health.NoProblem, web.Probe(w.Ctx, w.DB.DB), "a new file must fit first")

	w.Exec("alter database " + w.DB.Pool.Config().ConnConfig.Database + " reset temp_file_limit")
	w.DB.Pool.Reset()
	assert.Equal(t, health.NoProblem, web.Probe(w.Ctx, w.DB.DB))
	assert.Equal(t, health.NoProblem, worker.Probe(w.Ctx, w.DB.DB))
	assert.Equal(t, health.NoProblem, worker.Unwritable())
}

func TestOnlyTheDiskOfAManagedDatabaseIsKnown(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	measure := func(tracker *health.Tracker) *health.Disk {
		require.Equal(t, health.NoProblem, tracker.Probe(w.Ctx, w.DB.DB))
		disk, err := health.LoadDisk(w.Ctx, w.DB)
		require.NoError(t, err)
		return disk
	}
	assert.Nil(t, measure(new(health.Tracker)))
	disk := measure(&health.Tracker{DatabaseFolder: t.TempDir()})
	require.NotNil(t, disk)
	assert.Positive(t, disk.FreeBytes)
	assert.Equal(t, disk, measure(new(health.Tracker)), "other processes read what one measured")

	w.Exec("update database_health set disk_measured_at = now() - interval '5 minutes'")
	assert.Nil(t, measure(new(health.Tracker)), "until it is too old")
}
