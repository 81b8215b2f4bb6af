-- +goose Up
-- A user's authenticator app. Its times are real ones.
create table second_factors (
    id          bigint primary key references users,
    -- The shared secret, encrypted.
    credentials bytea not null,
    enrolled_at timestamptz not null default now(),
    -- The 30-second step of the last code that was taken. No code up to it is taken again.
    last_step   bigint not null,
    -- Wrong codes in a row, and the wait that they have earned.
    wrong_codes integer not null default 0,
    wait_until  timestamptz
);

-- Each is kept as its SHA-256, and deleted when it is used.
create table recovery_codes (
    user_id   bigint not null references second_factors on delete cascade,
    code_hash bytea not null,
    primary key (user_id, code_hash)
);

-- Who must have a second factor: roles, and 'agents' for all who are bound to a customer.
create table second_factor_rule (
    only_row     boolean primary key default true check (only_row),
    required_for text[] not null default '{}'
);
insert into second_factor_rule default values;

alter table sign_ins
    add column code_given boolean not null default false,
    -- Set when a signed-in user has proved who they are in order to enrol an app.
    add column enrol_until timestamptz,
    -- The encrypted secret that this sign-in was offered, until a code confirms it.
    add column offered_secret bytea;

-- The feed of events is the operation log in an order that never changes. A log entry's id will not do for
-- that, since transactions commit out of turn. So each statement notes what it logged, in a row for up
-- to 200 entries, and those rows are given their positions once they have committed.
create table unnumbered_batches (
    id           bigint generated always as identity primary key,
    written_at   timestamptz not null default clock_timestamp(),
    at           timestamptz not null,
    entry_ids    bigint[] not null,
    types        text[] collate "C" not null,
    customer_ids bigint[]
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

-- The entries have the positions up to last_position, one each, in the order of their ids.
create table event_batches (
    last_position bigint not null,
    at            timestamptz not null,
    entry_ids     bigint[] not null,
    types         text[] collate "C" not null
);

-- The batches in which a customer has events.
create table customer_batches (
    customer_id   bigint not null,
    last_position bigint not null
);

-- The last position that was given. Its row is the lock of whoever gives more.
create table feed_head (
    only_row      boolean primary key default true check (only_row),
    last_position bigint not null
);

-- +goose StatementBegin
create function batch_logged_entries() returns trigger language plpgsql as $$
begin
    insert into unnumbered_batches (at, entry_ids, types, customer_ids)
    select at, array_agg(id order by id), array_agg(distinct type), array_agg(distinct customer_id) filter (where customer_id is not null)
    from logged group by at, id / 200 order by at, id / 200;
    return null;
end
$$;
-- +goose StatementEnd
create trigger batch_logged_entries after insert on operations
referencing new table as logged for each statement execute function batch_logged_entries();

-- The entries from before there was a feed come first, by their times.
with numbered as (
    select sum(count(*)) over (order by at, id / 200) as last_position, at, array_agg(id order by id) as entry_ids,
        array_agg(distinct type) as types, array_agg(distinct customer_id) filter (where customer_id is not null) as customer_ids
    from operations group by at, id / 200),
of_customers as (insert into customer_batches select unnest(customer_ids), last_position from numbered)
insert into event_batches select last_position, at, entry_ids, types from numbered;
alter table event_batches add primary key (last_position);
create index event_batches_at on event_batches (at, (entry_ids[1])) include (last_position);
alter table customer_batches add primary key (customer_id, last_position);
insert into feed_head (last_position) select coalesce(max(last_position), 0) from event_batches;

-- The daily pass that logs the packages which end within seven days.
create table ending_pass (
    only_row        boolean primary key default true check (only_row),
    finished_at     timestamptz,
    -- Where the pass under way has got to.
    after_ends_at   timestamptz,
    after_holder_id bigint not null default 0
);
insert into ending_pass default values;

create table webhook_subscriptions (
    id            bigint generated always as identity primary key,
    name          text not null,
    -- Null for everything.
    customer_id   bigint references customers,
    types         text[] not null check (types <> '{}'),
    language      text not null,
    host          text not null,
    -- The URL and the signing secrets, encrypted.
    credentials   bytea not null,
    paused_by     text check (paused_by in ('admin', 'receiver', 'restore')),
    -- Its place in the feed: every event up to here has been tried.
    position      bigint not null,
    -- Rounds in a row in which the receiver seemed to be down, and the rest that follows them.
    failed_rounds integer not null default 0,
    rest_until    timestamptz,
    retried_last  boolean not null default false,
    gave_up_at    timestamptz,
    -- These two are real times.
    served_at     timestamptz not null default now(),
    leased_until  timestamptz
) with (fillfactor = 50);
create unique index one_subscription_per_name on webhook_subscriptions (lower(name collate "C"));

-- An event that has been tried. There is no foreign key, so that deleting a subscription leaves its log to the clean-up.
create table webhook_deliveries (
    subscription_id bigint not null,
    position        bigint not null,
    entry_id        bigint not null,
    event_at        timestamptz not null,
    state           text not null check (state in ('pending', 'sent', 'failed')),
    attempts        integer not null,
    first_tried_at  timestamptz not null,
    tried_at        timestamptz not null,
    due_at          timestamptz check ((due_at is not null) = (state = 'pending')),
    failure         jsonb,
    primary key (subscription_id, position)
);
create index webhook_deliveries_due on webhook_deliveries (subscription_id, due_at, position) where state = 'pending';
create index webhook_deliveries_stuck on webhook_deliveries (subscription_id) where state = 'pending' and attempts >= 3;
create index webhook_deliveries_unsent on webhook_deliveries (subscription_id, state, position) where state <> 'sent';
create index webhook_deliveries_age on webhook_deliveries (tried_at) where state <> 'pending';

-- Whoever hears of failing channels hears of failing subscriptions too.
insert into alert_rules (kind, severity, threshold, quiet_minutes) values ('webhook_failing', 'warning', 0, 60);
insert into alert_routes (kind, channel_id) select 'webhook_failing', channel_id from alert_routes where kind = 'channel_failing';
