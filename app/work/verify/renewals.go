package verify

// Renewal is the invariant of automatic renewals.
const Renewal Invariant = "renewal"

// A device or a pool is passed over unless it has a card that is neither retired nor stopped by hand, which is the hold 4.
const renewalIsPlanned = `
	select holder.id, format('package usage %s is to be renewed automatically, and no try is due before its end', main.id)
	from holders holder
	cross join lateral (select * from package_usages where holder_id = holder.id and status <= 2 and status > 0 and priority is not null offset 0) main
	where holder.id ?0 and auto_renew and renewal_failure is null and renewal_usage_id is distinct from main.id
		and coalesce(renew_at >= main.ends_at, true)
		and (select calendar_type = 'natural_month' or duration >= 7 from package_terms where id = main.terms_id)
		and (select count(*) = 0 from package_usages where holder_id = holder.id and status = 0)
		and coalesce((select members > stopped_by_hand from pools where id = holder.id),
			(select bool_or(holds & 4 = 0) from cards where holder_id = holder.id))`

const renewalIsWanted = `
	select id, case when not auto_renew then 'its automatic renewal is off, and is still to be tried or has failed'
		else 'it has a package queued, and a renewal is still to be tried or has failed' end
	from holders where id ?0 and (renew_at is not null or renewal_failure is not null)
		and (not auto_renew or (select count(*) > 0 from package_usages where holder_id = holders.id and status = 0))`

// The system places no other order for a package of its own.
const renewalIsOrderedOnce = `
	select holder_id, format('package usages %s were all ordered automatically, and wait together', string_agg(id::text, ', ' order by id))
	from package_usages usage where holder_id ?0 and status = 0
		and holder_id in (select id from holders where id ?0 and renewal_usage_id is not null)
		and (select created_by = '' from orders where id = usage.id)
	group by holder_id having count(*) > 1`
