-- +goose Up
alter table meters
    -- The pace of the last stretch between two readings, and the part of that stretch which the pace before does not explain.
    add recent_per_hour bigint not null default 0,
    add surplus_bytes   bigint not null default 0;
