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
	"simdesk/app/platform/store"
)

// Overlap is how many batches divide an account's slots, so that one calls the carrier while
// another writes. A batch is one second's worth of its budget, so a better class never waits long.
const Overlap = 4

// claim leases the best of an account's due calls that the limits allow, or returns nil.
func (p *Poller) claim(ctx context.Context, accountID int64) (claimed *batch, err error) {
	if !p.claims.tryLock(accountID) {
		return nil, nil
	}
	defer p.claims.unlock(accountID)
	err = p.DB.BulkTx(ctx, func(tx store.BulkTx) error {
		// A lease lost in a crash dies with its worker's connection, so it need not wait for the disk.
		if _, err := tx.ExecContext(ctx, "set local synchronous_commit = off; "+store.LastingPlans); err != nil {
			return err
		}
		if err := store.Lock(ctx, tx.Tx, locks.CallClaims); err != nil {
			return err
		}
		now := p.DB.Clock.Now()
		s, err := loadClaimState(ctx, p.DB.Prepared(tx.Tx, now), accountID, now)
		if err != nil {
			return err
		}
		s.held = p.held.among(s.leases)
		for i := range s.own {
			claimed, err = s.leaseBatch(ctx, tx, s.own[i:])
			if claimed != nil || err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("claim the calls of account %d: %w", accountID, err)
	}
	if claimed == nil {
		return nil, nil
	}
	p.held.add(claimed.lease)
	return claimed, nil
}

// claimState is what is due and what is taken, while claims are locked.
type claimState struct {
	now      time.Time
	account  *carrieraccount.Account
	accounts carrieraccount.Accounts
	// lanes are all accounts' open lanes, and own are this account's, best first.
	lanes, own []callbudget.Lane
	// leases are every worker's, and held this one's.
	leases, held []*callbudget.Lease
	concurrency  map[schedule.Kind]int
	shares       callbudget.Shares
	// booked is set while the account's requests are waiting for its budget.
	booked bool
}

func loadClaimState(ctx context.Context, tx bun.IDB, accountID int64, now time.Time) (s *claimState, err error) {
	s = &claimState{now: now, concurrency: make(map[schedule.Kind]int)}
	// Leases are read before calls: one that is gone has had its results committed.
	if s.leases, err = callbudget.Leases(ctx, tx); err != nil {
		return nil, err
	}
	if s.lanes, err = callbudget.OpenLanes(ctx, tx, now); err != nil {
		return nil, err
	}
	s.own = slices.DeleteFunc(slices.Clone(s.lanes), func(l callbudget.Lane) bool { return l.AccountID != accountID })
	if len(s.own) == 0 {
		return s, nil
	}

	if s.accounts, err = carrieraccount.All(ctx, tx); err != nil {
		return nil, err
	}
	s.account = s.accounts.ByID(accountID)
	limits, err := callbudget.Limits(ctx, tx)
	if err != nil {
		return nil, err
	}
	for _, limit := range limits {
		s.concurrency[limit.Kind] = limit.Concurrency
	}
	err = tx.NewRaw("select shares, next_call_at > clock_timestamp() from call_budgets where account_id = ?", accountID).
		Scan(ctx, &s.shares, &s.booked)
	s.shares.Rank(s.own)
	return s, err
}
