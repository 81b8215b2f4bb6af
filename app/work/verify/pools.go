package verify

// Pools is that a pool's sums, and its members' places, agree with the cards and the ledger.
const Pools Invariant = "pools"

// poolIsSettled is true of a card whose pool, if it has one, has no change that its members have yet to follow.
// One that they have not followed for too long is found by poolChecks.
const poolIsSettled = `(card.pool_id is null or not (select unsettled from pools where id = card.pool_id)
	and card.pool_id <> all (array(select distinct pool_id from pool_turns)))`

// wholeLimit is a package's limit, with all the shares of a pool's. With none it is one byte.
const wholeLimit = "(limit_bytes::numeric * coalesce(shares, 1) + coalesce(shares = 0, false)::int)"

// poolChecks are as checks. The bit 8 of the holds is card_limit.
var poolChecks = []check{
	{Pools, `
		select id, format('it counts %s as its members, pace, stopped, capped, verified and stopped by hand, and their places add up to %s', kept, counted)
		from (
			select id, array[members, per_hour, stopped, capped, verified, stopped_by_hand]::bigint[] as kept, (
				select array[count(*) filter (where left_at is null), coalesce(sum(per_hour), 0),
					coalesce(sum(stopped), 0), coalesce(sum(capped), 0), coalesce(sum(verified), 0), coalesce(sum(stopped_by_hand), 0)]::bigint[]
				from pool_members where pool_id = pools.id) as counted
			from pools where id ?0) sums
		where kept <> counted`},
	{Pools, `
		select id, 'its members have not followed its last change'
		from pools where id ?0 and greatest(changed_at, latest_start) < ?1::timestamptz - interval '10 minutes'
			and id in (select pool_id from pool_turns where place > 0 union select id from pools where unsettled)
			and (select count(*) > 0 from cards where pool_id = pools.id and supply <> pools.supply)`},
	{Pools, `
		select holder_id, format('package usage %s holds %s shares, for %s members', usage.id, coalesce(shares, 0), members)
		from package_usages usage join pools on pools.id = holder_id join package_terms terms on terms.id = terms_id
		where holder_id ?0 and status <= 2 and per_card
			and (shares is null or priority is not null and (shares < members or status = 0 and shares <> members))`},
	{Pools, `
		select holder_id, format('package usage %s has a balance of %s bytes, and the pool''s days add up to %s', id, used_bytes, summed)
		from (
			select holder_id, id, used_bytes, (select coalesce(sum(bytes), 0) from pool_entries
				where pool_id = holder_id and usage_id = usage.id and (priority is null or period_start >= usage.period_start)) as summed
			from package_usages usage where holder_id = any(array(select id from pools where id ?0))) balances
		where used_bytes <> summed`},
	{Pools, `
		select card_id, format('it has a place in pool %s, and is not in it', pool_id)
		from pool_members member where card_id ?0 and left_at is null
			and pool_id is distinct from (select pool_id from cards where id = card_id)`},
	{Pools, `
		select id, 'it has the card_limit hold, and is in no pool' from cards where id ?0 and holds & 8 = 8 and pool_id is null`},
	// A SIM that replaced another began with what that one had used.
	{Pools, `
		select id, problem from (
			select card.id, case
				when member.card_id is null or left_at is not null then 'it is in a pool, and has no place in it'
				when card.customer_id is distinct from pool.customer_id
					and (select count(*) = 0 from customers where id in (card.customer_id, pool.customer_id) and merged_into is not null)
					then 'its customer is not its pool''s'
				when retired_at is not null then 'it is retired, and still in a pool'
				when (select count(*) > 0 from package_usages where holder_id = card.id and status <= 2) then 'it is in a pool, and has a package of its own'
				when (member.stopped, member.capped, member.verified) <> ((network_status = 2)::int, holds / 8, (verified_at is not null)::int)
					then 'its pool counts it as stopped, capped or verified, and it is not, or the other way round'
				when (member.stopped_by_hand = 1) <> (holds & 4 = 4) then 'its pool counts it as stopped by hand, and it is not, or the other way round'
				when replaces_id is null and used <> charged
					then format('its pool has it at %s bytes in this period, and its entries add up to %s', used, charged)
				when (holds & 8 = 8) <> coalesce(used >= card_limit_bytes, false) and ` + poolIsSettled + `
					then format('its card_limit hold is wrong, with %s of %s bytes used', used, coalesce(card_limit_bytes::text, 'unlimited'))
				end as problem
			from cards card join pools pool on pool.id = card.pool_id
			left join lateral (select * from pool_members where pool_id = card.pool_id and card_id = card.id offset 0) member on true
			cross join lateral (
				select case when (member.usage_id, member.period_start) = (pool.usage_id, pool.period_start) then used_bytes else 0 end as used,
					(select coalesce(sum(bytes), 0) from usage_entries
					where card_id = card.id and day >= date_trunc('month', pool.period_start - interval '2 days') and period_start = pool.period_start and usage_id <> 0
						and (select coalesce(master_usage_id, id) from package_usages where id = usage_entries.usage_id) = pool.usage_id) as charged
				offset 0) period
			where card.id ?0) judged
		where problem is not null`},
}
