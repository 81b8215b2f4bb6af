package schedule

import (
	"math"
	"time"

	"simdesk/app/domain/meter"
)

// Risk is how soon a holder could run out of data.
type Risk struct {
	LeftBytes int64
	Unlimited bool
	// fastest is what its cards together could use in an hour, and current what they use in an hour just now.
	fastest, current float64
	known            paceKnowledge
	// surplusBytes is what the reading just taken showed beyond its card's pace.
	surplusBytes int64
}

// paceKnowledge is how much is known of the pace of the least known among some cards. The best is zero.
type paceKnowledge int

const (
	currentPaceKnown paceKnowledge = iota
	onlyPeakKnown
	noPaceKnown
)

// Add counts in one of the holder's running cards.
func (r *Risk) Add(pace meter.Pace) {
	r.fastest += surge * float64(pace.PeakPerHour)
	r.current += float64(pace.CurrentPerHour)
	r.surplusBytes += pace.NewSurplusBytes
	switch {
	case !pace.PaceKnown:
		r.known = noPaceKnown
	case pace.CurrentPerHour == 0 && pace.PeakPerHour > 0:
		r.known = max(r.known, onlyPeakKnown)
	}
}

// lasts returns how long the data would last at that pace, up to safeFor.
func (r Risk) lasts() time.Duration {
	if hours := float64(r.LeftBytes) / r.fastest; !r.Unlimited && r.LeftBytes > 0 && hours < safeFor.Hours() {
		return time.Duration(hours * float64(time.Hour)).Truncate(time.Second)
	}
	return safeFor
}

// soonest is the wait for a holder that is read as often as can be. Where a reading then would
// come just too early, and put the next off until after the data is gone, it waits for that moment.
func (r Risk) soonest() time.Duration {
	seconds := math.Round(lateMargin * float64(r.LeftBytes) / r.current * time.Hour.Seconds())
	if r.known == currentPaceKnown && seconds > soonestReading.Seconds() && seconds < 2*soonestReading.Seconds() {
		return time.Duration(seconds) * time.Second
	}
	return soonestReading
}

// safe reports whether nothing suggests that the holder will run out. One with
// no data left is not safe: whatever it uses is our loss.
func (r Risk) safe() bool {
	return r.Unlimited || r.LeftBytes > 0 && r.known != noPaceKnown && r.lasts() == safeFor
}
