package figurepass

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/schedule"
)

// Pass is either of an account's passes.
type Pass interface{ *DayEnd | *Closing }

// Load fills in a pass that has its AccountID. One that never ran stays as it is.
func Load[P Pass](ctx context.Context, db bun.IDB, pass P) error {
	if err := db.NewSelect().Model(pass).WherePK().Scan(ctx); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return fmt.Errorf("load a pass with figures: %w", err)
	}
	return nil
}

// Save stores a pass.
func Save[P Pass](ctx context.Context, db bun.IDB, pass P) error {
	if _, err := db.NewInsert().Model(pass).On("conflict (account_id) do update").Exec(ctx); err != nil {
		return fmt.Errorf("save a pass with figures: %w", err)
	}
	return nil
}

// TakeRequest reports whether another round of a pass was asked for, and forgets that.
func TakeRequest[P Pass](ctx context.Context, db bun.IDB, pass P) (requested bool, err error) {
	var taken []int64
	if err := db.NewUpdate().Model(pass).Set("requested = false").WherePK().Where("requested").Returning("account_id").Scan(ctx, &taken); err != nil {
		return false, fmt.Errorf("look for a request to ask for figures again: %w", err)
	}
	return len(taken) > 0, nil
}

// AskAgain has an account's present day-end and closing figures read once more, now.
func AskAgain(ctx context.Context, db bun.IDB, accountID int64, now time.Time) error {
	_, err := db.ExecContext(ctx, `
		insert into day_end_passes (account_id, requested) values (?0, true) on conflict (account_id) do update set requested = true;
		insert into closing_passes (account_id, requested) values (?0, true) on conflict (account_id) do update set requested = true`, accountID)
	if err != nil {
		return fmt.Errorf("ask again for the figures of account %d: %w", accountID, err)
	}
	return errors.Join(
		schedule.WakeAccountWork(ctx, db, accountID, schedule.DayEnd, now),
		schedule.WakeAccountWork(ctx, db, accountID, schedule.Closing, now),
	)
}
