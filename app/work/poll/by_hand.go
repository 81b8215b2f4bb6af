package poll

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/locks"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// lookAgainAfter is how often calls that wait for their turn look at the leases before them.
const lookAgainAfter = 100 * time.Millisecond

// CallNow runs calls that a person is waiting for in this process, within the account's budget and ahead of any
// backlog. Where the carrier takes one call at a time, it waits for those under way, and calls must not overlap its own.
func (p *Poller) CallNow(ctx context.Context, a *carrieraccount.Account, calls func(context.Context, carrier.Gateway) error) error {
	return p.callNow(ctx, a, schedule.Status, []int64{}, calls)
}

// CommandNow is CallNow for calls that stop or resume a card. No worker begins a command on it meanwhile.
func (p *Poller) CommandNow(ctx context.Context, a *carrieraccount.Account, cardID int64, calls func(context.Context, carrier.Gateway) error) error {
	return p.callNow(ctx, a, schedule.Command, []int64{cardID}, calls)
}

func (p *Poller) callNow(ctx context.Context, a *carrieraccount.Account, kind schedule.Kind, cardIDs []int64,
	calls func(context.Context, carrier.Gateway) error,
) error {
	gateway, err := p.Gateways.Gateway(a)
	if err != nil {
		return err
	}
	lease, err := p.joinQueue(ctx, a, kind, cardIDs)
	if err != nil {
		return fmt.Errorf("take a turn on account %s: %w", a.Code, err)
	}
	held, release := lease.Keep(ctx, p.DB)
	defer release()
	earlier, err := p.awaitTurn(held, a, lease)
	if err != nil {
		return fmt.Errorf("wait for the calls under way on account %s: %w", a.Code, err)
	}

	// Express requests book the budget ahead, so a crowd of them would keep a paid resume waiting.
	crowd := slices.DeleteFunc(earlier, func(l *callbudget.Lease) bool { return l.Slots > 0 })
	spending := &carrieraccount.Spending{Express: int64(len(crowd)) <= a.CallsPerSecond/4}
	err = calls(spending.In(held), gateway)
	if countErr := lease.CountSpent(context.WithoutCancel(ctx), p.DB, spending.Requests()); countErr != nil {
		p.Log.Error("a person's calls are missing from what the account spent", "account", a.Code, "error", countErr)
	}
	return err
}

// joinQueue takes a lease on no slot. Where the carrier takes one call at a time, that keeps further batches from starting.
func (p *Poller) joinQueue(ctx context.Context, a *carrieraccount.Account, kind schedule.Kind, cardIDs []int64) (*callbudget.Lease, error) {
	lease := &callbudget.Lease{AccountID: a.ID, Kind: kind, Class: schedule.OneCard, Calls: 1}
	return lease, p.DB.Tx(ctx, func(tx bun.Tx) error {
		if err := store.Lock(ctx, tx, locks.CallClaims); err != nil {
			return err
		}
		return lease.Take(ctx, tx, cardIDs, nil)
	})
}

// awaitTurn returns the account's leases from before its own, once the carrier allows a call beside them.
func (p *Poller) awaitTurn(ctx context.Context, a *carrieraccount.Account, own *callbudget.Lease) ([]*callbudget.Lease, error) {
	for {
		leases, err := callbudget.Leases(ctx, p.DB)
		earlier := slices.DeleteFunc(leases, func(l *callbudget.Lease) bool { return l.AccountID != a.ID || l.ID >= own.ID })
		if err != nil || len(earlier) == 0 || !a.Protocol().OneAtATime {
			return earlier, err
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(lookAgainAfter):
		}
	}
}
