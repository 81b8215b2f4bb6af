package billing

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
)

// Find reads one customer's wallet. That of a merged customer is its own, with the ledger that it had, and the remaining customer may see it.
func Find(ctx context.Context, db bun.IDB, scope customer.Scope, customerID int64) (*Wallet, error) {
	var found []*Wallet
	if err := db.NewSelect().Model(&found).Where("id = ?", customerID).Scan(ctx); err != nil {
		return nil, fmt.Errorf("read the balance of customer %d: %w", customerID, err)
	}
	if len(found) == 0 || !scope.Sees(customerID) && !scope.Sees(found[0].MergedInto) {
		return nil, errNoCustomer(customerID)
	}
	return found[0], nil
}

func errNoCustomer(id int64) error {
	return fault.NotFound("error.customer_unknown", strconv.FormatInt(id, 10))
}

// MergedLedgers returns the customers that were merged into this one and had entries of their own, by name.
func (w *Wallet) MergedLedgers(ctx context.Context, db bun.IDB) (merged []*Wallet, err error) {
	err = db.NewSelect().Model(&merged).Where("merged_into = ? and last_entry_at is not null", w.CustomerID).Order("name").Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("list the customers merged into customer %d: %w", w.CustomerID, err)
	}
	return merged, nil
}

// RemainingID is its customer's id, or that of the one into which it was merged.
func (w *Wallet) RemainingID() int64 { return cmp.Or(w.MergedInto, w.CustomerID) }
