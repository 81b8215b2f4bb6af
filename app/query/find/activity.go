package find

import (
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/meter"
	"simdesk/app/platform/store"
)

var (
	// byUsage goes by the balances as they stand. Only a few cards can be sorted so.
	byUsage = &order{rank: sql("(select coalesce(sum(used_bytes), 0) from ?)", currentPackages)}
	byQuiet = &order{at: sql("(select quiet_since from card_activity where card_id = listed.id)"), ascending: true}
)

// everyCardByUsage goes by the last count of activity, unless the fleet is so small that it can be sorted.
func (l *list) everyCardByUsage(fleetSize int64) *criterion {
	if fleetSize <= MaxSorted {
		return &criterion{order: byUsage, keys: byUsage.sorted(l.keysIn(indexRange{}), MaxSorted)}
	}
	counted := func(after store.Key, limit int64) fragment {
		return byUsage.page(sql("select null::timestamptz as at, used_bytes as rank, card_id as id from card_activity where used_bytes > 0"), after, limit)
	}
	return &criterion{
		test:  sql("coalesce((select used_bytes from card_activity where card_id = listed.id), 0) = keys.rank"),
		order: byUsage, keys: byUsage.thenTheRest(counted, store.Key{}), keysNeedTest: true,
	}
}

// lastTrafficDay selects the last day on which the ledger has traffic of the card whose id is in a column.
func lastTrafficDay(cardID bun.Safe) fragment {
	return sql("(select day from usage_entries where card_id = ? and layer >= ? and bytes > 0 order by day desc limit 1)", cardID, meter.Included)
}

// quietSince selects the end of that day for the card called "listed", or when the card was added.
var quietSince = sql("greatest(listed.created_at, ? + interval '1 day')", lastTrafficDay("listed.id"))

// idleFor lists the longest idle first. The count of activity only proposes cards: a card passes
// if its readings show that many days with no traffic, so one that has gone unread does not.
func idleFor(days int, now time.Time) criterion {
	latest := now.AddDate(0, 0, -days)
	return criterion{
		test: sql("retired_at is null and ? <= ? and ? <= (select read_at from meters where card_id = listed.id) - make_interval(days => ?)",
			byQuiet.at, latest, quietSince, days),
		order: byQuiet, keys: byQuiet.keysIn("card_activity", "quiet_since", "card_id", sql("quiet_since <= ?", latest)),
		keysNeedTest: true, slowness: 2,
	}
}
