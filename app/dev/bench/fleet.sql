-- Cards ?0 to ?1 of a fleet of ?2, as of ?3. One holder in ?4, up to ?10, ends at ?5. Those have a queue, and so has one in ?6.
-- With ?7, a tenth of the cards are in devices of four, a tenth have a past, and some are full or nearly so.
create temporary table shape on commit drop as
select id, '898604' || lpad(id::text, 14, '0') as iccid,
    case when ?7 and id % 10 = 1 then ?2 + 1 + id / 40 else id end as holder_id,
    not (?7 and id % 10 = 1) or id % 40 = 1 as first_card,
    ?7 and id % 10 = 2 as has_past,
    ?7 and id % 100 = 3 as spent,
    ?7 and id % 100 = 4 as low,
    id % ?6 = 0 or id % ?4 = 0 and id <= ?10 as queued,
    case when id % ?4 = 0 and id <= ?10 then ?5::timestamptz else ?5::timestamptz + (1 + id % 19) * interval '1 day' end as ends_at,
    case when not ?7 then 0 when id % 10 = 2 then 30 when id % 100 = 3 then 1024 when id % 100 = 4 then 1000 else 0 end::bigint << 20 as used
from generate_series(?0::bigint, ?1) id;

insert into holders (id, top_priority, due_at, ends_at, queued, ending_cards)
select holder_id, 1 + queued::int, ends_at, ends_at, queued, case when holder_id = id then 1 else least(4, (?2 - id) / 10 + 1) end
from shape where first_card;
insert into holders (id) select id from shape where holder_id <> id;

insert into devices (id, device_no, customer, created_at)
select holder_id, 'GW-' || holder_id - ?2, 'Customer ' || id % 5000, ends_at - interval '60 days'
from shape where holder_id <> id and first_card;

insert into cards (id, holder_id, account_id, iccid, msisdn, imei, customer, created_at, verified_at,
    holds, supply, network_status, network_changed_at, carrier_state, stop_owner, state)
select id, holder_id, 1, iccid, (1440000000000 + id)::text, (860000000000000 + id)::text, 'Customer ' || id % 5000,
    ends_at - interval '60 days', ends_at - interval '60 days',
    spent::int, case when spent then 'spent' when low then 'low' else 'ample' end, 1 + spent::int, ?3::timestamptz - interval '1 day',
    case when spent then 'stopped' else 'running' end, case when spent then 'us' end, case when spent then 'stopped' else 'running' end
from shape;

insert into tags (tag, holder_id) select 'lot-' || id / 10000, id from shape where has_past;

insert into meters (card_id, read_at, counter_bytes, mark_bytes, marked_at, cycle_start, cycle_bytes, pace_known)
select id, ?3::timestamptz - interval '1 hour', used, used, ?3::timestamptz - interval '1 hour', date_trunc('month', ?3::timestamptz), used, true
from shape;

-- Readings come due evenly over an hour from ?8, and status checks over a day. Polling leaves each kind's rows together.
insert into calls (card_id, kind, account_id, class, due_at, stale_at)
select id, kind, 1, ?9, ?8::timestamptz + every * (id::float8 / ?2), case when kind = 'usage' then ?8::timestamptz + 2 * every end
from shape, (values ('status', interval '1 day'), ('usage', interval '1 hour')) checks (kind, every)
order by kind, id;

insert into package_usages (id, holder_id, terms_id, priority, status, level, activated_at, starts_at, ends_at, period_start,
    used_bytes, warned, overrun, open_alert)
select 2 * id, holder_id, 1, 1, 1 + spent::int, case when spent then 'exceeded' when low then 'warning' else 'normal' end,
    ends_at - interval '60 days', ends_at - interval '60 days', ends_at, ends_at - interval '60 days',
    used, low, spent, case when spent then 'usage_exceeded' when low then 'usage_warning' end
from shape where first_card
union all
select 2 * id + 1, holder_id, 1, 2, 0, 'normal', null, null, null, null, 0, false, false, null from shape where first_card and queued
order by 1;

insert into orders (id, order_no, usage_id, holder_id, package_code, created_by, created_at)
select usage_id, 'SD' || to_char(bought, 'YYYYMMDD') || lpad(usage_id::text, 10, '0'), usage_id, holder_id, 'D60', 'bench', bought
from shape, generate_series(2 * id, 2 * id + queued::int) usage_id, lateral (select ends_at - interval '60 days' as bought) sale
where first_card;

insert into usage_entries (card_id, day, usage_id, period_start, layer, bytes)
select id, date_trunc('day', ?3::timestamptz) - ago * interval '1 day', 2 * id, ends_at - interval '60 days', 0, case when has_past then 1 << 20 else used end
from shape, generate_series(case when has_past then 29 else 0 end, 0, -1) ago
where used > 0;

insert into operations (at, type, subject_id, actor, reason, usage_id)
select ?3::timestamptz - ago * interval '1 day' + id * interval '1 microsecond', type, id, actor, reason, 2 * id
from shape, (values (30, 'ordered', 'bench', null), (29, 'activated', null, null), (9, 'hold_set', null, 'quota'),
    (8, 'stopped', null, 'quota'), (7, 'resumed', null, null)) past (ago, type, actor, reason)
where has_past or spent and type in ('hold_set', 'stopped');

insert into alerts (kind, severity, subject_id, usage_id, value, threshold, fired_at, resolved_at)
select kind, severity, id, 2 * id, 1 << 30, 1 << 30, ?3::timestamptz - interval '9 days', case when has_past then ?3::timestamptz - interval '7 days' end
from shape, (values ('usage_warning', 'info'), ('usage_exceeded', 'warning')) fired (kind, severity)
where has_past or spent and kind = 'usage_exceeded' or low and kind = 'usage_warning';
