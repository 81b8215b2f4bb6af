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

// survey holds the fleet's figures against the rules, and gathers what is past its threshold.
type survey struct {
	now      time.Time
	rules    alert.Rules
	figures  *stats.Snapshot
	firing   []alert.Cause
	breaches []*alert.Alert
}

// lateActivations is one breach for all late packages. One whose retries are spent has an alert of its own.
func (s *survey) lateActivations(ctx context.Context, db bun.IDB) error {
	var oldest bun.NullTime
	err := db.NewRaw(`select least(
		(select ends_at from holders where due_at < ?0 and ends_at < ?0 and queued order by due_at limit 1),
		(select min(starts_at) from package_usages where status = 0 and attempts > 0 and attempts <= ?1 and starts_at < ?0))`,
		s.now.Add(-s.rules.LateAfter()), subscription.ActivationRetries).Scan(ctx, &oldest)
	if err == nil && !oldest.IsZero() {
		s.breaches = append(s.breaches, s.rules.Late(s.now.Sub(oldest.Time)))
	}
	return err
}

func (s *survey) backlogs() {
	threshold := s.rules[alert.Backlog].Threshold
	for _, kind := range []stats.Kind{stats.Activation, stats.Command} {
		if waiting := s.figures.Of(kind).Backlog; waiting != nil && waiting.Late > threshold {
			s.breaches = append(s.breaches, &alert.Alert{
				Cause: alert.Cause{Kind: alert.Backlog, Topic: string(kind)}, Value: waiting.Late, Threshold: threshold,
			})
		}
	}
}

func (s *survey) failureRates() {
	s.failureRate(0, s.figures.Of(stats.Activation))
	for _, a := range s.figures.Accounts {
		for _, check := range schedule.Checks {
			s.failureRate(a.ID, a.Of(stats.Kind(check)))
		}
	}
}

// failureRate asks no least number of an alert that is open: a carrier that is
// down gets few calls, and that is no recovery.
func (s *survey) failureRate(accountID int64, work stats.Work) {
	var failed, tried int64
	for _, minute := range work.Hour.Series[len(work.Hour.Series)-failureMinutes:] {
		failed, tried = failed+minute.Failed, tried+minute.Failed+minute.Succeeded
	}
	cause := alert.Cause{Kind: alert.FailureRate, AccountID: accountID, Topic: string(work.Kind)}
	if failed*100 > tried*s.rules[alert.FailureRate].Threshold && (failed >= fewestFailures || slices.Contains(s.firing, cause)) {
		s.breaches = append(s.breaches, &alert.Alert{Cause: cause, Value: failed, Threshold: tried})
	}
}

// staleReadings counts the usage checks that have been due for longer than the
// account's real interval. A card whose own checks fail is tried on time, and so is not among them.
func (s *survey) staleReadings(ctx context.Context, db bun.IDB) error {
	threshold := s.rules[alert.StaleReadings].Threshold
	for _, a := range s.figures.Accounts {
		if a.UsageIntervalSeconds == nil {
			continue
		}
		interval := time.Duration(*a.UsageIntervalSeconds) * time.Second
		var overdue int64
		err := db.NewRaw(`select count(*) from (
			select from calls where account_id = ? and kind = ? and class in (?, ?, ?, ?) and due_at < ? limit ?) overdue`,
			a.ID, schedule.Usage, schedule.Urgent, schedule.Awaited, schedule.Fresh, schedule.Routine, s.now.Add(-interval), threshold+countedPast).Scan(ctx, &overdue)
		if err != nil {
			return err
		}
		if overdue > threshold {
			s.breaches = append(s.breaches, &alert.Alert{
				Cause: alert.Cause{Kind: alert.StaleReadings, AccountID: a.ID}, Value: overdue, Threshold: int64(interval.Seconds()),
			})
		}
	}
	return nil
}
