package engine

import (
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// shareSale is what some joining cards owe for their shares of one package.
type shareSale struct {
	usage    *subscription.PackageUsage
	cards    int64
	priceFen int64
}

// orderShares sells joining cards their shares of a pool's current and queued per-card packages, in an order for each package.
// A card that comes back does not pay again for a package that the pool had when it left.
func (c *Change) orderShares(h *holder, joining []*card) error {
	var sales []shareSale
	var totalFen int64
	for _, u := range h.packages {
		if !u.IsShared() || !u.IsMain() || u.Status >= subscription.Expired {
			continue
		}
		sale := shareSale{usage: u}
		for _, card := range joining {
			if !c.pools.members[memberKey{h.ID, card.ID}].Now.HasPaidFor(u.ID) {
				sale.cards++
			}
		}
		if sale.cards == 0 {
			continue
		}
		cardFen, err := c.unitPriceFor(h, u.CardTerms)
		if err != nil {
			return err
		}
		sale.priceFen = sale.cards * u.SharePrice(cardFen, c.Now)
		totalFen += sale.priceFen
		sales = append(sales, sale)
	}
	if len(sales) == 0 {
		return nil
	}
	if err := c.checkFunds(h, totalFen); err != nil {
		return err
	}
	ids, err := c.shareOrderIDs(len(sales))
	if err != nil {
		return err
	}
	for i, sale := range sales {
		order := subscription.NewShareOrder(ids[i], sale.usage, sale.cards, c.request.actor, c.Now)
		order.PriceFen = sale.priceFen
		h.pool.sold = append(h.pool.sold, ShareOutcome{PackageName: sale.usage.Terms.Name, Cards: sale.cards, PriceFen: sale.priceFen})
		c.bookOrder(h, order)
		entry := c.recordAction(oplog.SharesOrdered, h.ID, "")
		entry.UsageID = sale.usage.ID
		entry.Target = order.OrderNo
	}
	return nil
}

// shareOrderIDs draws from the package usages' sequence, which numbers every order.
func (c *Change) shareOrderIDs(n int) ([]int64, error) {
	if c.engine.previewing() {
		return make([]int64, n), nil
	}
	return store.NextIDs(c.ctx, c.Tx, "package_usages", n)
}
