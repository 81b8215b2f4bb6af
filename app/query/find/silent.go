package find

import (
	"time"

	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// silentPeriodEnd is when the package of the card called "listed" starts unused, or null if none waits.
// The first test of the status is the predicate of the index by holder, and "is true" keeps the planner off the one by time.
var silentPeriodEnd = sql(`(select starts_by from package_usages
	where holder_id = coalesce(listed.pool_id, listed.holder_id) and status <= ? and (?) is true)`,
	subscription.Exhausted, sql(subscription.AwaitsFirstUseSQL))

// bySilentPeriod has the soonest end of a silent period first, with the cards of a device or pool together.
var bySilentPeriod = &order{at: silentPeriodEnd, rank: byPayer.rank, ascending: true}

// silentUntil is the criterion that a card in service has a package which starts unused by an instant.
func silentUntil(latest time.Time) criterion {
	keys := func(after store.Key, limit int64) fragment {
		// As in keysOfCardsIn, a holder with no card stands for itself and fails the test.
		return bySilentPeriod.page(sql(`select holder.starts_by as at, holder.id as rank, coalesce(card.id, holder.id) as id
			from (
				select starts_by, holder_id as id from package_usages
				where ?0 and starts_by <= ?1 and (starts_by, holder_id) >= (?2, ?3) order by starts_by, holder_id limit ?5 + 1) holder
			left join lateral (
				select id from cards where holder_id = holder.id
				union all
				(select id from cards where pool_id = holder.id and id > case when holder.id = ?3 then ?4 else 0 end order by pool_id, id limit ?5)) card on true`,
			sql(subscription.AwaitsFirstUseSQL), latest, after.At, after.Rank, after.ID, limit), after, limit)
	}
	return criterion{
		test:  sql("retired_at is null and (? <= ?) is true", silentPeriodEnd, latest),
		order: bySilentPeriod, keys: keys, keysNeedTest: true, slowness: 1,
	}
}
