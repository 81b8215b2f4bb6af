-- +goose Up
-- A pool's row is locked after those of cards and devices.
alter table holders add is_pool boolean not null default false;

create table pools (
    id               bigint primary key references holders,
    pool_no          text collate "C" not null unique,
    -- A copy of its holder's, for lists.
    customer_id      bigint references customers,
    created_at       timestamptz not null,
    card_limit_bytes bigint check (card_limit_bytes > 0),
    members          integer not null default 0 check (members between 0 and 100000),
    -- The sums of the same columns of its members.
    per_hour         bigint not null default 0,
    stopped          integer not null default 0,
    capped           integer not null default 0,
    verified         integer not null default 0,
    -- What its members go by. When that changes they are unsettled, until they have been put in pool_turns.
    supply           text not null default 'none' check (supply in ('none', 'ample', 'low', 'spent')),
    changed_at       timestamptz not null,
    usage_id         bigint not null default 0,
    period_start     timestamptz,
    latest_start     timestamptz,
    unsettled        boolean not null default false
) with (fillfactor = 50);
create unique index pools_number on pools (lower(pool_no));
create index pools_unsettled on pools (id) where unsettled;
create index pools_customer on pools (customer_id, id) where customer_id is not null;

-- A member stays its own holder, so that a reading locks only that. The new hold is the bit 8, card_limit.
alter table cards add pool_id bigint, drop constraint cards_holds_check;
-- No stored row can break these, so none is read to prove that.
alter table cards
    add constraint cards_holds_check check (holds between 0 and 15) not valid,
    add constraint cards_pool_or_device check (pool_id is null or holder_id = id) not valid;
create index cards_pool on cards (pool_id, id) where pool_id is not null;

-- Narrow, and with all that a pool's page shows of its members. The row of a card that has left is kept, in case it comes back.
create table pool_members (
    pool_id       bigint not null references pools,
    card_id       bigint not null references cards,
    joined_at     timestamptz not null,
    left_at       timestamptz,
    -- Its share is paid for in the pool's package usages up to this id. It is set as the card leaves.
    paid_usage_id bigint not null default 0,
    -- What the pool was charged for it in the latest allowance period in which there was anything.
    usage_id      bigint not null default 0,
    period_start  timestamptz,
    used_bytes    bigint not null default 0 check (used_bytes >= 0),
    -- What it counts for in its pool's sums: its pace in bytes, and 1 or 0 for the others.
    per_hour      bigint not null default 0,
    stopped       smallint not null default 0,
    capped        smallint not null default 0,
    verified      smallint not null default 0,
    primary key (pool_id, card_id)
) with (fillfactor = 70);
create index pool_members_card on pool_members (card_id);

-- The ledger's entries on a pool's packages, summed over its members. The clean-up does not fold these.
create table pool_entries (
    pool_id      bigint not null references pools,
    day          timestamptz not null,
    usage_id     bigint not null,
    period_start timestamptz not null,
    layer        integer not null,
    bytes        bigint not null,
    primary key (pool_id, day, usage_id, period_start, layer)
) with (fillfactor = 70);

-- The members that are yet to follow a change of their pool, a batch to a row, the fastest users first.
create table pool_turns (
    id       bigint generated always as identity primary key,
    pool_id  bigint not null references pools,
    place    integer not null,
    card_ids bigint[] not null
);
create index pool_turns_pool on pool_turns (pool_id);

-- How many cards' shares a pool's per-card package holds, and held in the allowance period before.
alter table package_usages add shares integer, add earlier_shares integer;

-- The order of cards that join a pool adds their shares to a package that has an order already.
alter table orders add joined_cards integer, drop constraint orders_usage_id_key;
create index orders_usage on orders (usage_id);
