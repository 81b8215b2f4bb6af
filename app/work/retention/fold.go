package retention

import (
	"context"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/meter"
)

// cardsPerFold is how many cards one transaction folds.
const cardsPerFold = 200

// folding adds old daily usage to the first day of its month. The allowance
// period, the layer and the customer stay apart, so every balance is still the sum of its entries.
//
// It goes card by card along the ledger's primary key, where one card's old days
// lie together. So the ledger needs no index on the day, which every reading would have to maintain.
type folding struct{}

func (folding) kind() Kind { return Usage }

// foldable selects the entries to fold of the cards with some ids. It leaves corrections
// and opening balances, and whatever lies in the billing cycle of the card's last
// reading, which a credit may still take back. The engine writes no other old entry, so no lock is needed.
func foldable(ids schema.QueryWithArgs, before time.Time) schema.QueryWithArgs {
	return bun.SafeQuery(`
		select entry.address from (?) card (id)
		cross join lateral (
			select ctid as address from usage_entries
			where card_id = card.id and day < least(?, (select cycle_start from meters where card_id = card.id))
				and day <> date_trunc('month', day) and layer >= ?
			offset 0) entry`, ids, before, meter.Included)
}

func (folding) remove(ctx context.Context, tx bun.Tx, before time.Time, from *cursor) (removed int64, more bool, err error) {
	var cards int
	var last int64
	err = tx.NewRaw(`
		with batch as (select id from cards where id > ? order by id limit ?),
		gone as (delete from usage_entries where ctid = any(array(?)) returning *, date_trunc('month', day) as month),
		folded as (
			insert into usage_entries (card_id, day, usage_id, period_start, layer, customer_id, bytes)
			select card_id, month, usage_id, case when usage_id = 0 then month else period_start end, layer, customer_id, sum(bytes)
			from gone group by 1, 2, 3, 4, 5, 6
			on conflict (card_id, day, usage_id, period_start, layer, customer_id) do update set bytes = usage_entries.bytes + excluded.bytes)
		select (select count(*) from gone), count(*), coalesce(max(id), 0) from batch`,
		from.ID, cardsPerFold, foldable(bun.SafeQuery("select id from batch"), before)).Scan(ctx, &removed, &cards, &last)
	from.ID = last
	return removed, cards == cardsPerFold, err
}

func (folding) count(ctx context.Context, db bun.IDB, before time.Time) (n int64, estimated bool, err error) {
	sample, stride, err := sampleOf(ctx, db, "cards")
	if err != nil {
		return 0, false, err
	}
	n, err = countOf(ctx, db, foldable(sample, before))
	return n * stride, stride > 1, err
}
