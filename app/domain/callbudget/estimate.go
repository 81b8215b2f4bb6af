package callbudget

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
)

// Estimate is what an account's call budget makes of the intervals that the policies ask for.
type Estimate struct {
	// Demand is the calls per second that those intervals would take, with the work on the whole account.
	Demand float64
	// Delay is how late each kind of check runs. Checks go in the order in which
	// they came due, so a short budget adds the same delay to every interval.
	Delay schedule.Intervals
	// LongestWait is the most that a due reading can wait while the carrier answers: the time for
	// every routine check once, on only the turns that are kept for the last.
	LongestWait time.Duration
	// Sweep is nil where the carrier has no day-end figures.
	Sweep *SweepEstimate
}

// Real returns the intervals at which cards are really checked.
func (p Estimate) Real(asked schedule.Intervals) schedule.Intervals {
	return schedule.Intervals{Usage: asked.Usage + p.Delay.Usage, Status: asked.Status + p.Delay.Status, RealName: asked.RealName + p.Delay.RealName}
}

// LongestUnread is the longest that a card with a usage interval can go unread, however many others are at risk.
func (p Estimate) LongestUnread(interval time.Duration) time.Duration {
	return interval + schedule.GiveWay(p.Delay.Usage) + p.LongestWait
}

// LongestUnreadWaiting is LongestUnread for a card whose package waits for first use.
func (p Estimate) LongestUnreadWaiting(interval time.Duration) time.Duration {
	return p.LongestUnread(schedule.UnusedInterval(interval, p.Sweep != nil))
}

// Calls returns how many calls it takes an account, at the least, to make a kind of check on so many cards.
func Calls(a *carrieraccount.Account, kind schedule.Kind, cards int64) float64 {
	return float64(cards) / float64(CardsPerCall(a, kind))
}

// EstimateFor is EstimateBeside for an account with no groups.
func EstimateFor(a *carrieraccount.Account, policies schedule.Policies, counts []fleet.Count, unverified int64) Estimate {
	return EstimateBeside(a, policies, counts, unverified, nil)
}

// EstimateBeside shares what the sweeps and the groups leave of an account's budget among routine checks, as Shares
// does: usage first, then status, less the routine share. Unverified is how many of its cards still get real-name checks.
func EstimateBeside(a *carrieraccount.Account, policies schedule.Policies, counts []fleet.Count, unverified int64, spent []Spent) Estimate {
	var cards int64
	counts = slices.DeleteFunc(slices.Clone(counts), func(c fleet.Count) bool { return c.AccountID != a.ID || c.State == hold.Retired })
	for _, count := range counts {
		cards += count.Cards
	}
	unverifiedShare := min(1, float64(unverified)/float64(max(1, cards)))
	loadOf := func(kind schedule.Kind, share float64, usageDelay time.Duration) (l load) {
		for _, count := range counts {
			asked := policies.For(a.ID, count.State)
			answeredByReadings := ComesWithUsage(a, kind) && asked.Usage+usageDelay <= asked.Of(kind)
			if !answeredByReadings {
				l = append(l, round{share * Calls(a, kind, count.Cards), asked.Of(kind)})
			}
		}
		return l
	}
	taken := accountWorkRate(a, cards, spent)
	budget := max(a.Throughput()-taken, a.Throughput()*RoutineShare)
	usage := loadOf(schedule.Usage, 1, 0)
	status := loadOf(schedule.Status, 1, usage.delay(budget))
	realName := loadOf(schedule.RealName, unverifiedShare, usage.delay(budget))

	estimate := Estimate{Sweep: estimateSweep(a, cards)}
	estimate.Demand = taken + usage.rate(0) + loadOf(schedule.Status, 1, 0).rate(0) + loadOf(schedule.RealName, unverifiedShare, 0).rate(0)
	for _, each := range slices.Concat(usage, status, realName) {
		estimate.LongestWait += timeFor(each.calls, a.Throughput()*RoutineShare)
	}
	estimate.Delay = delaysOn(budget, usage, status, realName)
	return estimate
}

// delaysOn is how late each kind of routine check runs on a budget.
func delaysOn(budget float64, usage, status, realName load) schedule.Intervals {
	usageRate := usage.rate(0)
	statusRate := status.rate(0)
	realNameRate := realName.rate(0)
	if usageRate+statusRate+realNameRate <= budget {
		return schedule.Intervals{}
	}
	kept := budget * RoutineShare
	forOthers := min(statusRate+realNameRate, max(budget-usageRate, kept))
	var forRealName float64
	if realNameRate > 0 {
		forRealName = min(realNameRate, max(forOthers-statusRate, kept*realNameRate/(statusRate+realNameRate)))
	}
	return schedule.Intervals{Usage: usage.delay(budget - forOthers), Status: status.delay(forOthers - forRealName), RealName: realName.delay(forRealName)}
}

// UsageDelay leaves out real-name checks and groups, whose shares of a short budget are small.
func UsageDelay(ctx context.Context, db bun.IDB, a *carrieraccount.Account) (time.Duration, error) {
	policies, err := schedule.LoadPolicies(ctx, db)
	if err != nil {
		return 0, err
	}
	counts, err := fleet.Counts(ctx, db)
	return EstimateFor(a, policies, counts, 0).Delay.Usage, err
}

// round is calls that recur at one interval, and load is all of one kind.
type (
	round struct {
		calls    float64
		interval time.Duration
	}
	load []round
)

func (l load) rate(delaySeconds float64) (callsPerSecond float64) {
	for _, r := range l {
		callsPerSecond += r.calls / (r.interval.Seconds() + delaySeconds)
	}
	return callsPerSecond
}

// delay finds by halving what must be added to every interval for the load to fit a rate.
func (l load) delay(allowed float64) time.Duration {
	if l.rate(0) <= allowed {
		return 0
	}
	const century = 100 * 365 * 24 * 3600
	short := 0.0
	enough := float64(century)
	for enough-short > 0.01 {
		if middle := (short + enough) / 2; l.rate(middle) > allowed {
			short = middle
		} else {
			enough = middle
		}
	}
	return time.Duration(enough * float64(time.Second)).Round(time.Second)
}

// CardsPerCall is how many cards one call of a kind covers on an account.
func CardsPerCall(a *carrieraccount.Account, kind schedule.Kind) int {
	switch can := a.Protocol(); {
	case kind == schedule.Usage, ComesWithUsage(a, kind):
		return max(1, can.CountersPerCall)
	case kind == schedule.Status:
		return max(1, can.StatusesPerCall)
	default:
		return 1
	}
}

// ComesWithUsage reports whether an account's usage call also answers a kind of check.
func ComesWithUsage(a *carrieraccount.Account, kind schedule.Kind) bool {
	can := a.Protocol()
	return kind == schedule.Status && can.CounterHasStatus || kind == schedule.RealName && can.CounterHasRealName
}
