package verify

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/clock"
)

const (
	// nightsPerRound is the most nights until a holder that has not changed is checked whole again.
	nightsPerRound = 30
	// leastShare is how many holders are checked whole each night, at the least. A smaller fleet is checked whole every night.
	leastShare = 10_000
	// idsInARow have their turn on the same night, since their rows share pages.
	idsInARow = 100
	// oldestXID is how many transactions back a row's xmin still tells its age.
	oldestXID = 1 << 30
)

// since is the start of the last pass: on the clock, and as the oldest transaction that was running.
type since struct {
	at  time.Time
	xid int64
}

// rowChanged is SQL that is true of a row which has been written since. It catches an edit by hand too, and costs a writer nothing.
func (s since) rowChanged() schema.QueryWithArgs {
	return bun.SafeQuery("age(xmin) between 0 and (select age(?::text::xid8::xid))", s.xid)
}

func oldestRunningXID(ctx context.Context, db bun.IDB) (xid int64, err error) {
	if err := db.NewRaw("select pg_snapshot_xmin(pg_current_snapshot())::text::bigint").Scan(ctx, &xid); err != nil {
		return 0, fmt.Errorf("find the oldest running transaction: %w", err)
	}
	return xid, nil
}

// holdersInTurn returns those of a span that are checked whole tonight: the night's share, and those that were wrong.
func holdersInTurn(ctx context.Context, tx bun.Tx, span fleet.Span, night int64) (ids []int64, err error) {
	err = tx.NewRaw(`
		with round as (select least(?2, 1 + max(id) / ?3) as nights from holders)
		select id from holders where id ?0 and id / ?4 % (select nights from round) = (select ?1 % nights from round)
		union select id from wrong_holders where id ?0`, inSpan(span), night, nightsPerRound, leastShare, idsInARow).Scan(ctx, &ids)
	if err != nil {
		return nil, fmt.Errorf("find the holders whose turn it is: %w", err)
	}
	return ids, nil
}

// changedHolders returns those of a span that have been written, charged or logged since the last pass, or that the sweep owes something.
// A device and its cards count as changed together.
func changedHolders(ctx context.Context, tx bun.Tx, span fleet.Span, last since, sweptTo time.Time) (ids []int64, err error) {
	// The planner may answer "exists" under "or" by reading the whole ledger, so these are subqueries with a limit.
	err = tx.NewRaw(`
		select id from holders where id ?0 and (?1 or is_pool or due_at < ?4
			or (select true from usage_entries where card_id = holders.id and day >= ?3 limit 1)
			or (select true from operations where subject_id = holders.id and at >= ?2 limit 1))
		union
		select holder_id from package_usages where holder_id ?0 and status <= 2 and (?1 or ends_at < ?4)
		union
		select id from cards where id ?0 and (?1
			or holder_id <> id and (select true from package_usages where holder_id = cards.holder_id and status <= 2 and ?1 limit 1))
		union
		select holder_id from cards where holder_id ?0 and holder_id <> id and (?1
			or (select true from usage_entries where card_id = cards.id and day >= ?3 limit 1))`,
		inSpan(span), last.rowChanged(), last.at, clock.Day(last.at, 0), sweptTo).Scan(ctx, &ids)
	if err != nil {
		return nil, fmt.Errorf("find the holders that have changed: %w", err)
	}
	return ids, nil
}
