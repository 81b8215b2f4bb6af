package engine

import (
	"fmt"
	"math"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/platform/shown"
)

// PoolOutcome is what a change does to a pool, and through it to members that it has not loaded.
type PoolOutcome struct {
	PoolNo string
	// Members were in it before the change, and are still. They went by SupplyBefore, and now go by Supply.
	Members              int64
	SupplyBefore, Supply hold.Supply
	// CardLimitBytes is zero for none. Under it so many members are Capped, of whom NewlyCapped were not before, and Freed are no longer.
	CardLimitBytesBefore, CardLimitBytes int64
	Capped, NewlyCapped, Freed           int64
	// Shares are what joining cards are sold.
	Shares []ShareOutcome
}

// ShareOutcome is the order of joining cards for their shares of one package.
type ShareOutcome struct {
	PackageName string
	Cards       int64
	PriceFen    int64
}

// Stops reports whether the pool leaves its members without data.
func (p PoolOutcome) Stops() bool {
	return p.Members > 0 && p.SupplyBefore.HasDataLeft() && !p.Supply.HasDataLeft()
}

// Restores reports whether the pool has data again for its members.
func (p PoolOutcome) Restores() bool {
	return p.Members > 0 && !p.SupplyBefore.HasDataLeft() && p.Supply.HasDataLeft()
}

// StaysEmpty reports whether its members are still without data.
func (p PoolOutcome) StaysEmpty() bool {
	return p.Members > 0 && p.SupplyBefore == hold.Spent && !p.Supply.HasDataLeft()
}

// LeavesOffline reports whether it stops members, or fails to bring them back.
func (p PoolOutcome) LeavesOffline() bool { return p.Stops() || p.StaysEmpty() || p.NewlyCapped > 0 }

// Changed reports whether anything differs that the packages and cards of an Outcome do not show.
func (p PoolOutcome) Changed() bool { return p.CardLimitBytes != p.CardLimitBytesBefore }

// poolsBefore copies the pools as the event finds them.
func (c *Change) poolsBefore() map[int64]fleet.Pool {
	before := make(map[int64]fleet.Pool, len(c.pools.all))
	for _, h := range c.pools.all {
		before[h.ID] = *h.pool.Pool
	}
	return before
}

func (c *Change) describePools() (all []PoolOutcome, err error) {
	for _, h := range c.pools.all {
		was := c.baseline.pools[h.ID]
		p := PoolOutcome{
			PoolNo: h.pool.PoolNo, Members: min(was.Members, h.pool.Members), SupplyBefore: was.Supply, Supply: h.pool.Supply,
			CardLimitBytesBefore: was.CardLimitBytes, CardLimitBytes: h.pool.CardLimitBytes, Capped: h.pool.Capped, Shares: h.pool.sold,
		}
		if p.Changed() || !was.Is(h.pool.AllowancePeriod) {
			if err := c.countCapped(h.pool.Pool, &p); err != nil {
				return nil, err
			}
		}
		all = append(all, p)
	}
	return all, nil
}

// countCapped foresees fleet.Pool.Allows for all of a pool's members, in one statement.
func (c *Change) countCapped(pool *fleet.Pool, p *PoolOutcome) error {
	err := c.Tx.NewRaw(`select count(*) filter (where is_over), count(*) filter (where is_over and capped = 0), count(*) filter (where not is_over and capped > 0)
		from (select capped, ?1 as is_over from pool_members where pool_id = ?0 and left_at is null) members`,
		pool.ID, pool.AllowsNothingSQL()).Scan(c.ctx, &p.Capped, &p.NewlyCapped, &p.Freed)
	if err != nil {
		return fmt.Errorf("count the members of pool %s over its card limit: %w", pool.PoolNo, err)
	}
	return nil
}

// poolsShown is the part of Outcome.Shown that concerns pools. Traffic may take a few more members over a limit while a person reads.
func (o *Outcome) poolsShown() shown.Values {
	var stopped, limitBefore, sharesFen int64
	for _, p := range o.Pools {
		stopped += p.NewlyCapped
		if p.Stops() {
			stopped += p.Members
		}
		if p.Changed() {
			limitBefore = p.CardLimitBytesBefore
		}
		for _, share := range p.Shares {
			sharesFen += share.PriceFen
		}
	}
	if len(o.Pools) == 0 {
		return nil
	}
	return shown.Values{
		shown.Number("members_stopped", stopped).Allowing(math.MaxInt64, stopped/100),
		shown.Bytes("card_limit_before", limitBefore).If(limitBefore > 0),
		shown.Money("shares_price", sharesFen).If(sharesFen > 0),
	}
}
