-- +goose Up
alter table package_terms
    add start_on_first_use boolean not null default false,
    add test_data_bytes    bigint not null default 0 check (test_data_bytes >= 0),
    add start_within_days  integer not null default 0,
    -- An add-on that ends at its main package's next refill.
    add ends_with_period   boolean not null default false,
    add per_card           boolean not null default false,
    add check (case
        when start_on_first_use then package_type = 'formal' and start_within_days between 1 and 3660
        else test_data_bytes = 0 and start_within_days = 0 end),
    add check (package_type = 'addon' or not ends_with_period);

-- A package that waits for first use has status 0, a waiting_since and no starts_at. It starts at starts_by at the latest.
alter table package_usages
    add waiting_since   timestamptz,
    add starts_by       timestamptz,
    add test_used_bytes bigint not null default 0,
    add started_by_use  boolean not null default false;
-- No stored row can break it, so none is read to prove that.
alter table package_usages add constraint package_usages_first_use
    check ((waiting_since is null) = (starts_by is null) and test_used_bytes >= 0) not valid;
create index package_usages_waiting on package_usages (starts_by, holder_id) where status = 0 and starts_by is not null and starts_at is null;

-- The day that an order named, as it was sent. Its package loses the day if it is started early.
alter table orders add start_on text;
