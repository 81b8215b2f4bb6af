package verify

// Invariant names something that is true of a sound database.
type Invariant string

// The invariants.
const (
	OneMainPackage Invariant = "one_main_package"
	Rollover       Invariant = "rollover"
	Balance        Invariant = "balance"
	Holds          Invariant = "holds"
	NextCheck      Invariant = "next_check"
	CommandLog     Invariant = "command_log"
)

type check struct {
	invariant Invariant
	query     string
}

// checks restate the rules in SQL on purpose: a check that called the engine
// would share its faults. Each query selects the id of a card or device, and what
// is wrong with it. ?0 follows an id, and picks those to look at. ?1 is the time up to which
// the sweep should have done its work, and ?2 the first day of the ledger that is to be read.
//
// Statuses are 0 pending, 1 active and 2 exhausted; holds are the bits 1 quota and 2 no_package.
var checks = []check{
	{OneMainPackage, `
		select holder_id, format('package usages %s are all current', string_agg(id::text, ', ' order by id))
		from package_usages where holder_id ?0 and status in (1, 2) and priority is not null
		group by holder_id having count(*) > 1`},
	{OneMainPackage, `
		select holder_id, format('add-on %s is current, and its main package %s is not', id, master_usage_id)
		from package_usages addon where holder_id ?0 and status in (1, 2)
			and (select status not in (1, 2) from package_usages where id = addon.master_usage_id)`},

	{Rollover, `
		select holder_id, format('package usage %s should have ended at %s', id, ends_at)
		from package_usages where holder_id ?0 and status in (1, 2) and priority is not null and ends_at < ?1`},
	{Rollover, `
		select holder_id, format('package usage %s is pending, and should have started', id)
		from (
			select distinct on (holder_id) * from package_usages
			where holder_id ?0 and status = 0 and coalesce(not_before < ?1, true)
			order by holder_id, starts_at is null, starts_by is null, priority) next
		where (select max(ends_at) from package_usages
				where holder_id = next.holder_id and status in (1, 2) and priority is not null and ends_at >= ?1) is null
			and case when starts_at is not null then starts_at < ?1
				when starts_by is not null then starts_by < ?1
				else not (select requires_real_name from package_terms where id = terms_id)
					or (select count(*) > 0 from cards where holder_id = next.holder_id and verified_at is not null and retired_at is null)
					or (select verified > 0 from pools where id = next.holder_id)
				end`},
	// A holder whose rollover failed is put off past its package's end, which the first of these checks reports.
	{Rollover, `
		select holder_id, format('package usage %s ends at %s, and no sweep is due by then', id, ends_at)
		from package_usages main where holder_id ?0 and status in (1, 2) and priority is not null
			and (select due_at is null or due_at > greatest(main.ends_at, ?1::timestamptz + interval '1 hour')
				from holders where id = main.holder_id)`},
	{Rollover, `
		select holder_id, format('package usage %s waits until %s, and no sweep is due by then', id, not_before)
		from package_usages dated where holder_id ?0 and status = 0 and not_before > ?1::timestamptz + interval '1 hour'
			and (select count(*) = 0 from package_usages where holder_id = dated.holder_id and status <= 2 and coalesce(starts_at, starts_by) is not null)
			and (select due_at is null or due_at > dated.not_before from holders where id = dated.holder_id)`},
	{Rollover, `
		select holder_id, format('package usage %s started at %s, before its date', id, starts_at)
		from package_usages where holder_id ?0 and starts_at < not_before`},
	{Rollover, silentPeriodIsSwept},
	{Rollover, startedWithinSilentPeriod},
	{Rollover, addOnEndsInTime},
	{OneMainPackage, waitsAlone},

	{Balance, addsUpLedger},
	{Balance, waitingIsUncharged},
	{Balance, `
		select card_id, format('it has usage entries for package usage %s, which it never used', usage_id)
		from (
			select card_id, usage_id, (select holder_id from package_usages where id = usage_id) from usage_entries
			where card_id ?0 and day >= ?2 and usage_id <> 0 group by 1, 2) entry
		where holder_id is null or holder_id <> card_id
			and (select count(*) from cards where id = entry.card_id and coalesce(pool_id, holder_id) = entry.holder_id) = 0
			and (select count(*) from memberships where card_id = entry.card_id and holder_id = entry.holder_id) = 0`},

	{Money, matchesOrders},

	{Holds, `
		select holder_id, format('package usage %s has status %s, with %s of %s bytes used',
			usage.id, status, used_bytes, coalesce(` + wholeLimit + `::text, 'unlimited'))
		from package_usages usage join package_terms terms on terms.id = terms_id
		where holder_id ?0 and status in (1, 2) and (status = 2) <> coalesce(used_bytes >= ` + wholeLimit + `, false)`},
	// A holder that is still due is waiting out a grace period, which may have been longer when it began.
	{Holds, `
		select id, problem from (
			select card.id, case
				when holds & 1 = 1 and not spent then 'it has the quota hold, and its data is not used up'
				when holds & 1 = 0 and spent then 'its data is used up, and it has no quota hold'
				when holds & 2 = 2 and paid then 'it has the no_package hold, and a package'
				when holds & 2 = 2 and card.lapsed_at is null and over_stock_bytes is null then 'it has the no_package hold, and no package of its has ended'
				when holds & 2 = 0 and not paid and retired_at is null and coalesce(due_at < ?1, true)
					and coalesce(card.lapsed_at, holder.lapsed_at) + make_interval(secs => grace_seconds) < ?1
					then 'its last package has ended, and it has no no_package hold'
				end as problem
			from cards card join accounts on accounts.id = account_id
			cross join lateral (select due_at from holders where id = card.holder_id offset 0) own
			cross join lateral (select id, lapsed_at from holders where id = coalesce(card.pool_id, card.holder_id) offset 0) holder
			cross join lateral (
				select count(*) > 0 as paid, coalesce(bool_and(status <> 0 and coalesce(used_bytes >= ` + wholeLimit + `, false)), false) as spent
				from package_usages join package_terms terms on terms.id = terms_id
				where holder_id = holder.id and status <= 2 and coalesce(starts_at, starts_by) is not null) packages
			where card.id ?0 and ` + poolIsSettled + `) judged
		where problem is not null`},

	{Renewal, renewalIsPlanned},
	{Renewal, renewalIsWanted},
	{Renewal, renewalIsOrderedOnce},

	{NextCheck, `
		select id, format('it has no %s call scheduled', owed.kind)
		from cards card cross join lateral (values
			('usage', true), ('status', true), ('real_name', verified_at is null),
			('command', state in ('stopping', 'resuming') and not needs_person and carrier_state is distinct from 'cancelled')
		) owed (kind, needed)
		where id ?0 and state <> 'retired' and needed
			and (select account_id from calls where card_id = card.id and kind = owed.kind and batch_id = 0) is distinct from account_id`},

	{NextCheck, owesActivation},
	{NextCheck, owesWatch},
	{Feed, inFeedOnce},

	// Stops and resumes take turns in a card's log, and the last is what the carrier confirmed.
	{CommandLog, `
		select card.id, format('the log lacks a %s before %s', case when stopped then 'resume' else 'stop' end, coalesce('entry ' || entry, 'its present status'))
		from cards card cross join lateral (
			select *, lag(stopped, 1, false) over (order by entry nulls last) as was_stopped
			from (
				select id as entry, type in ('stopped', 'found_stopped') as stopped from operations
				where subject_id = card.id and type || '' in ('stopped', 'found_stopped', 'resumed', 'found_running')
				union all
				select null, network_status <> 2) changes) turns
		where card.id ?0 and stopped = was_stopped`},
}

