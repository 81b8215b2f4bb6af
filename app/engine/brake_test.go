package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

func stoppedAtCarrier(w *apptest.World, cards []string) (n int) {
	for _, card := range cards {
		if w.Simulated(card).Stopped {
			n++
		}
	}
	return n
}

// falseFigures has 120 cards each reported at 256 times their 10 MB, which is not suspect, and returns one more that was truly stopped before.
func falseFigures(t *testing.T) (w *apptest.World, cards []string, stopped string) {
	t.Helper()
	w, stopped = overLimit(t)
	cards = w.AddCards("mobile", 120)
	w.OrderForAll(cards, "M1000")
	for _, mb := range []float64{10, 2560} {
		for _, card := range cards {
			w.Use(card, mb)
		}
		w.Wait(time.Hour)
	}
	return w, cards, stopped
}

func release(w *apptest.World, card string, cause brake.Cause) {
	require.NoError(w.T, brake.Release(w.Ctx, w.DB, apptest.Staff, w.Card(card).Account, cause, "the figures are right"))
	w.Settle()
}

func TestBrakeHoldsQuotaStopsUntilReleasedWhileResumesGoOn(t *testing.T) {
	w, cards, stopped := falseFigures(t)
	w.Wait(24 * time.Hour)
	assert.Zero(t, stoppedAtCarrier(w, cards))
	require.Len(t, w.Alerts(alert.Brake), 1)
	assert.Equal(t, alert.Critical, w.Alerts(alert.Brake)[0].Severity)
	w.Order(stopped, "A500")
	assert.False(t, w.Simulated(stopped).Stopped)

	release(w, stopped, brake.Quota)
	assert.Equal(t, 120, stoppedAtCarrier(w, cards))
	assert.NotZero(t, w.Alerts(alert.Brake)[0].ResolvedAt)
}

func TestCorrectedFiguresStopNobodyWhenTheBrakeIsReleased(t *testing.T) {
	w, cards, stopped := falseFigures(t)
	for _, card := range cards {
		w.Use(card, 11)
		require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, card, engine.Disbelieve("unit error")))
	}
	release(w, stopped, brake.Quota)
	w.Wait(time.Hour)

	assert.Zero(t, stoppedAtCarrier(w, cards))
	assert.Equal(t, []float64{11}, w.UsedMB(cards[0]))
}

func TestCorrectingReachesExemptAndStoppedCardsAndLeavesNoAlertOrPace(t *testing.T) {
	f := meteredFleet(t, 25, 10)
	f.Do(f.cards[0], engine.Exempt("a trial", f.Clock.Now().AddDate(0, 0, 9)))
	f.Do(f.cards[1], engine.Stop("unpaid"))
	f.report(256, f.cards...)
	f.Wait(time.Hour)
	examined, err := brake.Examine(f.Ctx, f.DB, f.Card(f.cards[0]).Account, brake.Quota)
	require.NoError(t, err)
	suspects, err := examined.Suspects(f.Ctx, f.DB, 100)
	require.NoError(t, err)
	require.ElementsMatch(t, f.cards, suspects)
	assert.EqualValues(t, 25, examined.Correctable)

	f.report(1, f.cards...)
	for _, card := range suspects {
		require.NoError(t, f.Engine.Do(f.Ctx, apptest.Staff, card, engine.Disbelieve("false figures")))
	}
	assert.InDelta(t, 250, f.chargedMB(), 0)
	assert.Empty(t, f.Alerts(alert.UnmeteredUsage))
	assert.Less(t, f.Number("select max(peak_per_hour) from meters"), 20*volume.MB)
}

func TestBrakeTripsAtTheTwentiethHolderHoweverManyCardsAreIdle(t *testing.T) {
	f := meteredFleet(t, 240, 10)
	for i := range 21 {
		require.Equal(t, i >= 20, len(f.openBrakes()) == 1, "after %d holders", i)
		f.Use(f.cards[2*i], 1200)
		f.Use(f.cards[2*i+1], 11)
		if i%10 == 0 {
			f.Wait(time.Hour) // The idle ones are read too.
		} else {
			f.Check(f.cards[2*i], schedule.Usage)
			f.Check(f.cards[2*i+1], schedule.Usage)
		}
	}
	assert.Equal(t, 19, f.stopCalls())
}

func TestOneHolderThatRunsOutAgainAndAgainDoesNotTripTheBrake(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Exec("update settings set brake_trips = 3")
	w.Order(card, "M1000")
	for i := range 4 {
		w.Read(card, float64(1000+500*i))
		w.Order(card, "A500")
	}
	assert.Empty(t, w.Alerts(alert.Brake))
}

func TestBrakeHoldsTheStopsOfADevicesCardsAtAnotherCarrier(t *testing.T) {
	w, _ := start(t, "2026-03-10")
	w.Exec("update settings set brake_trips = 2")
	w.AddAccount("unicom", "unicom")
	require.NoError(t, carrieraccount.Enforce(w.Ctx, w.DB, apptest.Staff, "unicom"))
	mobile, unicom := w.AddCards("mobile", 2), w.AddCards("unicom", 2)
	for i, device := range []string{"D1", "D2"} {
		w.AddDevice(device, mobile[i], unicom[i])
		w.Order(device, "M1000")
		w.Read(mobile[i], 10)
		w.Use(mobile[i], 2560)
	}
	w.Wait(time.Hour)
	assert.Zero(t, stoppedAtCarrier(w, append(mobile, unicom...)))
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
	release(w, card, brake.NoPackage)
	assert.Equal(t, 23, stoppedAtCarrier(w, cards))
}
