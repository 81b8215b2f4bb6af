-- +goose Up
alter table simulated_cards
    add stage            text    not null default '',
    add powered_off      boolean not null default false,
    add offline          boolean not null default false,
    add data_off         boolean not null default false,
    add network_reset_at timestamptz,
    add activate_calls   integer not null default 0;

alter table cards
    add activates_itself  boolean not null default false,
    add left_to_first_use boolean not null default false,
    add left_inactive_at  timestamptz,
    add cancelled_at      timestamptz,
    drop constraint cards_sent_check,
    add constraint cards_sent_check check (sent in ('stop', 'resume', 'activate')) not valid,
    drop constraint cards_failing_check,
    add constraint cards_failing_check check (failing in ('stop', 'resume', 'activate', 'verify')) not valid;

-- Each predicate is spelled again, exactly, in package find.
create index cards_paid_inactive on cards (id)
    where state = 'inactive' and supply in ('ample', 'low') and holds = 0 and not left_to_first_use;
create index cards_awaiting_cancellation on cards (id) where retired_at is not null and carrier_state is distinct from 'cancelled';

update cards set cancelled_at = coalesce(retired_at, network_changed_at)
where account_id = any(array(select id from accounts)) and state = 'retired' and carrier_state = 'cancelled';

-- Cards that are paid for and inactive are owed an activation, and retired ones a status check within the week.
insert into calls (card_id, account_id, kind, class, due_at)
select id, account_id, 'command', 20, created_at from cards
where state = 'inactive' and supply in ('ample', 'low') and holds = 0 and not left_to_first_use
union all
select id, account_id, 'status', 11, coalesce((select frozen_at from sandbox), now()) + id % 168 * interval '1 hour' from cards
where retired_at is not null and carrier_state is distinct from 'cancelled' and state = 'retired'
on conflict do nothing;

with added as (insert into alert_rules (kind, severity, threshold, quiet_minutes) values ('retired_running', 'warning', 0, 15) returning kind)
insert into alert_routes (kind, channel_id)
select added.kind, channel_id from added, alert_routes route where route.kind = 'command_failed';

-- Each run of a card's diagnosis. Its checks are added as their results come.
create table diagnoses (
    id          bigint generated always as identity primary key,
    card_id     bigint not null references cards,
    -- Whose card it was then.
    customer_id bigint,
    actor       text not null,
    started_at  timestamptz not null,
    finished_at timestamptz,
    -- Real time, never the sandbox's. A run that is not finished by then has died with its process.
    expires_at  timestamptz not null,
    checks      jsonb not null default '[]'
);
create index diagnoses_age on diagnoses (started_at);
create index diagnoses_under_way on diagnoses (card_id) where finished_at is null;
