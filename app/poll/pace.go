package poll

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/account"
	"simdesk/app/call"
	"simdesk/app/fleet"
	"simdesk/app/hold"
)

// Pace is what an account's call budget makes of the intervals that the policies ask for.
type Pace struct {
	// Demand is the calls per second that those intervals would take.
	Demand float64
	// Delay is how late each kind of check runs. Checks go in the order in which
	// they came due, so a short budget adds the same delay to every interval.
	Delay call.Intervals
	// LongestWait is the most that a due reading can wait while the carrier answers: the time for
	// every routine check once, on only the turns that are kept for the last.
	LongestWait time.Duration
}

// Real returns the intervals at which cards are really checked.
func (p Pace) Real(asked call.Intervals) call.Intervals {
	return call.Intervals{Usage: asked.Usage + p.Delay.Usage, Status: asked.Status + p.Delay.Status, RealName: asked.RealName + p.Delay.RealName}
}

// LongestUnread is the longest that a card with a usage interval can go unread, however many others are at risk.
func (p Pace) LongestUnread(interval time.Duration) time.Duration {
	return interval + call.GiveWay(p.Delay.Usage) + p.LongestWait
}

// Calls returns how many calls it takes an account, at the least, to make a kind of check on so many cards.
func Calls(a *account.Account, kind call.Kind, cards int64) float64 {
	return float64(cards) / float64(CardsPerCall(a, kind))
}

// PaceOf shares an account's budget among routine checks as rank does: usage
// first, then status, less the turns that are kept for the last. Unverified is
// how many of its cards still get real-name checks.
func PaceOf(a *account.Account, policies call.Policies, counts []fleet.Count, unverified int64) Pace {
	var (
		usage, status, realName load
		cards                   int64
	)
	for _, count := range counts {
		if count.AccountID == a.ID && count.State != hold.Retired {
			asked := policies.For(a.ID, count.State)
			usage = append(usage, round{Calls(a, call.Usage, count.Cards), asked.Usage})
			status = append(status, round{float64(count.Cards), asked.Status})
			realName = append(realName, round{float64(count.Cards), asked.RealName})
			cards += count.Cards
		}
	}
	for i := range realName {
		realName[i].calls *= min(1, float64(unverified)/float64(cards))
	}

	budget, u, s, r := a.Throughput(), usage.rate(0), status.rate(0), realName.rate(0)
	pace, kept := Pace{Demand: u + s + r}, budget/call.TurnOfTheLast
	for _, each := range slices.Concat(usage, status, realName) {
		pace.LongestWait += time.Duration(each.calls / kept * float64(time.Second))
	}
	if pace.Demand <= budget {
		return pace
	}
	forOthers := min(s+r, max(budget-u, kept))
	forRealName := min(r, max(forOthers-s, kept*r/(s+r)))
	pace.Delay = call.Intervals{
		Usage: usage.delay(budget - forOthers), Status: status.delay(forOthers - forRealName), RealName: realName.delay(forRealName),
	}
	return pace
}

// usageDelay leaves out real-name checks, whose share of a short budget is small.
func usageDelay(ctx context.Context, db bun.IDB, a *account.Account) (time.Duration, error) {
	policies, err := call.LoadPolicies(ctx, db)
	if err != nil {
		return 0, err
	}
	counts, err := fleet.Counts(ctx, db)
	return PaceOf(a, policies, counts, 0).Delay.Usage, err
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
	short, enough := 0.0, float64(century)
	for enough-short > 0.01 {
		if middle := (short + enough) / 2; l.rate(middle) > allowed {
			short = middle
		} else {
			enough = middle
		}
	}
	return time.Duration(enough * float64(time.Second)).Round(time.Second)
}
