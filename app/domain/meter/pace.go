package meter

import (
	"math"
	"time"
)

const (
	// paceMemory is how long a fast stretch takes to fade to about a third.
	paceMemory = 72 * time.Hour
	// shortestSpan keeps two readings close together from suggesting a huge rate.
	shortestSpan = time.Minute
	// currentSpan is the longest stretch that says how fast a card is going now.
	currentSpan = 3 * time.Minute
)

// Pace is how fast a card has lately used data, as far as its readings show.
type Pace struct {
	// PeakPerHour is the fastest stretch between two readings, in bytes, fading with age.
	PeakPerHour int64
	// PaceKnown is set once time has passed between two readings.
	PaceKnown bool
	// CurrentPerHour is zero unless a reading has just ended a short stretch. It is not stored.
	CurrentPerHour int64 `bun:"-"`
}

// observe takes in the bytes that were used over a span.
func (p *Pace) observe(bytes int64, span time.Duration) {
	if span <= 0 {
		return
	}
	rate := float64(bytes) / max(span, shortestSpan).Hours()
	faded := float64(p.PeakPerHour) * math.Exp(-span.Seconds()/paceMemory.Seconds())
	p.PeakPerHour = int64(max(rate, faded))
	p.CurrentPerHour = 0
	p.PaceKnown = true
	if span <= currentSpan {
		p.CurrentPerHour = int64(rate)
	}
}
