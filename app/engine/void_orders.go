package engine

import (
	"context"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

// OrderPicker returns those of some package usages whose orders are to be voided.
type OrderPicker func(ctx context.Context, db bun.IDB, usageIDs []int64) ([]int64, error)

// VoidOrders voids those of each holder's current and pending packages that are picked. It refuses a holder that has none.
func VoidOrders(pick OrderPicker, typedReason string) HolderAction {
	return func(c *Change, ids []int64) (Refusals, error) {
		reason, err := c.requireReason(typedReason)
		if err != nil {
			return nil, err
		}
		var usageIDs []int64
		for _, id := range ids {
			for _, u := range c.holdersByID[id].packages {
				usageIDs = append(usageIDs, u.ID)
			}
		}
		picked, err := pick(c.ctx, c.Tx, usageIDs)
		if err != nil {
			return nil, err
		}
		slices.Sort(picked)
		return c.eachHolder(ids, func(h *holder) error { return c.voidPicked(h, picked, reason) })
	}
}

// voidPicked takes the newest first, so that voiding a current package starts none that is about to be voided.
func (c *Change) voidPicked(h *holder, picked []int64, reason string) error {
	voided := 0
	for _, u := range slices.Backward(h.packages) {
		if _, isPicked := slices.BinarySearch(picked, u.ID); !isPicked || u.Status >= subscription.Expired {
			continue
		}
		if err := c.voidUsage(h, u, reason); err != nil {
			return err
		}
		voided++
	}
	if voided == 0 {
		return fault.Conflict("error.orders_already_ended")
	}
	return nil
}
