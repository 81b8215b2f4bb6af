-- +goose Up
-- A month's figures, added up in batches of holders. A newer report replaces an
-- older one when it is ready, and the older one is then removed in batches too.
create table reports (
    id             bigint generated always as identity primary key,
    month          timestamptz not null,
    state          text not null check (state in ('counting', 'ready', 'replaced')),
    started_at     timestamptz not null,
    counted_to     bigint not null,
    last_holder_id bigint not null
) with (fillfactor = 50);
create unique index one_report_per_month on reports (month, state) where state <> 'replaced';

create table report_lines (
    report_id        bigint not null,
    dimension        text not null check (dimension in ('customer', 'package')),
    -- A customer's name or a package's code. Blank stands for none.
    name             text collate "C" not null,
    -- The first holder that counted. Among customers it is unique, and outlasts a recount.
    holder_id        bigint not null,
    used_bytes       bigint not null,
    overage_bytes    bigint not null,
    unpackaged_bytes bigint not null,
    corrected_bytes  bigint not null,
    sold             bigint not null,
    sales_fen        bigint not null,
    primary key (report_id, dimension, name)
);
create index report_lines_holder on report_lines (report_id, dimension, holder_id);
create index report_lines_largest on report_lines (report_id, dimension, used_bytes, sales_fen, holder_id);

create table report_cycles (
    id               bigint generated always as identity primary key,
    report_id        bigint not null references reports on delete cascade,
    account_id       bigint not null,
    cycle_start      timestamptz not null,
    cards            bigint not null,
    differing        bigint not null,
    -- Cards whose unpackaged usage and overage the ledger cannot tell.
    unsplit          bigint not null,
    counter_bytes    bigint not null,
    charged_bytes    bigint not null,
    unpackaged_bytes bigint not null,
    overage_bytes    bigint not null,
    unique (report_id, account_id, cycle_start)
) with (fillfactor = 50);

create table report_differences (
    cycle_id         bigint not null,
    card_id          bigint not null,
    counter_bytes    bigint not null,
    charged_bytes    bigint not null,
    unpackaged_bytes bigint,
    overage_bytes    bigint,
    -- How far the counter lies from what packages covered.
    gap_bytes        bigint not null,
    primary key (cycle_id, card_id)
);
create index report_differences_largest on report_differences (cycle_id, gap_bytes, card_id);

-- The nightly self-check.
create table verify_pass (
    only_row   boolean primary key default true check (only_row),
    started_at timestamptz,
    running    boolean not null default false,
    checked_to bigint not null default 0,
    found      bigint not null default 0,
    -- The first thing that it found wrong.
    example    text not null default ''
) with (fillfactor = 20);
insert into verify_pass default values;

create index memberships_holder on memberships (holder_id);
