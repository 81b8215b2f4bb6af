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
	// RecentSpan is the shortest stretch that sets the recent pace by itself, since carriers post traffic in lumps.
	RecentSpan = 15 * time.Minute
	// surplusOver is how many times its peak pace a stretch may show before any of it is a surplus.
	surplusOver = 2
)

// Pace is how fast a card has lately used data, as far as its readings show.
type Pace struct {
	// PeakPerHour is the fastest stretch between two readings, in bytes, fading with age.
	PeakPerHour int64
	// PaceKnown is set once time has passed between two readings.
	PaceKnown bool
	// RecentPerHour is the pace of the last stretch. Summed over many cards, it is what they use together.
	RecentPerHour int64
	// SurplusBytes is the part of the last stretch that the pace before it does not explain.
	SurplusBytes int64
	// NewSurplusBytes is SurplusBytes, if a reading has just set that. It is not stored.
	NewSurplusBytes int64 `bun:"-"`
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
	weight := min(1, span.Seconds()/RecentSpan.Seconds())
	p.RecentPerHour += int64(weight * (rate - float64(p.RecentPerHour)))
	p.SurplusBytes = max(0, bytes-int64(surplusOver*float64(p.PeakPerHour)*span.Hours()))
	p.NewSurplusBytes = p.SurplusBytes
	p.PeakPerHour = int64(max(rate, faded))
	p.CurrentPerHour = 0
	p.PaceKnown = true
	if span <= currentSpan {
		p.CurrentPerHour = int64(rate)
	}
}
