-- +goose Up
create table alert_rules (
    kind             text collate "C" primary key,
    enabled          boolean not null default true,
    severity         text not null check (severity in ('info', 'warning', 'critical')),
    -- In the unit of the kind's metric. Zero where the kind has none of its own.
    threshold        bigint not null check (threshold >= 0),
    duration_minutes integer not null default 0 check (duration_minutes >= 0),
    quiet_minutes    integer not null check (quiet_minutes >= 0)
);
insert into alert_rules (kind, severity, threshold, quiet_minutes) values
    ('activation_delay',  'critical',   60,  1),
    ('activation_failed', 'critical',    0,  1),
    ('brake',             'critical',    0,  1),
    ('verify_failed',     'critical',    0,  1),
    ('backlog',           'warning',  1000,  5),
    ('failure_rate',      'warning',     5,  5),
    ('command_failed',    'warning',     0,  5),
    ('stale_readings',    'warning',     0,  5),
    ('unmetered_usage',   'warning',   100, 15),
    ('usage_exceeded',    'warning',     0, 15),
    ('usage_warning',     'info',        0, 60);

-- Measurements that are past their threshold, and have yet to stay there for their rule's duration.
create table alert_breaches (
    kind       text collate "C" not null,
    account_id bigint not null,
    topic      text not null,
    since      timestamptz not null,
    primary key (kind, account_id, topic)
);

create table channels (
    id          bigint generated always as identity primary key,
    name        text not null constraint one_channel_per_name unique,
    service     text not null check (service in ('webhook', 'dingtalk', 'wecom', 'feishu', 'email')),
    language    text not null check (language in ('zh', 'en')),
    enabled     boolean not null,
    -- All that is ever shown of the address.
    host        text not null,
    mail        jsonb check ((mail is not null) = (service = 'email')),
    -- The URL and the secret or password, encrypted.
    credentials bytea not null,
    -- Real time. Each message moves it on, and none goes while it is too far ahead.
    paced_until timestamptz not null default now()
) with (fillfactor = 50);

create table alert_routes (
    kind       text collate "C" not null references alert_rules,
    channel_id bigint not null references channels on delete cascade,
    -- The last message about the kind, from which its quiet period runs.
    told_at    timestamptz,
    primary key (kind, channel_id)
);

-- Firings and resolutions that a channel has not been told of. They commit with
-- the alert, so none is missed whatever the order of commits. There is no
-- foreign key, which would have every batch of readings lock the channel.
create table alert_news (
    channel_id bigint not null,
    kind       text collate "C" not null,
    fired_at   timestamptz not null,
    alert_id   bigint not null,
    resolved   boolean not null,
    primary key (channel_id, kind, fired_at, alert_id, resolved)
);

-- +goose StatementBegin
create function spread_alert_news() returns trigger language plpgsql as $$
begin
    if not exists (select from alert_routes) then
        return null;
    elsif tg_op = 'INSERT' then
        insert into alert_news
        select route.channel_id, alert.kind, alert.fired_at, alert.id, event.resolved
        from new_alerts alert
        join alert_routes route using (kind)
        join channels channel on channel.id = route.channel_id and channel.enabled
        join (values (false), (true)) event (resolved) on not event.resolved or alert.resolved_at is not null;
    else
        insert into alert_news
        select route.channel_id, alert.kind, alert.fired_at, alert.id, true
        from (select id, kind, fired_at from new_alerts where resolved_at is not null
              except select id, kind, fired_at from old_alerts where resolved_at is not null) alert
        join alert_routes route using (kind)
        join channels channel on channel.id = route.channel_id and channel.enabled;
    end if;
    return null;
end $$;
-- +goose StatementEnd
create trigger news_of_firing after insert on alerts
    referencing new table as new_alerts for each statement execute function spread_alert_news();
create trigger news_of_resolving after update on alerts
    referencing old table as old_alerts new table as new_alerts for each statement execute function spread_alert_news();

create table deliveries (
    id           bigint generated always as identity primary key,
    channel_id   bigint not null references channels on delete cascade,
    -- The same in every attempt, so that a receiver can drop repeats.
    message_id   text not null,
    digest       jsonb not null,
    created_at   timestamptz not null,
    state        text not null check (state in ('pending', 'sent', 'failed')),
    attempts     integer not null,
    due_at       timestamptz check ((due_at is not null) = (state = 'pending')),
    -- Real time, and set while an attempt is under way.
    leased_until timestamptz,
    -- Why the last attempt failed. Nothing that the receiver wrote is kept but a number.
    failure      jsonb
);
create unique index one_pending_delivery on deliveries (channel_id) where state = 'pending';
create index deliveries_channel on deliveries (channel_id, id);
create index deliveries_time on deliveries (created_at);
