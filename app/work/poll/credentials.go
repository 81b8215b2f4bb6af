package poll

import (
	"context"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/platform/fault"
)

// TestAccount asks the carrier whether it accepts an account's credentials.
func (p *Poller) TestAccount(ctx context.Context, code string) error {
	a, err := carrieraccount.Find(ctx, p.DB, code)
	if err != nil {
		return err
	}
	return p.CallNow(ctx, a, func(ctx context.Context, gateway carrier.Gateway) error {
		if err := gateway.Test(ctx); err != nil {
			return fault.Conflict("error.account_test_failed", err.Error())
		}
		return carrieraccount.EndBackoff(ctx, p.DB, a)
	})
}
