-- +goose Up
-- The old and new values of an edit.
alter table operations add column changes jsonb;

-- No two codes differ only in case. Those that already do are numbered from the second on, and stay as they are.
alter table accounts add case_twin integer not null default 0;
alter table packages add case_twin integer not null default 0;
alter table devices add case_twin integer not null default 0;
alter table channels add case_twin integer not null default 0;

update accounts set case_twin = twin.number
from (select id, row_number() over (partition by lower(code collate "C") order by id) - 1 as number from accounts) twin
where accounts.id = twin.id and twin.number > 0;

update packages set case_twin = twin.number
from (select code, row_number() over (partition by lower(code collate "C") order by code) - 1 as number from packages) twin
where packages.code = twin.code and twin.number > 0;

update devices set case_twin = twin.number
from (select id, row_number() over (partition by lower(device_no collate "C") order by id) - 1 as number from devices) twin
where devices.id = twin.id and twin.number > 0;

update channels set case_twin = twin.number
from (select id, row_number() over (partition by lower(name collate "C") order by id) - 1 as number from channels) twin
where channels.id = twin.id and twin.number > 0;

create unique index one_account_per_code on accounts (lower(code collate "C"), case_twin);
create unique index one_package_per_code on packages (lower(code collate "C"), case_twin);
create unique index one_channel_per_name_in_any_case on channels (lower(name collate "C"), case_twin);
-- It serves the search too.
drop index devices_number;
create unique index devices_number on devices (lower(device_no), case_twin);
