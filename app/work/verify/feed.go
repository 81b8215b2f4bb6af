package verify

// Feed is that a reader of the feed gets every log entry once.
const Feed Invariant = "feed"

// inFeedOnce looks for an entry among the batches of its instant whose first id is up to 199 before its own.
const inFeedOnce = `
	with unnumbered as materialized (select unnest(entry_ids) as id from unnumbered_batches)
	select subject_id, format('log entry %s is in the feed %s times', id, times)
	from (
		select subject_id, id, (id in (select id from unnumbered))::int + (
			select count(*) from event_batches
			where at = entry.at and entry_ids[1] between entry.id - 199 and entry.id and entry.id = any(entry_ids)) as times
		from operations entry where subject_id ?0 and at >= ?2 offset 0) counted
	where times <> 1`
