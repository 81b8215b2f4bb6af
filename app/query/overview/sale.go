package overview

import (
	"cmp"
	"slices"
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/subscription"
)

// Sale is what ordering a package would do.
type Sale struct {
	// StartsNow is set unless the package would queue.
	StartsNow bool
	// Slot is zero when it would wait for real-name registration.
	Slot subscription.Slot
	// LeavesStopped warns that the holder's data is used up, and this package would not change that.
	LeavesStopped bool
	// EndIfStartedNow is set when the current package could be ended early in its favour.
	EndIfStartedNow time.Time
}

// Preview says what an order would do, or why it would be refused.
func (h *Holder) Preview(terms *catalog.Terms) (Sale, error) {
	u, err := h.Packages.Admit(terms, h.TopPriority)
	if err != nil {
		return Sale{}, err
	}
	main := h.Packages.Main()
	if !u.IsMain() {
		return Sale{StartsNow: true, Slot: subscription.Slot{Start: h.Now, End: main.EndsAt}}, nil
	}
	withOrder := append(slices.Clone(h.Packages), u)
	sale := Sale{Slot: withOrder.Estimates(h.Now, h.Verified)[u.ID], LeavesStopped: h.UsedUp()}
	firstInLine := withOrder.Next() == u && !sale.Slot.Start.IsZero()
	switch {
	case firstInLine && main == nil:
		sale.StartsNow = true
	case firstInLine:
		sale.EndIfStartedNow = terms.End(h.Now)
	}
	return sale, nil
}

// UsedUp reports whether there is a current package, and none has room.
func (h *Holder) UsedUp() bool {
	current := h.Packages.Current()
	return len(current) > 0 && !slices.ContainsFunc(current, func(u *subscription.PackageUsage) bool { return u.Status == subscription.Active })
}

// TopUp returns the smallest add-on on sale, or nil.
func TopUp(onSale []*catalog.Terms) (smallest *catalog.Terms) {
	for _, t := range onSale {
		if t.Type == catalog.AddOn && (smallest == nil || holdsLess(t, smallest)) {
			smallest = t
		}
	}
	return smallest
}

func holdsLess(a, b *catalog.Terms) bool {
	return !a.Unlimited() && (b.Unlimited() || a.LimitBytes < b.LimitBytes)
}

// Renewal returns the main package that the holder last had, if it is still on sale, or nil.
func (h *Holder) Renewal(onSale []*catalog.Terms) *catalog.Terms {
	last := cmp.Or(h.Packages.Main(), h.Packages.LastEnded())
	for _, t := range onSale {
		if last != nil && t.Code == last.Terms.Code {
			return t
		}
	}
	return nil
}
