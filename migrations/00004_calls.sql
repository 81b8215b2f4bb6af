-- +goose Up
-- Every carrier call that is owed: a card's standing checks, its command, and
-- the checks that a batch asked for.
create table calls (
    card_id    bigint not null,
    -- Zero unless a person asked for it.
    batch_id   bigint not null default 0,
    account_id bigint not null,
    due_at     timestamptz not null,
    -- When a standing usage check that has not succeeded since makes the reading stale.
    stale_at   timestamptz,
    -- Lower goes first when the budget is short.
    class      smallint not null,
    failures   integer not null default 0,
    kind       text collate "C" not null check (kind in ('usage', 'status', 'real_name', 'command')),
    -- Why a usage check is due then, where that is not the usual interval.
    why        text,
    last_error text,
    primary key (card_id, kind, batch_id)
) with (autovacuum_vacuum_scale_factor = 0.02);
create index calls_due on calls (account_id, kind, class, due_at);
create index calls_stale on calls (stale_at, card_id) where stale_at is not null;
create index calls_batch on calls (batch_id) where batch_id <> 0;

-- Calls under way. A dead process stops renewing, which frees its cards and slots.
create table call_leases (
    id         bigint generated always as identity primary key,
    account_id bigint not null,
    kind       text collate "C" not null,
    class      smallint not null,
    slots      integer not null,
    calls      integer not null,
    card_ids   bigint[] not null,
    expires_at timestamptz not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 200);
alter table call_leases alter card_ids set storage external;

-- An account's call budget. Its times are real, never the sandbox's.
create table call_budgets (
    account_id     bigint primary key references accounts,
    next_call_at   timestamptz not null default '-infinity',
    claims         bigint not null default 0,
    backoffs       integer not null default 0,
    backoff_until  timestamptz,
    backoff_reason text
) with (fillfactor = 20);

create table call_kinds (
    kind        text collate "C" primary key,
    concurrency integer not null default 30 check (concurrency between 1 and 1000),
    paused      boolean not null default false
);
insert into call_kinds (kind) values ('usage'), ('status'), ('real_name'), ('command'), ('package');

-- The first policy that matches a card sets its intervals. Null matches everything.
create table polling_policies (
    id                bigint generated always as identity primary key,
    position          integer not null,
    name              text not null,
    account_id        bigint references accounts,
    state             text,
    usage_seconds     integer not null check (usage_seconds >= 60),
    status_seconds    integer not null check (status_seconds >= 60),
    real_name_seconds integer not null check (real_name_seconds >= 60)
);

-- The pass over every holder that rechecks packages and holds.
create table safety_pass (
    only_row         boolean primary key default true check (only_row),
    -- Set while a pass is under way.
    started_at       timestamptz,
    last_holder_id   bigint not null default 0,
    -- Asked for ahead of time, as after a change of settings.
    requested        boolean not null default false,
    -- When the last pass that finished had started.
    finished_from    timestamptz
) with (fillfactor = 20);
insert into safety_pass default values;

-- What trips an account's brake, and whether it holds.
create table brakes (
    account_id     bigint primary key references accounts,
    -- One character for each of the latest readings: 1 where it set a quota hold.
    recent         text not null default '',
    quota_since    timestamptz,
    lapse_day      timestamptz,
    lapsed_cards   bigint not null default 0,
    lapse_since    timestamptz
) with (fillfactor = 20);
