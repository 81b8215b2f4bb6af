package fleet

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// PoolTurn is a batch of members that have yet to follow a change of their pool.
type PoolTurn struct {
	bun.BaseModel `bun:"table:pool_turns,alias:turn"`

	ID     int64 `bun:",pk,autoincrement"`
	PoolID int64
	// Place counts a pool's turns from zero. The fastest users come first.
	Place   int
	CardIDs []int64 `bun:"card_ids,array"`
}

// PoolsDue selects a row while any pool's members have yet to follow it.
func PoolsDue(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().ColumnExpr("1").Where("exists (select from pools where unsettled) or exists (select from pool_turns)")
}

// PlanPoolTurns gives the members of one unsettled pool their turns, in place of any that still wait, and reports whether there was one.
func PlanPoolTurns(ctx context.Context, tx bun.Tx, size int) (planned bool, err error) {
	var ids []int64
	err = tx.NewRaw(`select id from holders where id = any(array(select id from pools where unsettled))
		limit 1 for no key update skip locked`).Scan(ctx, &ids)
	if err != nil {
		return false, fmt.Errorf("look for an unsettled pool: %w", err)
	}
	if len(ids) == 0 {
		return false, nil
	}
	_, err = tx.ExecContext(ctx, `
		update pools set unsettled = false where id = ?0;
		delete from pool_turns where id = any(array(select id from pool_turns where pool_id = ?0 for update skip locked));
		insert into pool_turns (pool_id, place, card_ids)
		select ?0, place, array_agg(card_id) from (
			select card_id, (row_number() over (order by per_hour desc, used_bytes desc, card_id) - 1) / ?1 as place
			from pool_members where pool_id = ?0 and left_at is null) ranked
		group by place`, ids[0], size)
	if err != nil {
		return false, fmt.Errorf("give the members of pool %d their turns: %w", ids[0], err)
	}
	return true, nil
}

// TakePoolTurn removes and returns a turn that no other transaction has, or nil. A small pool's does not wait for all of a large one's.
func TakePoolTurn(ctx context.Context, tx bun.Tx) (*PoolTurn, error) {
	var turns []*PoolTurn
	err := tx.NewRaw(`delete from pool_turns
		where id = (select id from pool_turns order by place, id limit 1 for update skip locked) returning *`).Scan(ctx, &turns)
	if err != nil {
		return nil, fmt.Errorf("take a turn of a pool's members: %w", err)
	}
	if len(turns) == 0 {
		return nil, nil
	}
	return turns[0], nil
}

// ShrinkPoolTurn leaves in a turn only the members that are still to be settled, behind all the other turns.
func ShrinkPoolTurn(ctx context.Context, tx bun.Tx, turn *PoolTurn, cardIDs []int64) error {
	_, err := tx.ExecContext(ctx, `delete from pool_turns where id = ?0;
		insert into pool_turns (pool_id, place, card_ids) select ?1, ?2, ?3 where cardinality(?3) > 0`,
		turn.ID, turn.PoolID, MaxPoolCards, store.IDs(cardIDs))
	if err != nil {
		return fmt.Errorf("put off %d members of pool %d: %w", len(cardIDs), turn.PoolID, err)
	}
	return nil
}
