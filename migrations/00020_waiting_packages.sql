-- +goose Up
-- A pending main package does not start before not_before. planned_end is the end that it was sold with.
alter table package_usages add not_before timestamptz, add planned_end timestamptz;

-- The letters of the columns that have values and no header, and how many of the rows were hidden.
alter table imports add untitled jsonb not null default '[]', add hidden_rows bigint not null default 0;

-- A file that was refused for its encoding, kept so that it can be read in the other one.
create table kept_uploads (
    id         bigint generated always as identity primary key,
    kind       text not null check (kind in ('cards', 'packages')),
    file_name  text not null,
    account    text not null,
    -- The encoding to try next.
    encoding   text not null,
    created_at timestamptz not null
);

create table kept_upload_chunks (
    upload_id bigint not null references kept_uploads on delete cascade,
    position  bigint not null,
    contents  bytea not null,
    primary key (upload_id, position)
);
