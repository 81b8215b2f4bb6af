-- +goose Up
-- The sweep takes these holders first, since a refill or a hand-over may resume their cards.
alter table holders add has_held_card boolean not null default false;
update holders set has_held_card = true where id in (select holder_id from cards where holds <> 0 and retired_at is null);
create index holders_held_due on holders (due_at) where has_held_card and due_at is not null;

alter table verify_pass
    -- Every transaction before this one had ended when the pass started.
    add started_xid       bigint,
    -- The same two facts of the pass before it. Without them, every holder is checked whole.
    add changed_since     timestamptz,
    add changed_since_xid bigint,
    -- How many passes there have been, which says whose turn it is to be checked whole.
    add nights            bigint not null default 0;

-- What the ledger before a day added up to, when the self-check last read all of a holder's entries.
create table verified_balances (
    holder_id    bigint not null,
    usage_id     bigint not null,
    period_start timestamptz not null,
    before_day   timestamptz not null,
    bytes        bigint not null,
    primary key (holder_id, usage_id, period_start)
);

-- Holders that the self-check found wrong. It checks them whole each night, until they are right.
create table wrong_holders (id bigint primary key);
