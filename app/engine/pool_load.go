package engine

import (
	"errors"
	"fmt"
	"slices"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/store"
)

// A pool is a holder whose cards are never loaded with it. A member stays its own holder, and follows the pool
// whenever it is settled. Its pool is locked after it, or, for the carrier's answers, only read: what those
// add to the pool is then written last (pool_save.go), so that batches of one pool's readings overlap.

// errNeedsPoolLock means that a change did more to an unlocked pool than add to its sums, or that another did meanwhile.
var errNeedsPoolLock = errors.New("a pool that was only read needs its lock")

// pool is what a holder that is a pool has besides.
type pool struct {
	*fleet.Pool
	row store.Edit[fleet.Pool]
	// unlocked is set when it was only read. It is then not among the change's holders.
	unlocked bool
	// sold are the shares that the change has ordered.
	sold []ShareOutcome
}

// pools is what a change has read of pools. It stays empty unless one is concerned.
type pools struct {
	all []*holder
	// members has the places of the loaded cards, in the pools that they are in or can still be charged to.
	members map[memberKey]store.Edit[fleet.Member]
}

type memberKey struct{ poolID, cardID int64 }

// memberOf returns a card's place in the pool that it is in.
func (c *Change) memberOf(card *fleet.Card) *fleet.Member {
	return c.pools.members[memberKey{card.PoolID, card.ID}].Now
}

// loadPools completes holders that have just been loaded: it reads the rows of those that are pools, and takes in the pools of their cards.
func (c *Change) loadPools(holders []*holder) error {
	var named []*holder
	var members []*card
	for _, h := range holders {
		if h.IsPool {
			named = append(named, h)
		}
		for _, card := range h.cards {
			if card.InPool() {
				members = append(members, card)
			}
		}
	}
	if err := c.loadPoolRows(named); err != nil || len(members) == 0 {
		return err
	}
	poolIDs := make([]int64, len(members))
	for i, card := range members {
		poolIDs[i] = card.PoolID
	}
	if _, err := c.takePools(poolIDs); err != nil {
		return err
	}
	c.dropMembersOfBusyPools(members)
	return c.loadPlaces(members)
}

// takePools loads and returns the pools among some holders that the change does not have yet.
func (c *Change) takePools(ids []int64) ([]*holder, error) {
	ids = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id int64) bool { return c.holdersByID[id] != nil })
	if len(ids) == 0 {
		return nil, nil
	}
	l := c.request.lock.ofPools(ids)
	rows, err := l.take(c.ctx, c.bulk)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	taken := make([]*holder, len(rows))
	takenIDs := make([]int64, len(rows))
	for i, row := range rows {
		taken[i] = &holder{Holder: row.Now, row: row}
		takenIDs[i] = row.Now.ID
		c.holdersByID[row.Now.ID] = taken[i]
	}
	if err := c.loadPoolRows(taken); err != nil {
		return nil, err
	}
	for _, h := range taken {
		if h.pool.unlocked = c.request.lock.readsPools(); !h.pool.unlocked {
			c.holders = append(c.holders, h)
		}
	}
	return taken, c.loadLivePackages(takenIDs)
}

// takePastPools is takePools for the pools that cards have left, once the event is under way.
func (c *Change) takePastPools(past []store.Edit[fleet.Membership]) error {
	var ids []int64
	for _, row := range past {
		if row.Now.HolderID != 0 {
			ids = append(ids, row.Now.HolderID)
		}
	}
	taken, err := c.takePools(ids)
	if len(taken) == 0 || err != nil {
		return err
	}
	if err := c.renewEnded(); err != nil {
		return err
	}
	for _, h := range taken {
		c.catchUp(h)
		c.settle(h)
	}
	return nil
}

func (c *Change) loadPoolRows(holders []*holder) error {
	if len(holders) == 0 {
		return nil
	}
	ids := make([]int64, len(holders))
	for i, h := range holders {
		ids[i] = h.ID
	}
	rows, err := store.LoadAll[fleet.Pool](c.ctx, c.bulk, "where id = any($1)", ids)
	if err != nil {
		return fmt.Errorf("load %d pools: %w", len(ids), err)
	}
	for _, row := range rows {
		c.holdersByID[row.Now.ID].pool = &pool{Pool: row.Now, row: row}
	}
	c.pools.all = append(c.pools.all, holders...)
	return nil
}

// dropMembersOfBusyPools leaves out a member whose pool was skipped, as if it had been busy itself.
func (c *Change) dropMembersOfBusyPools(members []*card) {
	for _, card := range members {
		if c.holdersByID[card.PoolID] == nil {
			delete(c.cards, card.ID)
			delete(c.holdersByID, card.ID)
		}
	}
	c.holders = slices.DeleteFunc(c.holders, func(h *holder) bool { return c.holdersByID[h.ID] == nil })
}

// loadPlaces reads the places that some cards have, or had, in pools.
func (c *Change) loadPlaces(cards []*card) error {
	if len(cards) == 0 {
		return nil
	}
	rows, err := store.LoadAll[fleet.Member](c.ctx, c.bulk, "where card_id = any($1)", idsOf(cards))
	if err != nil {
		return fmt.Errorf("load the places of %d cards in pools: %w", len(cards), err)
	}
	if c.pools.members == nil {
		c.pools.members = make(map[memberKey]store.Edit[fleet.Member], len(rows))
	}
	for _, row := range rows {
		if key := (memberKey{row.Now.PoolID, row.Now.CardID}); c.pools.members[key].Now == nil {
			c.pools.members[key] = row
		}
	}
	return nil
}

// loadPastPlaces is loadPlaces for billed cards that are in no pool now, and may have left one of the change's.
func (c *Change) loadPastPlaces(bills []bill) error {
	if len(c.pools.all) == 0 {
		return nil
	}
	var outside []*card
	for _, b := range bills {
		if !b.card.InPool() {
			outside = append(outside, b.card)
		}
	}
	return c.loadPlaces(outside)
}
