package subscription

import "github.com/uptrace/bun"

// SelectSpent selects, as "usage", the packages whose activation has used up its retries.
func SelectSpent(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().TableExpr("package_usages usage").Where("usage.status = ? and usage.attempts > ?", Pending, ActivationRetries)
}
