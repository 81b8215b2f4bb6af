-- +goose Up
-- Why a call failed, so that a page can say it in its reader's language. Earlier failures have only their message.
alter table cards add last_error_kind text;
alter table calls add last_error_kind text;
alter table group_listings add last_error_kind text;
-- It means something only beside a backoff_reason.
alter table call_budgets add backoff_kind text not null default '';
