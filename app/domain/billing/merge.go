package billing

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/oplog"
)

// Merge moves one customer's balance to another, with an entry in each ledger. It comes before the first is marked as
// merged, in the same transaction. The other's prices and limit stay as they are.
func Merge(ctx context.Context, tx bun.Tx, now time.Time, actor oplog.Actor, fromID, intoID int64) error {
	wallets, err := LockWallets(ctx, tx, []int64{fromID, intoID})
	if err != nil {
		return err
	}
	from := wallets[fromID]
	into := wallets[intoID]
	if from == into {
		return fmt.Errorf("move the balance of customer %d, which is already merged", fromID)
	}
	if from.BalanceFen == 0 {
		return nil
	}
	return wallets.post(ctx, tx, now, []*Entry{
		{CustomerID: fromID, Kind: Merged, AmountFen: -from.BalanceFen, Reason: into.Name, Actor: actor},
		{CustomerID: intoID, Kind: Merged, AmountFen: from.BalanceFen, Reason: from.Name, Actor: actor},
	})
}

// WithMerged is SQL for an array of a customer's id, and those of the customers that were merged into it.
func WithMerged(customerID int64) schema.QueryWithArgs {
	return bun.SafeQuery("array(select id from customers where id = ?0 or merged_into = ?0)", customerID)
}
