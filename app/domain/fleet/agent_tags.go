package fleet

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
)

// ErrNotInScope is for a thing that changed hands between its look-up and its lock.
var ErrNotInScope = fault.NotFound("error.not_in_scope")

// lockInScope takes the lock under which a card or device changes hands, and refuses one that is no longer an agent's.
func lockInScope(ctx context.Context, tx bun.Tx, scope customer.Scope, id int64) error {
	if scope.IsEveryone() {
		return nil
	}
	_, err := tx.ExecContext(ctx, "select from holders where id in (?0, (select holder_id from cards where id = ?0)) order by id for no key update", id)
	if err != nil {
		return fmt.Errorf("lock the holder of %d: %w", id, err)
	}
	var customerID int64
	err = tx.NewRaw("select coalesce((select customer_id from cards where id = ?0), customer_id, 0) from holders where id = ?0", id).Scan(ctx, &customerID)
	if err != nil {
		return fmt.Errorf("look up the customer of %d: %w", id, err)
	}
	if !scope.Sees(customerID) {
		return ErrNotInScope
	}
	return nil
}

// checkRemovable refuses an agent the removal of a tag that our staff have set, since their batches may go by it.
func checkRemovable(ctx context.Context, tx bun.Tx, scope customer.Scope, id int64, name string) error {
	if scope.IsEveryone() {
		return nil
	}
	if err := lockInScope(ctx, tx, scope, id); err != nil {
		return err
	}
	ofStaff, err := tx.NewSelect().Model((*Tag)(nil)).Where("holder_id = ? and tag = ? and not by_agent", id, name).Exists(ctx)
	if err != nil {
		return fmt.Errorf("look up who set a tag: %w", err)
	}
	if ofStaff {
		return fault.Conflict("error.tag_of_staff", name)
	}
	return nil
}
