package simulator

import (
	"math"
	"slices"
	"time"
)

// keptCycles is how many closed cycles a self-running card remembers.
const keptCycles = 2

// Span is a stretch of time that the cards of one account live through.
type Span struct {
	from, until time.Time
	// turns are its last midnights and ends of cycles, oldest first.
	turns []turn
}

type turn struct {
	at        time.Time
	endsCycle bool
}

// NewSpan takes a function that gives the start of the billing cycle that includes an instant.
func NewSpan(from, until time.Time, cycleAt func(time.Time) time.Time) Span {
	span := Span{from: from, until: until}
	// One more than is kept, since the first of them closes all the cycles before it at once.
	for at := cycleAt(until); at.After(from) && len(span.turns) <= keptCycles; at = cycleAt(at.Add(-time.Second)) {
		span.turns = append(span.turns, turn{at: at, endsCycle: true})
	}
	for days := range keptDays {
		at := midnightBefore(until).AddDate(0, 0, -days)
		if at.After(from) && !slices.ContainsFunc(span.turns, func(t turn) bool { return t.at.Equal(at) }) {
			span.turns = append(span.turns, turn{at: at})
		}
	}
	slices.SortFunc(span.turns, func(a, b turn) int { return a.at.Compare(b.at) })
	return span
}

// Live lets a card use data through a span, at a multiple of its own pace. Its
// counter is reset with each cycle, and it keeps its day-end and closing figures.
func (c *Card) Live(span Span, pace float64) {
	c.Figures.setOwn(true, span.from)
	from := span.from
	for _, t := range span.turns {
		c.use(t.at.Sub(from), pace)
		from = t.at
		c.Figures.count(Figure{At: t.at, Bytes: c.UsageBytes, EndsCycle: t.endsCycle})
		if t.endsCycle {
			c.lowerCounter(0)
		}
	}
	c.use(span.until.Sub(from), pace)
}

func (c *Card) use(d time.Duration, pace float64) {
	if d > 0 && c.hasSession() {
		used := math.Round(pace * float64(c.BytesPerHour) * d.Hours())
		c.UsageBytes = int64(min(float64(c.UsageBytes)+used, MaxUsageBytes))
	}
}

// count adds a figure, and forgets those that no call can ask for any more.
func (f *Figures) count(figure Figure) {
	kept := []Figure{figure}
	cycles := 0
	if figure.EndsCycle {
		cycles++
	}
	for _, earlier := range slices.Backward(f.Counted) {
		if earlier.EndsCycle {
			cycles++
		}
		if cycles > keptCycles {
			f.CountedSince = earlier.At
			break
		}
		if earlier.EndsCycle || figure.At.Sub(earlier.At) < keptDays*day {
			kept = append(kept, earlier)
		}
	}
	slices.Reverse(kept)
	f.Counted = kept
}
