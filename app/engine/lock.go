package engine

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/fleet"
	"simdesk/app/store"
)

// localSettings bound the wait for a holder, and keep the planner from weighing a thousand ids one by one.
// Our statements are not prepared, so each plan still suits its table's present size.
const localSettings = "set local lock_timeout = '5s'; set local plan_cache_mode = force_generic_plan"

// lock says which holders a transaction takes. Those that wait are taken in
// the order of their ids, so that two transactions cannot deadlock.
type lock struct {
	which    string
	args     []any
	skipBusy bool
}

func holdersByID(ids ...int64) lock {
	return lock{which: "id = any($1) order by id", args: []any{ids}}
}

// holdersOfCards also takes the holders that the cards have left, which late
// traffic can still reach, and any others that are named.
func holdersOfCards(cardIDs []int64, others ...int64) lock {
	return lock{args: []any{cardIDs, others}, which: `id = any($2::bigint[] || array(
		select holder_id from cards where id = any($1)
		union all
		select holder_id from memberships where card_id = any($1))) order by id`}
}

// holdersSince is holdersOfCards for cards whose holders were known a moment ago. Only
// a card with a membership can have changed holders, so the others are not looked up.
func holdersSince(cardIDs []int64, holderOf func(cardID int64) int64) lock {
	known := make([]int64, len(cardIDs))
	for i, id := range cardIDs {
		known[i] = holderOf(id)
	}
	return lock{args: []any{cardIDs, known}, which: `id = any($2::bigint[] || array(
		select unnest(array[holder_id, (select holder_id from cards where id = card_id)])
		from memberships where card_id = any($1))) order by id`}
}

// holdersDue takes a batch of the longest overdue.
func holdersDue(now time.Time) lock {
	return lock{which: fmt.Sprintf("due_at <= $1 order by due_at limit %d", BatchSize), args: []any{now}, skipBusy: true}
}

func (l lock) take(ctx context.Context, tx store.BulkTx) ([]store.Edit[fleet.Holder], error) {
	if _, err := tx.ExecContext(ctx, localSettings); err != nil {
		return nil, err
	}
	query := "where " + l.which + " for no key update"
	if l.skipBusy {
		query += " skip locked"
	}
	return store.LoadAll[fleet.Holder](ctx, tx, query, l.args...)
}
