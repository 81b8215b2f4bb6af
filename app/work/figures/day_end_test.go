package figures_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/job"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
)

// sweptWorld has a card that is read late each day, and so shows when the day is complete.
type sweptWorld struct {
	world
	probe string
}

// newSweptWorld stands at noon on 11 March. Its cards had 10 MB at that day's sweep, and hand over at the next midnight.
func newSweptWorld(t *testing.T, n int) (sweptWorld, []string) {
	w := sweptWorld{world: newWorld(t, "2026-03-10 09:00")}
	w.probe = w.card("quarter")
	cards := w.cardsOn("mobile", n, "two-days", "quarter")
	w.keepOwnFigures(append(cards, w.probe)...)
	for _, card := range cards {
		w.Use(card, 10)
	}
	w.endDay("2026-03-10")
	w.GoTo("2026-03-11 12:00")
	require.True(t, w.status().DayEnd.Complete())
	require.Equal(t, []float64{10, 0}, w.UsedMB(cards[0]))
	w.Carrier.ResetPeaks()
	return w, cards
}

func (w sweptWorld) endDay(day string) {
	w.GoTo(day + " 23:30")
	w.Read(w.probe, float64(w.Simulated(w.probe).UsageBytes/mb+1))
}

func (w sweptWorld) liveCalls() int { return w.calls("onelink", simulator.KindUsage) }

func TestDayEndsSplitTrafficAtAHandOverWithoutLiveReadings(t *testing.T) {
	t.Parallel()
	w, cards := newSweptWorld(t, 3)
	swept, missing, readEarly := cards[0], cards[1], cards[2]
	for _, card := range cards {
		w.Use(card, 50)
	}
	w.AtCarrier(missing, simulator.Edit{Unlisted: new(true)})
	w.endDay("2026-03-11")
	w.Carrier.ResetPeaks()
	w.GoTo("2026-03-12 01:00")
	assert.Zero(t, w.liveCalls())
	assert.True(t, w.status().DayEnd.Lagging)
	w.Use(swept, 80)
	w.Read(readEarly, 55)

	w.Carrier.ResetPeaks()
	w.GoTo("2026-03-12 03:00")
	assert.Equal(t, 1, w.liveCalls(), "only the card with no figure")
	assert.Equal(t, apptest.Time("2026-03-12 03:00"), w.status().DayEnd.CompleteAt)
	assert.Equal(t, []float64{50, 0}, w.UsedMB(missing))
	assert.Equal(t, []float64{55, 0}, w.UsedMB(readEarly), "nothing from before midnight is the new package's")
	assert.InDelta(t, 40, w.ledgerMB(swept, "2026-03-11", "2026-03-12"), 0)
	w.Check(swept, schedule.Usage)
	assert.Equal(t, []float64{50, 30}, w.UsedMB(swept))
	assert.Empty(t, w.Entries(oplog.Anomaly))
	w.requireSound()
}

func TestLateDayEndMovesNoTrafficOntoALaterPackage(t *testing.T) {
	t.Parallel()
	for hoursLate, want := range map[int][]float64{4: {50, 30}, 12: {80, 0}} {
		w, cards := newSweptWorld(t, 1)
		w.setFaults(simulator.Faults{DayEndDelayHours: hoursLate})
		w.Use(cards[0], 50)
		w.endDay("2026-03-11")
		w.GoTo("2026-03-12 04:00")
		w.Use(cards[0], 80)
		assert.False(t, w.status().DayEnd.Complete())
		w.GoTo("2026-03-12 09:00")
		assert.InDelta(t, want[0], w.UsedMB(cards[0])[0], 0, "by its figure, or else by a live reading")
		w.GoTo("2026-03-12 16:00")
		assert.True(t, w.status().DayEnd.Complete())
		w.Check(cards[0], schedule.Usage)
		assert.Equal(t, want, w.UsedMB(cards[0]))
	}
}

func TestIdleCardsBlankIsZeroOnACompleteDay(t *testing.T) {
	t.Parallel()
	w, _ := newSweptWorld(t, 1)
	idle := w.card("two-days", "quarter")
	w.keepOwnFigures(idle)
	w.endDay("2026-03-11")
	w.GoTo("2026-03-12 04:00")
	w.endDay("2026-03-12")
	w.Carrier.ResetPeaks()
	w.GoTo("2026-03-13 04:00")
	assert.Zero(t, w.liveCalls())
	w.Read(idle, 7)
	assert.Equal(t, []float64{0, 7}, w.UsedMB(idle))
}

func TestCardSetByHandIsReadAtMidnightAsBefore(t *testing.T) {
	t.Parallel()
	w, _ := newSweptWorld(t, 1)
	card := w.card("two-days", "quarter")
	w.endDay("2026-03-11")
	w.GoTo("2026-03-12 04:00")
	w.Use(card, 20)
	w.GoTo("2026-03-13")
	assert.Equal(t, []float64{20, 0}, w.UsedMB(card))
}

