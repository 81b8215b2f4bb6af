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
type resetting string

const (
	everyCard resetting = "true"
	// selfRunning leaves out the cards that report exactly what was set.
	selfRunning resetting = "bytes_per_hour > 0"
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
	for _, a := range accounts {
		onAccount := tx.NewSelect().Table("cards").Column("iccid").Where("account_id = ?", a.ID)
		table := simulator.NewTable(tx).Where("iccid in (?)", onAccount)
		from := t.UsedUntil
		if cycle := a.Billing().CycleAt(until); cycle.After(from) {
			if err := table.Where(string(reset)).ResetCounters(ctx); err != nil {
				return err
			}
			from = cycle
		}
		if !t.Frozen {
			if err := table.Advance(ctx, until.Sub(from)); err != nil {
				return err
			}
		}
	}
	return nil
}
