package engine

import (
	"context"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
)

// ReviseCustomer is customer.Revise. Since new terms may cover them, it then tries the customer's failed renewals again.
func (e *Engine) ReviseCustomer(ctx context.Context, actor oplog.Actor, id int64, revise func(*customer.Draft)) error {
	if _, err := customer.Revise(ctx, e.db, actor, id, revise); err != nil {
		return err
	}
	return e.RetryRenewals(ctx, id)
}
