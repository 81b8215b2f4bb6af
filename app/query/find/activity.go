package find

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/store"
)

var (
	// byUsage goes by the balances as they stand. Only a few cards can be sorted so.
	byUsage = &order{rank: sql("(select coalesce(sum(used_bytes), 0) from ?)", currentPackages)}
	byQuiet = &order{at: sql("(select quiet_since from card_activity where card_id = listed.id)"), ascending: true}
)

// everyCardByUsage goes by the last count of activity, unless the fleet, or the customer's part of it, is so small that it can be sorted.
func (l *list) everyCardByUsage(ctx context.Context, tx bun.Tx) (*criterion, error) {
	few, err := l.fewCards(ctx, tx)
	if few != nil || err != nil {
		return &criterion{order: byUsage, keys: few}, err
	}
	counted := func(after store.Key, limit int64) fragment {
		return byUsage.page(sql("select null::timestamptz as at, used_bytes as rank, card_id as id from card_activity where ?",
			l.inCustomersPart(sql("used_bytes > 0"))), after, limit)
	}
	// A card that has changed hands since the count stands among the rest.
	return &criterion{
		test:  sql("coalesce((select used_bytes from card_activity where card_id = listed.id and ?), 0) = keys.rank", l.whose.Covers("customer_id + 0")),
		order: byUsage, keys: l.thenTheRest(byUsage, counted, store.Key{}), keysNeedTest: true,
	}, nil
}

// fewCards reads them by usage as it stands. It is nil if there are too many.
func (l *list) fewCards(ctx context.Context, tx bun.Tx) (keyQuery, error) {
	if l.ofOneCustomer() {
		own := l.everyRowOfCustomer()
		if cards, err := own.measure(ctx, tx, store.Key{}, MaxSortedOfCustomer+1); cards > MaxSortedOfCustomer || err != nil {
			return nil, err
		}
		return byUsage.sorted(own.keys, MaxSortedOfCustomer), nil
	}
	if cards, err := fleet.Size(ctx, tx, fleet.Part{}); cards > MaxSorted || err != nil {
		return nil, err
	}
	return byUsage.sorted(l.keysIn(indexRange{}), MaxSorted), nil
}

// lastTrafficDay selects the last day on which the ledger has traffic of the card whose id is in a column.
func lastTrafficDay(cardID bun.Safe) fragment {
	return sql("(select day from usage_entries where card_id = ? and layer >= ? and bytes > 0 order by day desc limit 1)", cardID, meter.Included)
}

// quietSince selects the end of that day for the card called "listed", or when the card was added.
var quietSince = sql("greatest(listed.created_at, ? + interval '1 day')", lastTrafficDay("listed.id"))

// idleFor lists the longest idle first. The count of activity only proposes cards: a card passes
// if its readings show that many days with no traffic, so one that has gone unread does not.
func (l *list) idleFor(days int, now time.Time) criterion {
	latest := now.AddDate(0, 0, -days)
	return l.ledByCustomer(criterion{
		test: sql("retired_at is null and ? <= ? and ? <= (select read_at from meters where card_id = listed.id) - make_interval(days => ?)",
			byQuiet.at, latest, quietSince, days),
		order: byQuiet, keys: byQuiet.keysIn("card_activity", "quiet_since", "card_id", l.inCustomersPart(sql("quiet_since <= ?", latest))),
		keysNeedTest: true, slowness: 2,
	})
}
