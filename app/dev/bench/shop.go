package bench

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/carrier/onelink"
	"simdesk/app/carrier/unicom"
	"simdesk/app/dev/sandbox"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/volume"
)

const (
	actor oplog.Actor = "bench"
	// accounts share the cards evenly, and have the ids from 1.
	accounts = 4
)

func accountCode(id int) string { return fmt.Sprintf("unicom-%d", id) }

// openShop adds the accounts, which only observe, and the two packages. The accounts have Unicom's
// default budget, so that a batch of readings is what that allows in a second: 10 calls of 50 cards.
func (r *Rig) openShop(ctx context.Context) error {
	for id := 1; id <= accounts; id++ {
		draft := carrieraccount.Defaults(unicom.Adapter)
		draft.Code = accountCode(id)
		draft.Name = fmt.Sprintf("Benchmark %d", id)
		draft.Credentials = sandbox.Credentials
		draft.BaseURL = "https://simulator.invalid"
		draft.CycleStartDay = 1
		draft.CycleZone = r.clock.zone.String()
		if _, err := r.Accounts.Add(ctx, actor, draft); err != nil {
			return err
		}
	}
	for _, months := range []int64{1, 24} {
		_, err := catalog.Add(ctx, r.DB, actor, catalog.Draft{
			Code: fmt.Sprintf("M%d", months), Name: fmt.Sprintf("1 GB a month x %d", months), Type: catalog.Main,
			Calendar: catalog.NaturalMonth, Months: &months, AllowanceMB: new(float64(limitBytes / volume.MB)),
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// enforce lets the accounts' stops and resumes go out.
func (r *Rig) enforce(ctx context.Context) error {
	if _, err := r.DB.ExecContext(ctx, "update accounts set enforcing = true"); err != nil {
		return fmt.Errorf("switch enforcement on: %w", err)
	}
	return nil
}

// moveAccounts puts the first so many accounts on another carrier. Each has a default budget of 10 calls a second.
func (r *Rig) moveAccounts(ctx context.Context, count int, to carrier.Adapter) error {
	if _, err := r.DB.ExecContext(ctx, "update accounts set adapter = ? where id <= ?", to.Name, count); err != nil {
		return fmt.Errorf("move %d accounts to %s: %w", count, to.Name, err)
	}
	return nil
}

// giveHalfDayEnds puts half of the accounts on OneLink, whose day-end figures take the place of the readings that a midnight queues.
func (r *Rig) giveHalfDayEnds(ctx context.Context) error {
	return r.moveAccounts(ctx, accounts/2, onelink.Adapter)
}

// parkAccountWork leaves no sweep of day-end or closing figures due, and no look at groups.
func (r *Rig) parkAccountWork(ctx context.Context) error {
	for id := int64(1); id <= accounts; id++ {
		for _, kind := range schedule.AccountKinds {
			if err := schedule.BeginAccountWork(ctx, r.DB, id, kind, r.noon); err != nil {
				return err
			}
			if err := schedule.EndAccountWork(ctx, r.DB, id, kind, time.Time{}); err != nil {
				return err
			}
		}
	}
	return nil
}

// liftBudgets gives the accounts a budget that does not bind.
func (r *Rig) liftBudgets(ctx context.Context) error {
	if _, err := r.DB.ExecContext(ctx, "update accounts set calls_per_second = ?", carrieraccount.MaxCallsPerSecond); err != nil {
		return fmt.Errorf("lift the call budgets: %w", err)
	}
	return nil
}
