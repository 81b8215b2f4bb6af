package engine

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/subscription"
)

// sales is the money side of a change. It is read when the first order or refund needs it, for all of the holders at once.
type sales struct {
	// wallets show the entries so far.
	wallets billing.Wallets
	prices  billing.PriceList
	// charges are what was paid for the loaded packages, by package.
	charges map[int64]billing.Charges
	entries []*billing.Entry
	// quotedFen is what the price list asked for the last order, whatever price staff gave it.
	quotedFen int64
}

// priceOrder returns what an order costs, or refuses it. Staff may have given it a price.
func (c *Change) priceOrder(h *holder, terms *catalog.Terms, givenFen *int64) (int64, error) {
	fen, err := c.priceFor(h, terms)
	if err != nil {
		return 0, err
	}
	c.sales.quotedFen = fen
	if givenFen != nil {
		fen = *givenFen
	}
	return fen, c.checkFunds(h, fen)
}

// priceFor returns what one package costs the holder's customer, for all the members if it is a pool's per-card one.
func (c *Change) priceFor(h *holder, terms *catalog.Terms) (int64, error) {
	fen, err := c.unitPriceFor(h, terms)
	return fen * c.sharesOf(h, terms), err
}

// unitPriceFor returns the price of a package on the list of the holder's customer, or refuses one that is kept from it.
func (c *Change) unitPriceFor(h *holder, terms *catalog.Terms) (int64, error) {
	if h.CustomerID == 0 {
		return terms.PriceFen, nil
	}
	w, err := c.walletOf(h.CustomerID)
	if err != nil {
		return 0, err
	}
	fen, offered := c.sales.prices.Of(w.CustomerID, terms)
	if !offered {
		return 0, billing.ErrWithheld(terms, w.Name)
	}
	return fen, nil
}

// checkFunds refuses an amount that the holder's customer cannot pay, after what the change has booked so far.
func (c *Change) checkFunds(h *holder, fen int64) error {
	if h.CustomerID == 0 {
		return nil
	}
	w, err := c.walletOf(h.CustomerID)
	if err != nil {
		return err
	}
	return w.CheckFunds(fen)
}

// bookOrder stores an order, with its entry in the ledger of the holder's customer. Its price has passed checkFunds.
func (c *Change) bookOrder(h *holder, order *subscription.Order) {
	c.writes.orders = append(c.writes.orders, order)
	if w := c.sales.wallets[h.CustomerID]; w != nil {
		order.CustomerID = w.CustomerID
		if bought := c.usages[order.UsageID]; bought.Was == nil {
			bought.Now.CustomerID = w.CustomerID // The holder may still name a customer that has been merged.
		}
		c.enter(w, &billing.Entry{Kind: billing.Order, AmountFen: -order.PriceFen, OrderID: order.ID})
	}
}

func (c *Change) enter(w *billing.Wallet, entry *billing.Entry) {
	entry.Actor = c.request.actor
	w.Add(entry, c.Now)
	c.sales.entries = append(c.sales.entries, entry)
}

// walletOf returns a customer's wallet. The first call reads those of all the holders, with their prices.
func (c *Change) walletOf(customerID int64) (*billing.Wallet, error) {
	if w := c.sales.wallets[customerID]; w != nil {
		return w, nil
	}
	if c.sales.wallets == nil {
		c.sales.wallets = make(billing.Wallets)
		c.sales.prices = make(billing.PriceList)
	}
	wallets, err := c.takeWallets(c.customersWithoutWallet(customerID))
	if err != nil {
		return nil, err
	}
	prices, err := billing.Prices(c.ctx, c.Tx, slices.Collect(maps.Keys(wallets)))
	if err != nil {
		return nil, err
	}
	maps.Copy(c.sales.prices, prices)
	for id, w := range wallets {
		if c.sales.wallets[w.CustomerID] == nil {
			w.BalanceFen += c.engine.previewedFen[w.CustomerID]
			c.sales.wallets[w.CustomerID] = w
		}
		c.sales.wallets[id] = c.sales.wallets[w.CustomerID]
	}
	if c.sales.wallets[customerID] == nil { // A preview has made the customer up.
		c.sales.wallets[customerID] = &billing.Wallet{CustomerID: customerID}
	}
	return c.sales.wallets[customerID], nil
}

// customersWithoutWallet returns one customer, with those of the holders and the loaded charges whose wallets are yet to be read.
func (c *Change) customersWithoutWallet(customerID int64) []int64 {
	ids := []int64{customerID}
	for _, h := range c.holders {
		ids = append(ids, h.CustomerID)
	}
	for _, charges := range c.sales.charges {
		for _, charge := range charges {
			ids = append(ids, charge.CustomerID)
		}
	}
	return slices.DeleteFunc(ids, func(id int64) bool { return id == 0 || c.sales.wallets[id] != nil })
}

// takeWallets locks the wallets if one of them has a limit. Otherwise nothing depends on their balances,
// and they are locked only to be written, so that a large customer's batches overlap.
func (c *Change) takeWallets(ids []int64) (billing.Wallets, error) {
	wallets, err := billing.LoadWallets(c.ctx, c.Tx, ids)
	limited := slices.ContainsFunc(slices.Collect(maps.Values(wallets)), (*billing.Wallet).Limited)
	if err != nil || !limited || c.readOnly() {
		return wallets, err
	}
	// A person who gave up after each turn would never get ahead of the batches that wait for the same customer.
	if left := time.Until(c.request.waitUntil); left > longestLockTurn {
		if _, err := c.Tx.ExecContext(c.ctx, "set local lock_timeout = ?", left.Milliseconds()); err != nil {
			return nil, fmt.Errorf("set the wait for the customers' balances: %w", err)
		}
	}
	return billing.LockWallets(c.ctx, c.Tx, ids)
}

func (c *Change) saveSales() error { return billing.Post(c.ctx, c.Tx, c.Now, c.sales.entries) }
