-- +goose Up
-- The old and new values of an edit.
alter table operations add column changes jsonb;
