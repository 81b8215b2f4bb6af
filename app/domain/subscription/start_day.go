package subscription

import (
	"strconv"
	"strings"
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
)

// StartOnField names an order's day in a form and in the API.
const StartOnField = "start_on"

// ParseStartOn reads the day that an order names, written as 2026-04-01. Blank names none, and gives zero.
func ParseStartOn(typed string, now time.Time) (time.Time, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return time.Time{}, nil
	}
	day, err := clock.Parse(time.DateOnly, typed, now.Location())
	switch {
	case err != nil:
		return time.Time{}, fault.Invalid(StartOnField, "error.start_on_format")
	case day.Before(clock.Day(now, 0)):
		return time.Time{}, fault.Invalid(StartOnField, "error.start_on_past", now.Format(time.DateOnly))
	case day.After(clock.Day(now, catalog.MaxDays)):
		return time.Time{}, fault.Invalid(StartOnField, "error.start_on_far", strconv.Itoa(catalog.MaxDays))
	default:
		return day, nil
	}
}

// StartDay is ParseStartOn for an order of a package. An add-on takes no day.
func StartDay(terms *catalog.Terms, typed string, now time.Time) (time.Time, error) {
	if terms.Type == catalog.AddOn && strings.TrimSpace(typed) != "" {
		return time.Time{}, fault.Invalid(StartOnField, "error.not_for_addon")
	}
	return ParseStartOn(typed, now)
}

// StartOnOrToday returns a day that ParseStartOn once took, or today if it has passed since. Blank stays blank.
func StartOnOrToday(day string, now time.Time) string {
	if day == "" {
		return ""
	}
	return max(day, now.Format(time.DateOnly))
}

// GapBefore returns when the holder is left with no package until a pending one starts, or zero if it never is. Slots are its Estimates.
func (q Queue) GapBefore(pending *PackageUsage, slots map[int64]Slot, now time.Time) time.Time {
	start := slots[pending.ID].Start
	coveredUntil := now
	if main := q.Main(); main != nil {
		coveredUntil = main.EndsAt
	}
	for _, slot := range slots {
		if slot.Start.Before(start) {
			coveredUntil = clock.Latest(coveredUntil, slot.End)
		}
	}
	if start.After(coveredUntil) {
		return coveredUntil
	}
	return time.Time{}
}

// AddOnEnd is when an add-on ends that joins this main package in its present allowance period.
func (u *PackageUsage) AddOnEnd(addOn *catalog.Terms) time.Time {
	if addOn.EndsWithPeriod {
		return clock.Earliest(u.EndsAt, u.Terms.RefillAfter(u.PeriodStart))
	}
	return u.EndsAt
}

// MayStartByHand reports whether only first use, a date or real-name registration keeps a package from starting.
func (q Queue) MayStartByHand(u *PackageUsage) bool {
	return u == q.Next() && q.Main() == nil && !u.Owed()
}
