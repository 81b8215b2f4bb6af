package simulator

import (
	"hash/crc32"
	"math"
	"slices"
	"time"
)

const (
	day = 24 * time.Hour
	// dayEndReady is when, after midnight, yesterday's figures appear. Assumed.
	dayEndReady = 3 * time.Hour
	// closingReady is how far into a cycle the one before is final. Assumed.
	closingReady = 72 * time.Hour
	// keptDays covers the latest day-end that the fault allows.
	keptDays = MaxDayEndDelayHours/24 + 2
)

// Figure is an amount, with the time at which it was set or counted.
type Figure struct {
	At    time.Time `json:"at"`
	Bytes int64     `json:"bytes"`
	// EndsCycle marks a counter as it stood before it was reset.
	EndsCycle bool `json:"ends_cycle,omitempty"`
}

// Figures are what a card's day-end and closing figures come from.
type Figures struct {
	// CountedSince is set on a card that has figures of its own, for the days that end after it.
	CountedSince time.Time `json:"counted_since,omitzero"`
	// Counted holds values that the counter had until their times, oldest first.
	Counted []Figure `json:"counted,omitempty"`
	// DayEnds were set by hand, each for the calendar month of its time.
	DayEnds []Figure `json:"day_ends,omitempty"`
	// Closings were set by hand, each for the cycle before that of its time.
	Closings []Figure `json:"closings,omitempty"`
}

// period is a billing cycle, without its end.
type period struct{ start, end time.Time }

func monthFrom(start time.Time) period { return period{start, start.AddDate(0, 1, 0)} }

func (p period) includes(at time.Time) bool { return !at.Before(p.start) && at.Before(p.end) }

func midnightBefore(at time.Time) time.Time {
	year, month, date := at.In(china).Date()
	return time.Date(year, month, date, 0, 0, 0, 0, china)
}

func (f *Figures) own() bool { return !f.CountedSince.IsZero() }

func (f *Figures) setOwn(own bool, now time.Time) {
	switch {
	case !own:
		f.CountedSince = time.Time{}
		f.Counted = nil
	case !f.own():
		f.CountedSince = now
	}
}

// noteChange keeps the counter from before a day's first change, which is what it was at midnight.
func (f *Figures) noteChange(before int64, now time.Time) {
	notedToday := len(f.Counted) > 0 && !f.Counted[len(f.Counted)-1].At.Before(midnightBefore(now))
	if f.own() && !notedToday {
		f.Counted = append(slices.Clip(f.Counted), Figure{At: now, Bytes: before})
	}
}

// withFigure adds a figure that is set by hand, in place of one from the same day.
func withFigure(figures []Figure, bytes *int64, now time.Time) []Figure {
	if bytes == nil {
		return figures
	}
	today := midnightBefore(now)
	earlier := slices.DeleteFunc(slices.Clone(figures), func(f Figure) bool { return !f.At.Before(today) })
	return append(earlier[max(0, len(earlier)-keptDays):], Figure{At: now, Bytes: *bytes})
}

// counterAt is what a card with figures of its own had used by a midnight.
func (c *Card) counterAt(midnight time.Time) (bytes int64, known bool) {
	if !c.Figures.own() || !midnight.After(c.Figures.CountedSince) {
		return 0, false
	}
	for _, counted := range c.Figures.Counted {
		if !counted.At.Before(midnight) {
			return counted.Bytes, true
		}
	}
	return c.UsageBytes, true
}

func latestIn(figures []Figure, p period) (latest Figure, found bool) {
	for _, figure := range slices.Backward(figures) {
		if p.includes(figure.At) {
			return figure, true
		}
	}
	return Figure{}, false
}

// figure is what the carrier says that a card has used in a cycle, as far as it has counted.
func (c *call) figure(card Card, cycle period, now time.Time) (bytes int64, found bool) {
	if c.faults.leavesOut(card) {
		return 0, false
	}
	if set, found := c.figureSetByHand(card, cycle, now); found {
		return c.faults.scale(set.Bytes), true
	}
	until := cycle.end
	if counted := c.faults.countedUntil(now); counted.Before(until) {
		until = counted
	}
	if !until.After(cycle.start) {
		return 0, card.Figures.own()
	}
	bytes, found = card.counterAt(until)
	return c.faults.scale(bytes), found
}

func (c *call) figureSetByHand(card Card, cycle period, now time.Time) (Figure, bool) {
	if !now.Before(cycle.end.Add(closingReady)) {
		return latestIn(card.Figures.Closings, monthFrom(cycle.end))
	}
	// A day-end figure shows at once, unless the day-end is late.
	shown := cycle
	if nextDay := c.faults.countedUntil(now).Add(day); c.faults.DayEndDelayHours > 0 && nextDay.Before(shown.end) {
		shown.end = nextDay
	}
	set, found := latestIn(card.Figures.DayEnds, shown)
	overtaken := card.Figures.own() && set.At.Before(midnightBefore(now))
	return set, found && !overtaken
}

// countedUntil is the last midnight whose figures have appeared.
func (f Faults) countedUntil(now time.Time) time.Time {
	return midnightBefore(now.Add(-dayEndReady - time.Duration(f.DayEndDelayHours)*time.Hour))
}

// leavesOut picks the same cards each time, as a carrier that has lost their records would.
func (f Faults) leavesOut(card Card) bool {
	draw := float64(crc32.ChecksumIEEE([]byte(card.ICCID))) / (math.MaxUint32 + 1)
	return card.Unlisted || draw < f.MissingRate
}
