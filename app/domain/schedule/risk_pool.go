package schedule

import (
	"time"

	"simdesk/app/platform/volume"
)

const (
	// worthReadingInPool keeps a great many slow members from all being read each minute: one is not read for less.
	worthReadingInPool = volume.MB
	// nearlyEmptyOftener is how many times as often an active member is read while its pool is at the warning level.
	nearlyEmptyOftener = 4
)

// InPool is the risk of a pool's active member, given its own: the data goes at the pace of all the members together.
func (r Risk) InPool(poolPerHour int64) Risk {
	worthwhile := r.recent * max(1, float64(r.LeftBytes)/float64(worthReadingInPool))
	r.peak = max(r.peak, min(float64(poolPerHour), worthwhile))
	return r
}

// Worse returns whichever of two limits on a card it has reached, or would reach first.
func (r Risk) Worse(other Risk) Risk {
	spent := !r.Unlimited && r.LeftBytes <= 0
	if !spent && (r.Unlimited || other.LeftBytes <= 0 || other.lasts(surge) < r.lasts(surge)) {
		return other
	}
	return r
}

// InNearlyEmptyPool is the latest next reading of an active member whose pool is at the warning level.
func InNearlyEmptyPool(interval time.Duration, now time.Time) Turn {
	return Turn{At: now.Add(max(soonestReading, interval/nearlyEmptyOftener)), Class: AtRisk, Why: NearingLimit}
}
