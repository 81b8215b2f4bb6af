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
	// These are what its cards together use in an hour: at their fastest, over their last stretches, and just now.
	peak, recent, current float64
	known                 paceKnowledge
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
	r.peak += float64(pace.PeakPerHour)
	r.recent += float64(pace.RecentPerHour)
	r.current += float64(pace.CurrentPerHour)
	r.surplusBytes += pace.NewSurplusBytes
	switch {
	case !pace.PaceKnown:
		r.known = noPaceKnown
	case pace.CurrentPerHour == 0 && pace.PeakPerHour > 0:
		r.known = max(r.known, onlyPeakKnown)
	}
}

// lasts returns how long the data would last at so many times the peak pace, up to safeFor.
func (r Risk) lasts(timesPeak float64) time.Duration {
	if r.Unlimited || r.LeftBytes <= 0 {
		return safeFor
	}
	return r.takesToUse(float64(r.LeftBytes) / timesPeak)
}

// takesToUse returns how long some bytes last at the peak pace, up to safeFor.
func (r Risk) takesToUse(bytes float64) time.Duration {
	if hours := bytes / r.peak; hours < safeFor.Hours() {
		return time.Duration(hours * float64(time.Hour)).Round(time.Millisecond).Truncate(time.Second)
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
	return r.Unlimited || r.LeftBytes > 0 && r.known != noPaceKnown && r.lasts(surge) == safeFor
}
