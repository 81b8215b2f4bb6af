package leak

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"simdesk/app/platform/volume"
)

// Class is how a simulated card uses data.
type Class string

// The classes, which are 60%, 30%, 9% and 1% of a fleet.
const (
	Idle    Class = "idle"
	Steady  Class = "steady"
	Bursty  Class = "bursty"
	Runaway Class = "runaway"
)

// Times are minutes into a month of 30 days.
const (
	day          = 24 * 60.0
	month        = 30 * day
	burstMinutes = 20.0
	limitBytes   = 1024 * volume.MB
	// runawayRate, in bytes a minute, is a 1 Mbit/s link running flat out.
	runawayRate = 7_500_000.0
)

// traffic is what one card would use if nobody stopped it.
type traffic struct {
	class Class
	// rate is a steady card's mean in bytes a minute. It swings by half through the day, from phase.
	rate, phase float64
	bursts      []burst
	// runsAwayAt is when a runaway card, idle until then, starts.
	runsAwayAt float64
}

type burst struct{ start, bytes, before float64 }

// generate returns a fleet's traffic. A tenth of the steady and bursty cards
// would use up to twice their limit in the month, and the rest from 5% to 95% of it.
func generate(cards int, seed uint64) []traffic {
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	fleet := make([]traffic, cards)
	for i := range fleet {
		total := between(0.05, 0.95) * float64(limitBytes)
		if random.IntN(10) == 0 {
			total = between(1.05, 2) * float64(limitBytes)
		}
		switch percentile := i % 100; {
		case percentile < 60:
			fleet[i] = traffic{class: Idle}
		case percentile < 90:
			fleet[i] = traffic{class: Steady, rate: total / month, phase: between(0, 2*math.Pi)}
		case percentile < 99:
			fleet[i] = traffic{class: Bursty, bursts: burstsOf(total, 30*(2+random.IntN(4)), between)}
		default:
			fleet[i] = traffic{class: Runaway, runsAwayAt: between(0, month)}
		}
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

// used is the card's counter at a minute.
func (t *traffic) used(minute float64) int64 {
	minute = max(0, minute)
	switch t.class {
	case Steady:
		const turn = 2 * math.Pi / day
		return int64(t.rate * (minute + (math.Cos(t.phase)-math.Cos(turn*minute+t.phase))/(2*turn)))
	case Bursty:
		begun := sort.Search(len(t.bursts), func(i int) bool { return t.bursts[i].start > minute })
		if begun == 0 {
			return 0
		}
		last := t.bursts[begun-1]
		return int64(last.before + last.bytes*min(1, (minute-last.start)/burstMinutes))
	case Runaway:
		return int64(runawayRate * max(0, minute-t.runsAwayAt))
	default:
		return 0
	}
}
