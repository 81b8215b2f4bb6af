package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/volume"
)

const coolDown = 3 * time.Minute

// overLimit returns a card that was stopped for quota at 10:00.
func overLimit(t *testing.T) (*apptest.World, string) {
	t.Helper()
	w, card := start(t, "2026-03-10 10:00")
	w.Order(card, "M1000")
	w.Read(card, 1200)
	require.Equal(t, hold.Stopped, w.Card(card).State)
	return w, card
}

func TestStopIsLoggedWithItsEvidence(t *testing.T) {
	w, card := overLimit(t)

	stops := w.Entries(oplog.Stopped)
	require.Len(t, stops, 1)
	assert.Equal(t, string(hold.Quota), stops[0].Reason)
	assert.Equal(t, oplog.System, stops[0].Actor)
	assert.Equal(t, w.Packages(card)[0].ID, stops[0].UsageID)
	assert.Equal(t, 1200*volume.MB, *stops[0].UsedBytes)
	assert.Equal(t, 1000*volume.MB, stops[0].LimitBytes)
	assert.Equal(t, 1200*volume.MB, *stops[0].CounterBytes)
	assert.Equal(t, w.Clock.Now(), stops[0].ReadAt)
	assert.Regexp(t, `"level":"WARN","msg":"card stopped","iccid":"`+card+`".*"package":"M1000","reason":"quota"`, w.Logged())
}

func TestCardJustStoppedForQuotaIsReadAgainWithin15Minutes(t *testing.T) {
	w, card := overLimit(t)
	w.Wait(15 * time.Minute)

	assert.Equal(t, w.Clock.Now(), w.Card(card).Meter.ReadAt)
}

func TestFailingStopIsRetriedAloneAndAlertsAfterThreeFailures(t *testing.T) {
	w, first := start(t, "2026-03-10")
	second, third := w.AddCard(), w.AddCard()
	w.AddDevice("D1", first, second, third)
	w.Order("D1", "M1000")
	w.AtCarrier(third, simulator.Edit{Failing: new(true)})
	w.Read(first, 1000)
	assert.Len(t, w.Entries(oplog.Stopped), 2)
	assert.Equal(t, hold.Stopping, w.Card(third).State)

	w.Wait(coolDown)
	assert.Empty(t, w.Alerts(alert.CommandFailed))
	w.Wait(coolDown)
	require.Len(t, w.Alerts(alert.CommandFailed), 1)
	assert.Equal(t, 3, w.Simulated(third).StopCalls)
	assert.Equal(t, 1, w.Simulated(first).StopCalls)

	for range 12 {
		w.Wait(time.Hour)
	}
	assert.Equal(t, 15, w.Simulated(third).StopCalls, "the back-off is an hour at most")
	w.AtCarrier(third, simulator.Edit{Failing: new(false)})
	w.Wait(time.Hour)
	assert.Equal(t, hold.Stopped, w.Card(third).State)
	require.Len(t, w.Alerts(alert.CommandFailed), 1)
	assert.NotZero(t, w.Alerts(alert.CommandFailed)[0].ResolvedAt)
}

// loseTheStop has the carrier stop a card while the database refuses to record it.
func loseTheStop(t *testing.T) (*apptest.World, string) {
	t.Helper()
	w, card := start(t, "2026-03-10 10:00")
	w.Order(card, "M1000")
	w.Exec("alter table cards add constraint broken check (network_status <> 2)")
	w.Read(card, 1200)
	require.True(t, w.Simulated(card).Stopped)
	require.Equal(t, hold.NetworkRunning, w.Card(card).Network)
	w.Exec("alter table cards drop constraint broken")
	return w, card
}

func TestStopWhoseWriteFailedEndsWithOneLogEntry(t *testing.T) {
	w, card := loseTheStop(t)
	w.Wait(time.Minute)

	assert.Equal(t, hold.NetworkStopped, w.Card(card).Network)
	assert.Len(t, w.Entries(oplog.Stopped), 1)
	assert.Equal(t, 1, w.Simulated(card).StopCalls)
}

func TestStopWhoseWriteFailedIsStillOursToResume(t *testing.T) {
	w, card := loseTheStop(t)
	w.Order(card, "A500")
	w.Wait(coolDown)

	assert.False(t, w.Simulated(card).Stopped)
	assert.Equal(t, hold.Running, w.Card(card).State)
}

func TestResumeWaitsOutTheCoolDown(t *testing.T) {
	w, card := overLimit(t)
	w.GoTo("2026-03-10 10:00:30")
	w.Order(card, "A500")
	assert.Equal(t, hold.Resuming, w.Card(card).State)

	w.GoTo("2026-03-10 10:02:59")
	assert.Zero(t, w.Simulated(card).ResumeCalls)
	w.GoTo("2026-03-10 10:03:00")
	assert.Equal(t, 1, w.Simulated(card).ResumeCalls)
	assert.Equal(t, hold.Running, w.Card(card).State)
	assert.Len(t, w.Entries(oplog.Resumed), 1)
}

