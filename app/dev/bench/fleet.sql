-- Cards ?first to ?last of a fleet, as they stand at ?now, on the 30th of a month. What each has used follows from the last two digits of its id: see profile.go.
create temporary table shape on commit drop as
select id, holder_id, holder_id = id or id % 40 = 1 as first_card, 1 + id / 40 % ?accounts as account_id,
    id % 10 = 2 as has_past,
    -- Of 10,000 customers, the first has a tenth of the fleet and the second 50 cards. A device's cards are one customer's.
    case when id % 10 = 3 then 1 when id % 10 = 4 and id < 500 then 2 when id % 10 = 1 then 3 + id / 40 % 9998 else 3 + id / 10 % 9998 end as customer_id,
    profile.*,
    -- At month-end, 60% refill, 35% hand over and 5% lapse.
    case when ?all_queued then 'hands_over' when turn = 0 then 'lapses' when turn <= 7 then 'hands_over' else 'refills' end as ending,
    case when turn > 7 and not ?all_queued or ?ledger_days > 30 then ?long_ago::timestamptz else ?month::timestamptz end as starts_at,
    case when turn > 7 and not ?all_queued then ?long_ago::timestamptz + interval '24 months' else ?month_end::timestamptz end as ends_at
from (
    select id, case when id % 10 = 1 then ?fleet + 1 + id / 40 else id end as holder_id, (7 * id + id / 100) % 20 as turn
    from generate_series(?first::bigint, ?last) id) card
join jsonb_to_recordset(?profiles) profile (digits int, used bigint, daily bool, spent bool, low bool) on digits = id % 100
order by id;
create temporary table shared on commit drop as select holder_id, sum(used)::bigint as shared from shape where holder_id <> id group by 1;

insert into customers (id, name, created_at) select id, 'Customer ' || id, ?long_ago::timestamptz from generate_series(1, 10000) id where ?first = 1;
insert into customer_names select customer_key(name), name, id from customers where ?first = 1;
select setval(pg_get_serial_sequence('customers', 'id'), 10000);

insert into holders (id, customer_id, top_priority, due_at, ends_at, queued, has_held_card, ending_cards)
select holder_id, customer_id, 1 + (ending = 'hands_over')::int, ?month_end::timestamptz, ends_at, ending = 'hands_over', spent,
    case when holder_id = id then 1 else least(4, (?fleet - id) / 10 + 1) end
from shape where first_card;
insert into holders (id) select id from shape where holder_id <> id;

insert into devices (id, device_no, customer_id, created_at)
select holder_id, 'GW-' || holder_id - ?fleet, customer_id, ?long_ago::timestamptz
from shape where holder_id <> id and first_card;

insert into cards (id, holder_id, account_id, iccid, msisdn, imei, customer_id, created_at, verified_at,
    holds, supply, network_status, network_changed_at, carrier_state, stop_owner, state)
select id, holder_id, account_id, '898604' || lpad(id::text, 14, '0'), (1440000000000 + id)::text, (860000000000000 + id)::text,
    customer_id, ?long_ago::timestamptz, ?long_ago::timestamptz,
    spent::int, case when spent then 'spent' when low then 'low' else 'ample' end, 1 + spent::int, ?now::timestamptz - interval '1 day',
    case when spent then 'stopped' else 'running' end, case when spent then 'us' end, case when spent then 'stopped' else 'running' end
from shape;

insert into tags (tag, holder_id, by_agent) select 'lot-' || id / 10000, id, true from shape where has_past;

insert into meters (card_id, read_at, counter_bytes, mark_bytes, marked_at, cycle_start, cycle_bytes, pace_known, peak_per_hour, day_end_at)
select id, ?read_at::timestamptz, used, used, ?read_at::timestamptz, ?month::timestamptz, used, true, used / (30 * 24),
    case when account_id <= ?accounts / 2 then ?today::timestamptz end
from shape;

-- Readings come due evenly over an hour, and status checks over a day. Polling leaves each kind's rows together.
insert into calls (card_id, kind, account_id, class, due_at, stale_at)
select id, 'status', account_id, ?routine, ?checks_from::timestamptz + interval '1 day' * (id::float8 / ?fleet), null from shape
union all
select id, 'usage', account_id, ?routine, ?checks_from::timestamptz + interval '1 hour' * (id::float8 / ?fleet), ?checks_from::timestamptz + interval '2 hours' from shape;

