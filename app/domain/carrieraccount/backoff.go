package carrieraccount

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
)

// EndBackoff forgets that the carrier refused the account's calls, and lets them go at once.
func EndBackoff(ctx context.Context, db bun.IDB, a *Account) error {
	_, err := db.ExecContext(ctx, "update call_budgets set backoffs = 0, backoff_until = null, backoff_reason = null where account_id = ?", a.ID)
	if err != nil {
		return fmt.Errorf("end the back-off of account %s: %w", a.Code, err)
	}
	return nil
}
