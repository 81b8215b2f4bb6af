package engine

import (
	"fmt"
	"maps"
	"slices"

	"simdesk/app/platform/store"
)

// inStock reports whether a card in service has no customer, no pool, and no current or pending package.
func (c *Change) inStock(card *card) bool {
	return card.CustomerID == 0 && !card.IsRetired() && !card.InPool() && !c.holderOf(card.Card).packages.AnyLive()
}

// countStockUsage notes on each card of the stock (库存) whose usage the event has changed whether it is past its account's amount.
// The usage is what the ledger has on no package and for no customer, since the card last changed hands.
func (c *Change) countStockUsage() error {
	used := make(map[int64]int64)
	for _, charge := range c.writes.charges {
		if charge.UsageID != 0 || charge.CustomerID != 0 {
			continue
		}
		card := c.cards[charge.CardID]
		if card != nil && c.accountOf(card.Card).StockLimitBytes > 0 && (card.OverStockBytes > 0 || c.inStock(card)) {
			used[card.ID] += charge.Bytes
		}
	}
	if len(used) == 0 {
		return nil
	}
	var stored []struct{ ID, Bytes int64 }
	err := c.Tx.NewRaw(`select id, (
			select coalesce(sum(bytes), 0) from usage_entries
			where card_id = cards.id and day >= date_trunc('day', coalesce(assigned_at, '-infinity')) and usage_id = 0 and usage_entries.customer_id = 0) as bytes
		from cards where id = any(?)`, store.IDs(slices.Collect(maps.Keys(used)))).Scan(c.ctx, &stored)
	if err != nil {
		return fmt.Errorf("add up the usage of %d cards in stock: %w", len(used), err)
	}
	for _, row := range stored {
		card := c.cards[row.ID]
		card.OverStockBytes = row.Bytes + used[row.ID]
		c.applyStockLimit(card)
	}
	return nil
}

// applyStockLimit forgets a card's usage in stock unless it is past the account's amount, which may have been raised.
func (c *Change) applyStockLimit(card *card) {
	if card.OverStockBytes == 0 {
		return
	}
	if limit := c.accountOf(card.Card).StockLimitBytes; limit == 0 || card.OverStockBytes <= limit {
		card.OverStockBytes = 0
	}
}
