package engine

import (
	"context"
	"time"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/platform/store"
)

// NoteUnanswered keeps, for at most BatchSize cards with no mark in a cycle, whether the call for its closing figure failed.
// It returns the cards that were left out, as OnCards does.
func (e *Engine) NoteUnanswered(ctx context.Context, on *carrieraccount.Account, cycle time.Time, figures []Figure) (map[int64]error, error) {
	return e.onFigures(ctx, on, cycle, figures, func(c *Change, locked []lockedFigure) error {
		var failed []lockedFigure
		var failedIDs, ids []int64
		for _, f := range locked {
			ids = append(ids, f.CardID)
			if f.Failed {
				failed = append(failed, f)
				failedIDs = append(failedIDs, f.CardID)
			}
		}
		c.exec("note the closing figures that were not answered",
			"update cycle_totals set unanswered = card_id = any(?) where account_id = ? and cycle_start = ? and card_id = any(?)",
			store.IDs(failedIDs), on.ID, cycle, store.IDs(ids))
		return c.endCycle(on, cycle, failed)
	})
}
