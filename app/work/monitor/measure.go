package monitor

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/query/stats"
)

const (
	// failureMinutes is how far back a failure rate, and the count of internal errors, look.
	failureMinutes = 15
	// fewestFailures keeps a few failing cards from passing for a fault of the fleet.
	fewestFailures = 20
	// countedPast is how far past its threshold the count of stale cards goes.
	countedPast = 10_000
)

// breachFinder holds the fleet's figures against the rules, and gathers what is past its threshold.
type breachFinder struct {
	now      time.Time
	rules    alert.Rules
	figures  *stats.Snapshot
	firing   []alert.Cause
	breaches []*alert.Alert
}

// lateActivations is one breach for all late packages. One whose retries are spent has an alert of its own.
func (f *breachFinder) lateActivations(ctx context.Context, db bun.IDB) error {
	var oldest bun.NullTime
	err := db.NewRaw(`select least(
		(select ends_at from holders where due_at < ?0 and ends_at < ?0 and queued order by due_at limit 1),
		(select min(starts_at) from package_usages where status = 0 and attempts > 0 and attempts <= ?1 and starts_at < ?0))`,
		f.now.Add(-f.rules.LateAfter()), subscription.ActivationRetries).Scan(ctx, &oldest)
	if err == nil && !oldest.IsZero() {
		f.breaches = append(f.breaches, f.rules.Late(f.now.Sub(oldest.Time)))
	}
	return err
}

func (f *breachFinder) backlogs() {
	threshold := f.rules[alert.Backlog].Threshold
	for _, kind := range []stats.Kind{stats.Activation, stats.Command} {
		if waiting := f.figures.Of(kind).Backlog; waiting != nil && waiting.Late > threshold {
			f.breaches = append(f.breaches, &alert.Alert{
				Cause: alert.Cause{Kind: alert.Backlog, Topic: string(kind)}, Value: waiting.Late, Threshold: threshold,
			})
		}
	}
}

func (f *breachFinder) failureRates() {
	f.failureRate(0, f.figures.Of(stats.Activation))
	for _, a := range f.figures.Accounts {
		for _, check := range schedule.Checks {
			f.failureRate(a.ID, a.Of(stats.Kind(check)))
		}
	}
}

// failureRate asks no least number of an alert that is open: a carrier that is
// down gets few calls, and that is no recovery.
func (f *breachFinder) failureRate(accountID int64, work stats.Work) {
	var failed, tried int64
	for _, minute := range work.Hour.Series[len(work.Hour.Series)-failureMinutes:] {
		failed += minute.Failed
		tried += minute.Failed + minute.Succeeded
	}
	cause := alert.Cause{Kind: alert.FailureRate, AccountID: accountID, Topic: string(work.Kind)}
	pastThreshold := failed*100 > tried*f.rules[alert.FailureRate].Threshold
	enoughToTell := failed >= fewestFailures || slices.Contains(f.firing, cause)
	if pastThreshold && enoughToTell {
		f.breaches = append(f.breaches, &alert.Alert{Cause: cause, Value: failed, Threshold: tried})
	}
}

// staleReadings counts the usage checks that have been due for longer than the
// account's real interval. A card whose own checks fail is tried on time, and so is not among them.
func (f *breachFinder) staleReadings(ctx context.Context, db bun.IDB) error {
	threshold := f.rules[alert.StaleReadings].Threshold
	for _, a := range f.figures.Accounts {
		if a.UsageIntervalSeconds == nil {
			continue
		}
		interval := time.Duration(*a.UsageIntervalSeconds) * time.Second
		var overdue int64
		err := db.NewRaw(`select count(*) from (
			select from calls where account_id = ? and kind = ? and class in (?, ?, ?, ?, ?) and due_at < ? limit ?) overdue`,
			a.ID, schedule.Usage, schedule.Urgent, schedule.Awaited, schedule.AtRisk, schedule.Fresh, schedule.Routine, f.now.Add(-interval), threshold+countedPast).Scan(ctx, &overdue)
		if err != nil {
			return err
		}
		if overdue > threshold {
			f.breaches = append(f.breaches, &alert.Alert{
				Cause: alert.Cause{Kind: alert.StaleReadings, AccountID: a.ID}, Value: overdue, Threshold: int64(interval.Seconds()),
			})
		}
	}
	return nil
}
