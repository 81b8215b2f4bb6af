package meter_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/domain/meter"
)

var lagging = meter.Billing{CycleStartDay: 1, Lag: 15 * time.Minute}

// counter is a meter on an account with the usual lag.
type counter struct{ meter.Meter }

func (c *counter) live(when string, bytes int64) meter.Verdict {
	return c.Apply(meter.Reading{Bytes: bytes, At: at(when)}, lagging, false)
}

func (c *counter) dayEnd(day string, bytes int64, complete bool) meter.Verdict {
	return c.ApplyDayEnd(meter.DayEnd{Bytes: bytes, Midnight: at(day + " 00:00"), Complete: complete}, lagging)
}

func readAt(when string, bytes int64) *counter {
	c := new(counter)
	c.live("01-01 00:00", 0)
	c.live(when, bytes)
	return c
}

func TestOnlyACompleteDayEndLeavesLaterTrafficToLaterPackages(t *testing.T) {
	for complete, from := range map[bool]string{true: "01-11 00:00", false: "01-10 11:45"} {
		c := readAt("01-10 12:00", 100)
		assert.Equal(t, meter.Verdict{Charge: 50, From: at("01-10 11:45")}, c.dayEnd("01-11", 150, complete))
		before := c.Meter
		assert.Zero(t, c.dayEnd("01-11", 150, complete).Charge)
		assert.Equal(t, before, c.Meter, "applying it again changes nothing")
		assert.Equal(t, meter.Verdict{Charge: 30, From: at(from)}, c.live("01-11 08:00", 180))
	}
}

func TestDayEndBelowTheMarkIsIgnored(t *testing.T) {
	for _, bytes := range []int64{0, 99} {
		c := readAt("01-10 23:00", 100)
		before := c.Meter
		for range 4 {
			assert.Equal(t, meter.Verdict{}, c.dayEnd("01-11", bytes, true))
		}
		assert.Equal(t, before, c.Meter, "and does not confirm the mark at midnight")
	}
}

func TestDayEndAfterALiveReadingStillGoesToTheDayBefore(t *testing.T) {
	c := readAt("01-11 00:20", 100) // The carrier posts later than its account says.
	verdict := c.dayEnd("01-11", 110, true)
	assert.EqualValues(t, 10, verdict.Charge)
	assert.True(t, verdict.From.Before(at("01-11 00:00")))
}

func TestLiveReadingThatLagsBehindTheDayEndIsNoAnomaly(t *testing.T) {
	c := readAt("01-10 12:00", 100)
	c.dayEnd("01-11", 150, true)
	assert.False(t, c.live("01-11 00:10", 140).Anomaly)
	assert.True(t, c.live("01-11 00:30", 140).Anomaly)
}

func TestDayEndDoesNotBringBackAFigureThatTheCarrierTookBack(t *testing.T) {
	c := readAt("01-10 23:00", 900)
	for _, when := range []string{"01-11 01:00", "01-11 01:05", "01-11 01:10"} {
		c.live(when, 300)
	}
	assert.Zero(t, c.dayEnd("01-11", 900, true).Adds())
	assert.EqualValues(t, 300, c.MarkBytes)
}

func TestDayEndTeachesThePace(t *testing.T) {
	c := readAt("01-09 12:00", 0)
	c.dayEnd("01-10", 0, true)
	c.dayEnd("01-11", 2400, true)
	assert.EqualValues(t, 100, c.PeakPerHour)
}

func TestDayEndNamesItsMonth(t *testing.T) {
	t.Run("a reset that was never seen", func(t *testing.T) {
		c := readAt("06-30 12:00", 100)
		c.live("07-01 12:00", 150)
		c.live("07-02 12:00", 300)
		assert.EqualValues(t, 200, c.CycleBytes)
		assert.EqualValues(t, 140, c.dayEnd("07-03", 340, true).Charge)
		c.live("07-20 12:00", 600)
		assert.EqualValues(t, 600, c.CycleBytes)
	})
	t.Run("the last day's figure is the old month's", func(t *testing.T) {
		c := readAt("06-20 12:00", 100)
		assert.EqualValues(t, 30, c.dayEnd("07-01", 130, true).Charge)
		assert.Equal(t, meter.Verdict{Charge: 200, From: at("07-01 00:00"), Reset: true}, c.live("07-05 12:00", 200))
	})
	t.Run("a live counter that resets late is not charged the old month again", func(t *testing.T) {
		c := readAt("06-30 12:00", 100)
		assert.Equal(t, meter.Verdict{Charge: 20, From: at("07-01 00:00"), Reset: true}, c.dayEnd("07-02", 20, true))
		assert.Zero(t, c.live("07-02 06:00", 100).Charge)
		assert.EqualValues(t, 5, c.live("07-02 07:00", 125).Charge)
		assert.Equal(t, meter.Verdict{Charge: 5, From: at("07-02 06:45")}, c.live("07-02 08:00", 30))
	})
	t.Run("nor is one that has still not reset after 72 hours", func(t *testing.T) {
		c := readAt("06-30 12:00", 100)
		c.live("07-03 12:00", 120)
		c.dayEnd("07-04", 25, true)
		c.live("07-04 12:00", 130)
		assert.EqualValues(t, 30, c.CycleBytes)
	})
	t.Run("a live counter near the figure has reset", func(t *testing.T) {
		c := readAt("06-30 12:00", 100)
		c.live("07-02 04:00", 310)
		c.dayEnd("07-02", 300, true)
		c.live("07-02 12:00", 600)
		assert.EqualValues(t, 600, c.CycleBytes)
	})
	t.Run("a counter that never leaves the old month's total is not charged", func(t *testing.T) {
		c := readAt("06-30 12:00", 100)
		c.dayEnd("07-02", 0, true)
		assert.Zero(t, c.live("07-10 12:00", 100).Charge)
	})
	t.Run("a new calendar is not a missed reset", func(t *testing.T) {
		var c counter
		for _, r := range []meter.Reading{{At: at("02-28 12:00")}, {At: at("03-02 10:00"), Bytes: 300}} {
			c.Apply(r, meter.Billing{CycleStartDay: 27}, false)
		}
		c.live("03-02 12:00", 310)
		assert.EqualValues(t, 10, c.dayEnd("03-03", 320, true).Charge)
	})
	t.Run("nor is a number that passed to another SIM", func(t *testing.T) {
		c := readAt("06-30 12:00", 100)
		c.live("07-01 12:00", 150)
		var next counter
		c.PassTo(&next.Meter)
		assert.EqualValues(t, 110, next.dayEnd("07-02", 160, true).Charge, "the old SIM was charged 50")
	})
}

