-- A fleet of ?0 cards in schema 28, under 10,000 names, some of them spelled in two ways. A tenth of the cards are in devices
-- of four, which have no customer. Each holder has one package that has ended and one that runs, and a third of the cards use data daily.
insert into accounts (code, name, adapter, base_url, credentials, cycle_start_day, cycle_zone, lag_seconds, cool_down_seconds, grace_seconds, calls_per_second, created_at)
values ('old', 'Old', 'onelink', 'http://127.0.0.1', '', 1, 'Asia/Shanghai', 0, 0, 0, 1, now());
insert into package_terms (code, name, package_type, calendar_type, duration, reset_cycle, requires_real_name, price_fen)
values ('M1', 'M1', 'formal', 'natural_month', 1, 'monthly', false, 1000);
insert into packages (code, terms_id, created_at) values ('M1', 1, now());

create temporary table shape as
select id, case when id % 10 = 1 then ?0 + 1 + id / 40 else id end as holder_id from generate_series(1, ?0::bigint) id;
create temporary table payers as select distinct holder_id as id from shape order by 1;

insert into holders (id, top_priority, due_at, ends_at, ending_cards) select id, 2, now() + interval '9 days', now() + interval '9 days', 1 from payers;
insert into holders (id) select id from shape where holder_id <> id;
insert into devices (id, device_no, created_at) select id, 'GW-' || id, now() from payers where id > ?0;
insert into cards (id, holder_id, account_id, iccid, msisdn, imei, customer, created_at, supply, network_status, state)
select id, holder_id, 1, '898604' || lpad(id::text, 14, '0'), (1440000000000 + id)::text, (860000000000000 + id)::text,
    case when id % 7 = 0 then 'CUSTOMER ' else 'Customer ' end || id / 40 % 10000, now(), 'ample', 1, 'running'
from shape;
insert into meters (card_id, read_at) select id, now() from shape;
insert into card_activity (card_id, used_bytes, quiet_since) select id, id % 1000, now() from shape;

insert into package_usages (id, holder_id, terms_id, priority, status, activated_at, starts_at, ends_at, period_start)
select 2 * id + nth, id, 1, 1 + nth, 3 - 2 * nth, began, began, began + interval '30 days', began
from payers, (values (0, now() - interval '51 days'), (1, now() - interval '21 days')) bought (nth, began) order by 1;
insert into orders (id, order_no, usage_id, holder_id, package_code, created_by, created_at)
select id, 'SD' || lpad(id::text, 18, '0'), id, holder_id, 'M1', 'bench', activated_at from package_usages;

insert into usage_entries (card_id, day, usage_id, period_start, layer, bytes)
select id, date_trunc('day', now()) - ago * interval '1 day', 2 * holder_id + 1, now() - interval '21 days', 0, 1000
from shape, generate_series(0, 29) ago where id % 3 = 0;
insert into operations (at, type, subject_id, actor) select now() + id * interval '1 microsecond', 'card_added', id, 'bench' from shape;
