package leak

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"simdesk/app/platform/volume"
)

// class is how a simulated card uses data.
type class int

// In 30 days, 60% of a fleet are idle, 30% steady and 9% bursty, and 1% run away.
const (
	idle class = iota
	steady
	bursty
	runaway
)

// Times are minutes from the start of a month of 30 days.
const (
	day          = 24 * 60.0
	month        = 30 * day
	end          = 38 * day
	burstMinutes = 20.0
	limitBytes   = 1024 * volume.MB
	// runawayRate, in bytes a minute, is a 1 Mbit/s link running flat out.
	runawayRate = 7_500_000.0
	// paceOffsets is how many places there are to read a pace from. They are few, so that those in use stay in the cache.
	paceOffsets = int(2 * day)
)

// pace is a running sum, by minute, of an uneven pace whose mean is 1. Each card reads it from a place of its own.
type pace []float64

// newPace draws each minute from nothing to twice the mean, which swings by a part through the day.
func newPace(random *rand.Rand, dailySwing float64) pace {
	sums := make(pace, int(end+day)+paceOffsets)
	for minute := 1; minute < len(sums); minute++ {
		mean := 1 + dailySwing*math.Sin(2*math.Pi*float64(minute)/day)
		sums[minute] = sums[minute-1] + 2*mean*random.Float64()
	}
	return sums
}

// upTo is the sum over the first minutes.
func (p pace) upTo(minutes float64) float64 {
	whole := int(minutes)
	return p[whole] - p[0] + (minutes-float64(whole))*(p[whole+1]-p[whole])
}

// traffic is what one card would use if nobody stopped it.
type traffic struct {
	class class
	pace  pace
	// rate is the mean of a steady card or a runaway, in bytes a minute. A runaway is idle until startsAt.
	rate, startsAt float64
	// bursts are the same in each month, and add up to monthBytes.
	bursts     []burst
	monthBytes float64
	// lull is the time after a burst that was last asked about. Most questions fall into the same.
	lull lull
}

type burst struct{ start, bytes, before float64 }

type lull struct {
	from, until float64
	used        int64
}

// generate returns a fleet. A tenth of the steady and bursty cards would use
// up to twice their limit in a month, and the rest from 5% to 95% of it.
func generate(cards int, seed uint64) []sim {
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	daily := newPace(random, 0.5)
	level := newPace(random, 0)
	fleet := make([]sim, cards)
	for i := range fleet {
		total := between(0.05, 0.95) * float64(limitBytes)
		if random.IntN(10) == 0 {
			total = between(1.05, 2) * float64(limitBytes)
		}
		from := random.IntN(paceOffsets)
		var t traffic
		switch percent := 100 * float64(i) / float64(cards); {
		case percent < 30:
			t = traffic{class: steady, pace: daily[from:], rate: total / month}
		case percent < 39:
			t = traffic{class: bursty, pace: level[from:], bursts: burstsOf(total, 30*(2+random.IntN(4)), between)}
			last := t.bursts[len(t.bursts)-1]
			t.monthBytes = last.before + last.bytes
		case percent < 39+end/month:
			t = traffic{class: runaway, pace: level[from:], rate: runawayRate, startsAt: between(0, end)}
		}
		fleet[i] = sim{traffic: t, stoppedAt: math.Inf(1), resumedAt: math.Inf(1)}
	}
	random.Shuffle(cards, func(i, j int) { fleet[i], fleet[j] = fleet[j], fleet[i] })
	return fleet
}

// burstsOf spreads a total over bursts at random times, the largest up to three times the smallest.
func burstsOf(total float64, n int, between func(low, high float64) float64) []burst {
	starts := make([]float64, n)
	for i := range starts {
		starts[i] = between(0, month-float64(n)*burstMinutes)
	}
	slices.Sort(starts)
	bursts := make([]burst, n)
	before := 0.0
	for i, start := range starts {
		bursts[i] = burst{start: start + float64(i)*burstMinutes, bytes: total / float64(n) * between(0.5, 1.5), before: before}
		before += bursts[i].bytes
	}
	return bursts
}

// used is the card's traffic from the start up to a minute.
func (t *traffic) used(minute float64) int64 {
	switch {
	case t.class == idle || minute <= t.startsAt:
		return 0
	case t.class != bursty:
		return int64(t.rate * t.pace.upTo(minute-t.startsAt))
	case minute > month:
		return int64(t.monthBytes) + t.used(minute-month)
	case t.lull.from <= minute && minute < t.lull.until:
		return t.lull.used
	}
	begun := sort.Search(len(t.bursts), func(i int) bool { return t.bursts[i].start > minute })
	if begun == 0 {
		return 0
	}
	last := t.bursts[begun-1]
	if minute < last.start+burstMinutes {
		within := t.pace[int(last.start):]
		return int64(last.before + last.bytes*(within.upTo(minute-last.start)/within.upTo(burstMinutes)))
	}
	t.lull = lull{from: last.start + burstMinutes, until: month, used: int64(last.before + last.bytes)}
	if begun < len(t.bursts) {
		t.lull.until = t.bursts[begun].start
	}
	return t.lull.used
}

// sim is a card at the carrier. None reaches its limit twice, since a runaway is mended once it has been stopped.
type sim struct {
	traffic
	stoppedAt, resumedAt float64
	// closedBytes is the first month's traffic, once it is known to be above zero.
	closedBytes int64
}

// passed is the traffic that the carrier let through, from the start up to a minute.
func (s *sim) passed(minute float64) int64 {
	if minute <= s.resumedAt || s.class == runaway {
		return s.used(min(minute, s.stoppedAt))
	}
	return s.used(s.stoppedAt) + s.used(minute) - s.used(s.resumedAt)
}

// firstMonth is the traffic of the whole first month, which must have ended.
func (s *sim) firstMonth() int64 {
	if s.closedBytes == 0 {
		s.closedBytes = s.passed(month)
	}
	return s.closedBytes
}

// counter is the month's traffic up to a minute. At the month's very end it is still the whole month's.
func (s *sim) counter(minute float64) int64 {
	if minute <= month {
		return s.passed(minute)
	}
	return s.passed(minute) - s.firstMonth()
}
