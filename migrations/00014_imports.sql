-- +goose Up
-- A file that was read and judged. It changes nothing until it has a batch.
create table imports (
    id         bigint generated always as identity primary key,
    kind       text not null check (kind in ('cards', 'packages')),
    file_name  text not null,
    -- The account of the new cards whose rows name none.
    account    text not null,
    ignored    jsonb not null,
    summary    jsonb not null,
    batch_id   bigint unique references batches on delete cascade,
    created_by text not null,
    created_at timestamptz not null
);
create index imports_unconfirmed on imports (created_at) where batch_id is null;

-- Rows that are still to be written. A part is deleted by the transaction that writes it.
create table import_parts (
    id        bigint generated always as identity primary key,
    import_id bigint not null references imports on delete cascade,
    failures  integer not null default 0,
    contents  bytea not null
);
alter table import_parts alter contents set storage external;
create index import_parts_import on import_parts (import_id);

-- The rows that the preview lists.
create table import_findings (
    import_id bigint not null references imports on delete cascade,
    list      text collate "C" not null,
    line      bigint not null,
    row       jsonb not null,
    changes   jsonb,
    primary key (import_id, list, line)
);

-- Tells the same file again from other packages of the same holder.
create table imported_packages (
    -- Deferred, since the engine saves the packages last.
    usage_id    bigint primary key references package_usages deferrable initially deferred,
    fingerprint bigint not null
);
