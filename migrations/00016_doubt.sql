-- +goose Up
-- The time zone in which an account's billing cycle starts. A cycle_start elsewhere stays as it is:
-- it names the cycle by its date, as that date's midnight in the business zone.
alter table accounts add column cycle_zone text;
update accounts set cycle_zone = case when adapter in ('onelink', 'unicom', 'telecom') then 'Asia/Shanghai'
    else coalesce((select zone from installation), 'Asia/Shanghai') end;
alter table accounts alter cycle_zone set not null;

-- Figures that may be in a wrong unit. The times set_aside_at and leapt_at are real, never the sandbox's.
alter table meters
    -- The latest reading, if it was not applied, and since when it has waited.
    add column set_aside_bytes   bigint,
    add column set_aside_read_at timestamptz,
    add column set_aside_at      timestamptz,
    -- When the mark last grew 500 times in one reading, and from what.
    add column leapt_at          timestamptz,
    add column leapt_from_bytes  bigint,
    -- An imported package without an opening balance, to which the card's first reading counts in full.
    add column owes_usage_id     bigint;

-- A card that has moved account, or came to its holder after the import, owes that package nothing.
update meters set owes_usage_id = usage.id
from package_usages usage join orders on orders.usage_id = usage.id join cards on cards.holder_id = usage.holder_id
where usage.balance_unknown and usage.status in (1, 2) and meters.card_id = cards.id and meters.read_at is null
    and not exists (
        select from operations later
        where later.subject_id = cards.id and later.type || '' in ('moved', 'replaces', 'joined_device')
            and later.id > coalesce((select max(id) from operations
                where subject_id = orders.holder_id and usage_id = usage.id and type || '' = 'package_imported'), 0));

-- Of these times, only doubt_since and accepted_at are the sandbox's.
alter table brakes
    -- It counted idle readings too, so rises starts afresh.
    drop column recent,
    -- For each of the latest readings that rose, the holder that it left with no data, or 0.
    add column rises           jsonb,
    add column doubt_since     timestamptz,
    add column doubt_ended_at  timestamptz,
    add column accepted_at     timestamptz,
    add column partial         boolean not null default false,
    add column sound_at        timestamptz,
    add column sound_run       integer not null default 0,
    add column sound_run_from  timestamptz,
    add column suspect_id      bigint,
    add column suspect_at      timestamptz,
    add column leaps           jsonb,
    add column leaps_from      timestamptz,
    -- Cards that could be asked to bear witness, and those that are being asked.
    add column witnesses       jsonb,
    add column witness_check   jsonb,
    add column reread_after_id bigint;

update brakes set witnesses = (
    select jsonb_agg(id) from (
        select id from cards join meters on card_id = id
        where account_id = brakes.account_id and retired_at is null
            and coalesce(nullif(mark_bytes, 0), last_cycle_mark_bytes) >= 1048576
        limit 16) able);

-- The window now counts only readings that rose. Thresholds that somebody chose are kept.
alter table settings alter brake_window set default 50, alter brake_trips set default 20;
update settings set brake_window = default, brake_trips = default where (brake_window, brake_trips) = (200, 100);
