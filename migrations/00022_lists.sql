-- +goose Up
-- Each index's predicate is spelled again, exactly, in package find.
drop index cards_near_limit, cards_over_limit, holders_running_out, calls_failing;

-- A card that is stopped by hand, or retired, needs no renewal.
update holders set ending_cards = (select count(*) from cards where holder_id = holders.id and holds & 4 = 0)
where ends_at is not null and id in (select holder_id from cards where holds <> 0 and holds & 4 = 4);

create index cards_near_limit on cards (id) where supply = 'low' and holds = 0 and network_status <> 2 and exempt_until is null;
create index cards_over_limit on cards (id) where holds & 1 = 1 and state = 'stopping';
create index cards_unpackaged on cards (id) where supply = 'none' and network_status = 1 and holds & 4 = 0 and exempt_until is null;
create index cards_lapsed on cards (lapsed_at, id) include (holder_id) where lapsed_at is not null and holds & 4 = 0;
create index cards_stopped on cards (network_changed_at, id) where network_status = 2 and retired_at is null;

-- Every holder with a current package is in one of the first two.
create index holders_running_out on holders (ends_at, id) include (ending_cards)
    where ends_at is not null and not queued and ending_cards > 0;
create index holders_needing_no_renewal on holders (ends_at, id) where ends_at is not null and (queued or ending_cards = 0);
create index holders_waiting_to_start on holders (id) where ends_at is null and queued;

create index package_usages_current on package_usages (terms_id, holder_id) where status in (1, 2);
create index calls_failing on calls (account_id, kind, card_id) where failures > 0;

-- What lists order cards by, copied by a slow pass. An index on the balances or the meters would make every reading dearer.
create table card_activity (
    card_id     bigint primary key,
    -- The usage of its holder's current packages.
    used_bytes  bigint not null,
    -- The end of its last day with traffic, or when it was added. Null if it is retired, or was never read.
    quiet_since timestamptz
);
create index card_activity_usage on card_activity (used_bytes, card_id) where used_bytes > 0;
create index card_activity_quiet on card_activity (quiet_since, card_id) where quiet_since is not null;

create table card_activity_pass (
    only_row      boolean primary key default true check (only_row),
    started_at    timestamptz,
    -- Zero unless a pass is under way.
    last_card_id  bigint not null default 0,
    -- When the last finished pass had started.
    finished_from timestamptz
) with (fillfactor = 20);
insert into card_activity_pass default values;
