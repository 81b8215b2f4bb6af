package poll_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/work/poll"
)

func start(t *testing.T, cards int) (*apptest.World, []string) {
	t.Helper()
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	w.Poller.AccountWork = nil // The sweeps and the groups would take steps of their own.
	w.Sell(apptest.Months("M1000", 1, 1000), apptest.AddOn("A500", 500))
	return w, w.AddCards("mobile", cards)
}

func step(w *apptest.World) bool {
	w.T.Helper()
	const claims = "select claims from call_budgets"
	before := w.Number(claims)
	_, err := w.Poller.Step(w.Ctx, 1)
	require.NoError(w.T, err)
	return w.Number(claims) > before
}

func TestAJobGoesOnThroughABacklogAndLeavesATrickleForTheNextLook(t *testing.T) {
	w, _ := start(t, 30)
	w.Exec("update accounts set calls_per_second = 20")
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	for _, backlog := range []bool{true, false} {
		more, err := w.Poller.Step(w.Ctx, 1)
		require.NoError(t, err)
		assert.Equal(t, backlog, more)
	}
	assert.Empty(t, w.Number("select count(*) from calls where due_at <= ?", w.Clock.Now()))
}

func calls(w *apptest.World, kind simulator.Kind) int { return w.Carrier.Peaks("onelink")[kind].Calls }

func TestDefaultIntervalsAreUsageHourlyAndStatusDaily(t *testing.T) {
	w, _ := start(t, 1)
	w.Carrier.ResetPeaks()
	w.Wait(time.Hour - time.Second)
	assert.Zero(t, calls(w, simulator.KindUsage))
	w.Wait(time.Second)
	for range 23 {
		assert.Zero(t, calls(w, simulator.KindStatus))
		w.Wait(time.Hour)
	}

	assert.Equal(t, 24, calls(w, simulator.KindUsage))
	assert.Equal(t, 1, calls(w, simulator.KindStatus))
}

func TestFailedCheckComesDueAgainWithinTheHourAndHoldsBackNoOther(t *testing.T) {
	w, cards := start(t, 2)
	w.AtCarrier(cards[0], simulator.Edit{Failing: new(true)})
	for range 12 {
		w.Wait(time.Hour)
		require.Equal(t, w.Clock.Now(), w.Card(cards[1]).Meter.ReadAt)
	}
	assert.Contains(t, w.Logged(), `"level":"ERROR","msg":"check failed"`)
	assert.EqualValues(t, 12, w.Number("select sum(failed) from timings where span_seconds = 60 and kind = 'usage'"))

	w.AtCarrier(cards[0], simulator.Edit{Failing: new(false)})
	w.Wait(time.Hour)
	assert.Equal(t, w.Clock.Now(), w.Card(cards[0]).Meter.ReadAt)
}

func TestShortBudgetGoesToResumesThenPeopleThenTheLongestWaiting(t *testing.T) {
	w, cards := start(t, 4)
	resuming, asked, stopping, waiting := cards[0], cards[1], cards[2], cards[3]
	w.Order(resuming, "M1000")
	w.Read(resuming, 1000)
	w.Exec("update calls set due_at = due_at - interval '1 minute' where card_id = ?", w.Card(waiting).ID)
	w.Exec("update accounts set calls_per_second = 1; update call_budgets set shares = '{}'")
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, stopping, engine.Stop("stolen")))
	require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, resuming, engine.OrderPackage("A500")))
	w.Exec("insert into calls (card_id, kind, batch_id, account_id, class, due_at) values (?, 'usage', ?, 1, ?, ?)",
		w.Card(asked).ID, schedule.Once, schedule.OneCard, w.Clock.Now())
	read := func(card string) bool { return w.Card(card).Meter.ReadAt.Equal(w.Clock.Now()) }

	step(w)
	require.False(t, w.Simulated(resuming).Stopped)
	require.False(t, w.Simulated(stopping).Stopped)
	step(w)
	require.True(t, w.Simulated(stopping).Stopped)
	require.False(t, read(asked))
	step(w)
	require.True(t, read(asked))

	w.Exec("delete from calls where class < ?", schedule.Routine)
	step(w)
	assert.True(t, read(waiting))
	assert.False(t, read(stopping))
}

func TestNoClassStarvesTheLast(t *testing.T) {
	w, cards := start(t, 40)
	last := w.Card(cards[0]).ID
	w.Exec("update calls set class = ? where kind = 'usage' and card_id <> ?", schedule.Urgent, last)
	w.Exec("update accounts set calls_per_second = 2; update call_budgets set shares = '{}'")
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))

	steps(w, 7)
	require.NotEqual(t, w.Clock.Now(), w.Card(cards[0]).Meter.ReadAt)
	step(w)
	assert.Equal(t, w.Clock.Now(), w.Card(cards[0]).Meter.ReadAt)
}

