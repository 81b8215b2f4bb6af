package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/alert"
	"simdesk/app/apptest"
	"simdesk/app/brake"
	"simdesk/app/engine"
	"simdesk/app/hold"
)

func stoppedAtCarrier(w *apptest.World, cards []string) (n int) {
	for _, card := range cards {
		if w.Simulated(card).Stopped {
			n++
		}
	}
	return n
}

// unitError has 120 cards each reported at 1,024 times their 10 MB, and returns one more that was truly stopped before.
func unitError(t *testing.T) (w *apptest.World, cards []string, stopped string) {
	t.Helper()
	w, stopped = overLimit(t)
	cards = w.AddCards("mobile", 120)
	w.OrderForAll(cards, "M1000")
	for _, mb := range []float64{10, 10240} {
		for _, card := range cards {
			w.Use(card, mb)
		}
		w.Wait(time.Hour)
	}
	return w, cards, stopped
}

func release(w *apptest.World, card string, cause hold.Hold) {
	require.NoError(w.T, brake.Release(w.Ctx, w.DB, apptest.Staff, w.Card(card).Account, cause, "the figures are right"))
	w.Settle()
}

func TestBrakeHoldsQuotaStopsUntilReleasedWhileResumesGoOn(t *testing.T) {
	w, cards, stopped := unitError(t)
	w.Wait(24 * time.Hour)
	assert.Zero(t, stoppedAtCarrier(w, cards))
	require.Len(t, w.Alerts(alert.Brake), 1)
	assert.Equal(t, alert.Critical, w.Alerts(alert.Brake)[0].Severity)
	w.Order(stopped, "A500")
	assert.False(t, w.Simulated(stopped).Stopped)

	release(w, stopped, hold.Quota)
	assert.Equal(t, 120, stoppedAtCarrier(w, cards))
	assert.NotZero(t, w.Alerts(alert.Brake)[0].ResolvedAt)
}

func TestCorrectedFiguresStopNobodyWhenTheBrakeIsReleased(t *testing.T) {
	w, cards, stopped := unitError(t)
	for _, card := range cards {
		w.Use(card, 11)
		require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, card, engine.Disbelieve("unit error")))
	}
	release(w, stopped, hold.Quota)
	w.Wait(time.Hour)

	assert.Zero(t, stoppedAtCarrier(w, cards))
	assert.Equal(t, []float64{11}, w.UsedMB(cards[0]))
}

func TestBrakeHoldsStopsWhenAFifthOfTheCardsLapseInADay(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Exec("update settings set brake_lapse_cards = 10")
	cards := w.AddCards("mobile", 59)
	w.OrderForAll(cards[:11], "M1000")
	w.GoTo("2026-03-01 00:00:10")
	assert.Equal(t, 11, stoppedAtCarrier(w, cards), "11 of 60 is under a fifth")

	w.OrderForAll(cards[11:23], "M1000")
	w.GoTo("2026-04-01 00:00:10")
	assert.Equal(t, 11, stoppedAtCarrier(w, cards), "12 of 60 trip the brake")
	release(w, card, hold.NoPackage)
	assert.Equal(t, 23, stoppedAtCarrier(w, cards))
}
