package adapters_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/onelink"
	"simdesk/app/dev/sandbox/simulator"
)

// noFigure stands for a blank, or a card that is left out.
const noFigure = -1

// at is a time of 2026 in China. A rig's clock starts on 10 March at 18:00.
func at(month time.Month, day, hour int) time.Time {
	return time.Date(2026, month, day, hour, 0, 0, 0, carrier.China)
}

func (r *rig) bytesOf(figures []carrier.Figure) int {
	require.NoError(r, figures[0].Err)
	if !figures[0].Found {
		return noFigure
	}
	return int(figures[0].Bytes)
}

func (r *rig) dayEndAt(now time.Time) int {
	r.clock.Set(now)
	return r.bytesOf(r.Gateway.(carrier.DayEndReader).DayEnds(r.Context(), both, now))
}

// cycleFrom is the adapter's cycle that starts in a month.
func (r *rig) cycleFrom(month time.Month) carrier.Period {
	return carrier.Period{Start: at(month, r.adapter.CycleStartDay, 0), End: at(month+1, r.adapter.CycleStartDay, 0)}
}

func (r *rig) closingAt(now time.Time, cycle carrier.Period) int {
	r.clock.Set(now)
	figures := r.Gateway.(carrier.ClosingReader).Closings(r.Context(), []carrier.Card{card}, cycle)
	assert.Equal(r, cycle, figures[0].Period)
	return r.bytesOf(figures)
}

func (r *rig) useAt(now time.Time, bytes int64) {
	r.clock.Set(now)
	r.set(simulator.Edit{OwnFigures: new(true), UsageBytes: &bytes})
}

func TestADayEndFigureBelongsToYesterdaysMonth(t *testing.T) {
	assert.Equal(t, carrier.Period{Start: at(3, 1, 0), End: at(3, 11, 0)}, carrier.DayEndPeriod(at(3, 11, 2).UTC()))
	assert.Equal(t, carrier.Period{Start: at(3, 1, 0), End: at(4, 1, 0)}, carrier.DayEndPeriod(at(4, 1, 23)))
	assert.Equal(t, carrier.Period{Start: at(4, 1, 0), End: at(4, 2, 0)}, carrier.DayEndPeriod(at(4, 2, 0)))
}

func TestDayEndFiguresAppearAtThreeOrLater(t *testing.T) {
	forEachThat(t, func(r *rig, _ carrier.DayEndReader) {
		r.useAt(at(3, 10, 18), 100)
		r.useAt(at(3, 11, 18), 250)
		r.useAt(at(3, 12, 1), 260)
		assert.Equal(r, 100, r.dayEndAt(at(3, 12, 2)))
		assert.Equal(r, 250, r.dayEndAt(at(3, 12, 3)))
		r.setFaults(simulator.Faults{DayEndDelayHours: 5})
		assert.Equal(r, 250, r.dayEndAt(at(3, 13, 7)))
		assert.Equal(r, 260, r.dayEndAt(at(3, 13, 8)))
		assert.Equal(r, 4, r.calls(simulator.KindDayEnd))
	})
}

func TestADayEndFigureThatIsSetStandsUntilItsMonthEnds(t *testing.T) {
	forEachThat(t, func(r *rig, _ carrier.DayEndReader) {
		r.set(simulator.Edit{UsageBytes: new(int64(500))})
		assert.Equal(r, noFigure, r.dayEndAt(at(3, 12, 1)))
		r.set(simulator.Edit{DayEndBytes: new(int64(400))})
		assert.Equal(r, 400, r.dayEndAt(at(3, 12, 1)))
		assert.Equal(r, 400, r.dayEndAt(at(3, 31, 4)))

		r.setFaults(simulator.Faults{DayEndDelayHours: 5})
		r.set(simulator.Edit{DayEndBytes: new(int64(450))})
		assert.Equal(r, 400, r.dayEndAt(at(3, 31, 7)))
		assert.Equal(r, 450, r.dayEndAt(at(3, 31, 8)))
		assert.Equal(r, noFigure, r.dayEndAt(at(4, 2, 12)))
		assert.Equal(r, noFigure, r.closingAt(at(4, 5, 0), r.cycleFrom(3)))
	})
}

func TestAMissingCardIsNoErrorAndAFailedCallIs(t *testing.T) {
	forEachThat(t, func(r *rig, reader carrier.DayEndReader) {
		r.set(simulator.Edit{DayEndBytes: new(int64(400))})
		now := r.clock.Now()
		r.setFaults(simulator.Faults{MissingRate: 1})
		assert.Equal(r, carrier.Figure{Period: carrier.DayEndPeriod(now)}, reader.DayEnds(r.Context(), both, now)[0])
		r.setFaults(simulator.Faults{Outage: true})
		for _, figure := range reader.DayEnds(r.Context(), both, now) {
			assert.Equal(r, carrier.Wait, r.failure(figure.Err).Remedy)
		}
	})
}

func TestAnotherCustomersCardDoesNotStarveItsBatch(t *testing.T) {
	forEachThat(t, func(r *rig, reader carrier.DayEndReader) {
		r.set(simulator.Edit{DayEndBytes: new(int64(400))})
		_, err := r.sim.Set(r.Context(), other.ICCID, simulator.Edit{Transferred: new(true)})
		require.NoError(r, err)
		figures := reader.DayEnds(r.Context(), both, r.clock.Now())
		assert.Equal(r, 400, r.bytesOf(figures))
		require.Error(r, figures[1].Err)
	})
}

func TestOnTheFirstOneLinkGivesTheWholeMonthBefore(t *testing.T) {
	r := newRig(t, onelink.Adapter)
	r.useAt(at(3, 31, 20), 460)
	r.useAt(at(4, 1, 0), 0)
	assert.Equal(r, 460, r.dayEndAt(at(4, 1, 3)))
	assert.Zero(r, r.calls(simulator.KindClosing))
	r.clock.Set(at(4, 2, 3))
	assert.True(r, r.Gateway.(carrier.DayEndReader).DayEnds(r.Context(), both, r.clock.Now())[0].Blank)
}

func TestAClosingFigureIsTheCounterAsItsCycleEnded(t *testing.T) {
	forEachThat(t, func(r *rig, _ carrier.ClosingReader) {
		cycle := r.cycleFrom(3)
		r.useAt(cycle.End.Add(-time.Minute), 460<<20+1)
		r.useAt(cycle.End.Add(time.Hour), 100)
		assert.Equal(r, 460<<20+1, r.closingAt(cycle.End.Add(72*time.Hour), cycle))
		assert.Equal(r, 1, r.calls(simulator.KindClosing))
		r.set(simulator.Edit{Unlisted: new(true)})
		assert.Equal(r, noFigure, r.closingAt(r.clock.Now(), cycle))
	})
}

func TestAClosingFigureThatIsSetStaysWithItsCycle(t *testing.T) {
	forEachThat(t, func(r *rig, _ carrier.ClosingReader) {
		cycle := r.cycleFrom(3)
		r.clock.Set(cycle.End)
		r.set(simulator.Edit{UsageBytes: new(int64(100)), ClosingBytes: new(int64(460))})
		assert.Equal(r, noFigure, r.closingAt(cycle.End.Add(71*time.Hour), cycle))
		assert.Equal(r, 460, r.closingAt(cycle.End.Add(72*time.Hour), cycle))
		assert.Equal(r, 460, r.closingAt(at(6, 10, 0), cycle))
		assert.Equal(r, noFigure, r.closingAt(at(6, 10, 0), r.cycleFrom(4)))
	})
}
