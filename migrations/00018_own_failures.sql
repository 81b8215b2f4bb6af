-- +goose Up
-- SimDesk's own failures, by the minute in which a process could save its count.
create table internal_errors (
    minute timestamptz not null,
    source text collate "C" not null,
    count  bigint not null check (count > 0),
    detail text not null,
    primary key (minute, source)
);

-- One row, which every process rewrites to learn whether it can write. Its times are real time.
create table database_health (
    only_row         boolean primary key default true check (only_row),
    probed_at        timestamptz,
    -- When a write last found the disk full. It is cleared once there is room.
    disk_full_at     timestamptz,
    -- Known only of a PostgreSQL that SimDesk runs itself.
    disk_measured_at timestamptz,
    disk_used_bytes  bigint,
    disk_free_bytes  bigint
);
insert into database_health default values;

-- A channel that hears of any critical kind hears of the new ones too.
with added as (
    insert into alert_rules (kind, severity, threshold, quiet_minutes) values
        ('database_unwritable', 'critical',  0,  1),
        ('internal_errors',     'critical',  0,  5),
        ('disk_space',          'warning',  90, 60),
        ('channel_failing',     'warning',   0, 15)
    returning kind)
insert into alert_routes (kind, channel_id)
select distinct added.kind, route.channel_id
from added, alert_routes route join alert_rules rule using (kind)
where rule.severity = 'critical';

-- Set when the receiver answered 410, until an admin saves the channel.
alter table channels add column gone boolean not null default false check (not (gone and enabled));
update channels channel set gone = true
where not enabled and (select failure @> '{"reason": "http_status", "code": 410}' from deliveries
                       where channel_id = channel.id and digest <> '[]' order by id desc limit 1);

alter table deliveries
    -- The recipients of an e-mail who have it. Further attempts leave them out.
    add column reached text[],
    drop constraint deliveries_state_check,
    add constraint deliveries_state_check check (state in ('pending', 'sent', 'partial', 'failed', 'cancelled'));
-- Messages that are sent again wait beside the channel's latest.
drop index one_pending_delivery;
create index deliveries_pending on deliveries (channel_id, id) where state = 'pending';
