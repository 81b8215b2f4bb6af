-- +goose Up
create table operations (
    id            bigint generated always as identity,
    at            timestamptz not null,
    type          text collate "C" not null,
    -- The card or device that it concerns, if any.
    subject_id    bigint,
    -- Null for the system.
    actor         text collate "C",
    -- What else it concerns, by name: a package, account, device, user.
    target        text,
    reason        text,
    note          text,
    usage_id      bigint,
    -- The evidence, where there is any.
    used_bytes    bigint,
    limit_bytes   bigint,
    counter_bytes bigint,
    amount_bytes  bigint,
    read_at       timestamptz,
    until         timestamptz,
    primary key (at, id)
);
create index operations_subject on operations (subject_id, at, id) where subject_id is not null;
create index operations_type on operations (type, at, id);
create index operations_actor on operations (actor, at, id) where actor is not null;

create table alerts (
    id              bigint generated always as identity primary key,
    kind            text collate "C" not null,
    severity        text not null check (severity in ('info', 'warning', 'critical')),
    -- What it is about. Zero and blank stand for "none", so that they can be unique.
    subject_id      bigint not null default 0,
    usage_id        bigint not null default 0,
    account_id      bigint not null default 0,
    topic           text not null default '',
    -- The figure that fired it and what that was held against, in the kind's own unit.
    value           bigint not null default 0,
    threshold       bigint not null default 0,
    detail          text not null default '',
    fired_at        timestamptz not null,
    resolved_at     timestamptz,
    acknowledged_at timestamptz,
    acknowledged_by text
);
create unique index one_open_alert on alerts (kind, subject_id, usage_id, account_id, topic) where resolved_at is null;
create index alerts_open on alerts (severity, id) where resolved_at is null;
create index alerts_subject on alerts (subject_id, id);
create index alerts_kind on alerts (kind, id);

-- Roll-ups of checks, commands and activations: a histogram of durations per minute and per hour.
create table timings (
    span_seconds integer not null,
    start        timestamptz not null,
    kind         text collate "C" not null,
    -- Zero where no account is involved.
    account_id   bigint not null,
    bucket       smallint not null,
    succeeded    bigint not null,
    failed       bigint not null,
    total_micros bigint not null,
    max_micros   bigint not null,
    primary key (span_seconds, start, kind, account_id, bucket)
) with (fillfactor = 70);
