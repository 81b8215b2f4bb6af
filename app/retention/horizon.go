package retention

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
)

// Horizon is how far the runs have reached. It stays where it is when a setting is lengthened.
type Horizon struct {
	// FoldedBefore starts a month. Usage before it is kept by month, not by day.
	FoldedBefore time.Time
	// CyclesRemovedBefore starts a month. Billing cycles that began before it have lost their totals.
	CyclesRemovedBefore time.Time
}

// LoadHorizon reads the horizon.
func LoadHorizon(ctx context.Context, db bun.IDB) (h Horizon, err error) {
	if err := db.NewRaw("select folded_before, cycles_removed_before from retention").Scan(ctx, &h); err != nil {
		return h, fmt.Errorf("read how far the clean-up has reached: %w", err)
	}
	return h, nil
}

// moveHorizon commits with a batch that removed records of a kind from before an instant.
func moveHorizon(ctx context.Context, tx bun.Tx, kind Kind, before time.Time) error {
	column, tracked := map[Kind]bun.Ident{Usage: "folded_before", Cycles: "cycles_removed_before"}[kind]
	if !tracked {
		return nil
	}
	if _, err := tx.ExecContext(ctx, "update retention set ?0 = ?1 where ?0 < ?1", column, before); err != nil {
		return fmt.Errorf("record how far the clean-up has reached: %w", err)
	}
	return nil
}
