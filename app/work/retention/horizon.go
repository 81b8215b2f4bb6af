package retention

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
)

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
