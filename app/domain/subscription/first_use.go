package subscription

import "time"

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

// AwaitingFirstUse returns the package that waits for first use, or nil. A holder has at most one, and then nothing current.
func (q Queue) AwaitingFirstUse() *PackageUsage { return q.first((*PackageUsage).AwaitsFirstUse) }
