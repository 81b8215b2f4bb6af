-- +goose Up
create table retention (
    only_row         boolean primary key default true check (only_row),
    statistics_days  integer not null default 30,
    results_days     integer not null default 30,
    alerts_days      integer not null default 180,
    usage_days       integer not null default 400,
    jobs_days        integer not null default 7,
    nightly          boolean not null default true,
    -- The hour of the business day at which the nightly run starts.
    hour             integer not null default 3 check (hour between 0 and 23)
);
insert into retention default values;

create table clean_ups (
    id          bigint generated always as identity primary key,
    -- Null on a nightly run.
    actor       text,
    started_at  timestamptz not null,
    finished_at timestamptz,
    -- For each kind of record: the cut-off, and how many have gone.
    kinds       jsonb not null,
    -- Where it has got to: which walk, and how far along its index.
    walk          integer not null,
    from_at       timestamptz,
    from_id       bigint not null,
    from_position bigint not null
);
create unique index one_clean_up_at_a_time on clean_ups ((true)) where finished_at is null;

-- Resolving rewrites an alert's index entries anyway, and firing adds none here.
create index alerts_resolved on alerts (resolved_at) where resolved_at is not null;
