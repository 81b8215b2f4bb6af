package subscription

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/catalog"
	"simdesk/app/platform/clock"
)

// FirstUse is what a package keeps of its wait for first use. It is zero on one that never waited.
type FirstUse struct {
	// It waits from WaitingSince until StartsBy at the latest, the midnight after the last day of its silent period.
	WaitingSince time.Time `bun:",nullzero"`
	StartsBy     time.Time `bun:",nullzero"`
	// TestUsedBytes is how much of its test data is used. That is no part of UsedBytes.
	TestUsedBytes int64
	// StartedByUse is set if traffic started it, and not the calendar or staff.
	StartedByUse bool
}

// AwaitsFirstUse reports whether the package's turn has come, and it waits for its holder's traffic.
// In SQL that is AwaitsFirstUseSQL.
func (u *PackageUsage) AwaitsFirstUse() bool {
	return u.Status == Pending && !u.StartsBy.IsZero() && u.StartsAt.IsZero()
}

// AwaitsFirstUseSQL is AwaitsFirstUse as a condition on package_usages, which a partial index serves.
const AwaitsFirstUseSQL = "status = 0 and starts_by is not null and starts_at is null"

// AnyAwaitsFirstUse reports whether a package in the fleet waits for first use.
func AnyAwaitsFirstUse(ctx context.Context, db bun.IDB) (waits bool, err error) {
	// Asking for the first in its order keeps the planner on the partial index.
	if err := db.NewRaw("select min(starts_by) is not null from package_usages where ?", bun.Safe(AwaitsFirstUseSQL)).Scan(ctx, &waits); err != nil {
		return false, fmt.Errorf("look for packages that wait for first use: %w", err)
	}
	return waits, nil
}

// CurrentOrWaitingSQL is the condition on package_usages for those that are Current, wait for first use, or did and are Owed.
// Its first test is the predicate of the index by holder.
const CurrentOrWaitingSQL = "status <= 2 and (status <> 0 or starts_by is not null)"

// AwaitingFirstUse returns the package that waits for first use, or nil. A holder has at most one, and then nothing current.
func (q Queue) AwaitingFirstUse() *PackageUsage { return q.first((*PackageUsage).AwaitsFirstUse) }

// ShouldAwaitFirstUse reports whether a package that could start now begins to wait instead.
// One that follows a predecessor, or was ordered for a day, starts like any other.
func (u *PackageUsage) ShouldAwaitFirstUse() bool {
	return u.Terms.StartOnFirstUse && u.StartsBy.IsZero() && !u.Owed() && u.NotBefore.IsZero() && u.PlannedEnd.IsZero()
}

// AwaitFirstUse begins the package's silent period.
func (u *PackageUsage) AwaitFirstUse(now time.Time) {
	u.FirstUse = FirstUse{WaitingSince: now, StartsBy: u.Terms.StartsBy(now)}
}

// AwaitFirstUseAgain takes back the start of a package that has no usage left on it. Its silent period ends as it would have.
func (u *PackageUsage) AwaitFirstUseAgain() {
	u.Status = Pending
	u.ActivatedAt = time.Time{}
	u.StartsAt = time.Time{}
	u.EndsAt = time.Time{}
	u.PeriodStart = time.Time{}
	u.StartedByUse = false
}

// SilentUntil is the end of the silent period as people say it: the last second of its last day. It is zero if there was none.
func (f FirstUse) SilentUntil() time.Time {
	if f.StartsBy.IsZero() {
		return time.Time{}
	}
	return f.StartsBy.Add(-time.Second)
}

// TestPeriod is the period under which the ledger has the test data. It alone lies before WaitingSince,
// so it differs from the first allowance period even if the package starts at the instant of its order.
func (f FirstUse) TestPeriod() time.Time { return f.WaitingSince.Add(-time.Microsecond) }

// IsTestPeriod reports whether an entry of the package with that period is test data.
func (f FirstUse) IsTestPeriod(start time.Time) bool { return start.Before(f.WaitingSince) }

// TestDataLeft is how much more its holder may use for nothing.
func (u *PackageUsage) TestDataLeft() int64 { return max(0, u.Terms.TestDataBytes-u.TestUsedBytes) }

// MayBeReadSlowly reports whether the package waits, and loses nothing if its first traffic is seen late.
// One that refills daily would have several days' traffic charged to one.
func (u *PackageUsage) MayBeReadSlowly() bool {
	return u.AwaitsFirstUse() && u.Terms.Reset != catalog.Daily
}

// WaitingAt returns the package that waited for first use at an instant, or nil. It leaves out one that was cancelled unstarted.
func (q Queue) WaitingAt(at time.Time) *PackageUsage {
	return q.first(func(u *PackageUsage) bool {
		return !u.WaitingSince.IsZero() && !at.Before(u.WaitingSince) && (u.AwaitsFirstUse() || at.Before(u.StartsAt))
	})
}

// FirstWaitingSince returns the package that was first to cover its holder from an instant or later, if it did so by waiting.
func (q Queue) FirstWaitingSince(at time.Time) *PackageUsage {
	waited := q.first(func(u *PackageUsage) bool { return !u.WaitingSince.Before(at) && q.WaitingAt(u.WaitingSince) == u })
	if ran := q.FirstSince(at); waited != nil && ran != nil && ran.StartsAt.Before(waited.WaitingSince) {
		return nil
	}
	return waited
}

// awaitsFirstUse reports whether nothing shows that a sold package has started, or should have by now.
func (s *Sold) awaitsFirstUse(now time.Time) bool {
	undated := s.ActivatedAt.IsZero() && s.ExpiresAt.IsZero()
	return s.Terms.StartOnFirstUse && undated && s.used() <= s.Terms.TestDataBytes && s.startsBy(now).After(now)
}

// startsBy is the end of a sold package's silent period: the one that it came with, or else as its terms count from its order.
func (s *Sold) startsBy(now time.Time) time.Time {
	if s.SilentUntil.IsZero() {
		return s.Terms.StartsBy(s.OrderedAt(now))
	}
	return clock.Day(s.SilentUntil, 1)
}

func (s *Sold) awaitFirstUse(now time.Time) {
	s.Usage.FirstUse = FirstUse{WaitingSince: now, StartsBy: s.startsBy(now), TestUsedBytes: s.used()}
}
