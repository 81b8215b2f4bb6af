-- +goose Up
alter table retention
    add column cycles_days integer not null default 1100,
    -- Before this, the ledger holds months in place of days, and past_periods is not read.
    add column folded_before timestamptz not null default 'epoch',
    -- Billing cycles that began before this have lost their totals.
    add column cycles_removed_before timestamptz not null default 'epoch';

-- Totals that were stored to be kept for good get the longest setting.
update retention set cycles_days = 3660 where exists (select from cycle_totals);

update retention set folded_before = greatest(folded_before, (
    select max((kinds #>> '{usage,before}')::timestamptz) from clean_ups where (kinds #>> '{usage,removed}')::bigint > 0));

update clean_ups set kinds = kinds || '{"cycles": {"before": "0001-01-01T00:00:00Z", "removed": 0}}';
