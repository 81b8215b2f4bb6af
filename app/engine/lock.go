package engine

import (
	"context"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/fleet"
	"simdesk/app/store"
)

// lock says which holders a transaction takes. Those that wait are taken in
// the order of their ids, so that two transactions cannot deadlock.
type lock struct {
	where schema.QueryWithArgs
	// due takes a batch of the longest overdue instead.
	due      bool
	skipBusy bool
}

func holdersByID(ids ...int64) lock {
	return lock{where: bun.SafeQuery("id = any(?)", store.IDs(ids))}
}

// holdersOfCards also takes the holders that the cards have left, which late
// traffic can still reach, and any others that are named.
func holdersOfCards(cardIDs []int64, others ...int64) lock {
	return lock{where: bun.SafeQuery(`id = any(?1 || array(
		select holder_id from cards where id = any(?0)
		union all
		select holder_id from memberships where card_id = any(?0)))`, store.IDs(cardIDs), store.IDs(others))}
}

func holdersDue(now time.Time) lock {
	return lock{where: bun.SafeQuery("due_at <= ?", now), due: true, skipBusy: true}
}

func (l lock) take(ctx context.Context, tx bun.Tx) (holders []*fleet.Holder, err error) {
	if _, err := tx.ExecContext(ctx, "set local lock_timeout = '5s'"); err != nil {
		return nil, err
	}
	query := tx.NewSelect().Model(&holders).Where("?", l.where).For("no key update")
	if l.skipBusy {
		query.For("no key update skip locked")
	}
	if l.due {
		query.Order("due_at").Limit(BatchSize)
	} else {
		query.Order("id")
	}
	err = query.Scan(ctx)
	return holders, err
}
