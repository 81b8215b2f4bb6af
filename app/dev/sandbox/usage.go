package sandbox

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
)

// useInterval is how often the counters of self-running cards move, in real time.
const useInterval = 20 * time.Second

// resetting says whose counters go back to zero when a billing cycle turns.
type resetting int

const (
	// selfRunning leaves out the cards that report exactly what was set.
	selfRunning resetting = iota
	everyCard
)

// Run lets self-running cards use data as time passes, until ctx ends. Any number of processes may run it.
func (s *Sandbox) Run(ctx context.Context) error {
	for ticks := time.Tick(useInterval); ; {
		if err := s.Advance(ctx, 0); err != nil && ctx.Err() == nil {
			s.app.Log.Error("advancing the simulated cards failed", "error", err)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
	}
}

// useData brings the simulated counters up to a time. Under a frozen clock they only reset.
func useData(ctx context.Context, tx bun.Tx, t Time, until time.Time, reset resetting) error {
	accounts, err := carrieraccount.All(ctx, tx)
	if err != nil {
		return err
	}
	pace := 1.0
	if t.Frozen {
		pace = 0
	}
	for _, a := range accounts {
		table := simulatedOn(tx, a)
		if err := table.Live(ctx, simulator.NewSpan(t.UsedUntil, until, a.Billing().CycleAt), pace); err != nil {
			return err
		}
		if reset == everyCard && a.Billing().CycleAt(until).After(t.UsedUntil) {
			if err := table.Where("bytes_per_hour = 0").ResetCounters(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// simulatedOn narrows the simulated cards to an account's. A card that is in a
// group, and not in the fleet, belongs to the account that has the groups.
func simulatedOn(tx bun.Tx, a *carrieraccount.Account) *simulator.Table {
	return simulator.NewTable(tx).Where(
		"coalesce((select account_id = ? from cards where cards.iccid = card_row.iccid), ? and group_id <> '')", a.ID, a.Code == groupedAccount)
}