func TestLastDaysFigureIsTheOldMonths(t *testing.T) {
	t.Parallel()
	w, cards := newSweptWorld(t, 2)
	w.GoTo("2026-03-31 12:00") // The sweep that was to stand for their hand-over never ran.
	w.Check(w.probe, schedule.Usage)
	for _, card := range cards {
		w.Use(card, 60)
	}
	w.endDay("2026-03-31")
	w.beginCycle("2026-04-01 01:00", append(cards, w.probe)...)
	w.Read(cards[1], 3)
	w.GoTo("2026-04-01 03:00")
	assert.Equal(t, []float64{10, 50}, w.UsedMB(cards[0]))
	assert.Equal(t, []float64{10, 53}, w.UsedMB(cards[1]), "also for a card that was read in April first")
	assert.Zero(t, w.marchReport().Settled, "it is not final")

	w.Use(cards[0], 100)
	w.GoTo("2026-04-04 04:00")
	assert.Equal(t, []float64{10, 150}, w.UsedMB(cards[0]))
	assert.Zero(t, w.marchReport().Unsettled())
	assert.Empty(t, w.Entries(oplog.CycleSettled), "nothing was left to charge")
	w.requireSound()
}

func TestRunawayThatTheSweepFindsIsStoppedOrReadAtOnce(t *testing.T) {
	t.Parallel()
	w, _ := newSweptWorld(t, 1)
	cards := w.cardsOn("mobile", 3, "small")
	over, leapt, nearly := cards[0], cards[1], cards[2]
	w.keepOwnFigures(cards...)
	w.readAll([]string{over, nearly}, 10)
	w.endDay("2026-03-11")
	w.GoTo("2026-03-12 04:00")
	w.Use(over, 900)
	w.Use(nearly, 700)
	w.endDay("2026-03-12")
	w.GoTo("2026-03-13 03:00")
	assert.True(t, w.Simulated(over).Stopped)
	w.Use(nearly, 850)
	w.Wait(time.Minute)
	assert.True(t, w.Simulated(nearly).Stopped)

	w.Use(leapt, 900)
	w.endDay("2026-03-13")
	w.GoTo("2026-03-14 03:00")
	assert.True(t, w.Simulated(leapt).Stopped, "a live reading bore the figure out")
}

func TestWrongUnitInDayEndsStopsNobody(t *testing.T) {
	t.Parallel()
	for _, n := range []int{1, 5} {
		w := newWorld(t, "2026-03-10 09:00")
		cards := w.cardsOn("mobile", n, "small")
		w.readAll(cards, 10)
		w.setDayEnd(10*1024, cards...)
		for _, now := range []string{"2026-03-11 04:00", "2026-03-11 10:00", "2026-03-12 04:00"} {
			w.GoTo(now)
			assert.Zero(t, w.Number("select count(*) from package_usages where used_bytes <> ?", 10*mb))
		}
		assert.Empty(t, w.Entries(oplog.HoldSet))
		if n == 1 {
			assert.Empty(t, w.openDoubts())
			continue
		}
		assert.Len(t, w.Entries(oplog.DoubtBegan), 1)
		assert.Equal(t, []string{"day_end"}, w.openDoubts())
		w.setDayEnd(12, cards...)
		w.Wait(5 * time.Minute)
		assert.Empty(t, w.openDoubts())
		assert.Equal(t, []float64{12}, w.UsedMB(cards[4]))
	}
}

func TestAcceptedDayEndsAreCharged(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-10 09:00")
	cards := w.cardsOn("mobile", 3, "quarter")
	w.readAll(cards, 1)
	w.setDayEnd(1024, cards...)
	w.GoTo("2026-03-11 04:00")
	w.accept(brake.DayEndsInDoubt)
	assert.Equal(t, []float64{1024}, w.UsedMB(cards[2]))
}

func TestSweepAsksInFullBatchesAndSurvivesARepeat(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-10 09:00")
	cards := w.cardsOn("mobile", 250, "quarter")
	w.setDayEnd(5, cards...)
	w.Exec("update accounts set calls_per_second = 1") // A turn then has two calls.
	w.Carrier.ResetPeaks()
	w.Clock.Set(apptest.Time("2026-03-11 03:00"))
	for w.status().DayEnd.Cards != 200 {
		_, err := w.Step(w.Ctx, job.Calls{AccountID: w.account().ID})
		require.NoError(t, err)
	}
	w.Exec("update accounts set calls_per_second = 1000")
	w.Settle()
	assert.Equal(t, 3, w.calls("onelink", simulator.KindDayEnd))

	w.Exec("update day_end_passes set after_id = 0, finished_at = null; update account_work set due_at = ?", w.Clock.Now())
	w.Settle()
	assert.Equal(t, 6, w.calls("onelink", simulator.KindDayEnd))
	assert.Equal(t, 250*5*mb, w.Number("select sum(used_bytes) from package_usages"))
}