// addsUpLedger is the one check that needs all of a holder's entries.
// A holder's entries stand under its own id, its cards', and those of the cards that have left it.
// An add-on has one balance, and a main package one for each allowance period.
// A closed period from before the clean-up's horizon has no balance apart from its entries.
const addsUpLedger = `
	with usages as (select * from package_usages where holder_id ?0),
	users as (
		select holder_id, holder_id as card_id from usages
		union select holder_id, id from cards where holder_id ?0
		union select pool_id, id from cards where pool_id ?0
		union select holder_id, card_id from memberships where holder_id ?0),
	amounts as (
		select holder_id, id, period_start, used_bytes as balance, 0 as entries from usages
		union all
		select holder_id, id, waiting_since - interval '1 microsecond', test_used_bytes, 0 from usages where waiting_since is not null
		union all
		select holder_id, id, past.period_start, past.used_bytes, 0
		from usages cross join lateral (select * from past_periods where usage_id = usages.id offset 0) past
		union all
		select usages.holder_id, id,
			case when priority is null then usages.period_start else least(entry.period_start, usages.period_start) end, 0, bytes
		from users cross join lateral (
			select usage_id, period_start, sum(bytes) as bytes from usage_entries where card_id = users.card_id group by 1, 2) entry
		join usages on usages.id = usage_id and usages.holder_id = users.holder_id)
	select holder_id, format('package usage %s has a balance of %s bytes in the period from %s, and its entries add up to %s',
		id, sum(balance), period_start, sum(entries))
	from amounts group by holder_id, id, period_start having sum(balance) <> sum(entries)
		and (period_start < least((select folded_before from retention), (select period_start from package_usages where id = amounts.id))) is not true`
