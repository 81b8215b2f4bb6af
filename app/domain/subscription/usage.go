// Package subscription holds the packages that were bought for a holder (载体), and the
// rules of their order, validity and limits.
package subscription

import (
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/catalog"
	"simdesk/app/platform/clock"
)

// Status is where a bought package is in its life. The numbers are part of the API.
type Status int16

// The statuses. Active and Exhausted are both current.
const (
	Pending Status = iota
	Active
	Exhausted
	Expired
	Cancelled
)

// Level is how full a package is.
type Level string

// The levels.
const (
	Normal   Level = "normal"
	Warning  Level = "warning"
	Exceeded Level = "exceeded"
)

// A failed activation is tried this many times more, this far apart.
const (
	ActivationRetries  = 3
	ActivationRetryGap = 10 * time.Second
)

// PackageUsage is one bought package on one holder (套餐使用记录).
type PackageUsage struct {
	bun.BaseModel `bun:"table:package_usages,alias:usage"`

	ID       int64 `bun:",pk"`
	HolderID int64
	// CustomerID is who bought it. It stays when the holder changes hands.
	CustomerID int64 `bun:",nullzero"`
	TermsID    int64
	Terms      *catalog.Terms `bun:"-"`
	// Priority is a main package's place in the queue. An add-on has MasterID instead.
	Priority    int   `bun:",nullzero"`
	MasterID    int64 `bun:"master_usage_id,nullzero"`
	Status      Status
	Level       Level
	ActivatedAt time.Time `bun:",nullzero"`
	// It is in force from StartsAt up to EndsAt. A successor's StartsAt is its
	// predecessor's end, and is set even while its activation is failing.
	StartsAt time.Time `bun:",nullzero"`
	EndsAt   time.Time `bun:",nullzero"`
	// A pending package does not start before NotBefore, the first instant of a day.
	// PlannedEnd is the end that it was sold with. Either may be zero.
	NotBefore  time.Time `bun:",nullzero"`
	PlannedEnd time.Time `bun:",nullzero"`
	FirstUse
	// UsedBytes was charged to the latest allowance period, which began at PeriodStart.
	PeriodStart time.Time `bun:",nullzero"`
	UsedBytes   int64
	Sharing
	// Warned is set from the warning until usage is under its threshold again, and
	// Overrun from the alert for a full package until it has data left again.
	Warned  bool
	Overrun bool
	// OpenAlert is its usage alert that has not resolved. A top-up resolves one while the flags above stay set.
	OpenAlert alert.Kind `bun:",nullzero"`
	// CheckedAt is the last check that a person asked for.
	CheckedAt      time.Time `bun:",nullzero"`
	BalanceUnknown bool
	Attempts       int
	RetryAt        time.Time `bun:",nullzero"`
	LastError      string    `bun:",nullzero"`
}

// IsMain tells a main package from an add-on.
func (u *PackageUsage) IsMain() bool { return u.MasterID == 0 }

// Current reports whether the package has started and not ended.
func (u *PackageUsage) Current() bool { return u.Status == Active || u.Status == Exhausted }

// Owed reports whether the package's turn has come and it has yet to start.
func (u *PackageUsage) Owed() bool { return u.Status == Pending && !u.StartsAt.IsZero() }

// RetriesSpent reports whether its activation failed for good, and waits for a person.
func (u *PackageUsage) RetriesSpent() bool {
	return u.Status == Pending && u.Attempts > ActivationRetries
}

// InForce reports whether traffic at the instant counts against the package.
func (u *PackageUsage) InForce(at time.Time) bool {
	return !u.StartsAt.IsZero() && !at.Before(u.StartsAt) && (u.EndsAt.IsZero() || at.Before(u.EndsAt))
}

// ExpiresAt is the end as people say it: the last second of the last day, or
// the moment at which it was ended early. It is zero unless the package started.
func (u *PackageUsage) ExpiresAt() time.Time {
	if u.ActivatedAt.IsZero() {
		return time.Time{}
	}
	if u.EndsAt.After(u.ActivatedAt) && u.EndsAt.Equal(clock.Day(u.EndsAt, 0)) {
		return u.EndsAt.Add(-time.Second)
	}
	return u.EndsAt
}

// Check sets the level from the usage, and with it the status of a current package.
func (u *PackageUsage) Check(warningPercent int64) {
	limit := u.Terms.LimitBytes
	switch {
	case u.Terms.Unlimited():
		u.Level = Normal
	case u.UsedBytes >= limit:
		u.Level = Exceeded
	case u.UsedBytes*100 >= limit*warningPercent:
		u.Level = Warning
	default:
		u.Level = Normal
	}
	u.Warned = u.Warned && u.Level != Normal
	if u.Current() {
		u.Status = Active
		if u.Level == Exceeded {
			u.Status = Exhausted
		}
	}
}

// Refill moves the package on to the period that includes now, or to its last
// one if it has ended. It returns the period that this closed, if any.
func (u *PackageUsage) Refill(now time.Time) *Period {
	if !u.EndsAt.IsZero() && !now.Before(u.EndsAt) {
		now = u.EndsAt.Add(-time.Microsecond)
	}
	start := u.Terms.PeriodAt(u.StartsAt, now)
	if !start.After(u.PeriodStart) {
		return nil
	}
	closed := &Period{UsageID: u.ID, Start: u.PeriodStart, UsedBytes: u.UsedBytes}
	u.PeriodStart = start
	u.UsedBytes = 0
	u.Warned = false
	return closed
}

// DueAt is when the clock alone next changes the package, or zero if it never does.
func (u *PackageUsage) DueAt() time.Time {
	switch {
	case u.Current():
		return clock.Earliest(u.EndsAt, u.Terms.RefillAfter(u.PeriodStart))
	case u.Owed():
		return u.RetryAt
	case u.AwaitsFirstUse():
		return u.StartsBy
	default:
		return time.Time{}
	}
}
