-- +goose Up
-- What every process on this database must agree on.
create table installation (
    only_row        boolean primary key default true check (only_row),
    sandbox         boolean not null,
    -- Each is null until the first process that needs it starts.
    zone            text,
    key_fingerprint text
);

-- The sandbox's clock stands at frozen_at, or else runs ahead of real time.
create table sandbox (
    only_row     boolean primary key default true check (only_row),
    frozen_at    timestamptz,
    ahead_micros bigint not null,
    -- The time up to which the simulated cards have used data.
    used_until   timestamptz not null,
    -- False while the sandbox is still being filled.
    ready        boolean not null
) with (fillfactor = 20);
