package bench

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/domain/job"
	"simdesk/app/platform/jobqueue"
	"simdesk/app/platform/store"
	"simdesk/app/work/retention"
)

// Upkeep is what the two passes over the whole fleet cost.
type Upkeep struct {
	Size
	// SafetySeconds is the hourly package check of a healthy fleet.
	SafetySeconds float64 `json:"safety_seconds"`
	// CleanUpSeconds is a clean-up that folds a month, in which so many daily entries go.
	CleanUpSeconds float64 `json:"clean_up_seconds"`
	FoldedEntries  int64   `json:"folded_entries"`
}

// Upkeep times the hourly package check and the monthly folding of daily usage, one step after another.
func (r *Rig) Upkeep(ctx context.Context) (result Upkeep, err error) {
	if err := r.generate(ctx, shape{}); err != nil {
		return result, err
	}
	if result.SafetySeconds, err = r.timeSafetyPass(ctx); err != nil {
		return result, err
	}
	result.CleanUpSeconds, result.FoldedEntries, err = r.timeFolding(ctx, r.monthEnd)
	result.Size = r.size(0)
	return result, err
}

func (r *Rig) timeSafetyPass(ctx context.Context) (seconds float64, err error) {
	var before string
	if err := r.DB.NewRaw("update safety_pass set requested = true returning xmin::text").Scan(ctx, &before); err != nil {
		return 0, err
	}
	r.say("Checking every package")
	if seconds, err = r.timeSteps(ctx, job.SafetyPass{}); err != nil {
		return 0, err
	}
	const versions = "select xmin from holders union all select xmin from cards union all select xmin from package_usages"
	return seconds, store.InOrder(
		func() error {
			return r.expect(ctx, "passes are unfinished", 0, "select count(*) from safety_pass where requested or started_at is not null")
		},
		func() error {
			return r.expect(ctx, "rows were rewritten", 0, "select count(*) from ("+versions+") row where age(xmin) < age(?::xid)", before)
		},
	)
}

// timeFolding goes on to when the days before a month are too old to keep.
func (r *Rig) timeFolding(ctx context.Context, month time.Time) (seconds float64, folded int64, err error) {
	policy, err := retention.Load(ctx, r.DB)
	if err != nil {
		return 0, 0, err
	}
	// The clean-up leaves alone the cycle of a card's last reading.
	if _, err := r.DB.ExecContext(ctx, "update meters set cycle_start = ?", month); err != nil {
		return 0, 0, fmt.Errorf("move the meters on to the next cycle: %w", err)
	}
	if err := r.rest(ctx, "meters"); err != nil {
		return 0, 0, err
	}
	const (
		daily = "select count(*) from usage_entries where day < ? and day <> date_trunc('month', day)"
		total = "select coalesce(sum(bytes), 0) from usage_entries"
	)
	var bytes int64
	if err := r.DB.NewRaw("select ("+daily+"), ("+total+")", month).Scan(ctx, &folded, &bytes); err != nil {
		return 0, 0, err
	}
	r.clock.set(month.AddDate(0, 0, int(policy.UsageDays)+1))
	if err := retention.Start(ctx, r.DB, actor); err != nil {
		return 0, 0, err
	}
	r.say("Folding %d daily entries", folded)
	if seconds, err = r.timeSteps(ctx, job.CleanUp{}); err != nil {
		return 0, 0, err
	}
	return seconds, folded, store.InOrder(
		func() error { return r.expect(ctx, "old daily entries are left", 0, daily, month) },
		func() error { return r.expect(ctx, "bytes are on the ledger", bytes, total) },
	)
}

func (r *Rig) timeSteps(ctx context.Context, work jobqueue.Job) (seconds float64, err error) {
	began := time.Now()
	for more := true; more && err == nil; {
		more, err = r.Step(ctx, work)
	}
	return time.Since(began).Seconds(), err
}
