package poll

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/locks"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// lookAgainAfter is how often a test that waits for its turn looks at the leases before it.
const lookAgainAfter = 100 * time.Millisecond

// TestAccount asks the carrier whether it accepts an account's credentials.
func (p *Poller) TestAccount(ctx context.Context, code string) error {
	a, err := carrieraccount.Find(ctx, p.DB, code)
	if err != nil {
		return err
	}
	gateway, err := p.Gateways.Gateway(a)
	if err != nil {
		return err
	}
	if a.Protocol().OneAtATime {
		lease, err := p.joinQueue(ctx, a)
		if err != nil {
			return fmt.Errorf("take a turn on account %s: %w", code, err)
		}
		var release func()
		ctx, release = lease.Keep(ctx, p.DB)
		defer release()
		if err := p.awaitEarlierLeases(ctx, lease); err != nil {
			return fmt.Errorf("wait for the calls under way on account %s: %w", code, err)
		}
	}
	if err := gateway.Test(ctx); err != nil {
		return fault.Conflict("error.account_test_failed", err.Error())
	}
	return carrieraccount.EndBackoff(ctx, p.DB, a)
}

// joinQueue takes a lease on no card, which keeps further batches from starting on the account.
func (p *Poller) joinQueue(ctx context.Context, a *carrieraccount.Account) (*callbudget.Lease, error) {
	lease := &callbudget.Lease{AccountID: a.ID, Kind: schedule.Status, Class: schedule.OneCard, Calls: 1}
	return lease, p.DB.Tx(ctx, func(tx bun.Tx) error {
		if err := store.Lock(ctx, tx, locks.CallClaims); err != nil {
			return err
		}
		return lease.Take(ctx, tx, []int64{}, nil)
	})
}

func (p *Poller) awaitEarlierLeases(ctx context.Context, own *callbudget.Lease) error {
	earlier := func(l *callbudget.Lease) bool { return l.AccountID == own.AccountID && l.ID < own.ID }
	for {
		leases, err := callbudget.Leases(ctx, p.DB)
		if err != nil || !slices.ContainsFunc(leases, earlier) {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(lookAgainAfter):
		}
	}
}
