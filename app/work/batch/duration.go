package batch

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/timing"
)

// latencyWindow is how far back the calls go from which a carrier's latency is taken.
const latencyWindow = 24 * time.Hour

// latency is the mean time of one kind of an account's recent calls.
type latency struct {
	AccountID int64
	Kind      timing.Kind
	Seconds   float64
}

// callSpeeds is what bounds the pace of calls, beside the accounts' budgets.
type callSpeeds struct {
	limits    []callbudget.Limit
	latencies []latency
}

func loadCallSpeeds(ctx context.Context, db bun.IDB, now time.Time) (s callSpeeds, err error) {
	if s.limits, err = callbudget.Limits(ctx, db); err != nil {
		return s, err
	}
	err = db.NewSelect().Model((*timing.Row)(nil)).Column("account_id", "kind").
		ColumnExpr("(sum(total_micros) / sum(succeeded + failed) / 1e6)::float8 as seconds").
		Where("span_seconds = ? and start > ? and account_id <> 0", int64(time.Hour.Seconds()), now.Add(-latencyWindow)).
		Group("account_id", "kind").Having("sum(succeeded + failed) > 0").Scan(ctx, &s.latencies)
	if err != nil {
		return s, fmt.Errorf("load the carriers' latencies: %w", err)
	}
	return s, nil
}

// secondsPerCall goes by the account's slowest kind of call, if it has made none of this kind lately.
func (s callSpeeds) secondsPerCall(accountID int64, kind schedule.Kind) (slowest float64) {
	timed := timing.Kind(kind)
	if kind == schedule.Command {
		timed = timing.Kind(hold.Stop)
	}
	for _, l := range s.latencies {
		if l.AccountID == accountID && l.Kind == timed {
			return l.Seconds
		}
		if l.AccountID == accountID {
			slowest = max(slowest, l.Seconds)
		}
	}
	return slowest
}

func (s callSpeeds) limit(kind schedule.Kind) callbudget.Limit {
	for _, l := range s.limits {
		if l.Kind == kind {
			return l
		}
	}
	return callbudget.Limit{Kind: kind, Concurrency: 1}
}

// timeToCall is how long it takes to make some kinds of call on so many cards of each account. Accounts work side by side, each within
// its budget. They share each kind's concurrency, and every call keeps its place in that for as long as the carrier takes to answer.
func (s callSpeeds) timeToCall(accounts carrieraccount.Accounts, kinds []schedule.Kind, cardsOn map[int64]int64) time.Duration {
	var seconds float64
	waitingOfKind := make(map[schedule.Kind]float64)
	for _, a := range accounts {
		var calls, waiting float64
		for _, kind := range kinds {
			n := math.Ceil(callbudget.Calls(a, kind, cardsOn[a.ID]))
			calls += n
			waiting += n * s.secondsPerCall(a.ID, kind)
			waitingOfKind[kind] += n * s.secondsPerCall(a.ID, kind)
		}
		seconds = max(seconds, calls/a.Throughput())
		if a.Protocol().OneAtATime {
			seconds = max(seconds, waiting)
		}
	}
	for kind, waiting := range waitingOfKind {
		seconds = max(seconds, waiting/float64(max(1, s.limit(kind).Concurrency)))
	}
	return time.Duration(math.Ceil(seconds)) * time.Second
}
