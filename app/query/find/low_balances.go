package find

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
)

// CountLowBalances counts the customers that CustomerFilter.Low lists, up to CountCap.
func CountLowBalances(ctx context.Context, db bun.IDB, scope customer.Scope) (Count, error) {
	var n int64
	err := db.NewRaw("select count(*) from (select from customers where low_balance and ? order by id limit ?) low", scope.Covers("id"), CountCap+1).Scan(ctx, &n)
	if err != nil {
		return Count{}, fmt.Errorf("count the customers with a low balance: %w", err)
	}
	return capped(n, CountCap), nil
}
