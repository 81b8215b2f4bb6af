package billing

import (
	"context"
	"fmt"
	"math/big"

	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Charge is what a customer paid for one order.
type Charge struct {
	UsageID, OrderID, CustomerID int64
	PaidFen                      int64
}

// Charges are those for one bought package, oldest first. Only a pool's has more than one.
type Charges []Charge

// LoadCharges returns what was paid for some bought packages and not yet refunded, by package.
func LoadCharges(ctx context.Context, db bun.IDB, usageIDs []int64) (map[int64]Charges, error) {
	var all Charges
	err := db.NewRaw(`
		select usage_id, sale.id as order_id, charge.customer_id, paid_fen
		from orders sale cross join lateral (
			select min(customer_id) as customer_id, -sum(amount_fen)::bigint as paid_fen from balance_entries
			where order_id = sale.id having bool_and(kind = ?1)) charge
		where usage_id = any(?0)
		order by order_id`, store.IDs(usageIDs), Order).Scan(ctx, &all)
	if err != nil {
		return nil, fmt.Errorf("read what was paid for %d packages: %w", len(usageIDs), err)
	}
	byUsage := make(map[int64]Charges)
	for _, charge := range all {
		byUsage[charge.UsageID] = append(byUsage[charge.UsageID], charge)
	}
	return byUsage, nil
}

// PaidFen is their sum.
func (charges Charges) PaidFen() (fen int64) {
	for _, charge := range charges {
		fen += charge.PaidFen
	}
	return fen
}

// Refunds returns the entries that give back so much of the charges, each to whoever paid it. Every charge gets
// the same part of itself back, to the fen, since a pool's orders may have been paid by different customers.
func (charges Charges) Refunds(fen int64) (entries []*Entry, err error) {
	paid := charges.PaidFen()
	if fen < 0 || fen > paid {
		return nil, fault.Invalid("refund_fen", "error.refund_out_of_range", yuan(paid))
	}
	for _, charge := range charges {
		part := partOf(fen, charge.PaidFen, paid)
		fen -= part
		paid -= charge.PaidFen
		entries = append(entries, &Entry{CustomerID: charge.CustomerID, Kind: Refund, AmountFen: part, OrderID: charge.OrderID})
	}
	return entries, nil
}

// partOf is fen × share ÷ whole, rounded down. The product may not fit in 64 bits.
func partOf(fen, share, whole int64) int64 {
	if whole == 0 {
		return 0
	}
	product := new(big.Int).Mul(big.NewInt(fen), big.NewInt(share))
	return product.Div(product, big.NewInt(whole)).Int64()
}
