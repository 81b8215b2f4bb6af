package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

func TestFirstUseCountsFromTheOrderAndChargesOnlyTheExcess(t *testing.T) {
	w := newBoxed(t)
	w.Use(w.card, 50) // Not read before the order.
	w.Order(w.card, "BOX")
	w.requireWaiting(0)
	assert.Equal(t, apptest.Time("2026-06-07 23:59:59"), w.first().SilentUntil())

	w.GoTo("2026-03-20 09:00")
	w.Read(w.card, 50.5)
	w.requireWaiting(0.5)
	assert.Empty(t, w.Alerts(alert.UnmeteredUsage))
	assert.Zero(t, w.Number("select count(*) from holders where ends_at is not null"), "it is on no list of ending packages")

	w.goToWithReset("2026-04-10 09:00")
	w.Clock.Set(apptest.Time("2026-05-05 09:00"))
	w.Read(w.card, 21)
	w.requireRunning("2026-06-03", 20.5)
	require.Len(t, w.Entries(oplog.FirstUsed), 1)
	assert.Equal(t, 21*volume.MB+volume.MB/2, w.Entries(oplog.FirstUsed)[0].AmountBytes)
	totals, err := w.Packages(w.card).Totals(w.Ctx, w.DB)
	require.NoError(t, err)
	assert.Equal(t, w.first().UsedBytes, totals[w.first().ID], "the test data is in no total")
}

func TestUnusedPackageStartsAtTheMidnightAfterItsLastDay(t *testing.T) {
	w := newBoxed(t)
	id := w.Order(w.card, "BOX")
	assert.Equal(t, apptest.Time("2026-06-08"), w.Card(w.card).Holder.Slots[id].Start)
	w.GoTo("2026-06-07 23:59:59")
	w.requireWaiting(0)

	w.GoTo("2026-06-08")
	w.requireRunning("2026-07-07", 0)
	assert.Equal(t, apptest.Time("2026-06-08"), w.first().ActivatedAt)
	assert.Len(t, w.Entries(oplog.SilentPeriodEnded), 1)
	assert.Less(t, w.nextReadingIn(), 24*time.Hour)
}

func TestExactlyTheTestDataStartsNothing(t *testing.T) {
	w := newBoxed(t)
	w.Order(w.card, "BOX")
	w.Read(w.card, 1)
	w.requireWaiting(1)
	w.Read(w.card, 1.25)
	w.requireRunning("2026-04-08", 0.25)
}

func TestTrafficPostedLateCountsOnTheRightSideOfTheOrderAndOfTheStart(t *testing.T) {
	w := newBoxed(t)
	w.AddAccount("late", "unicom", func(d *carrieraccount.Draft) { d.LagSeconds = 900 })
	w.card = w.AddCards("late", 1)[0]
	w.Wait(time.Hour)
	w.Order(w.card, "BOX")
	w.Wait(5 * time.Minute)
	w.Read(w.card, 30) // The factory's test, from just before the order.
	w.Wait(10 * time.Minute)
	w.requireWaiting(0)

	w.Wait(time.Hour)
	w.Read(w.card, 35)
	w.Wait(time.Minute)
	w.Read(w.card, 37)
	w.requireRunning("2026-04-08", 6)
}

func TestWaitingCardIsResumedAndLapsesAgainIfItsPackageIsCancelled(t *testing.T) {
	w := newBoxed(t)
	require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, w.Order(w.card, "PLAIN"), "wrong one"))
	w.Settle()
	require.True(t, w.Simulated(w.card).Stopped)

	first := w.Order(w.card, "BOX")
	second := w.Order(w.card, "BOX")
	w.Wait(time.Hour)
	assert.False(t, w.Simulated(w.card).Stopped)
	_, err := order(w.World, w.card, "EXTRA", "")
	apptest.Refused(t, err, "error.addon_needs_main")

	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, first))
	assert.Equal(t, second, w.Packages(w.card).AwaitingFirstUse().ID, "the next one waits in its place")
	assert.Empty(t, w.Card(w.card).Holds.List())
	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, second))
	assert.Equal(t, []hold.Hold{hold.NoPackage}, w.Card(w.card).Holds.List())
	w.Wait(time.Hour)
	assert.True(t, w.Simulated(w.card).Stopped)
	w.requireConsistent()
}

