-- +goose Up
create domain staff_role as text check (value in ('reviewer', 'support', 'operator', 'admin'));

-- Users are disabled, never deleted: the operation log names them.
create table users (
    id            bigint generated always as identity primary key,
    name          text collate "C" not null constraint one_user_per_name unique,
    role          staff_role not null,
    password_hash text not null,
    -- Blank follows the browser.
    language      text not null default '',
    disabled      boolean not null default false,
    signed_in_at  timestamptz
);

-- Every secret below is kept as its SHA-256, and every time is real time.
create table sign_ins (
    secret_hash bytea primary key,
    user_id     bigint not null references users,
    started_at  timestamptz not null default now(),
    active_at   timestamptz not null default now()
);

-- Password checks that failed, or are still under way.
create table password_tries (
    -- Hashed, since people type their password into the name's field.
    name_hash bytea not null,
    network   text not null,
    at        timestamptz not null default now()
);
create index password_tries_name on password_tries (name_hash);
create index password_tries_network on password_tries (network);
create index password_tries_at on password_tries (at);

create table setup_links (
    secret_hash bytea primary key,
    expires_at  timestamptz not null
);

create table api_tokens (
    id          bigint generated always as identity primary key,
    name        text collate "C" not null,
    role        staff_role not null,
    secret_hash bytea not null unique,
    created_at  timestamptz not null default now(),
    used_at     timestamptz,
    revoked_at  timestamptz
);
create unique index one_token_per_name on api_tokens (name) where revoked_at is null;
