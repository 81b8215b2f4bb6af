package jobs_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app"
	"simdesk/app/dev/apptest"
	"simdesk/app/domain/schedule"
)

const (
	callJobsOf  = "from river_job where kind = 'calls' and (args->>'account_id')::bigint = ?"
	cardsReadAt = "select count(*) from meters where read_at = ?"
)

// newWorldWithReadingDue has one card on the account "mobile", and returns that account's id.
func newWorldWithReadingDue(t *testing.T) (w *apptest.World, accountID int64) {
	t.Helper()
	w = apptest.New(t, "2026-03-10 10:00")
	w.AddCard()
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	return w, w.Number("select id from accounts where code = 'mobile'")
}

// dispatchTogether looks for due work as three workers would at the same moment.
func dispatchTogether(w *apptest.World) {
	var workers sync.WaitGroup
	for range 3 {
		workers.Go(func() {
			_, err := w.Dispatch(w.Ctx)
			assert.NoError(w.T, err)
		})
	}
	workers.Wait()
}

func TestDueWorkIsEnqueuedOnceUntilItsJobsHaveRun(t *testing.T) {
	t.Parallel()
	w, mobile := newWorldWithReadingDue(t)

	dispatchTogether(w)
	dispatchTogether(w)
	assert.EqualValues(t, app.Overlap, w.Number("select count(*) "+callJobsOf, mobile))

	startWorker(w)
	await(w, 1, cardsReadAt, w.Clock.Now())
	w.Clock.Set(apptest.Time("2026-03-11 11:00"))
	await(w, 1, cardsReadAt, w.Clock.Now())
}

func TestJobsThatDiedWithTheirProcessKeepNoTwinAway(t *testing.T) {
	t.Parallel()
	w, mobile := newWorldWithReadingDue(t)
	for range 2 {
		dispatchTogether(w)
		assert.EqualValues(t, app.Overlap, w.Number("select count(*) "+callJobsOf+" and state = 'available'", mobile))
		// The rescuer goes by this time, and so never comes.
		w.Exec("update river_job set state = 'running', attempt = 1, attempted_at = now() + interval '1 day'")
	}

	startWorker(w)
	await(w, 1, cardsReadAt, w.Clock.Now())
}

func TestFailingJobBacksOffDelaysNoOtherAccountAndRecovers(t *testing.T) {
	t.Parallel()
	w, mobile := newWorldWithReadingDue(t)
	w.AddAccount("cisco", "cisco")
	w.AddCards("cisco", 1)
	w.Clock.Set(apptest.Time("2026-03-10 12:00"))
	w.Exec(fmt.Sprintf("alter table call_leases add constraint broken check (account_id <> %d)", mobile))

	stop := startWorker(w)
	await(w, 1, cardsReadAt, w.Clock.Now())
	await(w, 1, "select least(1, count(*)) "+callJobsOf+" and cardinality(errors) >= 3", mobile)
	stop()

	// A busy machine can only make the gaps longer.
	for i, seconds := range []int64{1, 2} {
		gap := w.Number(`select floor(min(extract(epoch from (errors[?]->>'at')::timestamptz - (errors[?]->>'at')::timestamptz)))::bigint `+callJobsOf,
			i+2, i+1, mobile)
		assert.GreaterOrEqual(t, gap, seconds)
	}
	assert.Zero(t, w.Number("select count(*) from river_job where state in ('retryable', 'scheduled')"), "those would wait for a leader")
	jobsSoFar := w.Number("select count(*) "+callJobsOf, mobile)
	dispatchTogether(w)
	assert.Equal(t, jobsSoFar, w.Number("select count(*) "+callJobsOf, mobile), "the job that backs off keeps new ones away")

	w.Exec("alter table call_leases drop constraint broken")
	startWorker(w)
	await(w, 2, cardsReadAt, w.Clock.Now())
}

func TestWakeUpWaitsForNoTwin(t *testing.T) {
	t.Parallel()
	w, mobile := newWorldWithReadingDue(t)
	dispatchTogether(w)
	w.Exec("update river_job set state = 'running', attempt = 1, attempted_at = now() + interval '1 day'")
	dispatchTogether(w)
	w.Exec("update river_job set scheduled_at = now() + interval '1 day' where state = 'available'")
	startWorker(w)

	require.NoError(t, w.DB.Tx(w.Ctx, func(tx bun.Tx) error { return schedule.Wake(w.Ctx, w.DB, tx, mobile) }))

	await(w, 1, cardsReadAt, w.Clock.Now())
}
