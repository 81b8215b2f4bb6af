package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// SweepDue selects the holder that has been due the longest.
func SweepDue(db bun.IDB, now time.Time) *bun.SelectQuery {
	first := db.NewSelect().Table("holders").Column("due_at").Where("due_at is not null").Order("due_at").Limit(1)
	return db.NewSelect().ColumnExpr("1").Where("(?) <= ?", first, now)
}

// FirstHeldDue selects when the first holder with a held card is due.
func FirstHeldDue(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().Table("holders").Column("due_at").Where("has_held_card and due_at is not null").Order("due_at").Limit(1)
}

// noteHeldCard keeps on the holder what the sweep's order goes by.
func (h *holder) noteHeldCard() {
	h.HasHeldCard = slices.ContainsFunc(h.cards, func(card *card) bool { return card.Holds != 0 && !card.IsRetired() })
}

// Sweep performs the expiries, activations and refills of one batch of due
// holders, and reports whether it found any. Sweeps may overlap.
func (e *Engine) Sweep(ctx context.Context) (found bool, err error) {
	began := time.Now()
	c, err := e.attempt(ctx, request{doing: "roll over the holders that are due", lock: holdersDue(e.db.Clock.Now())})
	if len(c.holders) == 0 || store.Unavailable(err) {
		return false, err
	}
	if err != nil {
		ids := make([]int64, len(c.holders))
		for i, h := range c.holders {
			ids[i] = h.ID
		}
		if err := e.catchUp(ctx, ids); err != nil {
			return false, err
		}
	}
	e.log.Info("rollover batch", "holders", len(c.holders), "duration", time.Since(began))
	return true, nil
}

// catchUp brings holders up to date, and sets aside for a while any that fail even alone.
func (e *Engine) catchUp(ctx context.Context, ids []int64) error {
	failed := make(map[int64]error)
	build := func(part []int64) request {
		return request{doing: fmt.Sprintf("roll over %d holders", len(part)), lock: holdersByID(part...)}
	}
	if err := e.runHalving(ctx, ids, build, failed); err != nil {
		return err
	}
	for id, cause := range failed {
		e.log.Error("rollover failed", "holder_id", id, "error", cause)
		e.db.Health.CountError(alert.SourceHandOver, cause)
		retry := e.db.Clock.Now().Add(subscription.ActivationRetryGap)
		if _, err := e.db.ExecContext(ctx, "update holders set due_at = ? where id = ?", retry, id); err != nil {
			return fmt.Errorf("put off the rollover of holder %d: %w", id, err)
		}
	}
	return nil
}
