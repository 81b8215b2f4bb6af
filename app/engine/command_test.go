package engine_test

import (
	"net/http/httptest"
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
)

// startOn is start with the card on an enforcing account of another carrier, named as its adapter.
func startOn(t *testing.T, adapter string) (*apptest.World, string) {
	t.Helper()
	w, _ := start(t, "2026-03-10 10:00")
	w.AddAccount(adapter, adapter)
	require.NoError(t, carrieraccount.Enforce(w.Ctx, w.DB, apptest.Staff, adapter))
	return w, w.AddCards(adapter, 1)[0]
}

// addUnchecked adds a card, and does not let its first checks run.
func addUnchecked(w *apptest.World, atCarrier simulator.Edit) string {
	w.T.Helper()
	iccid := w.NextICCID()
	w.AtCarrier(iccid, atCarrier)
	_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: iccid, Account: "mobile"})
	require.NoError(w.T, err)
	return iccid
}

func TestRefusedConnectionDelaysAPaidResumeByHalfAMinute(t *testing.T) {
	w, card := overLimit(t)
	w.Exec("update accounts set cool_down_seconds = 1800")
	w.Wait(time.Hour)
	closed := httptest.NewServer(nil)
	closed.Close()
	w.Exec("update accounts set base_url = ?", closed.URL)
	w.Order(card, "A500")
	require.Equal(t, 1, w.Card(card).Failures)

	w.Exec("update accounts set base_url = ?; update call_budgets set backoff_until = null", w.CarrierURL+"/onelink")
	w.Wait(30 * time.Second)
	assert.False(t, w.Simulated(card).Stopped)
}

func TestCardThatIsNotYetActiveGetsItsStopOnlyOnceItIs(t *testing.T) {
	w, _ := start(t, "2026-03-10 10:00")
	known := addUnchecked(w, simulator.Edit{Inactive: new(true)})
	w.Settle()
	unread := addUnchecked(w, simulator.Edit{Inactive: new(true)})
	for _, card := range []string{unread, known} {
		w.Do(card, engine.Stop("stolen"))
	}
	w.Wait(time.Hour)
	for _, card := range []string{unread, known} {
		assert.Zero(t, w.Simulated(card).StopCalls)
		assert.Equal(t, hold.Inactive, w.Card(card).State)
	}
	assert.Empty(t, w.Alerts(alert.CommandFailed))

	w.AtCarrier(known, simulator.Edit{Inactive: new(false)})
	w.Read(known, 1)
	assert.True(t, w.Simulated(known).Stopped)
}

func TestStopReachesACardThatBecameActiveSinceItsLastCheck(t *testing.T) {
	w, _ := start(t, "2026-03-10 10:00")
	card := addUnchecked(w, simulator.Edit{Inactive: new(true)})
	w.Settle()
	w.AtCarrier(card, simulator.Edit{Inactive: new(false)})
	w.Do(card, engine.Stop("stolen"))

	assert.True(t, w.Simulated(card).Stopped)
}

func TestResumeByHandReachesACardWhoseStopIsNotKnownYet(t *testing.T) {
	w, lastSeenRunning := start(t, "2026-03-10 10:00")
	w.Exec("update accounts set enforcing = false, paused = true")
	w.AtCarrier(lastSeenRunning, simulator.Edit{Stopped: new(true)})
	for _, card := range []string{addUnchecked(w, simulator.Edit{Stopped: new(true)}), lastSeenRunning} {
		w.Do(card, engine.Resume("the customer called", time.Time{}))
		assert.False(t, w.Simulated(card).Stopped)
	}
	assert.Equal(t, apptest.Staff, w.Entries(oplog.Resumed)[0].Actor)
}

func TestResumeOfARunningCardDoesNotUndoALaterStop(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	w.Do(card, engine.Resume("the customer called", time.Time{}))
	w.AtCarrier(card, simulator.Edit{Stopped: new(true)})
	w.Check(card, schedule.Status)

	assert.Equal(t, hold.FoundStopped, w.Card(card).State)
	assert.Zero(t, w.Simulated(card).ResumeCalls)
}

func TestCardRetiredAtTheCarrierComesBackWhenThatIsUndone(t *testing.T) {
	for _, adapter := range []string{"cisco", "unicom"} {
		t.Run(adapter, func(t *testing.T) {
			w, card := startOn(t, adapter)
			w.Order(card, "M1000")
			w.Read(card, 1200)
			w.AtCarrier(card, simulator.Edit{StopReason: new(carrier.ReasonRetired)})
			w.Check(card, schedule.Status)
			w.Order(card, "A500")
			assert.Equal(t, hold.FoundStopped, w.Card(card).State)
			assert.Zero(t, w.Simulated(card).ResumeCalls, "a top-up does not undo it")

			w.AtCarrier(card, simulator.Edit{Stopped: new(false)})
			w.Read(card, 1300)
			assert.Equal(t, hold.Running, w.Card(card).State)
			assert.Equal(t, []float64{1200, 100}, w.UsedMB(card))
		})
	}
}
