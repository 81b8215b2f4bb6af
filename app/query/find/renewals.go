package find

import (
	"simdesk/app/platform/store"
)

// The predicates of two partial indexes on holders.
var (
	renewingAutomatically = sql("auto_renew")
	failingToRenew        = sql("renewal_failure is not null")
)

// byPayer is the newest first, with the cards of a device or pool together.
var byPayer = &order{rank: sql("coalesce(pool_id, holder_id)")}

func payerMeets(condition fragment) fragment {
	return sql("(select ? from holders where id = coalesce(listed.pool_id, listed.holder_id)) is true", condition)
}

// cardsOfHoldersIn is the criterion that the holder whose packages a card uses is in a partial index on holders' ids.
func (l *list) cardsOfHoldersIn(predicate fragment) criterion {
	holders := l.keysIn(indexRange{table: "holders", where: predicate})
	keys := func(after store.Key, limit int64) fragment {
		// As in keysOfCardsIn, a holder with no card stands for itself and fails the test.
		return byPayer.page(sql(`select holder.at, holder.id as rank, coalesce(card.id, holder.id) as id
			from (?0) holder left join lateral (
				select id from cards where holder_id = holder.id and pool_id is null
				union all
				(select id from cards where pool_id = holder.id and (holder.id <> ?1 or id < ?2) order by pool_id desc, id desc limit ?3)) card on true`,
			holders(upToRank(after), limit+1), after.Rank, after.ID, limit), after, limit)
	}
	return criterion{test: payerMeets(predicate), order: byPayer, keys: keys, keysNeedTest: true, slowness: 1}
}

// Switch is a filter's yes or no. It is blank for either.
type Switch string

// The positions.
const (
	On  Switch = "true"
	Off Switch = "false"
)

// Switches lists them.
var Switches = []Switch{On, Off}

// requireAutoRenew adds the criterion on the automatic renewal of a card's holder, or of a device.
func (l *list) requireAutoRenew(wanted Switch) {
	switch {
	case wanted == "":
	case l.table == deviceTable:
		l.require(criterion{test: sql("(select auto_renew from holders where id = listed.id) = ?", wanted == On), slowness: 1})
	case wanted == On:
		l.require(l.cardsOfHoldersIn(renewingAutomatically))
	default:
		l.require(criterion{test: payerMeets(sql("not ?", renewingAutomatically)), slowness: 1})
	}
}