func TestTopUpNeverLiftsAManualStop(t *testing.T) {
	w, card := overLimit(t)
	w.Do(card, engine.Stop("stolen"))
	w.Order(card, "A500")
	w.Wait(time.Hour)
	assert.Equal(t, []hold.Hold{hold.Manual}, w.Card(card).Holds.List())
	assert.Zero(t, w.Simulated(card).ResumeCalls)

	w.Do(card, engine.Resume("found again", time.Time{}))
	assert.False(t, w.Simulated(card).Stopped)
	assert.Equal(t, apptest.Staff, w.Entries(oplog.Resumed)[0].Actor)
}

func TestResumeByHandIsRefusedWhileAnotherHoldStands(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Order(card, "M1000")
	w.Do(card, engine.Stop("asked"))
	assert.Equal(t, apptest.Staff, w.Entries(oplog.Stopped)[0].Actor)
	w.GoTo("2026-03-02")

	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, card, engine.Resume("asked", time.Time{})), "error.held_for_no_package")
	assert.Equal(t, []hold.Hold{hold.NoPackage, hold.Manual}, w.Card(card).Holds.List())
}

func TestExemptionOverridesQuotaUntilItEnds(t *testing.T) {
	w, card := overLimit(t)
	past := engine.Resume("in dispute", apptest.Time("2026-03-09"))
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, card, past), "error.bad_exemption_end")

	w.Do(card, engine.Resume("in dispute", apptest.Time("2026-03-12")))
	w.Wait(coolDown)
	w.GoTo("2026-03-11 23:59:59")
	assert.False(t, w.Simulated(card).Stopped)
	assert.True(t, w.Card(card).Holds.Has(hold.Quota))
	w.Wait(time.Second)
	assert.True(t, w.Simulated(card).Stopped)
}

// foundStopped returns a card that somebody else stopped.
func foundStopped(t *testing.T) (*apptest.World, string) {
	t.Helper()
	w, card := start(t, "2026-03-10")
	w.AtCarrier(card, simulator.Edit{Stopped: new(true)})
	w.Wait(24 * time.Hour)
	require.Equal(t, hold.FoundStopped, w.Card(card).State)
	return w, card
}

func TestCardFoundStoppedIsResumedOnlyByHand(t *testing.T) {
	w, card := foundStopped(t)
	w.Order(card, "M1000")
	w.Read(card, 1200)
	w.Order(card, "A500")
	w.Wait(48 * time.Hour)
	assert.Zero(t, w.Simulated(card).ResumeCalls)
	assert.Equal(t, []carrier.StopReason{carrier.ReasonRequested}, w.Card(card).CarrierReasons.List())

	w.Do(card, engine.Resume("the customer called", time.Time{}))
	assert.False(t, w.Simulated(card).Stopped)
}

func TestAdoptedStopEndsOnceThereIsAPackageWithRoom(t *testing.T) {
	w, card := foundStopped(t)
	w.Do(card, engine.Adopt)
	w.Wait(time.Hour)
	assert.True(t, w.Simulated(card).Stopped)

	w.Order(card, "M1000")
	assert.False(t, w.Simulated(card).Stopped)
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, card, engine.Adopt), "error.not_found_stopped")
}

func TestAlreadyStoppedIsSuccessButNotOurStop(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.AtCarrier(card, simulator.Edit{Stopped: new(true)})
	w.Read(card, 1200)
	assert.Equal(t, hold.Stopped, w.Card(card).State)
	assert.Zero(t, w.Card(card).Failures)

	w.Order(card, "A500")
	w.Wait(time.Hour)
	assert.Equal(t, hold.FoundStopped, w.Card(card).State)
	assert.Zero(t, w.Simulated(card).ResumeCalls)
}

func TestCardStoppedByOthersAfterOurResumeIsNotResumedAgain(t *testing.T) {
	w, card := overLimit(t)
	w.Order(card, "A500")
	w.Wait(coolDown)
	w.AtCarrier(card, simulator.Edit{Stopped: new(true)})
	w.Check(card, schedule.Status)
	w.Wait(time.Hour)

	assert.Equal(t, hold.FoundStopped, w.Card(card).State)
}

func TestHeldCardWhoseCounterGrowsIsFoundRunningAndStoppedAgain(t *testing.T) {
	w, card := overLimit(t)
	w.Wait(time.Hour)
	w.AtCarrier(card, simulator.Edit{Stopped: new(false)})
	w.Read(card, 1300)

	assert.True(t, w.Simulated(card).Stopped)
	assert.Len(t, w.Entries(oplog.FoundRunning), 1)
	assert.Len(t, w.Entries(oplog.Stopped), 2)
}

