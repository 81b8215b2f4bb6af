-- +goose Up
-- When each kind of work on a whole account is next due. Work that has no row has never run, and is due.
create table account_work (
    account_id bigint not null references accounts,
    kind       text collate "C" not null,
    -- Null while it waits to be woken.
    due_at     timestamptz,
    -- The earliest time that it was woken for since its last turn began.
    woken_for  timestamptz,
    primary key (account_id, kind)
) with (fillfactor = 20);

-- How many calls each guaranteed share of the budget is owed.
alter table call_budgets add shares jsonb not null default '{}';

alter table call_leases add taken_at timestamptz not null default clock_timestamp();

-- The requests that went to each carrier. The rows are a ring: a new minute or hour takes the place of an old one.
create table spent_calls (
    account_id   bigint not null references accounts,
    kind         text collate "C" not null,
    span_seconds integer not null,
    place        smallint not null,
    start        timestamptz not null,
    calls        bigint not null,
    primary key (account_id, kind, span_seconds, place)
) with (fillfactor = 20);

-- Stops or resumes of many cards that a carrier has taken as one job, until its result is known.
create table command_jobs (
    id          bigint generated always as identity primary key,
    account_id  bigint not null references accounts,
    carrier_id  text not null,
    started_at  timestamptz not null,
    took_micros bigint not null,
    ask_at      timestamptz not null,
    cards       jsonb not null
);

-- The rows that are there meet the narrower check that this replaces, so they need not be read.
alter table cards
    add asked_for_one boolean not null default false,
    add left_batch_at timestamptz,
    drop constraint cards_progress_check,
    add constraint cards_progress_check check (progress in ('sending', 'unanswered', 'accepted', 'queued')) not valid;
