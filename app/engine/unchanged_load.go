package engine

import (
	"context"
	"fmt"
	"slices"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// unchangedCard is a card on the short path. It is its own holder.
type unchangedCard struct {
	card
	meterVersion, callVersion store.Version
}

// unchangedCards are by the card's id.
type unchangedCards map[int64]*unchangedCard

// unchangedMeters selects the meters whose marks stand at the counters. It leaves out the first reading of a cycle, a figure
// that is unsettled, a card that has left another holder, and a member whose pace counts in its pool's.
// While the sweep has anything to do it selects none, so that a reading does that first.
const unchangedMeters = `
	select %s, %s from meters
	where card_id = any($1) and (card_id, counter_bytes) in (select unnest($1::bigint[]), unnest($2::bigint[])) is true
		and mark_bytes = counter_bytes and cycle_start = $3 and read_at is not null and below = 0 and set_aside_at is null
		and (card_id in (select card_id from memberships where card_id = any($1) and holder_id is distinct from card_id
			union all select card_id from pool_members where card_id = any($1) and per_hour > 0)) is false
		and ((select due_at from holders where due_at is not null order by due_at limit 1) <= $4) is not true`

// findUnchanged reads the meters of the cards that can take the short path.
func (e *Engine) findUnchanged(ctx context.Context, claim Claim, counters Counters) (unchangedCards, error) {
	var ids, bytes []int64
	for id, counter := range counters.ByCard {
		if claim.HolderOf(id) == id {
			ids = append(ids, id)
			bytes = append(bytes, counter.Bytes)
		}
	}
	var (
		row     meter.Meter
		version store.Version
	)
	columns, targets := store.Columns(e.db, &row)
	now := e.db.Clock.Now()
	args := []any{ids, bytes, counters.Account.Billing().CycleDate(now), now}
	found := make(unchangedCards, len(ids))
	err := e.db.BulkTx(ctx, func(tx store.BulkTx) error {
		if _, err := tx.ExecContext(ctx, store.GenericPlans); err != nil {
			return err
		}
		return store.Each(ctx, tx, fmt.Sprintf(unchangedMeters, columns, store.VersionColumns), args, slices.Concat(targets, version.Targets()), func() {
			found[row.CardID] = &unchangedCard{card: card{meter: store.EditOf(row)}, meterVersion: version, callVersion: counters.ByCard[row.CardID].CallVersion}
			row = meter.Meter{}
		})
	})
	if err != nil {
		return nil, fmt.Errorf("find the unchanged among %d counters: %w", len(ids), err)
	}
	return found, nil
}

// loadUnchanged lets the event see the cards on the short path, with their current packages. Their
// holders have nothing but an id, and stay out of c.holders, which is what is settled and saved.
func (c *Change) loadUnchanged(ids []int64) error {
	cards, err := store.LoadAll[fleet.Card](c.ctx, c.bulk, "where id = any($1)", ids)
	if err != nil {
		return err
	}
	for _, row := range cards {
		lastReading := row.Now.State == hold.Retired // The short path would schedule another.
		if lastReading || row.Now.InDevice() || c.holdersByID[row.Now.ID] != nil {
			return errNeedsLock
		}
		unlocked := &c.request.lock.unchanged[row.Now.ID].card
		unlocked.Card = row.Now
		unlocked.row = row
		c.cards[unlocked.ID] = unlocked
		c.holdersByID[unlocked.ID] = &holder{Holder: &fleet.Holder{ID: unlocked.ID}, cards: []*card{unlocked}, pendingNotLoaded: true}
	}
	if err := c.loadPackages(currentOnly, ids); err != nil {
		return err
	}
	if err := c.loadUnchangedPools(ids); err != nil {
		return err
	}
	hasComeDue := func(u *subscription.PackageUsage) bool { return !u.DueAt().After(c.Now) }
	for _, row := range cards {
		if slices.ContainsFunc(c.holderOf(row.Now).packages, hasComeDue) {
			return errNeedsLock
		}
	}
	return nil
}

// loadUnchangedPools lets the event see the pools of the members among the cards on the short path.
func (c *Change) loadUnchangedPools(ids []int64) error {
	known := len(c.pools.all)
	holders := make([]*holder, len(ids))
	for i, id := range ids {
		holders[i] = c.holdersByID[id]
	}
	if err := c.loadPools(holders); err != nil {
		return err
	}
	for _, h := range c.pools.all[known:] {
		c.catchUp(h)
		c.settle(h)
	}
	return nil
}