func TestRefusalThatRetryingCannotCureIsATaskForStaff(t *testing.T) {
	w, card := overLimit(t)
	w.AtCarrier(card, simulator.Edit{StopReason: new(carrier.ReasonDeviceChanged)})
	w.Order(card, "A500")
	w.Wait(coolDown)
	assert.True(t, w.Card(card).NeedsPerson)
	require.Len(t, w.Alerts(alert.CommandFailed), 1)
	w.Wait(2 * time.Hour)
	assert.Equal(t, 1, w.Simulated(card).ResumeCalls)

	w.AtCarrier(card, simulator.Edit{StopReason: new(carrier.ReasonRequested)})
	w.Do(card, engine.RetryCommand)
	assert.False(t, w.Simulated(card).Stopped)
	assert.NotZero(t, w.Alerts(alert.CommandFailed)[0].ResolvedAt)
}

func TestCardStoppedByHandAndFoundRunningIsStoppedAgainOnlyWhereTheAccountEnforces(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("other", "cisco")
	card := w.AddCards("other", 1)[0]
	w.Do(card, engine.Stop("stolen"))
	require.True(t, w.Simulated(card).Stopped)

	w.AtCarrier(card, simulator.Edit{Stopped: new(false)})
	w.Wait(25 * time.Hour)
	assert.False(t, w.Simulated(card).Stopped)
	apptest.Refused(t, carrieraccount.Enforce(shown.With(w.Ctx, carrieraccount.Stops{}.Shown(0)), w.DB, apptest.Staff, "other"), "error.stale")
	require.NoError(t, carrieraccount.Enforce(w.Ctx, w.DB, apptest.Staff, "other"))
	w.Settle()
	assert.True(t, w.Simulated(card).Stopped)
}

func TestObservingAccountSendsNoAutomaticCommandUntilItsCountIsSeen(t *testing.T) {
	w, _ := start(t, "2026-03-10")
	watched := w.AddAccount("new", "onelink")
	cards := w.AddCards("new", 2)
	w.Order(cards[0], "M1000")
	w.Read(cards[0], 1200)
	w.Do(cards[1], engine.Stop("stolen"))
	w.Wait(time.Hour)
	assert.Equal(t, hold.Stopping, w.Card(cards[0]).State)
	assert.Zero(t, w.Simulated(cards[0]).StopCalls)
	assert.True(t, w.Simulated(cards[1]).Stopped, "a person's stop goes out")

	waiting, err := carrieraccount.WaitingStops(w.Ctx, w.DB, watched.ID)
	require.NoError(t, err)
	assert.Equal(t, carrieraccount.Stops{Quota: 1}, waiting)
	apptest.Refused(t, carrieraccount.Enforce(shown.With(w.Ctx, carrieraccount.Stops{}.Shown(0)), w.DB, apptest.Staff, "new"), "error.stale")
	require.NoError(t, carrieraccount.Enforce(w.Ctx, w.DB, apptest.Staff, "new"))
	w.Settle()
	assert.True(t, w.Simulated(cards[0]).Stopped)
}

func TestRetiredCardIsPolledUntilTheCarrierConfirmsTheStop(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.AtCarrier(card, simulator.Edit{Failing: new(true)})
	w.Do(card, engine.Retire("scrapped"))
	assert.Equal(t, hold.Stopping, w.Card(card).State)
	assert.NotZero(t, w.Number("select count(*) from calls where kind = 'usage'"))

	w.AtCarrier(card, simulator.Edit{Failing: new(false)})
	w.Wait(time.Hour)
	assert.Equal(t, hold.Retired, w.Card(card).State)
	w.GoTo("2026-04-02")
	assert.Zero(t, w.Number("select count(*) from calls where kind <> 'status'"))
	assert.Len(t, w.Packages(card), 1, "it keeps its history")
	_, err := order(w, card, "M1000", "")
	require.ErrorIs(t, err, fleet.ErrRetired)
	require.ErrorIs(t, w.Engine.Do(w.Ctx, apptest.Staff, card, engine.Resume("oops", time.Time{})), fleet.ErrRetired)
}

func TestCardThatTheCarrierCancelledIsRetired(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.AtCarrier(card, simulator.Edit{Cancelled: new(true)})
	w.Check(card, schedule.Status)

	assert.Equal(t, hold.Retired, w.Card(card).State)
	assert.Zero(t, w.Simulated(card).StopCalls)
	assert.Zero(t, w.Number("select count(*) from calls"))
}
