-- +goose Up
alter table simulated_cards
    add stage            text    not null default '',
    add powered_off      boolean not null default false,
    add offline          boolean not null default false,
    add data_off         boolean not null default false,
    add network_reset_at timestamptz,
    add activate_calls   integer not null default 0;
