package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
)

const week = schedule.RetiredStatusEvery

func callsOf(w *apptest.World, card string) int64 {
	return w.Number("select count(*) from calls where card_id = ?", w.Card(card).ID)
}

func TestARetiredCardIsReadWeeklyUntilTheCarrierCancelsIt(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	w.Do(card, engine.Retire("scrapped"))
	require.True(t, w.Card(card).AwaitsCancellation())

	w.AtCarrier(card, simulator.Edit{Cancelled: new(true)})
	w.Wait(week - time.Second)
	assert.True(t, w.Card(card).AwaitsCancellation())
	w.Wait(time.Second)
	assert.WithinDuration(t, w.Clock.Now(), w.Card(card).CancelledAt, 0)
	assert.Len(t, w.Entries(oplog.CardCancelled), 1)
	assert.Zero(t, callsOf(w, card))
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, card, engine.Unretire("wanted")), "error.card_cancelled")
}

func TestARetiredCardThatIsFoundRunningIsStoppedAgainWithAnAlert(t *testing.T) {
	w, card := start(t, "2026-03-02 10:00")
	w.Do(card, engine.Retire("scrapped"))
	for restarts := 1; restarts <= 2; restarts++ {
		w.AtCarrier(card, simulator.Edit{Stopped: new(false)})
		w.Use(card, float64(3072*restarts))
		w.Wait(week)
		assert.True(t, w.Simulated(card).Stopped)
		assert.Equal(t, hold.Retired, w.Card(card).State)
		assert.Equal(t, int64(restarts)*3<<30, w.Card(card).Meter.CounterBytes, "what it used meanwhile is read")
		alerts := w.Alerts(alert.RetiredRunning)
		require.Len(t, alerts, restarts)
		assert.Zero(t, alerts[restarts-1].ResolvedAt)
	}
	w.Wait(week)
	assert.NotZero(t, w.Alerts(alert.RetiredRunning)[1].ResolvedAt)
	assert.EqualValues(t, 1, callsOf(w, card))
}

func TestUndoingARetirementRestoresTheServiceThatWasPaidFor(t *testing.T) {
	w, paid := start(t, "2026-03-10 10:00")
	others := w.AddCards("mobile", 2)
	stolen, unpaid := others[0], others[1]
	w.Order(paid, "M1000")
	w.Order(stolen, "M1000")
	w.Do(stolen, engine.Stop("stolen"))
	for _, card := range []string{paid, stolen, unpaid} {
		w.Do(card, engine.Retire("scrapped"))
		w.Do(card, engine.Unretire("a mistake"))
	}
	w.Wait(3 * time.Minute)

	assert.Equal(t, hold.Running, w.Card(paid).State)
	for _, card := range others {
		assert.Equal(t, hold.Stopped, w.Card(card).State)
		assert.True(t, w.Card(card).Holds.Has(hold.Manual))
	}
	w.Use(paid, 40)
	w.Wait(time.Hour)
	assert.Equal(t, []float64{40}, w.UsedMB(paid), "it is read as before")
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, paid, engine.Unretire("again")), "error.not_retired")
}

func TestTheCardThatTookARetiredOnesNumberIsNotStoppedInItsPlace(t *testing.T) {
	w, old := startOn(t, "telecom")
	w.Do(old, engine.Retire("scrapped"))
	heir, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: w.NextICCID(), Account: "telecom", MSISDN: w.Card(old).MSISDN})
	require.NoError(t, err)
	w.Order(heir.ICCID, "Q1000")
	w.Wait(week)

	assert.Zero(t, w.Simulated(heir.ICCID).StopCalls)
	assert.Equal(t, hold.Retired, w.Card(old).State)
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, old, engine.Unretire("wanted")), "error.msisdn_taken")

	w.Read(heir.ICCID, 40)
	w.Check(old, schedule.Usage)
	assert.Zero(t, w.Card(old).Meter.CounterBytes, "nor is its usage charged to the retired one")
}

func TestStaffRecordTheCancellationOfACardThatTheCarrierDisowns(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	w.Do(card, engine.Retire("scrapped"))
	confirm := engine.ConfirmCancellation("the carrier's letter")
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, card, confirm), "error.carrier_still_answers")

	w.AtCarrier(card, simulator.Edit{Transferred: new(true)})
	for _, wait := range []time.Duration{week, time.Minute, time.Minute} {
		w.Wait(wait)
	}
	check, err := schedule.StatusCheck(w.Ctx, w.DB, w.Card(card).ID)
	require.NoError(t, err)
	assert.WithinDuration(t, w.Clock.Now().Add(week), check.DueAt, 0, "it is not asked about hourly for ever")

	w.Do(card, confirm)
	assert.False(t, w.Card(card).AwaitsCancellation())
	assert.Zero(t, callsOf(w, card))
}

func TestWhatARestartedCardUsedIsChargedAndItsAlertStands(t *testing.T) {
	t.Parallel()
	for _, adapter := range []string{"onelink", "unicom", "telecom", "cisco"} {
		t.Run(adapter, func(t *testing.T) {
			w, card := startOn(t, adapter)
			witness := w.AddCards(adapter, 1)[0]
			w.Order(witness, "Q1000")
			w.Read(witness, 20, 21)
			w.Order(card, "Q1000")
			w.Do(card, engine.Retire("scrapped"))
			require.EqualValues(t, 1, callsOf(w, card))

			w.AtCarrier(card, simulator.Edit{Stopped: new(false)})
			w.Use(card, 3072)
			w.Wait(week)
			require.Len(t, w.Entries(oplog.SetAside), 1)
			w.Wait(time.Minute)
			w.Check(card, schedule.Status)
			assert.Equal(t, []float64{3072}, w.UsedMB(card))
			assert.EqualValues(t, 1, callsOf(w, card))
			alerts := w.Alerts(alert.RetiredRunning)
			require.Len(t, alerts, 1)
			assert.Zero(t, alerts[0].ResolvedAt)
		})
	}
}

func TestTrafficOnARetiredCardHasItsStatusReadAtOnce(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	w.Do(card, engine.Retire("scrapped"))
	w.Wait(time.Hour)
	w.AtCarrier(card, simulator.Edit{Stopped: new(false)})
	w.Read(card, 5)

	assert.True(t, w.Simulated(card).Stopped)
	assert.Len(t, w.Alerts(alert.RetiredRunning), 1)
	assert.WithinDuration(t, w.Clock.Now(), w.Card(card).Meter.ReadAt, 0)
}
