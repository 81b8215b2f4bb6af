package engine

import (
	"fmt"
	"slices"

	"simdesk/app/domain/fleet"
)

// lockMembers takes a pool's members without loading them.
func (c *Change) lockMembers(poolID int64) error {
	_, err := c.Tx.ExecContext(c.ctx, `select count(*) from (
		select from holders where id = any(array(select id from cards where pool_id = ?)) order by id for no key update) members`, poolID)
	if err != nil {
		return fmt.Errorf("lock the members of pool %d: %w", poolID, err)
	}
	return nil
}

// takeMembersAlong gives the members of a pool that has just been saved its new customer. That commits with the pool, so the
// former customer never has a card, an event or traffic of the new one's. They are loaded a batch at a time, which bounds the memory.
func (c *Change) takeMembersAlong(pool *holder) error {
	if pool.CustomerID == pool.row.Was.CustomerID {
		return nil
	}
	members, err := fleet.MemberIDs(c.ctx, c.Tx, pool.ID)
	if err != nil {
		return err
	}
	slices.Sort(members)
	unobserved := *c.engine
	unobserved.observer = nil
	for part := range slices.Chunk(members, BatchSize) {
		r := request{actor: c.request.actor, lock: holdersByID(part...), work: (*Change).giveMembersPoolsCustomer}
		batch := newChange(c.ctx, &unobserved, r)
		if err := batch.run(c.bulk); err != nil {
			return err
		}
		c.writes.logLines = append(c.writes.logLines, batch.writes.logLines...)
	}
	return nil
}

func (c *Change) giveMembersPoolsCustomer() error {
	for _, member := range c.lockedMembers() {
		if err := c.followCustomer(member); err != nil {
			return err
		}
	}
	return nil
}
