-- +goose Up
-- Figures that take many rows to count. The monitor counts them, and dashboards read them here.
create table censuses (
    name     text primary key,
    taken_at timestamptz,
    next_at  timestamptz,
    figures  jsonb
) with (fillfactor = 20);
insert into censuses (name) values ('backlog'), ('freshness'), ('outlook');

-- Processes that work jobs. Its times are real, never the sandbox's.
create table workers (
    id         text primary key,
    host       text not null,
    pid        integer not null,
    started_at timestamptz not null,
    seen_at    timestamptz not null
) with (fillfactor = 20);

-- The pass that brings standing checks into line with changed polling policies.
create table reschedule_pass (
    only_row     boolean primary key default true check (only_row),
    -- Null unless a pass is under way.
    last_card_id bigint
) with (fillfactor = 20);
insert into reschedule_pass default values;

create index calls_failing on calls (kind, card_id) where failures > 0;
