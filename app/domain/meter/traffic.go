package meter

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
)

// Traffic is what one card used of one package on one day, after corrections by staff.
type Traffic struct {
	// CardID is the holder's id on what a correction added.
	CardID  int64
	UsageID int64
	Day     time.Time
	Bytes   int64
	// CorrectedBytes is how far corrections have moved Bytes from what was charged.
	CorrectedBytes int64

	opening bool
}

// Chargers is SQL for the ids under which the ledger has the entries of an
// array of holders: their own, their cards', and those of cards that have left them.
func Chargers(holderIDs any) schema.QueryWithArgs {
	return bun.SafeQuery(`array(select unnest(?0::bigint[]) union select id from cards where holder_id = any(?0)
		union select id from cards where pool_id = any(?0) union select card_id from memberships where holder_id = any(?0))`, holderIDs)
}

// Excerpt picks the entries that some days of traffic are worked out from.
type Excerpt struct {
	HolderIDs   []int64
	From, Until time.Time
	// Correcting is a package that is about to be corrected, or zero.
	Correcting int64
}

// Load returns the entries of the excerpt's days, and all those of a corrected
// package. An add-on's entries are given its own period, as its corrections have.
func (x Excerpt) Load(ctx context.Context, db bun.IDB) ([]Entry, error) {
	return x.LoadFor(ctx, db, customer.Everyone)
}

// LoadFor is Load for the entries that are in a scope.
func (x Excerpt) LoadFor(ctx context.Context, db bun.IDB, scope customer.Scope) (entries []Entry, err error) {
	err = db.NewRaw(`
		with chargers as (select ?0 as ids),
		corrected as (
			select id, priority, period_start from package_usages where id = any(array(
				select usage_id from usage_entries where card_id = any((select ids from chargers)::bigint[]) and layer = ?1) || ?2::bigint))
		select card_id, day, usage_id, period_start, layer, bytes from usage_entries
		where card_id = any((select ids from chargers)::bigint[]) and day >= ?3 and day < ?4 and usage_id not in (select id from corrected) and ?5
		union all
		select card_id, day, usage_id, case when priority is null then corrected.period_start else entry.period_start end, layer, bytes
		from corrected cross join lateral (
			select * from usage_entries where card_id = any((select ids from chargers)::bigint[]) and usage_id = corrected.id and ?5 offset 0) entry`,
		Chargers(store.IDs(x.HolderIDs)), Correction, x.Correcting, x.From, x.Until, scope.CoversLedger()).Scan(ctx, &entries)
	if err != nil {
		return nil, fmt.Errorf("load usage entries: %w", err)
	}
	return entries, nil
}

// Traffic turns loaded entries into the traffic of the excerpt's days, oldest first.
// A correction names no day or card, so allowance.corrected places it.
func (x Excerpt) Traffic(entries []Entry) (traffic []Traffic) {
	type key struct{ usageID, periodStart int64 }
	periods := make(map[key]*allowance)
	for _, e := range slices.SortedFunc(slices.Values(entries), byDayAndCard) {
		k := key{e.UsageID, e.PeriodStart.UnixMicro()}
		if periods[k] == nil {
			periods[k] = new(allowance)
		}
		periods[k].add(e)
	}
	for _, period := range periods {
		for _, t := range period.corrected() {
			inRange := !t.Day.Before(x.From) && t.Day.Before(x.Until)
			if inRange && !t.opening && (t.Bytes != 0 || t.CorrectedBytes != 0) {
				traffic = append(traffic, *t)
			}
		}
	}
	slices.SortFunc(traffic, func(a, b Traffic) int {
		return cmp.Or(a.Day.Compare(b.Day), cmp.Compare(a.CardID, b.CardID), cmp.Compare(a.UsageID, b.UsageID))
	})
	return traffic
}

func byDayAndCard(a, b Entry) int {
	return cmp.Or(a.Day.Compare(b.Day), cmp.Compare(a.CardID, b.CardID), cmp.Compare(a.Layer, b.Layer))
}
