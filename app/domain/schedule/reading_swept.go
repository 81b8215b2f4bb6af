package schedule

import (
	"time"

	"simdesk/app/domain/meter"
	"simdesk/app/platform/volume"
)

const (
	// sweptWithin is how long the daily sweep can take to show a card's traffic.
	sweptWithin = 30 * time.Hour
	// sweptSurge is less than surge, since a card that outruns it is still seen by the sweep.
	sweptSurge = 3
	// worthPerHourOfDelay prices a call: the shorter the budget, the more overuse a reading must be able to save.
	worthPerHourOfDelay = volume.MB / 16
	// fastPerHour is the pace from which a card at risk cannot wait for the sweep or a search to end.
	fastPerHour = 32 * volume.MB
	// A surplus is sharp from sharpBytes, or from one part in sharpPart of what is left.
	sharpBytes = 32 * volume.MB
	sharpPart  = 10
	// It cannot wait either from so many times a call's worth. A month's first day has a mass of smaller ones, from resumed cards.
	urgentWorths = 8
)

// besideSweep ranks a card on a short budget, where the sweep sees it daily in any case. It is read out of turn only
// if that could save more than the call is worth. The others share what is left, and those at no risk get half as much.
func (r Reading) besideSweep(now time.Time) Turn {
	turn := Turn{At: now.Add(r.Interval), Class: Routine}
	if r.atNoRisk(now) {
		turn = Turn{At: turn.At.Add(r.Delay), Class: Routine, Why: GivesWay}
	}
	if r.Stopped {
		return turn
	}
	worth := r.Delay.Hours() * float64(worthPerHourOfDelay)
	wait := max(r.Risk.lasts(sweptSurge), r.Risk.takesToUse(worth))
	if wait < min(r.Interval+r.Delay+r.Age, sweptWithin) {
		isFast := r.Risk.recent >= float64(fastPerHour)
		turn = Turn{At: now.Add(max(wait-r.Age, r.Risk.soonest())), Class: urgentIf(isFast), Why: NearingLimit}
	}
	if r.Risk.roseSharply(worth) {
		// A long stretch flattens a runaway that began near its end. A short one shows its true pace.
		isLarge := float64(r.Risk.surplusBytes) >= urgentWorths*worth
		turn = turn.Sooner(Turn{At: now.Add(max(0, meter.RecentSpan-r.Age)), Class: urgentIf(isLarge), Why: RoseSharply})
	}
	return turn
}

func urgentIf(cannotWait bool) Class {
	if cannotWait {
		return Urgent
	}
	return AtRisk
}

// roseSharply reports whether the last reading showed a surplus that is worth a call to look into.
func (r Risk) roseSharply(worth float64) bool {
	largeForPackage := !r.Unlimited && r.surplusBytes > r.LeftBytes/sharpPart && float64(r.surplusBytes) > worth
	spent := !r.Unlimited && r.LeftBytes <= 0
	return !spent && (r.surplusBytes >= sharpBytes || largeForPackage)
}
