package meter

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
)

// Horizon is how far the clean-up has reached into the ledger. It stays where it is when a setting is lengthened.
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
