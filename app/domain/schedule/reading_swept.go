package schedule

import (
	"time"

	"simdesk/app/domain/meter"
	"simdesk/app/platform/volume"
)

const (
	// sweptWithin is how long the daily sweep can take to show a card's traffic.
	sweptWithin = 30 * time.Hour
	// worthPerHourOfDelay prices a call: the shorter the budget, the more overuse a reading must be able to save.
	worthPerHourOfDelay = volume.MB / 16
	// A surplus is sharp from sharpBytes, or from one part in sharpPart of what is left.
	sharpBytes = 32 * volume.MB
	sharpPart  = 10
)

// besideSweep ranks a card on a short budget, where the sweep sees it daily in any case. It is urgent only if
// a live reading could save more than the call is worth. The others share what the urgent ones leave.
func (r Reading) besideSweep(now time.Time) Turn {
	turn := Turn{At: now.Add(r.Interval), Class: Routine}
	if r.atNoRisk(now) {
		turn = Turn{At: turn.At.Add(r.Delay), Class: Routine, Why: GivesWay}
	}
	if r.Stopped {
		return turn
	}
	worth := r.Delay.Hours() * float64(worthPerHourOfDelay)
	wait := max(r.Risk.lasts(), r.Risk.takesToUse(worth))
	if wait < min(r.Interval+r.Delay+r.Age, sweptWithin) {
		turn = Turn{At: now.Add(max(wait-r.Age, r.Risk.soonest())), Class: Urgent, Why: NearingLimit}
	}
	if r.Risk.roseSharply(worth) {
		// A long stretch flattens a runaway that began near its end. A short one shows its true pace.
		turn = turn.Sooner(Turn{At: now.Add(max(0, meter.RecentSpan-r.Age)), Class: Urgent, Why: RoseSharply})
	}
	return turn
}

// takesToUse returns how long the holder takes to use so many bytes at its peak pace, up to safeFor.
func (r Risk) takesToUse(bytes float64) time.Duration {
	hours := min(bytes/(r.fastest/surge), safeFor.Hours())
	return time.Duration(hours * float64(time.Hour)).Truncate(time.Second)
}

// roseSharply reports whether the last reading showed a surplus that is worth a call to look into.
func (r Risk) roseSharply(worth float64) bool {
	largeForPackage := !r.Unlimited && r.surplusBytes > r.LeftBytes/sharpPart && float64(r.surplusBytes) > worth
	spent := !r.Unlimited && r.LeftBytes <= 0
	return !spent && (r.surplusBytes >= sharpBytes || largeForPackage)
}
