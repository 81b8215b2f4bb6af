package engine

import (
	"cmp"
	"time"

	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// TakeOver stores, by holder, the packages that subscription.TakeOver has arranged, with
// their orders and opening balances. No package ends here, so no holder lapses.
func (c *Change) TakeOver(sold map[int64][]*subscription.Sold) (err error) {
	count := 0
	for id, packages := range sold {
		count += len(packages)
		if c.holdersByID[id] == nil {
			return errBusy
		}
	}
	if c.unusedUsageIDs, err = store.NextIDs(c.ctx, c.Tx, "package_usages", count); err != nil {
		return err
	}
	mains := make(map[int64]*subscription.PackageUsage)
	for _, h := range c.holders {
		if len(sold[h.ID]) == 0 {
			continue
		}
		if err := c.takeOver(h, sold[h.ID]); err != nil {
			return err
		}
		mains[h.ID] = h.packages.Main()
	}
	if err := c.noteOwedCycles(mains); err != nil {
		return err
	}
	return c.chargeArrears(mains)
}

func (c *Change) takeOver(h *holder, sold []*subscription.Sold) error {
	for _, s := range sold {
		if err := c.addUsage(h, s.Usage); err != nil {
			return err
		}
	}
	for _, s := range sold {
		u := s.Usage
		main := s.Usage
		if !u.IsMain() {
			main = sold[u.MasterID-1].Usage
			u.MasterID = main.ID
		}
		order := subscription.NewOrder(u, c.request.actor, s.OrderedAt(c.Now))
		order.PriceFen = *cmp.Or(s.PriceFen, &order.PriceFen)
		order.ExternalNo = s.ExternalNo
		c.writes.orders = append(c.writes.orders, order)
		entry := c.recordAction(oplog.PackageImported, h.ID, "")
		entry.UsageID = u.ID
		entry.Target = order.OrderNo
		entry.Until = u.ExpiresAt()
		if u.AwaitsFirstUse() {
			c.takeOverWaiting(h, u)
		}
		if u.UsedBytes > 0 {
			addFigures(entry, u)
			c.writes.charges = append(c.writes.charges, meter.Entry{
				CardID: h.ID, Day: clock.Day(clock.Earliest(c.Now, u.EndsAt.Add(-time.Second)), 0),
				UsageID: u.ID, PeriodStart: main.PeriodStart, Layer: meter.Opening, Bytes: u.UsedBytes,
			})
		}
	}
	if h.packages.Main() != nil {
		c.readAfter(c.Now, h.cards...)
	}
	return nil
}

// takeOverWaiting opens the test data of a package that still waits for first use.
func (c *Change) takeOverWaiting(h *holder, u *subscription.PackageUsage) {
	c.noteWaiting(h, u)
	if u.TestUsedBytes > 0 {
		c.writes.charges = append(c.writes.charges, meter.Entry{
			CardID: h.ID, Day: clock.Day(c.Now, 0), UsageID: u.ID, PeriodStart: u.TestPeriod(), Layer: meter.Opening, Bytes: u.TestUsedBytes,
		})
	}
}
