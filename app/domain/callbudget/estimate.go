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
	// Demand is the calls per second that those intervals would take.
	Demand float64
	// Delay is how late each kind of check runs. Checks go in the order in which
	// they came due, so a short budget adds the same delay to every interval.
	Delay schedule.Intervals
	// LongestWait is the most that a due reading can wait while the carrier answers: the time for
	// every routine check once, on only the turns that are kept for the last.
	LongestWait time.Duration
}

// Real returns the intervals at which cards are really checked.
func (p Estimate) Real(asked schedule.Intervals) schedule.Intervals {
	return schedule.Intervals{Usage: asked.Usage + p.Delay.Usage, Status: asked.Status + p.Delay.Status, RealName: asked.RealName + p.Delay.RealName}
}

// LongestUnread is the longest that a card with a usage interval can go unread, however many others are at risk.
func (p Estimate) LongestUnread(interval time.Duration) time.Duration {
	return interval + schedule.GiveWay(p.Delay.Usage) + p.LongestWait
}

// Calls returns how many calls it takes an account, at the least, to make a kind of check on so many cards.
func Calls(a *carrieraccount.Account, kind schedule.Kind, cards int64) float64 {
	return float64(cards) / float64(CardsPerCall(a, kind))
}

// EstimateFor shares an account's budget among routine checks as rank does: usage
// first, then status, less the turns that are kept for the last. Unverified is
// how many of its cards still get real-name checks.
func EstimateFor(a *carrieraccount.Account, policies schedule.Policies, counts []fleet.Count, unverified int64) Estimate {
	var (
		usage, status, realName load
		cards                   int64
	)
	for _, count := range counts {
		if count.AccountID == a.ID && count.State != hold.Retired {
			asked := policies.For(a.ID, count.State)
			usage = append(usage, round{Calls(a, schedule.Usage, count.Cards), asked.Usage})
			status = append(status, round{float64(count.Cards), asked.Status})
			realName = append(realName, round{float64(count.Cards), asked.RealName})
			cards += count.Cards
		}
	}
	for i := range realName {
		realName[i].calls *= min(1, float64(unverified)/float64(cards))
	}

	budget := a.Throughput()
	usageRate := usage.rate(0)
	statusRate := status.rate(0)
	realNameRate := realName.rate(0)
	estimate := Estimate{Demand: usageRate + statusRate + realNameRate}
	keptForLast := budget / schedule.TurnOfTheLast
	for _, each := range slices.Concat(usage, status, realName) {
		estimate.LongestWait += time.Duration(each.calls / keptForLast * float64(time.Second))
	}
	if estimate.Demand <= budget {
		return estimate
	}
	forOthers := min(statusRate+realNameRate, max(budget-usageRate, keptForLast))
	forRealName := min(realNameRate, max(forOthers-statusRate, keptForLast*realNameRate/(statusRate+realNameRate)))
	estimate.Delay = schedule.Intervals{
		Usage: usage.delay(budget - forOthers), Status: status.delay(forOthers - forRealName), RealName: realName.delay(forRealName),
	}
	return estimate
}

// UsageDelay leaves out real-name checks, whose share of a short budget is small.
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
	if kind == schedule.Usage {
		return max(1, a.Protocol().CountersPerCall)
	}
	return 1
}
