// Package catalog is the list of packages (套餐) on sale, and what their terms mean.
package catalog

import (
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
)

// Type tells main packages from add-ons.
type Type string

// The types of package.
const (
	Main  Type = "formal"
	AddOn Type = "addon"
)

// Calendar is the unit of a main package's duration.
type Calendar string

// The calendars.
const (
	NaturalMonth Calendar = "natural_month"
	ByDay        Calendar = "by_day"
)

// Reset says when the limit refills.
type Reset string

// The refill cycles.
const (
	Monthly Reset = "monthly"
	Daily   Reset = "daily"
	Never   Reset = "none"
)

// Ending says what an add-on ends with.
type Ending string

// The endings.
const (
	WithPackage Ending = "package"
	WithPeriod  Ending = "period"
)

// Terms are a package as it was sold. They never change.
type Terms struct {
	bun.BaseModel `bun:"table:package_terms,alias:terms"`

	ID       int64 `bun:",pk,autoincrement"`
	Code     string
	Name     string
	Type     Type     `bun:"package_type"`
	Calendar Calendar `bun:"calendar_type,nullzero"`
	// Duration is in the calendar's months or days.
	Duration int
	Reset    Reset `bun:"reset_cycle"`
	// AllowanceBytes (真流量) was sold; at LimitBytes (虚流量) the card is stopped.
	// Both are zero on an unlimited package.
	AllowanceBytes   int64 `bun:",nullzero"`
	LimitBytes       int64 `bun:",nullzero"`
	RequiresRealName bool
	PriceFen         int64
	// A package that starts on first use (首次使用生效) waits until its holder has used more than
	// TestDataBytes, for StartWithinDays (沉默期) at most. Both are zero on any other package.
	StartOnFirstUse bool
	TestDataBytes   int64
	StartWithinDays int
	// EndsWithPeriod is set on an add-on that ends at its main package's next refill.
	EndsWithPeriod bool
	// PerCard is set when a pool gets the data, and pays the price, once for each of its members.
	PerCard bool
}

// EndsWith is what an add-on ends with. It is blank for a main package.
func (t *Terms) EndsWith() Ending {
	switch {
	case t.Type == Main:
		return ""
	case t.EndsWithPeriod:
		return WithPeriod
	default:
		return WithPackage
	}
}

// StartsBy is the midnight at which a package that begins to wait for first use at an instant
// starts unused. That day counts as the first of its silent period.
func (t *Terms) StartsBy(waitingSince time.Time) time.Time {
	return clock.Day(waitingSince, t.StartWithinDays)
}

// Unlimited reports whether the package has no limit.
func (t *Terms) Unlimited() bool { return t.LimitBytes == 0 }

// End is the midnight at which a main package ends. The month or day of
// activation counts as its first.
func (t *Terms) End(activated time.Time) time.Time {
	if t.Calendar == NaturalMonth {
		return clock.Month(activated, t.Duration)
	}
	return clock.Day(activated, t.Duration)
}

// PeriodAt is the start of the allowance period that includes at, for a
// package in force from start.
func (t *Terms) PeriodAt(start, at time.Time) time.Time {
	return clock.Latest(start, t.boundary(at, 0))
}

// RefillAfter is when the period that includes at ends, or zero if the limit never refills.
func (t *Terms) RefillAfter(at time.Time) time.Time { return t.boundary(at, 1) }

func (t *Terms) boundary(at time.Time, offset int) time.Time {
	switch t.Reset {
	case Monthly:
		return clock.Month(at, offset)
	case Daily:
		return clock.Day(at, offset)
	default:
		return time.Time{}
	}
}
