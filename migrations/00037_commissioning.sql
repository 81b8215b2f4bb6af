-- +goose Up
-- The optional abilities that the account's carrier has refused.
alter table accounts add switched_off text[];

-- What is known of each ability of an account.
create table account_abilities (
    account_id    bigint not null references accounts,
    ability       text not null,
    -- When a check last proved it, and when it last answered at all.
    proved_at     timestamptz,
    answered_at   timestamptz,
    -- The refusals since then, and the cards that they were about.
    refusals      integer not null default 0,
    refused_cards text[],
    refused_at    timestamptz,
    error         text not null default '',
    error_kind    text not null default '',
    primary key (account_id, ability)
);

-- The last few checks of each account.
create table carrier_checks (
    id          bigint generated always as identity primary key,
    account_id  bigint not null references accounts,
    iccid       text not null,
    actor       text not null,
    started_at  timestamptz not null,
    finished_at timestamptz,
    -- Real time, never the sandbox's. A check that is not finished by then has died with its process.
    expires_at  timestamptz not null,
    findings    jsonb,
    trial       jsonb,
    -- The exchange for a bug report. Credentials and identifiers are replaced before it is stored.
    exchange    text not null default ''
);

with added as (insert into alert_rules (kind, severity, threshold, quiet_minutes) values ('ability_off', 'warning', 0, 15) returning kind)
insert into alert_routes (kind, channel_id)
select added.kind, channel_id from added, alert_routes route where route.kind = 'command_failed';
