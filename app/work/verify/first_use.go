package verify

// The checks of packages that wait for first use, and of add-ons that end at a refill. Their parameters are those of checks.
const (
	waitsAlone = `
		select holder_id, format('package usage %s waits for first use beside another that waits or runs', id)
		from package_usages waiting where holder_id ?0 and status = 0 and starts_by is not null and starts_at is null
			and (select count(*) > 1 from package_usages
				where holder_id = waiting.holder_id and status <= 2 and coalesce(starts_at, starts_by) is not null)`

	silentPeriodIsSwept = `
		select holder_id, format('package usage %s must start by %s, and no sweep is due by then', id, starts_by)
		from package_usages waiting where holder_id ?0 and status = 0 and starts_by is not null and starts_at is null
			and (select due_at is null or due_at > greatest(waiting.starts_by, ?1::timestamptz + interval '1 hour')
				from holders where id = waiting.holder_id)`

	startedWithinSilentPeriod = `
		select holder_id, format('package usage %s started at %s, outside its silent period', id, starts_at)
		from package_usages where holder_id ?0 and starts_at not between waiting_since and starts_by`

	waitingIsUncharged = `
		select holder_id, format('package usage %s waits for first use, and has been charged %s bytes', id, used_bytes)
		from package_usages where holder_id ?0 and status = 0 and starts_by is not null and starts_at is null and used_bytes > 0`

	addOnEndsInTime = `
		select holder_id, format('add-on %s should have ended at %s', id, ends_at)
		from package_usages addon where holder_id ?0 and status in (1, 2) and priority is null and ends_at < ?1
			and ends_at < (select ends_at from package_usages where id = addon.master_usage_id)`
)
