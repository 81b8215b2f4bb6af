package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/timing"
	"simdesk/app/platform/store"
)

// SafetyPass is where the pass over every holder has got to.
type SafetyPass struct {
	bun.BaseModel `bun:"table:safety_pass,alias:pass"`

	OnlyRow bool `bun:",pk"`
	// StartedAt is set while a pass is under way.
	StartedAt    time.Time `bun:",nullzero"`
	LastHolderID int64
	Requested    bool
	// FinishedFrom is when the last finished pass had started: every package has been checked since.
	FinishedFrom time.Time `bun:",nullzero"`
}

// SafetyDue selects the pass if it has work to do.
func SafetyDue(db bun.IDB, now time.Time) *bun.SelectQuery {
	return db.NewSelect().Model((*SafetyPass)(nil)).
		Where("not (select paused from call_kinds where kind = ?)", timing.PackageCheck).
		Where(`started_at is not null or requested or finished_from is null
			or finished_from + make_interval(secs => (select safety_seconds from settings)) <= ?`, now)
}

// SafetyStep checks the next batch of holders, and reports whether more remain.
// It reads without locking, and locks and writes only the holders that it finds wrong.
func (e *Engine) SafetyStep(ctx context.Context) (more bool, err error) {
	done := e.GiveWayToPages(ctx)
	defer done()
	var wrong []int64
	err = e.db.BulkTx(ctx, func(tx store.BulkTx) error {
		began := time.Now()
		now := e.db.Clock.Now()
		var due []*SafetyPass
		if err := SafetyDue(tx, now).For("update skip locked").Scan(ctx, &due); err != nil || len(due) == 0 {
			return err
		}
		pass := due[0]
		if pass.StartedAt.IsZero() {
			pass.StartedAt = now
			pass.LastHolderID = 0
			pass.Requested = false
		}

		c := newChange(ctx, e, request{lock: holdersAfter(pass.LastHolderID)})
		if err := c.lockAndLoad(tx); err != nil {
			return err
		}
		holders := c.holders
		wrong = c.findWrong()
		if err := markDue(ctx, tx.Tx, wrong, now); err != nil {
			return err
		}

		more = len(holders) == BatchSize
		if more {
			pass.LastHolderID = holders[BatchSize-1].ID
		} else {
			pass.FinishedFrom = pass.StartedAt
			pass.StartedAt = time.Time{}
		}
		if _, err := tx.NewUpdate().Model(pass).WherePK().Exec(ctx); err != nil || len(holders) == 0 {
			return err
		}
		took := time.Since(began)
		e.log.Info("package check batch", "holders", len(holders), "corrected", len(wrong), "duration", took)
		var tally timing.Tally
		for range holders {
			tally.Add(timing.PackageCheck, 0, took/time.Duration(len(holders)), true)
		}
		return tally.Save(ctx, tx.Tx, now)
	})
	if err != nil {
		return false, fmt.Errorf("check a batch of holders: %w", err)
	}
	// Mending may wait for locks, so it begins only once the pass's transaction has ended.
	return more, e.catchUp(ctx, wrong)
}

// markDue leaves holders to the sweep, should this process die before it has
// mended them. One that is locked is being settled anyway.
func markDue(ctx context.Context, tx bun.Tx, holderIDs []int64, now time.Time) error {
	if len(holderIDs) == 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx, `update holders set due_at = least(due_at, ?)
		where id = any(array(select id from holders where id = any(?) for no key update skip locked))`, now, store.IDs(holderIDs))
	return err
}

// findWrong returns the holders that the rules would change.
func (c *Change) findWrong() (wrong []int64) {
	c.catchUpAll()
	holders := make([]store.Edit[fleet.Holder], len(c.holders))
	for i, h := range c.holders {
		h.check = scheduled
		holders[i] = h.row
	}
	c.settleAll()

	var cards []store.Edit[fleet.Card]
	for _, card := range c.cards {
		cards = append(cards, card.row)
	}
	for _, row := range store.Changed(c.bulk, holders) {
		wrong = append(wrong, row.Now.ID)
	}
	for _, row := range store.Changed(c.bulk, cards) {
		wrong = append(wrong, row.Now.HolderID)
	}
	for _, row := range store.Changed(c.bulk, slices.Collect(maps.Values(c.usages))) {
		wrong = append(wrong, row.Now.HolderID)
	}
	for _, h := range c.pools.all {
		if !same(c, h.pool.row.Was, h.pool.Pool) {
			wrong = append(wrong, h.ID)
		}
	}
	for _, row := range store.Changed(c.bulk, slices.Collect(maps.Values(c.pools.members))) {
		wrong = append(wrong, row.Now.CardID)
	}
	slices.Sort(wrong)
	return slices.Compact(wrong)
}
