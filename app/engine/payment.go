package engine

import (
	"context"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/health"
)

// Pay records a payment or an adjustment, and tries the customer's failed renewals again if it adds money.
// The same key again returns the same entry.
func (e *Engine) Pay(ctx context.Context, actor oplog.Actor, r billing.PaymentRequest) (billing.Receipt, error) {
	if err := e.scope.RequireEveryone(); err != nil {
		return billing.Receipt{}, err
	}
	receipt, err := billing.Pay(ctx, e.db, actor, r)
	if err != nil || receipt.AmountFen < 0 {
		return receipt, err
	}
	// The payment stands whatever happens here, and a renewal that is missed is tried within a day.
	if err := e.RetryRenewals(context.WithoutCancel(ctx), receipt.CustomerID); err != nil {
		e.log.Error("retry of renewals failed", "customer_id", receipt.CustomerID, "error", err)
		e.db.Health.CountError(health.Job, err)
	}
	return receipt, nil
}
