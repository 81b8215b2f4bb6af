
reset search_path;

-- The tables move to the schema in which a migration would have created them here.
select here, here <> :'dumped_schema' as moving, :'dumped_schema' = 'public' as from_public
from coalesce(current_schema(), (parse_ident(split_part(current_setting('search_path'), ',', 1)))[1]) here \gset
\if :moving
	drop schema if exists :"here";
	alter schema :"dumped_schema" rename to :"here";
	\if :from_public
		create schema public;
	\endif
\endif

-- A shop knows an event by its id, and must not hear from a copy that is only being tried out.
select setval(ids, nextval(ids) + 1000000000) from pg_get_serial_sequence('operations', 'id') ids;
select to_regclass('webhook_subscriptions') is not null as has_webhooks \gset
\if :has_webhooks
	update webhook_subscriptions set paused_by = coalesce(paused_by, 'restore'), leased_until = null;
\endif

-- The copy may be behind the carrier and the shop, so it stops nobody by itself.
insert into operations (at, type, actor, target, note)
select now(), 'enforcement_off', 'command line', code, 'simdesk restore' from accounts where enforcing;
update accounts set enforcing = false;

-- Order numbers come from these ids. Those given out since the backup must not be given again.
select setval(ids, nextval(ids) + 10000000) from pg_get_serial_sequence('package_usages', 'id') ids;

-- People may have signed out since, and the processes were another installation's.
delete from sign_ins;
delete from setup_links;
delete from call_leases;
delete from workers;

commit;
analyze;
\o
select (select coalesce(sum(cards), 0) from card_counts) || ' ' || coalesce((select key_fingerprint from installation), '');
