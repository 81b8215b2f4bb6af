// Package clock is the one source of business time. Rules take their time from
// a Clock, so that a test or the sandbox can move it.
package clock

import (
	"sync"
	"time"
	_ "time/tzdata" // The business zone must not depend on the host's files.
)

// Clock tells the time in the business zone, to the microsecond that
// PostgreSQL keeps.
type Clock interface {
	Now() time.Time
}

// Wall is the real time.
type Wall struct{ Zone *time.Location }

// Now implements Clock.
func (w Wall) Now() time.Time { return time.Now().Truncate(time.Microsecond).In(w.Zone) }

// Manual stands still until it is set.
type Manual struct {
	mu  sync.Mutex
	now time.Time
}

// NewManual returns a clock that stands at now, and takes its zone.
func NewManual(now time.Time) *Manual { return &Manual{now: now} }

// Now implements Clock.
func (m *Manual) Now() time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.now
}

// Set moves the clock.
func (m *Manual) Set(now time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now = now.In(m.now.Location())
}

// Day returns the first instant of the day that lies offset days after t's.
func Day(t time.Time, offset int) time.Time {
	return midnight(t.Year(), t.Month(), t.Day()+offset, t.Location())
}

// Month returns the first instant of the month that lies offset months after t's.
func Month(t time.Time, offset int) time.Time {
	return midnight(t.Year(), t.Month()+time.Month(offset), 1, t.Location())
}

// Earliest returns the first of the times that are set, or zero when none is.
func Earliest(times ...time.Time) time.Time {
	var first time.Time
	for _, t := range times {
		if !t.IsZero() && (first.IsZero() || t.Before(first)) {
			first = t
		}
	}
	return first
}

// Latest returns the last of the times.
func Latest(times ...time.Time) time.Time {
	var last time.Time
	for _, t := range times {
		if t.After(last) {
			last = t
		}
	}
	return last
}

func midnight(year int, month time.Month, day int, zone *time.Location) time.Time {
	return At(time.Date(year, month, day, 0, 0, 0, 0, time.UTC), zone)
}
