package subscription

import (
	"cmp"
	"slices"
	"time"

	"simdesk/app/platform/clock"
)

// NextAt returns the pending package whose turn it is at an instant, or nil.
// One that waits for its date holds up no other.
func (q Queue) NextAt(at time.Time) *PackageUsage {
	mayStart := func(u *PackageUsage) bool { return u.Status == Pending && !u.NotBefore.After(at) }
	return cmp.Or(q.first((*PackageUsage).Owed), q.AwaitingFirstUse(), q.first(mayStart))
}

// Next returns the pending package that will start first, or nil.
func (q Queue) Next() *PackageUsage { return cmp.Or(q.Successor(), q.firstDated(time.Time{})) }

// Successor returns the pending package that follows the current one with no gap, or nil.
// With no current package, it is one that waits for no date.
func (q Queue) Successor() *PackageUsage {
	if main := q.Main(); main != nil {
		return q.NextAt(main.EndsAt)
	}
	return q.NextAt(time.Time{})
}

// Continues reports whether a package waits, and leaves no gap after the current one.
func (q Queue) Continues() bool {
	return q.Successor() != nil || q.Main() == nil && q.Next() != nil
}

// AwaitedDate is when a holder with nothing running can next start a package that waits for its date, or zero.
func (q Queue) AwaitedDate(now time.Time) time.Time {
	if dated := q.firstDated(now); dated != nil && !q.Paid() {
		return dated.NotBefore
	}
	return time.Time{}
}

// firstDated returns the pending package with the earliest date after an instant, or nil.
func (q Queue) firstDated(after time.Time) (first *PackageUsage) {
	for _, u := range q {
		if u.Status == Pending && u.NotBefore.After(after) && (first == nil || u.NotBefore.Before(first.NotBefore)) {
			first = u
		}
	}
	return first
}

// DropDates lets a pending package start whenever its turn comes, and last as its terms say.
func (u *PackageUsage) DropDates() {
	u.NotBefore = time.Time{}
	u.PlannedEnd = time.Time{}
}

// EndFrom is when a main package ends if it is activated at an instant. One that
// starts on its date keeps its planned end, and on any other day it gets no less than its terms.
func (u *PackageUsage) EndFrom(activated time.Time) time.Time {
	startsOnItsDate := clock.Day(activated, 0).Equal(u.NotBefore)
	if startsOnItsDate && u.PlannedEnd.After(activated) {
		return u.PlannedEnd
	}
	return clock.Latest(u.Terms.End(activated), u.PlannedEnd)
}

// Slot is when a package is expected to run. It is zero for one that waits for
// real-name registration, or behind one that does.
type Slot struct{ Start, End time.Time }

// Estimates returns the slot of each pending package, by its id. Verified says
// whether one of the holder's cards is registered. One that waits for first use is taken to stay unused.
func (q Queue) Estimates(now time.Time, verified bool) map[int64]Slot {
	slots := make(map[int64]Slot)
	start := now
	if main := q.Main(); main != nil {
		start = main.EndsAt
	}
	for waiting := q.all(func(u *PackageUsage) bool { return u.Status == Pending }); len(waiting) > 0; {
		next := cmp.Or(waiting.NextAt(start), waiting.firstDated(start))
		if next.Terms.RequiresRealName && !verified && !next.AwaitsFirstUse() {
			break
		}
		start = cmp.Or(next.StartsAt, clock.Latest(start, next.NotBefore, next.StartsBy))
		slot := Slot{Start: start, End: next.EndFrom(clock.Latest(start, now))}
		slots[next.ID] = slot
		start = slot.End
		waiting = slices.DeleteFunc(waiting, func(u *PackageUsage) bool { return u == next })
	}
	return slots
}