func TestDeadWorkersLeaseFreesItsCardsAndSlots(t *testing.T) {
	w, cards := start(t, 2)
	w.Exec(`insert into call_leases (account_id, kind, class, slots, calls, card_ids, expires_at)
		values (1, 'usage', ?, 30, 1, array[?::bigint], clock_timestamp() + interval '1 hour')`, schedule.Routine, w.Card(cards[0]).ID)
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	assert.False(t, step(w), "every slot is taken")

	w.Exec("update call_leases set slots = 1")
	require.True(t, step(w))
	assert.NotEqual(t, w.Clock.Now(), w.Card(cards[0]).Meter.ReadAt, "its card is still leased")

	w.Exec("update call_leases set expires_at = clock_timestamp()")
	require.True(t, step(w))
	assert.Equal(t, w.Clock.Now(), w.Card(cards[0]).Meter.ReadAt)
}

func TestOutageBacksTheWholeAccountOffAndItRecoversByItself(t *testing.T) {
	w, cards := start(t, 200)
	require.NoError(t, w.Carrier.SetFaults(w.Ctx, "onelink", simulator.Faults{Outage: true}))
	w.Carrier.ResetPeaks()
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	step(w)

	assert.Less(t, calls(w, simulator.KindUsage), 40, "the batch gave up early")
	assert.EqualValues(t, 1, w.Number("select backoffs from call_budgets where backoff_reason like '%503%'"))

	require.NoError(t, w.Carrier.SetFaults(w.Ctx, "onelink", simulator.Faults{}))
	require.Eventually(t, func() bool {
		open, err := callbudget.OpenLanes(w.Ctx, w.DB, w.Clock.Now())
		return err == nil && len(open) > 0
	}, time.Minute, 50*time.Millisecond)
	w.Wait(time.Minute)
	assert.Equal(t, w.Clock.Now(), w.Card(cards[199]).Meter.ReadAt)
	assert.Zero(t, w.Number("select count(*) from call_budgets where backoff_reason is not null"))
}

func TestPausedAccountMakesNoScheduledCheckButStillStopsAndAnswersAPerson(t *testing.T) {
	w, cards := start(t, 2)
	w.Order(cards[0], "M1000")
	w.Exec("update accounts set paused = true")
	w.Wait(2 * time.Hour)
	w.Read(cards[0], 1000)

	assert.True(t, w.Simulated(cards[0]).Stopped)
	assert.Equal(t, apptest.Time("2026-03-10 10:00"), w.Card(cards[1]).Meter.ReadAt)
}

func TestPolicyForAStateTakesOverWhenTheCardEntersIt(t *testing.T) {
	w, cards := start(t, 1)
	w.Exec(`insert into polling_policies (position, name, state, usage_seconds, status_seconds, real_name_seconds)
		values (1, 'stopped', 'stopped', 86400, 86400, 86400)`)
	w.Do(cards[0], engine.Stop("asked"))
	w.Wait(time.Hour)
	w.Wait(5 * time.Hour)
	require.Equal(t, apptest.Time("2026-03-10 11:00"), w.Card(cards[0]).Meter.ReadAt)

	w.Do(cards[0], engine.Resume("asked", time.Time{}))
	w.Wait(time.Hour)
	assert.Equal(t, w.Clock.Now(), w.Card(cards[0]).Meter.ReadAt)
}

func TestDeviceNearingItsLimitHasAllItsCardsReadSooner(t *testing.T) {
	w, cards := start(t, 2)
	w.AddDevice("D1", cards...)
	w.Order("D1", "M1000")
	w.Clock.Set(apptest.Time("2026-03-10 10:30"))
	w.Read(cards[0], 400)

	w.Use(cards[1], 600)
	w.Wait(8 * time.Minute)
	assert.True(t, w.Simulated(cards[1]).Stopped, "600 MB lasts 7.5 minutes at six times 800 MB an hour")
}

// meanwhile is a carrier during whose usage call something else happens.
type meanwhile struct {
	poll.Gateways
	happen func()
}

func (m meanwhile) Gateway(a *carrieraccount.Account) (carrier.Gateway, error) {
	m.happen()
	return m.Gateways.Gateway(a)
}

func TestCardThatJoinsADeviceWhileItIsBeingReadIsStillReadOnce(t *testing.T) {
	w, cards := start(t, 2)
	w.AddDevice("GW-1", cards[1])
	w.Settle()
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	w.AtCarrier(cards[0], simulator.Edit{UsageBytes: new(int64(5))})
	w.Poller.Gateways = meanwhile{w.Accounts, func() { require.NoError(t, w.Engine.Join(w.Ctx, apptest.Staff, "GW-1", cards[0])) }}
	require.True(t, step(w))

	assert.EqualValues(t, 5, w.Card(cards[0]).Meter.CounterBytes)
	assert.EqualValues(t, 5, w.Number("select sum(bytes) from usage_entries"))
	assert.Zero(t, w.Number("select count(*) from calls where failures > 0 or due_at <= ?", w.Clock.Now()))
}
