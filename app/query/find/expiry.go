package find

import (
	"time"

	"simdesk/app/platform/store"
)

// Every holder with a current package meets one of these, which are the predicates of two indexes.
var (
	runningOut       = sql("ends_at is not null and not queued and ending_cards > 0")
	needingNoRenewal = sql("ends_at is not null and (queued or ending_cards = 0)")
)

// noEnd is where cards with no current package stand in byEnd.
var noEnd = store.Key{At: time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)}

// byEnd has the soonest end of a package first, with a device's cards together.
var byEnd = &order{
	at:        sql("coalesce((select ends_at from holders where id = listed.holder_id), ?)", noEnd.At),
	rank:      sql("(select case when ends_at is null then 0 else id end from holders where id = listed.holder_id)"),
	ascending: true,
}

// cardsEnding reads the cards of the holders that meet a condition on ends_at, from some of those indexes.
func (l *list) cardsEnding(when fragment, indexes ...fragment) keyQuery {
	return byEnd.keysOfCardsIn(func(after store.Key, limit int64) fragment {
		parts := make([]fragment, len(indexes))
		for i, predicate := range indexes {
			parts[i] = sql("select ends_at, id from holders where ? and ? and (ends_at, id) >= (?, ?) order by ends_at, id limit ?",
				l.inCustomersPart(predicate), when, after.At, after.Rank, limit)
		}
		return sql("select ends_at as at, id as rank from (?) ending order by ends_at, id limit ?", join(" union all ", parts), limit)
	})
}

// holderMeets tests the holder of the card called "listed". It is looked up by its id, whatever the condition.
func holderMeets(condition fragment) fragment {
	return sql("(select ? from holders where id = listed.holder_id) is true", condition)
}

// endingBy is the criterion that a card needs a renewal by an instant.
func (l *list) endingBy(end time.Time) criterion {
	when := sql("ends_at <= ?", end)
	return l.ledByCustomer(criterion{
		test:  sql("? and ?", notStoppedByHand, holderMeets(sql("? and ?", runningOut, when))),
		order: byEnd, keys: l.cardsEnding(when, runningOut), keysNeedTest: true, slowness: 1,
		quickCount: func(limit int64) fragment {
			return sql("select coalesce(sum(ending_cards), 0) from (select ending_cards from holders where ? and ? order by ends_at limit ?) first",
				l.inCustomersPart(runningOut), when, limit)
		},
	})
}

// expiringBetween takes the bounds of a Period. A package that ends at midnight expires on the day before.
func (l *list) expiringBetween(from, to time.Time) criterion {
	if to.IsZero() {
		to = noEnd.At
	}
	when := sql("ends_at > ? and ends_at <= ?", from, to)
	return l.ledByCustomer(criterion{
		test:  holderMeets(when),
		order: byEnd, keys: l.cardsEnding(when, runningOut, needingNoRenewal), keysNeedTest: true, slowness: 1,
	})
}

// everyCardByExpiry has among the rest a customer's card whose device is another's, since the customer's index lacks that holder.
func (l *list) everyCardByExpiry() *criterion {
	return &criterion{
		test:  sql("coalesce((select ends_at from holders where id = listed.holder_id and ?), ?) = keys.at", l.whose.Covers("customer_id + 0"), noEnd.At),
		order: byEnd, keys: l.thenTheRest(byEnd, l.cardsEnding(sql("true"), runningOut, needingNoRenewal), noEnd), keysNeedTest: true,
	}
}
