-- +goose Up
-- Something done to many cards at once, in the background.
create table batches (
    id           bigint generated always as identity primary key,
    action       text collate "C" not null,
    params       jsonb not null,
    source       text not null check (source in ('list', 'filter', 'retry', 'file')),
    -- The filter as a query string, or the file's name.
    origin       text not null,
    retry_of     bigint unique references batches on delete set null,
    -- The same key again starts nothing, and must come with the same digest of the request.
    key          text collate "C" unique,
    digest       bytea,
    -- Set until every card has its item. The next ones come after the cursor.
    collecting   boolean not null,
    cursor       text not null,
    total        bigint not null,
    succeeded    bigint not null,
    failed       bigint not null,
    cancelled    bigint not null,
    unmatched    bigint not null,
    repeated     bigint not null,
    created_by   text not null,
    created_at   timestamptz not null,
    cancelled_by text,
    cancelled_at timestamptz,
    finished_at  timestamptz,
    check (succeeded + failed + cancelled <= total)
) with (fillfactor = 70);
create index batches_open on batches (id) where finished_at is null;

create table batch_items (
    batch_id   bigint not null references batches on delete cascade,
    position   bigint not null,
    -- Null when the entry names no card.
    card_id    bigint,
    account_id bigint,
    entry      text,
    status     text collate "C" not null check (status in ('waiting', 'asked', 'succeeded', 'failed', 'cancelled')),
    -- How many of its carrier checks are still out.
    checks     smallint not null,
    fault      jsonb,
    primary key (batch_id, position)
) with (autovacuum_vacuum_scale_factor = 0.02);
create unique index batch_items_card on batch_items (batch_id, card_id);
create index batch_items_open on batch_items (batch_id, status, account_id, position) where status in ('waiting', 'asked');
create index batch_items_status on batch_items (batch_id, status, position);