func TestProbesAreCardsSeenToUseDataLateInTheDay(t *testing.T) {
	probe := func(before, when string, bytes int64) *meter.Probe {
		c := readAt(before, 100)
		return c.Probe(c.live(when, bytes), 1, lagging)
	}
	assert.Nil(t, probe("01-10 22:00", "01-10 23:00", 100), "idle")
	assert.Nil(t, probe("01-10 10:00", "01-10 11:00", 120), "early")
	assert.Nil(t, probe("01-09 22:00", "01-10 23:00", 120), "the traffic may be the day before's")
	late := probe("01-10 22:00", "01-10 23:00", 120)
	require.NotNil(t, late)

	complete := func(figures ...int64) bool {
		var progress meter.Progress
		for _, bytes := range figures {
			progress.Add(late, bytes)
		}
		return progress.Complete()
	}
	assert.True(t, complete(120))
	assert.True(t, complete(120, 130, 140, 150, 110))
	assert.False(t, complete())
	assert.False(t, complete(120, 119))
	assert.False(t, complete(120*1024), "a wrong unit shows nothing")
}

// Whatever mix of live readings and day-end figures a cycle gets, its closing figure leaves it charged what the carrier counted.
func TestAClosedCycleEqualsTheCarriers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := readAt("01-01 00:00", 0)
		totals := make(map[time.Time]*meter.CycleTotal)
		charged := make(map[time.Time]int64)
		post := func(apply func() meter.Verdict) {
			before := c.Meter
			verdict := apply()
			if verdict.Undoable {
				c.Remember([]meter.Entry{{Bytes: verdict.Credit}})
			}
			charged[c.CycleStart] += verdict.Adds() - verdict.Credit
			for _, total := range before.TotalsBefore(c.CycleStart, 1, lagging) {
				totals[total.CycleStart] = total
			}
		}
		used := make(map[time.Time]int64)
		resetsLateBy := time.Duration(rapid.SampledFrom([]int{0, 30, 60}).Draw(t, "hours")) * time.Hour
		falseFigures := rapid.Bool().Draw(t, "false figures")
		for day := at("01-01 00:00"); day.Before(at("04-05 00:00")); day = day.AddDate(0, 0, 1) {
			cycle := lagging.CycleDate(day)
			last := meter.CycleAfter(cycle, -1)
			if eventful := day.Day() <= 5 || day.Day() >= 28; !eventful {
				continue
			}
			if rapid.Bool().Draw(t, "day-end") {
				f := meter.DayEnd{Midnight: day, Complete: rapid.Bool().Draw(t, "complete")}
				f.Bytes = used[f.Cycle(lagging)]
				post(func() meter.Verdict { return c.ApplyDayEnd(f, lagging) })
			}
			if day.Day() == 4 && used[last] > 0 {
				if !c.CycleStart.After(last) {
					post(func() meter.Verdict { c.AdvanceTo(cycle, lagging); return meter.Verdict{} })
				}
				require.True(t, totals[last].Takes(used[last]))
				charged[last] += totals[last].MoveTo(used[last])
				require.Equal(t, used[last], charged[last], "the cycle from %s", last)
				post(func() meter.Verdict { return c.DropLastCycle(used[last], lagging) })
			}
			used[cycle] += rapid.SampledFrom([]int64{0, 0, 1, 45, 100}).Draw(t, "traffic")
			r := meter.Reading{Bytes: used[cycle], At: day.Add(12 * time.Hour)}
			if r.At.Sub(cycle) < resetsLateBy {
				r.Bytes += used[last]
			}
			if falseFigures && rapid.IntRange(0, 9).Draw(t, "false") == 0 {
				r.Bytes = rapid.SampledFrom([]int64{0, 3, 900}).Draw(t, "figure")
			}
			if rapid.Bool().Draw(t, "live") {
				post(func() meter.Verdict { return c.Apply(r, lagging, false) })
			}
			if honest := !falseFigures && resetsLateBy == 0; honest {
				require.LessOrEqual(t, charged[cycle], used[cycle], "an honest counter is never overcharged")
			}
		}
	})
}