func TestResetCounterOfACardThatWasStoppedAllCycleIsFirstUse(t *testing.T) {
	w := newBoxed(t)
	w.Order(w.card, "PLAIN")
	w.Read(w.card, 80)
	require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, w.first().ID, "returned"))
	w.Settle()
	w.AtCarrier(w.card, simulator.Edit{Failing: new(true)})
	w.GoTo("2026-04-10 09:00")
	id := w.Order(w.card, "BOX")
	w.AtCarrier(w.card, simulator.Edit{Failing: new(false)})
	w.Read(w.card, 5)
	assert.Equal(t, 4*volume.MB, w.Packages(w.card).Find(id).UsedBytes)
	w.requireConsistent()
}

func TestFirstUsePackageHandsOverLikeAnyOther(t *testing.T) {
	w := newBoxed(t)
	id := w.Order(w.card, "PLAIN", "BOX")
	w.GoTo("2026-04-09")
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(w.card))
	w.Read(w.card, 0.5)
	assert.Equal(t, volume.MB/2, w.Packages(w.card).Find(id).UsedBytes, "it has no test data")
	assert.Empty(t, w.Entries(oplog.AwaitsFirstUse))
}

func TestPackageQueuesBehindOneThatWaits(t *testing.T) {
	w := newBoxed(t)
	behind := w.Order(w.card, "BOX", "PLAIN")
	w.requireWaiting(0)
	assert.Equal(t, apptest.Time("2026-07-08"), w.Card(w.card).Holder.Slots[behind].Start)
	apptest.Refused(t, w.Engine.Start(w.Ctx, apptest.Staff, behind, "asked"), "error.not_waiting")

	w.Read(w.card, 2)
	assert.Equal(t, apptest.Time("2026-04-09"), w.Card(w.card).Holder.Slots[behind].Start)
	assert.True(t, w.Card(w.card).Holder.Queued)
}

func TestStaffStartAWaitingPackage(t *testing.T) {
	w := newBoxed(t)
	id := w.Order(w.card, "BOX", "PLAIN") - 1
	w.GoTo("2026-03-20 09:00")
	w.Use(w.card, 0.5)
	w.Clock.Set(apptest.Time("2026-03-20 10:00"))
	apptest.Refused(t, w.Engine.Start(w.Ctx, apptest.Staff, id, " "), "error.required")
	for range 2 {
		require.NoError(t, w.Engine.Start(w.Ctx, apptest.Staff, id, "installed today"))
		w.Settle()
		w.requireRunning("2026-04-18", 0)
	}
	assert.Len(t, w.Entries(oplog.StartedByHand), 1)
	w.Read(w.card, 2.5)
	w.requireRunning("2026-04-18", 2)

	w.card = w.AddCard()
	_, err := w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(w.card), PackageCode: "BOX", StartNow: true, Reason: "asked"})
	require.NoError(t, err)
	w.requireRunning("2026-04-18", 0)
}

func TestCardsOfADeviceShareItsTestData(t *testing.T) {
	w := newBoxed(t)
	other := w.AddCard()
	w.AddDevice("D1", w.card, other)
	w.Order("D1", "BOX")
	w.Read(w.card, 0.75)
	w.requireWaiting(0.75)

	joining := w.AddCard()
	w.Wait(time.Minute)
	w.Use(joining, 40)
	w.Clock.Set(w.Clock.Now().Add(time.Second))
	require.NoError(t, w.Engine.Join(w.Ctx, apptest.Staff, "D1", joining))
	w.Settle()
	w.requireWaiting(0.75)

	w.Read(other, 0.75)
	w.requireRunning("2026-04-08", 0.5)
	assert.Less(t, w.nextReadingIn(), 24*time.Hour, "the device's other cards are read as usual again")
}

