package engine

import (
	"maps"
	"slices"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/subscription"
)

// refundOrders reverses what was paid for a package, to whoever paid it: all of it, or with partFen so much.
func (c *Change) refundOrders(u *subscription.PackageUsage, partFen *int64) error {
	charges, err := c.chargesOf(u)
	if err != nil {
		return err
	}
	fen := charges.PaidFen()
	if partFen != nil {
		fen = *partFen
	}
	entries, err := charges.Refunds(fen)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		w, err := c.walletOf(entry.CustomerID)
		if err != nil {
			return err
		}
		c.enter(w, entry)
	}
	c.sales.charges[u.ID] = nil
	return nil
}

// chargesOf returns what was paid for a package. The first call reads that for every loaded package.
func (c *Change) chargesOf(u *subscription.PackageUsage) (billing.Charges, error) {
	if charges, known := c.sales.charges[u.ID]; known {
		return charges, nil
	}
	if c.sales.charges == nil {
		c.sales.charges = make(map[int64]billing.Charges)
	}
	ids := slices.DeleteFunc(slices.Collect(maps.Keys(c.usages)), func(id int64) bool {
		_, known := c.sales.charges[id]
		return known
	})
	stored, err := billing.LoadCharges(c.ctx, c.Tx, ids)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		c.sales.charges[id] = stored[id]
	}
	c.addBookedCharges(ids)
	return c.sales.charges[u.ID], nil
}

// addBookedCharges adds what this very change has charged for some packages, as a renewal that was due may have.
func (c *Change) addBookedCharges(usageIDs []int64) {
	slices.Sort(usageIDs)
	for _, order := range c.writes.orders {
		if _, among := slices.BinarySearch(usageIDs, order.UsageID); among && c.sales.wallets[order.CustomerID] != nil {
			charge := billing.Charge{UsageID: order.UsageID, OrderID: order.ID, CustomerID: order.CustomerID, PaidFen: order.PriceFen}
			c.sales.charges[order.UsageID] = append(c.sales.charges[order.UsageID], charge)
		}
	}
}
