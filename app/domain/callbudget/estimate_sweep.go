package callbudget

import (
	"math"
	"time"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/schedule"
)

const (
	day   = 24 * time.Hour
	month = 30 * day
	// dayEndsAppearAfter is how long after midnight a carrier is taken to have the day's figures.
	dayEndsAppearAfter = 3 * time.Hour
	// usualSweepShare is the least that the sweep gets while no commands or batches pile up.
	usualSweepShare = DayEndShareOfChecks * (1 - RoutineShare - GroupsShare)
)

// SweepEstimate is the longest that one sweep of day-end figures takes.
type SweepEstimate struct {
	// Takes holds while no commands pile up, and TakesBehindCommands whatever waits.
	Takes, TakesBehindCommands time.Duration
}

func estimateSweep(a *carrieraccount.Account, cards int64) *SweepEstimate {
	perCall := a.Protocol().DayEndsPerCall
	if perCall == 0 {
		return nil
	}
	calls := math.Ceil(float64(cards) / float64(perCall))
	return &SweepEstimate{Takes: timeFor(calls, usualSweepShare*a.Throughput()), TakesBehindCommands: timeFor(calls, DayEndShare*a.Throughput())}
}

// UnseenWith is the longest that traffic can go unseen by a sweep that takes so long. What
// is used just after midnight is in the next midnight's figure, and the card may be swept last.
func UnseenWith(sweepTakes time.Duration) time.Duration {
	return max(day, sweepTakes) + dayEndsAppearAfter + sweepTakes
}

// accountWorkRate is the calls per second, on average, that go to work on the whole account before routine checks.
// The groups' part is what they spent in the last day. Closing figures at a call per card take what is left.
func accountWorkRate(a *carrieraccount.Account, cards int64, spent []Spent) (rate float64) {
	can := a.Protocol()
	if can.DayEndsPerCall > 0 {
		rate += float64(cards) / float64(can.DayEndsPerCall) / day.Seconds()
	}
	if can.ClosingsPerCall > 1 {
		rate += float64(cards) / float64(can.ClosingsPerCall) / month.Seconds()
	}
	for _, s := range spent {
		if s.AccountID == a.ID && (s.Kind == schedule.GroupTotals || s.Kind == schedule.GroupMembers) {
			rate += float64(s.LastDay) / day.Seconds()
		}
	}
	return rate
}

func timeFor(calls, callsPerSecond float64) time.Duration {
	return time.Duration(calls / callsPerSecond * float64(time.Second))
}
