package overview

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
)

// Prospect is what the engine says of the future of a holder with no data.
type Prospect struct {
	// DataAt is when it has data again if nobody does anything. It is zero if it never does.
	DataAt time.Time
	// Offer is the likeliest package to order, and IfOrdered what that would do. Either may be nil.
	Offer     *catalog.Terms
	IfOrdered *engine.Outcome
}

// Foresee fills in the Prospect, if the holder has no data. It takes no lock, and writes nothing.
func (d *Detail) Foresee(ctx context.Context, e *engine.Engine, asking oplog.Actor) (err error) {
	lacksData := func(c *Card) bool { return !c.Supply.HasDataLeft() && !c.IsRetired() }
	emptyPool := d.Pool != nil && !d.Pool.Supply.HasDataLeft()
	if !emptyPool && !slices.ContainsFunc(d.Concerned(), lacksData) {
		return nil
	}
	p := &d.Prospect
	if p.DataAt, err = e.NextData(ctx, d.ID); err != nil {
		return err
	}
	p.Offer = TopUp(d.OnSale)
	if d.Packages.Main() == nil {
		p.Offer = cmp.Or(d.Renewal(d.OnSale), anyMain(d.OnSale))
	}
	if p.Offer == nil || d.Pool != nil { // An order for a pool names none of its members.
		return nil
	}
	p.IfOrdered, err = e.Preview(func(e *engine.Engine) error {
		_, err := e.Order(ctx, asking, engine.OrderRequest{Target: d.Target(), PackageCode: p.Offer.Code})
		return err
	})
	if err != nil && fault.As(err) == nil {
		return fmt.Errorf("preview an order for holder %d: %w", d.ID, err)
	}
	return nil
}

// UsedUp reports whether there is a current package, and none has room.
func (h *Holder) UsedUp() bool { return h.Packages.SumCurrent().Level == subscription.Exceeded }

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

// anyMain returns a main package on sale that any holder could start, or nil.
func anyMain(onSale []*catalog.Terms) *catalog.Terms {
	return firstOf(onSale, func(t *catalog.Terms) bool { return t.Type == catalog.Main && !t.RequiresRealName })
}

// Renewal returns the package that a renewal would order, if it is still on sale, or nil.
// It does not suggest one that has been ordered again since and voided, since that order was a mistake.
func (h *Holder) Renewal(onSale []*catalog.Terms) *catalog.Terms {
	latest := h.Packages.LatestMain()
	if latest == nil {
		return nil
	}
	voidedSince := slices.ContainsFunc(h.Packages, func(u *subscription.PackageUsage) bool {
		return u.ID > latest.ID && u.Terms.Code == latest.Terms.Code && u.Status == subscription.Cancelled && !u.StartsAt.IsZero()
	})
	return firstOf(onSale, func(t *catalog.Terms) bool { return t.Code == latest.Terms.Code && !voidedSince })
}

func firstOf(onSale []*catalog.Terms, match func(*catalog.Terms) bool) *catalog.Terms {
	if i := slices.IndexFunc(onSale, match); i >= 0 {
		return onSale[i]
	}
	return nil
}