func TestWaitingPackagePassesToANewSIM(t *testing.T) {
	w := newBoxed(t)
	w.Order(w.card, "BOX")
	w.Read(w.card, 0.5)
	replacement := engine.Replacement{OldICCID: w.card, Reason: "broken"}
	w.card = w.AddCard()
	replacement.New.ICCID = w.card
	require.NoError(t, w.Engine.Replace(w.Ctx, apptest.Staff, replacement))
	w.Wait(time.Minute)
	w.requireWaiting(0.5)
	w.Read(w.card, 3)
	w.requireRunning("2026-04-08", 2.5)
}

func TestSilentPeriodBeginsWithRealNameRegistration(t *testing.T) {
	w := newBoxed(t)
	draft := apptest.FirstUse(apptest.Days("NAMED", 30, 1000), 1, 90)
	draft.RequiresRealName = true
	w.Sell(draft)
	w.card = unverified(w.World)
	id := w.Order(w.card, "NAMED")
	w.Read(w.card, 5)
	assert.False(t, w.first().AwaitsFirstUse())
	apptest.Refused(t, w.Engine.Start(w.Ctx, apptest.Staff, id, "asked"), "error.next_needs_real_name")

	w.GoTo("2026-03-20 09:00")
	w.AtCarrier(w.card, simulator.Edit{RealName: new(true)})
	w.Check(w.card, schedule.RealName)
	w.requireWaiting(0)
	assert.Equal(t, apptest.Time("2026-06-18"), w.first().StartsBy)
	w.Read(w.card, 8)
	w.requireRunning("2026-04-18", 2)
}

func TestUnusedCardIsReadSlowlyUntilItShowsTraffic(t *testing.T) {
	w := newBoxed(t)
	usual := w.nextReadingIn()
	w.Order(w.card, "BOX")
	assert.Equal(t, 24*time.Hour, w.nextReadingIn())
	w.Wait(24 * time.Hour)
	assert.GreaterOrEqual(t, w.nextReadingIn(), 24*time.Hour, "also after a routine reading, which takes the short path")
	w.Read(w.card, 0.5)
	assert.Equal(t, usual, w.nextReadingIn())

	daily := apptest.FirstUse(apptest.Days("DAILY", 30, 100), 0, 90)
	daily.Reset = catalog.Daily
	w.Sell(daily)
	w.card = w.AddCard()
	w.Order(w.card, "DAILY")
	assert.Equal(t, usual, w.nextReadingIn(), "several days' traffic must not be charged to one")
}

func TestFailedActivationKeepsTheTrafficThatCalledForIt(t *testing.T) {
	w := newBoxed(t)
	w.Order(w.card, "BOX")
	w.Exec("alter table package_usages add constraint broken check (status <> 1)")
	w.Read(w.card, 6)
	require.True(t, w.first().Owed())
	assert.Empty(t, w.Card(w.card).Holds.List())

	w.Exec("alter table package_usages drop constraint broken")
	w.Wait(subscription.ActivationRetryGap)
	w.requireRunning("2026-04-08", 5)
}

func TestAutomaticRenewalLeavesAWaitingPackageAloneAndThenHandsOver(t *testing.T) {
	w := newBoxed(t)
	w.Order(w.card, "BOX")
	w.Do(w.card, engine.AutoRenew(true))
	w.GoTo("2026-06-07 12:00")
	require.Len(t, w.Packages(w.card), 1)

	w.GoTo("2026-06-08")
	w.GoTo("2026-07-09") // Down across its end.
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(w.card))
	assert.Zero(t, w.Simulated(w.card).StopCalls)
}
