package subscription

import (
	"cmp"
	"slices"
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/platform/fault"
)

// MaxPriority is how many main packages a holder can ever be sold.
// MaxAddOns is how many add-ons a main package can carry.
const (
	MaxPriority = 999
	MaxAddOns   = 999
)

// Queue is a holder's packages, oldest order first. Among main packages that
// is also the order of priority.
type Queue []*PackageUsage

// Main returns the current main package, or nil.
func (q Queue) Main() *PackageUsage {
	return q.first(func(u *PackageUsage) bool { return u.IsMain() && u.Current() })
}

// Find returns the package with that id, or nil.
func (q Queue) Find(id int64) *PackageUsage {
	return q.first(func(u *PackageUsage) bool { return u.ID == id })
}

// Current returns the current main package and its add-ons, in the order in which they fill.
func (q Queue) Current() Queue {
	return q.all((*PackageUsage).Current)
}

// Left returns the data that the current packages have left, or that one of them has no limit.
func (q Queue) Left() (bytes int64, unlimited bool) {
	for _, u := range q {
		if u.Current() {
			bytes += max(0, u.Terms.LimitBytes-u.UsedBytes)
			unlimited = unlimited || u.Terms.Unlimited()
		}
	}
	return bytes, unlimited
}

// Paid reports whether a main package is current, should be by now, or waits for first use.
func (q Queue) Paid() bool {
	return q.first(func(u *PackageUsage) bool { return u.Current() || u.Owed() || u.AwaitsFirstUse() }) != nil
}

// AnyLive reports whether a package is current or pending.
func (q Queue) AnyLive() bool {
	return q.first(func(u *PackageUsage) bool { return u.Current() || u.Status == Pending }) != nil
}

// NeedsRealName reports whether a pending package requires real-name registration.
func (q Queue) NeedsRealName() bool {
	return q.first(func(u *PackageUsage) bool {
		return u.Status == Pending && u.Terms.RequiresRealName && !u.AwaitsFirstUse()
	}) != nil
}

// InForce returns the main package and the add-ons that traffic at an instant
// counts against. It sees ended packages only if the queue includes them.
// A voided add-on is never among them, since its data has been taken back.
func (q Queue) InForce(at time.Time) (main *PackageUsage, addOns Queue) {
	main = q.first(func(u *PackageUsage) bool { return u.IsMain() && u.InForce(at) })
	if main == nil {
		return nil, nil
	}
	return main, q.all(func(u *PackageUsage) bool { return u.MasterID == main.ID && u.Status != Cancelled && u.InForce(at) })
}

// FirstSince returns the first main package to have been in force from an instant or later, or nil.
func (q Queue) FirstSince(at time.Time) *PackageUsage {
	return q.first(func(u *PackageUsage) bool { return u.IsMain() && !u.StartsAt.Before(at) && u.InForce(u.StartsAt) })
}

// LastEnded returns the main package that ended last, of those in the queue, or nil.
func (q Queue) LastEnded() *PackageUsage {
	for _, u := range slices.Backward(q) {
		if u.IsMain() && u.Status >= Expired && !u.EndsAt.IsZero() {
			return u
		}
	}
	return nil
}

// LatestMain returns the main package that a renewal orders again, or nil: the current one, or else the last to end that was not cancelled.
func (q Queue) LatestMain() (latest *PackageUsage) {
	for _, u := range q {
		if u.IsMain() && u.Status == Expired && (latest == nil || !u.EndsAt.Before(latest.EndsAt)) {
			latest = u
		}
	}
	return cmp.Or(q.Main(), latest)
}

// LatestMainSQL follows a condition on one holder's package_usages, and picks its LatestMain without loading the others.
const LatestMainSQL = "and priority is not null and status in (1, 2, 3) order by status = 3, ends_at desc, priority desc limit 1"

// Admit returns the pending usage that an order for these terms would add, or
// the reason that the holder cannot take it.
func (q Queue) Admit(terms *catalog.Terms, topPriority int) (*PackageUsage, error) {
	if _, unlimited := q.Left(); unlimited && terms.Type == catalog.AddOn {
		return nil, fault.Conflict("error.addon_on_unlimited")
	}
	return q.admitSold(terms, topPriority)
}

// admitSold is Admit for a package that is sold already, and so is kept even where it is of no use.
func (q Queue) admitSold(terms *catalog.Terms, topPriority int) (*PackageUsage, error) {
	u := &PackageUsage{Terms: terms, TermsID: terms.ID, Status: Pending, Level: Normal}
	main := q.Main()
	switch {
	case terms.Type == catalog.Main && topPriority >= MaxPriority:
		return nil, fault.New(fault.CodeInvalid, "error.queue_full")
	case terms.Type == catalog.Main:
		u.Priority = topPriority + 1
	case main == nil:
		return nil, fault.Conflict("error.addon_needs_main")
	case len(q.Current()) > MaxAddOns:
		return nil, fault.New(fault.CodeInvalid, "error.addons_full")
	default:
		u.MasterID = main.ID
	}
	return u, nil
}

func (q Queue) first(match func(*PackageUsage) bool) *PackageUsage {
	for _, u := range q {
		if match(u) {
			return u
		}
	}
	return nil
}

func (q Queue) all(match func(*PackageUsage) bool) (found Queue) {
	for _, u := range q {
		if match(u) {
			found = append(found, u)
		}
	}
	return found
}
