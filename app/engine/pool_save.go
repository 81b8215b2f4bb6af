package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// checkUnlockedPools goes before anything is written. A pool that was only read may have changed in its sums alone.
func (c *Change) checkUnlockedPools() error {
	for _, h := range c.pools.all {
		if h.pool.unlocked && !c.onlySumsChanged(h) {
			return errNeedsPoolLock
		}
	}
	return nil
}

func (c *Change) onlySumsChanged(h *holder) bool {
	p := *h.pool.Pool
	was := h.pool.row.Was
	if (p.Verified == 0) != (was.Verified == 0) {
		return false
	}
	p.Tally = was.Tally
	if !same(c, was, &p) || !same(c, h.row.Was, h.Holder) {
		return false
	}
	for key := range c.periods {
		if h.packages.Find(key.usageID) != nil {
			return false
		}
	}
	return !slices.ContainsFunc(h.packages, func(u *subscription.PackageUsage) bool {
		stored := c.usages[u.ID].Was
		return stored == nil || !c.sameButForUsage(stored, *u)
	})
}

func (c *Change) sameButForUsage(was *subscription.PackageUsage, now subscription.PackageUsage) bool {
	now.UsedBytes = was.UsedBytes
	return same(c, was, &now)
}

func same[T any](c *Change, was, now *T) bool {
	return len(store.Changed(c.Tx, []store.Edit[T]{{Was: was, Now: now}})) == 0
}

// savePools writes the members' places, and then the pools' own rows, which other transactions wait for.
func (c *Change) savePools() error {
	if len(c.pools.all) == 0 {
		return nil
	}
	var joined []*fleet.Member
	var places []store.Edit[fleet.Member]
	for _, row := range c.pools.members {
		if row.Was == nil {
			joined = append(joined, row.Now)
		} else {
			places = append(places, row)
		}
	}
	slices.SortFunc(joined, func(a, b *fleet.Member) int { return cmp.Compare(a.CardID, b.CardID) })
	var locked []store.Edit[fleet.Pool]
	var added []*holder
	entries := c.poolEntries()
	for _, h := range c.pools.all {
		charged := slices.ContainsFunc(entries, func(e *fleet.PoolEntry) bool { return e.PoolID == h.ID })
		if !h.pool.unlocked {
			locked = append(locked, h.pool.row)
		} else if charged || h.pool.Tally != h.pool.row.Was.Tally {
			added = append(added, h)
		}
	}
	return store.InOrder(
		func() error { return store.InsertAll(c.ctx, c.Tx, joined, "") },
		func() error { return store.UpdateAll(c.ctx, c.Tx, places) },
		func() error { return store.UpdateAll(c.ctx, c.Tx, locked) },
		func() error { return c.addToPools(added) },
		func() error {
			return store.InsertAll(c.ctx, c.Tx, entries, `on conflict (pool_id, day, usage_id, period_start, layer)
				do update set bytes = pool_entries.bytes + excluded.bytes`)
		},
	)
}

// poolEntries sums what the change has booked on pools' packages over their members.
func (c *Change) poolEntries() []*fleet.PoolEntry {
	type key struct {
		usageID, day, periodStart int64
		layer                     meter.Layer
	}
	sums := make(map[key]*fleet.PoolEntry)
	for _, e := range c.writes.charges {
		u := c.usages[e.UsageID].Now
		if u == nil || c.holdersByID[u.HolderID].pool == nil {
			continue
		}
		k := key{u.ID, e.Day.UnixMicro(), e.PeriodStart.UnixMicro(), e.Layer}
		if sums[k] == nil {
			sums[k] = &fleet.PoolEntry{PoolID: u.HolderID, Day: e.Day, UsageID: u.ID, PeriodStart: e.PeriodStart, Layer: e.Layer}
		}
		sums[k].Bytes += e.Bytes
	}
	return slices.Collect(maps.Values(sums))
}

// LockPools takes now the locks that the change would take as it ends. Work calls it before it writes a row that other transactions share,
// since one that has its pools from the start writes that row after them.
func (c *Change) LockPools() error {
	var ids []int64
	for _, h := range c.pools.all {
		if h.pool.unlocked {
			ids = append(ids, h.ID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	if _, err := holdersByID(ids...).take(c.ctx, c.bulk); err != nil {
		return fmt.Errorf("lock %d pools: %w", len(ids), err)
	}
	return nil
}

// addToPools locks pools that were only read, and adds to their rows as they now stand what the change added to its copies.
func (c *Change) addToPools(pools []*holder) error {
	if len(pools) == 0 {
		return nil
	}
	var ids, usageIDs []int64
	for _, h := range pools {
		ids = append(ids, h.ID)
		usageIDs = append(usageIDs, h.packages.IDs()...)
	}
	if _, err := holdersByID(ids...).take(c.ctx, c.bulk); err != nil {
		return fmt.Errorf("lock %d pools: %w", len(ids), err)
	}
	rows, err := store.LoadAll[fleet.Pool](c.ctx, c.bulk, "where id = any($1)", ids)
	if err != nil {
		return err
	}
	for _, row := range rows {
		read := c.holdersByID[row.Now.ID].pool
		row.Now.Move(read.row.Was.Tally, read.Tally)
	}
	usages, err := store.LoadAll[subscription.PackageUsage](c.ctx, c.bulk, "where id = any($1)", usageIDs)
	if err != nil {
		return err
	}
	for _, row := range usages {
		if !c.addToUsage(row.Now) {
			return errNeedsPoolLock
		}
	}
	return store.InOrder(
		func() error { return store.UpdateAll(c.ctx, c.Tx, usages) },
		func() error { return store.UpdateAll(c.ctx, c.Tx, rows) },
	)
}

// addToUsage reports whether the change's charges were spread as they would be now. They were if the package is
// as it was read but for its usage, and stays at the same level: so it had room then and has now, or neither.
func (c *Change) addToUsage(latest *subscription.PackageUsage) bool {
	read := c.usages[latest.ID]
	latest.Terms = read.Now.Terms
	latest.UsedBytes += read.Now.UsedBytes - read.Was.UsedBytes
	if latest.UsedBytes < 0 || !c.sameButForUsage(read.Was, *latest) {
		return false
	}
	latest.Check(c.settings.WarningPercent)
	return latest.Level == read.Was.Level
}
