package engine

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/store"
)

// lock says which holders a transaction takes. Those that wait are taken in
// the order of their ids, and pools after the others, so that two transactions cannot deadlock.
type lock struct {
	which string
	args  []any
	mode  lockMode
	// otherwise is taken where which selects no holder. It may be blank.
	otherwise string
	// unchanged are cards that the transaction writes by their rows' versions, in place of a lock.
	unchanged unchangedCards
	// poolsLast has the cards' pools only read, and locked at the end for as long as it takes to add to their sums.
	poolsLast bool
}

// lockMode says what to do about a holder that another transaction has.
type lockMode int

const (
	waitForBusy lockMode = iota
	skipBusy
	// readOnly takes no lock, and is for a change that will not be written.
	readOnly
)

var lockClauses = [...]string{waitForBusy: " for no key update", skipBusy: " for no key update skip locked", readOnly: ""}

func holdersByID(ids ...int64) lock {
	return lock{which: "id = any($1) order by is_pool, id", args: []any{ids}}
}

// stillReachable is true of a row of memberships whose holder a reading of the card could yet charge or credit.
// A charge reaches back to the mark less the lag, which is two days at most, and a credit to the start of the cycle.
const stillReachable = `left_at > coalesce((select least(marked_at, cycle_start) - interval '3 days'
	from meters where meters.card_id = memberships.card_id), '-infinity')`

// holdersOfCards also takes the holders that the cards have left, which late
// traffic can still reach, and any others that are named.
func holdersOfCards(cardIDs []int64, others ...int64) lock {
	return lock{args: []any{cardIDs, others}, which: `id = any($2::bigint[] || array(
		select holder_id from cards where id = any($1)
		union all
		select holder_id from memberships where card_id = any($1) and ` + stillReachable + `)) order by is_pool, id`}
}

// holdersSince is holdersOfCards for cards whose holders were known a moment ago. Only
// a card with a membership can have changed holders, so the others are not looked up.
func holdersSince(cardIDs []int64, holderOf func(cardID int64) int64) lock {
	known := make([]int64, len(cardIDs))
	for i, id := range cardIDs {
		known[i] = holderOf(id)
	}
	return lock{args: []any{cardIDs, known}, poolsLast: true, which: `id = any($2::bigint[] || array(
		select unnest(array[holder_id, (select holder_id from cards where id = card_id)])
		from memberships where card_id = any($1) and ` + stillReachable + `)) and not is_pool order by id`}
}

// holdersDue takes a batch of the longest overdue. Those with a held card go first, since a paying customer may be waiting for its resume.
func holdersDue(now time.Time) lock {
	overdue := fmt.Sprintf("due_at <= $1 order by due_at limit %d", BatchSize)
	return lock{which: "has_held_card and " + overdue, otherwise: overdue, args: []any{now}, mode: skipBusy}
}

// holdersAfter reads the batch that follows an id.
func holdersAfter(id int64) lock {
	return lock{which: fmt.Sprintf("id > $1 order by id limit %d", BatchSize), args: []any{id}, mode: readOnly, poolsLast: true}
}

// readsPools reports whether the cards' pools are loaded without their locks. Work that skips what is busy must learn that at the start.
func (l lock) readsPools() bool { return l.poolsLast && l.mode != skipBusy }

// canLockPools reports whether the request can run again with its pools locked. The short path cannot, having edited its meters.
func (l lock) canLockPools() bool { return l.poolsLast && l.unchanged == nil }

// ofPools takes the pools among some ids, once the cards are locked.
func (l lock) ofPools(ids []int64) lock {
	pools := lock{which: "id = any($1) and is_pool order by id", args: []any{ids}, mode: l.mode}
	if l.readsPools() {
		pools.mode = readOnly
	}
	return pools
}

func (l lock) take(ctx context.Context, tx store.BulkTx) ([]store.Edit[fleet.Holder], error) {
	holders, err := store.LoadAll[fleet.Holder](ctx, tx, "where "+l.which+lockClauses[l.mode], l.args...)
	if len(holders) > 0 || l.otherwise == "" || err != nil {
		return holders, err
	}
	return store.LoadAll[fleet.Holder](ctx, tx, "where "+l.otherwise+lockClauses[l.mode], l.args...)
}