insert into card_activity (card_id, customer_id, used_bytes, quiet_since)
select id, customer_id, coalesce(shared, used),
    case when daily then ?today::timestamptz + interval '1 day' when used > 0 then ?month::timestamptz + interval '21 days' else ?long_ago::timestamptz end
from shape left join shared using (holder_id) order by id;

insert into package_usages (id, customer_id, holder_id, terms_id, priority, status, level, activated_at, starts_at, ends_at, period_start,
    used_bytes, warned, overrun, open_alert)
select 2 * id, customer_id, holder_id, case when ending = 'refills' then 2 else 1 end, 1, 1 + spent::int,
    case when spent then 'exceeded' when low then 'warning' else 'normal' end, starts_at, starts_at, ends_at, ?month::timestamptz,
    coalesce(shared, used), low, spent, case when spent then 'usage_exceeded' when low then 'usage_warning' end
from shape left join shared using (holder_id)
where first_card
union all
select 2 * id + 1, customer_id, holder_id, 1, 2, 0, 'normal', null, null, null, null, 0, false, false, null from shape where first_card and ending = 'hands_over'
order by 1;

insert into orders (id, order_no, usage_id, holder_id, package_code, created_by, created_at, customer_id, price_fen)
select 2 * id + nth, 'SD' || lpad((2 * id + nth)::text, 18, '0'), 2 * id + nth, holder_id, case when ending = 'refills' then 'M24' else 'M1' end,
    'bench', starts_at - (?fleet - id) * interval '100 milliseconds', customer_id,
    (select price_fen from package_terms where id = case when ending = 'refills' then 2 else 1 end)
from shape join (values (0), (1)) bought (nth) on nth = 0 or ending = 'hands_over'
where first_card;

-- The ledger is written a day at a time, so one card's entries lie on as many pages.
create temporary table daily on commit drop as
select id, customer_id, 2 * case when holder_id = id then id else id / 40 * 40 + 1 end as usage_id, used / least(30, ?ledger_days) as bytes
from shape where daily;
insert into usage_entries (card_id, day, usage_id, period_start, layer, bytes, customer_id)
select id, day, usage_id, period_start, 0, bytes, customer_id
from (
    select day, date_trunc('month', day) as period_start
    from generate_series(?today::timestamptz - (?ledger_days - 1) * interval '1 day', ?today::timestamptz, '1 day') day offset 0) days
cross join lateral (select * from daily where day is not null offset 0) card;
insert into usage_entries (card_id, day, usage_id, period_start, layer, bytes, customer_id)
select id, ?month::timestamptz + interval '20 days', 2 * id, ?month::timestamptz, 0, used, customer_id from shape where used > 0 and not daily;

insert into past_periods (usage_id, period_start, used_bytes)
select usage_id, period_start, days * bytes
from (select usage_id, sum(bytes) as bytes from daily group by 1) package, (
    select date_trunc('month', day) as period_start, count(*) as days
    from generate_series(?today::timestamptz - (?ledger_days - 1) * interval '1 day', ?month::timestamptz - interval '1 day', '1 day') day group by 1) months;

insert into operations (at, type, subject_id, actor, reason, usage_id, customer_id)
select ?now::timestamptz - ago * interval '1 day' + id * interval '1 microsecond', type, id, actor, reason, 2 * id, customer_id
from shape, (values (29, 'ordered', 'bench', null), (28, 'activated', null, null), (9, 'hold_set', null, 'quota'),
    (8, 'stopped', null, 'quota'), (7, 'resumed', null, null)) past (ago, type, actor, reason)
where (has_past or spent) and (has_past or type in ('hold_set', 'stopped'));

insert into alerts (kind, severity, subject_id, usage_id, value, threshold, fired_at, resolved_at, customer_id)
select kind, severity, id, 2 * id, 1 << 30, 1 << 30, ?now::timestamptz - interval '9 days', case when has_past then ?now::timestamptz - interval '7 days' end, customer_id
from shape, (values ('usage_warning', 'info'), ('usage_exceeded', 'warning')) fired (kind, severity)
where has_past or spent and kind = 'usage_exceeded' or low and kind = 'usage_warning';
