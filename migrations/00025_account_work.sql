-- +goose Up
-- When each kind of work on a whole account is next due. Work that has no row has never run, and is due.
create table account_work (
    account_id bigint not null references accounts,
    kind       text collate "C" not null,
    -- Null while it waits to be woken.
    due_at     timestamptz,
    -- The earliest time that it was woken for since its last turn began.
    woken_for  timestamptz,
    primary key (account_id, kind)
) with (fillfactor = 20);

-- How many calls each guaranteed share of the budget is owed.
alter table call_budgets add shares jsonb not null default '{}';
