package meter_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/domain/meter"
)

// honestCycle is one billing cycle of a counter that returns to zero on time and only ever rises.
type honestCycle struct {
	start    time.Time
	readings []meter.Reading
	// used includes what came after the last reading.
	used int64
}

// Small steps make a counter land on, and near, the last cycle's mark.
func drawCycle(t *rapid.T, start time.Time) honestCycle {
	cycle, now := honestCycle{start: start}, start
	for range rapid.IntRange(0, 8).Draw(t, "readings") {
		now = now.Add(time.Duration(rapid.SampledFrom([]int{0, 1, 12, 24, 72, 80}).Draw(t, "hours")) * time.Hour)
		if last := len(cycle.readings) - 1; last < 0 || now.After(cycle.readings[last].At) {
			cycle.used += rapid.SampledFrom([]int64{0, 1, 5, 45, 50, 100}).Draw(t, "traffic")
		}
		cycle.readings = append(cycle.readings, meter.Reading{At: now, Bytes: cycle.used})
	}
	cycle.used += rapid.Int64Range(0, 50).Draw(t, "unseen")
	return cycle
}

// apply returns what a reading adds to the ledger. An older one may arrive again after it.
func apply(t *rapid.T, m *meter.Meter, billing meter.Billing, readings []meter.Reading) (net int64) {
	last := len(readings) - 1
	for _, r := range []meter.Reading{readings[last], readings[rapid.IntRange(0, last).Draw(t, "again")]} {
		verdict := m.Apply(r, billing, false)
		net += verdict.Charge - verdict.Credit
		if verdict.Undoable {
			m.Remember([]meter.Entry{{Bytes: verdict.Credit}})
		}
		for _, part := range verdict.Undo {
			net += part.Bytes
		}
	}
	return net
}

func TestAnHonestCounterIsChargedWhatItShows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		billing := meter.Billing{CycleStartDay: rapid.SampledFrom([]int{1, 27}).Draw(t, "cycle day")}
		var m meter.Meter
		var charged, usedBefore int64 // Both since the first reading.
		for month := range 4 {
			cycle := drawCycle(t, billing.CycleAt(at("01-28 00:00")).AddDate(0, month, 0))
			firstCycle, lastMark := m.ReadAt.IsZero(), m.MarkBytes
			var inCycle int64
			for i, r := range cycle.readings {
				inCycle += apply(t, &m, billing, cycle.readings[:i+1])
				first := cycle.readings[0]
				early := func(r meter.Reading) bool { return r.At.Sub(cycle.start) <= 72*time.Hour }
				resetShows := early(first) && 10*first.Bytes < 9*lastMark || !early(first) && first.Bytes != lastMark
				mayBeEcho := early(r) && 10*r.Bytes >= 9*lastMark && 10*r.Bytes <= 11*lastMark

				switch {
				case firstCycle:
					require.Equal(t, r.Bytes-first.Bytes, inCycle, "within a cycle, all that was used")
					usedBefore = -first.Bytes
				case !resetShows:
					require.GreaterOrEqual(t, inCycle, r.Bytes-lastMark, "a reset that cannot be seen forgives the last mark, and no more")
				case !mayBeEcho:
					require.Equal(t, r.Bytes, inCycle, "after a reset, all of the new counter")
				}
				require.GreaterOrEqual(t, inCycle, int64(0))
				require.LessOrEqual(t, inCycle, r.Bytes)
				require.LessOrEqual(t, charged+inCycle, usedBefore+r.Bytes, "never more than was used")
			}
			if !m.ReadAt.IsZero() {
				charged, usedBefore = charged+inCycle, usedBefore+cycle.used
			}
		}
	})
}
