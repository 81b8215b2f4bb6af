-- A fleet of ?0 cards at the time ?1, lopsided in the ways that mislead a planner: the
-- oldest half is all on one account and one customer, and what is rare is old.
insert into holders (id, ends_at, queued)
select n, case when n % 11 <> 0 and (n % 10 <> 0 or n > ?0) then ?1::timestamptz + (case when n % 2 = 0 then 22 else n % 300 end) * interval '1 day' end, n % 5 = 0 or n > ?0 + ?0 / 20
from generate_series(1, ?0 + ?0 / 2) n;

insert into customers (id, name, created_at)
select 1, 'Giant', ?1::timestamptz union all select 2, 'Maker', ?1
union all select 100 + n, 'Maker ' || n, ?1 from generate_series(1, 49, 2) n
union all select 1000 + n, 'Small ' || n, ?1 from generate_series(0, 4999) n;
insert into customer_names select customer_key(name), name, id from customers;

insert into devices (id, device_no, customer_id, created_at)
select ?0 + n, 'DEV-' || n, case when n % 2 = 0 then 2 else 100 + n % 50 end, ?1 from generate_series(1, ?0 / 2) n;

insert into cards (id, holder_id, account_id, iccid, msisdn, imei, customer_id, created_at, holds, supply, network_status, failing, state,
    network_changed_at, lapsed_at)
select n, case when n % 10 = 0 then ?0 + n / 20 + 1 else n end, case when n <= ?0 / 2 then 1 else 2 end,
    '898604' || lpad((n * 7919::bigint)::text, 14, '0'), '144' || lpad(n::text, 10, '0'), '86' || lpad(n::text, 12, '0') || '0',
    case when n <= ?0 / 2 then 1 when n % 10 = 0 then (select customer_id from devices where id = ?0 + n / 20 + 1) else 1000 + n % 5000 end, ?1::timestamptz - interval '90 days',
    case when n <= 5 then 4 when n % 7 = 0 then 1 else 0 end, case when n % 7 = 0 then 'spent' when n % 11 = 0 then 'none' when n % 3 = 0 then 'low' else 'ample' end,
    case when n <= 9 or n % 7 = 0 and n > 99 then 2 else 1 end, case when n between 10 and 12 then 'stop' end,
    case when n <= 9 then 'found_stopped' when n % 7 = 0 then 'stopped' else 'running' end,
    ?1::timestamptz - (case when n <= 9 then 80 else n % 20 end) * interval '1 day', case when n % 11 = 0 then ?1::timestamptz - n % 3 * interval '1 day' end
from generate_series(1, ?0) n;

update holders set customer_id = owner.customer_id
from (select id, customer_id from cards where holder_id = id union all select id, customer_id from devices) owner where owner.id = holders.id;

insert into meters (card_id, read_at) select id, ?1 from cards;
insert into calls (card_id, kind, account_id, class, due_at, stale_at)
select id, 'usage', account_id, 11, ?1, ?1::timestamptz + (id - ?0 * 0.6) * interval '1 second' from cards;
update calls set failures = 1 where card_id <= 3 or account_id = 2;
insert into tags (tag, holder_id, by_agent) select 'common', id, true from holders where id % 3 <> 0 union all select 'rare', id, true from holders where id <= 3;

insert into package_usages (id, holder_id, terms_id, priority, status, activated_at, starts_at, ends_at, period_start, used_bytes)
select id, id, case when id <= 3 then 2 else 1 end, 1, case when ends_at is null then 3 else 1 end, ?1, ?1, coalesce(ends_at, ?1), ?1, id % 4 * (id % 1000)
from holders;
insert into usage_entries select id, ?1::timestamptz - (case when id <= 3 then 60 else id % 16 end) * interval '1 day', id, ?1, 0, 1 from cards;
insert into orders (id, order_no, usage_id, holder_id, package_code, created_by, created_at, customer_id, price_fen)
select id, 'SD' || lpad(id::text, 18, '0'), id, id, case when id <= 3 then 'rare' else 'month' end, 'mei', ?1::timestamptz - (?0 * 2 - id) / 1000 * interval '1 hour',
    customer_id, 0
from holders;

insert into alerts (kind, severity, subject_id, usage_id, fired_at, resolved_at)
select case when id <= 3 then 'brake' else 'usage_warning' end, case when id <= 3 then 'critical' else 'info' end, id, id, ?1,
    case when id > ?0 / 2 then ?1::timestamptz end
from holders order by id;

insert into operations (at, type, subject_id, actor, usage_id)
select ?1::timestamptz - (?0 * 2 - id) / 1000 * interval '1 hour', case when id <= 3 then 'voided' else type end, id,
    case when id <= 3 then 'li' when type = 'ordered' then 'mei' end, id
from holders, unnest('{ordered, activated}'::text[]) type order by id;

update holders set ending_cards = held.cards from (select holder_id, count(*) as cards from cards where holds & 4 = 0 group by 1) held where id = holder_id;

update alerts set customer_id = (select customer_id from holders where id = subject_id);
update operations set customer_id = (select customer_id from holders where id = subject_id);
