package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// SettleMembers has one batch of members follow a change of their pool, and reports whether there may be more. Several may run at once.
// Each member is locked before its pool is read, so it ends up with the pool's last state, whatever changed it meanwhile.
func (e *Engine) SettleMembers(ctx context.Context) (more bool, err error) {
	err = e.db.Tx(ctx, func(tx bun.Tx) (err error) {
		more, err = fleet.PlanPoolTurns(ctx, tx, BatchSize)
		return err
	})
	if err != nil {
		return false, err
	}
	var turn *fleet.PoolTurn
	err = e.db.BulkTx(ctx, func(tx store.BulkTx) (err error) {
		if turn, err = fleet.TakePoolTurn(ctx, tx.Tx); turn == nil {
			return err
		}
		r := followRequest(turn, turn.CardIDs)
		return r.explain(newChange(ctx, e, r).run(tx))
	})
	if turn != nil && err != nil && !store.Unavailable(err) {
		err = e.settleInParts(ctx, turn)
	}
	return err == nil && (more || turn != nil), err
}

func followRequest(turn *fleet.PoolTurn, cardIDs []int64) request {
	r := request{doing: fmt.Sprintf("settle %d members of pool %d", len(cardIDs), turn.PoolID), lock: holdersByID(cardIDs...)}
	r.lock.poolsLast = true
	r.work = func(c *Change) error { return c.checkAfterPoolChange(turn) }
	return r
}

// settleInParts takes a turn that failed as a whole. It leaves the members that were busy, or failed alone, to the sweep.
func (e *Engine) settleInParts(ctx context.Context, turn *fleet.PoolTurn) error {
	failed := make(map[int64]error)
	reached := make(map[int64]bool)
	err := e.runHalving(ctx, turn.CardIDs, func(part []int64) request {
		r := followRequest(turn, part)
		follow := r.work
		r.work = func(c *Change) error {
			for _, id := range part {
				reached[id] = c.holdersByID[id] != nil
			}
			return follow(c)
		}
		return r
	}, failed)
	if err != nil {
		return err
	}
	for id, cause := range failed {
		e.log.Error("a member could not follow its pool", "holder_id", id, "error", cause)
		e.db.Health.CountError(alert.SourceHandOver, cause)
	}
	busy := slices.DeleteFunc(slices.Clone(turn.CardIDs), func(id int64) bool { return reached[id] || failed[id] != nil })
	return e.db.Tx(ctx, func(tx bun.Tx) error {
		if err := markDue(ctx, tx, slices.Collect(maps.Keys(failed)), e.db.Clock.Now()); err != nil {
			return fmt.Errorf("leave members to the sweep: %w", err)
		}
		return fleet.ShrinkPoolTurn(ctx, tx, turn, busy)
	})
}

// checkAfterPoolChange asks for the readings and checks that a device's cards get as its packages change. Settling does the rest.
func (c *Change) checkAfterPoolChange(turn *fleet.PoolTurn) error {
	members := c.lockedMembers()
	if err := c.loadMeters(members); err != nil {
		return err
	}
	for _, card := range members {
		h := c.holderOf(card.Card)
		on := c.accountOf(card.Card)
		if card.meter.Now.ChargedUntil(on.Billing()).Before(h.pool.LatestStart) {
			c.readAfter(h.pool.LatestStart, card)
		}
		if h.packages.NeedsRealName() && !h.verified() {
			c.checkNow(card.Card, schedule.RealName, schedule.Awaited, schedule.Fresh)
		}
		if card.Network != hold.NetworkStopped && h.pool.Supply.HasDataLeft() {
			c.readSoonerIfAtRisk(card)
		}
		if lapsed := turn.Place == 0 && card.Holds.Has(hold.NoPackage); lapsed {
			c.activityOn(card.AccountID).Lapsed = 1 // A pool is one event.
		}
	}
	return nil
}

func (c *Change) readSoonerIfAtRisk(card *card) {
	facts := schedule.Reading{Interval: c.intervalsOf(card.Card).Usage, Risk: c.riskOf(card)}
	turn, _ := schedule.AfterDayEnd(facts, c.Now)
	if turn = c.soonerInPool(card, turn); turn.Class != schedule.Routine {
		c.hasten(card.Card, schedule.Usage, turn)
	}
}
