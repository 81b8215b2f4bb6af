package engine

import (
	"maps"
	"slices"

	"simdesk/app/domain/billing"
	"simdesk/app/platform/shown"
)

// BalanceOutcome is what a change does to one customer's money.
type BalanceOutcome struct {
	// Wallet is as the change leaves it.
	billing.Wallet
	ChargedFen, RefundedFen int64
	// Refunded is set when an order is reversed, even if nothing is given back.
	Refunded bool
}

// RefundedFen is all that the change gives back.
func (o *Outcome) RefundedFen() (fen int64) {
	for _, b := range o.Balances {
		fen += b.RefundedFen
	}
	return fen
}

// describeSales adds what is ordered and refunded to an outcome. It leaves out what catching up has booked.
func (c *Change) describeSales(o *Outcome) {
	o.quotedFen = c.sales.quotedFen
	paid := make(map[int64]int64)
	for _, order := range c.writes.orders[c.baseline.orders:] {
		o.CostFen += order.PriceFen
		paid[order.UsageID] += order.PriceFen
	}
	for i, p := range o.Packages {
		o.Packages[i].PriceFen = paid[p.UsageID]
	}
	places := make(map[int64]int)
	for _, entry := range c.sales.entries[c.baseline.balanceEntries:] {
		if !c.Scope().Sees(entry.CustomerID) { // A refund goes to whoever paid, who may have had the card before.
			continue
		}
		if _, known := places[entry.CustomerID]; !known {
			places[entry.CustomerID] = len(o.Balances)
			o.Balances = append(o.Balances, BalanceOutcome{Wallet: *c.sales.wallets[entry.CustomerID]})
		}
		b := &o.Balances[places[entry.CustomerID]]
		if entry.Kind == billing.Refund {
			b.Refunded = true
			b.RefundedFen += entry.AmountFen
		} else {
			b.ChargedFen -= entry.AmountFen
		}
	}
}

// withSale puts the customer's price in the place of the list price among the values of what is ordered, and adds who pays.
func (o *Outcome) withSale(ordered shown.Values) shown.Values {
	price := shown.Money("price_fen", o.quotedFen)
	if i := slices.IndexFunc(ordered, func(v shown.Value) bool { return v.Name == price.Name }); i >= 0 {
		ordered[i] = price
	}
	var payers []string
	for _, b := range o.Balances {
		if !b.Refunded {
			payers = append(payers, b.Name)
		}
	}
	return append(ordered, shown.List("payer", "", payers))
}

// After returns an engine whose previews start from the balances that an earlier preview would leave.
// It is for a batch that is previewed in parts.
func (e *Engine) After(earlier *Outcome) *Engine {
	later := *e
	later.previewedFen = make(map[int64]int64)
	maps.Copy(later.previewedFen, e.previewedFen)
	for _, b := range earlier.Balances {
		later.previewedFen[b.CustomerID] += b.RefundedFen - b.ChargedFen
	}
	return &later
}
