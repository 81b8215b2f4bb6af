package jobs_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/job"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/health"
)

func TestWorkerThatStartsAfterAnOutageHandsOverAndResumes(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-02-10")
	w.Sell(apptest.Months("M", 1, 1000))
	card := w.AddCard()
	w.Order(card, "M", "M")
	w.Read(card, 1000)
	w.Clock.Set(apptest.Time("2026-03-01 00:10"))
	// A sweep that died with its process must not block the next.
	w.Exec(`insert into river_job (kind, queue, args, state, max_attempts, attempt, attempted_at)
		values ('rollover', 'rollover', '{}', 'running', 1, 1, now())`)

	startWorker(w)
	await(w, 1, "select count(*) from cards where state = 'running'")

	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(card))
	assert.False(t, w.Simulated(card).Stopped)
}

func TestOneFailureAmong10000HandOversDelaysNoOther(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-02-10")
	w.Sell(apptest.Months("M", 1, 1000))
	w.Exec("update accounts set paused = true")
	w.OrderForAll(w.AddCards("mobile", 10_000), "M", "M")
	broken := w.Number("select id from package_usages where status = 0 order by id offset 4321 limit 1")
	w.Exec(fmt.Sprintf("alter table package_usages add constraint broken check (id <> %d or status = 0)", broken))
	startWorker(w)
	startWorker(w)

	w.Clock.Set(apptest.Time("2026-03-01 00:00:01"))
	await(w, 9_999, "select count(*) from package_usages where status = 1 and priority = 2 and activated_at = ?", w.Clock.Now())
	for attempts := range int64(4) {
		await(w, attempts+1, "select attempts from package_usages where id = ?", broken)
		w.Clock.Set(w.Clock.Now().Add(subscription.ActivationRetryGap))
	}

	assert.EqualValues(t, 10_000, w.Number("select count(*) from package_usages where status = 3"))
	assert.EqualValues(t, 1, w.Number("select count(*) from package_usages where attempts > 0"))
	assert.EqualValues(t, 1, w.Number("select count(*) from alerts where usage_id <> 0 or kind = ?", alert.ActivationDelay))
	assert.Len(t, w.Alerts(alert.ActivationFailed), 1)
	assert.Zero(t, w.Number("select count(*) from cards where holds <> 0"))
}

func TestThreeWorkersTogetherKeepToTheConcurrencyLimit(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	w.AddCards("mobile", 150)
	w.Exec("update call_kinds set concurrency = 6")
	require.NoError(t, w.Carrier.SetFaults(w.Ctx, "onelink", simulator.Faults{LatencyMS: 60}))
	w.Carrier.ResetPeaks()
	for range 3 {
		startWorker(w)
	}

	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	await(w, 150, "select count(*) from meters where read_at = ?", w.Clock.Now())

	peak := w.Carrier.Peaks("onelink")[simulator.KindUsage]
	assert.LessOrEqual(t, peak.Concurrent, 6)
	assert.Equal(t, 150, peak.Calls, "no card was read twice")
}

func TestThreeWorkersTogetherKeepToTheCallBudget(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	w.AddCards("mobile", 80)
	w.Exec("update accounts set calls_per_second = 20")
	for range 3 {
		startWorker(w)
	}

	began := time.Now()
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	await(w, 80, "select count(*) from meters where read_at = ?", w.Clock.Now())

	// A busy machine can only make this slower.
	assert.GreaterOrEqual(t, time.Since(began), 4*time.Second)
}

func TestCarrierThatHangsDelaysNoOtherAccount(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	other := w.AddAccount("cisco", "cisco", func(d *carrieraccount.Draft) { d.CallsPerSecond = 1000 })
	w.AddCards("mobile", 100)
	w.Clock.Set(apptest.Time("2026-03-10 10:30"))
	w.AddCards("cisco", 20)
	// The first carrier answers only when the test is over, and the worker waits that long.
	called := make(chan struct{})
	noteCall := sync.OnceFunc(func() { close(called) })
	hanging := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, _ *http.Request) {
		noteCall()
		<-t.Context().Done()
		reply.WriteHeader(http.StatusServiceUnavailable)
	}))
	t.Cleanup(hanging.Close)
	w.Exec("update accounts set base_url = ? where code = 'mobile'", hanging.URL)
	worker := app.New(w.DB, w.Accounts.Box, w.Log)
	worker.Accounts.Timeout = time.Hour
	runWorker(w, worker)
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	<-called
	hung := w.Number("select min(id) from call_leases")

	w.Clock.Set(apptest.Time("2026-03-10 11:30"))
	await(w, 20, "select count(*) from meters join cards on id = card_id where account_id = ? and read_at = ?", other.ID, w.Clock.Now())

	assert.EqualValues(t, 1, w.Number("select count(*) from call_leases where id = ?", hung), "the first calls are still hanging")
}

func TestAJobThatFailsRaisesAnAlertEvenIfItIsTheMonitor(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	w.FailWrites("censuses", apptest.AnyError)
	startWorker(w)
	await(w, 1, "select least(1, count(*)) from river_job where kind = 'monitor' and state = 'discarded'")

	_, err := w.Step(w.Ctx, job.Monitor{})
	require.ErrorContains(t, err, "no writes to censuses")
	alerts := w.Alerts(alert.InternalErrors)
	require.Len(t, alerts, 1)
	assert.Equal(t, string(health.Job), alerts[0].Topic)
	assert.Contains(t, alerts[0].Detail, "no writes to censuses")
}
