// Package merge makes two customers one. The names, the balance and the agents move at once, and the cards and history a batch at a time.
package merge

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// Start merges the customer with an id into the one with a name, unless either differs from what the request's form showed.
// It moves the first batch itself, so that a small customer is whole when it returns.
func Start(ctx context.Context, db *store.DB, actor oplog.Actor, fromID int64, intoName string) (m customer.Merge, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		if m, err = customer.LockMerge(ctx, tx, fromID, intoName); err != nil {
			return err
		}
		if err := shown.Check(ctx, m.Shown()); err != nil {
			return err
		}
		if err := billing.Merge(ctx, tx, db.Clock.Now(), actor, fromID, m.Into.ID); err != nil {
			return err
		}
		if err := m.Begin(ctx, tx, actor, db.Clock.Now()); err != nil {
			return err
		}
		if err := moveAgents(ctx, tx, fromID, m.Into.ID); err != nil {
			return err
		}
		_, err := moveBatch(ctx, tx, fromID, m.Into.ID)
		return err
	})
	return m, err
}

// Step moves a batch of what a merged customer has, and reports whether there may be more.
func Step(ctx context.Context, db *store.DB) (more bool, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		var due []struct{ ID, MergedInto int64 }
		err := tx.NewRaw(`select id, merged_into from customer_merges join customers on id = customer_id
			order by id limit 1 for update of customer_merges skip locked`).Scan(ctx, &due)
		if err != nil {
			return fmt.Errorf("take a merge that is under way: %w", err)
		}
		if len(due) == 0 {
			return nil
		}
		// The lock keeps the other customer from being merged in its turn before this batch has reached it.
		var staying []int64
		err = tx.NewRaw("select id from customers where id = ? and merged_into is null for key share", due[0].MergedInto).Scan(ctx, &staying)
		if err != nil {
			return fmt.Errorf("lock customer %d: %w", due[0].MergedInto, err)
		}
		if more = len(staying) == 0; !more {
			more, err = moveBatch(ctx, tx, due[0].ID, staying[0])
		}
		return err
	})
	return more, err
}
