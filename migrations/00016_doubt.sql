-- +goose Up
-- The time zone in which an account's billing cycle starts. A cycle_start elsewhere stays as it is:
-- it names the cycle by its date, as that date's midnight in the business zone.
alter table accounts add column cycle_zone text;
update accounts set cycle_zone = case when adapter in ('onelink', 'unicom', 'telecom') then 'Asia/Shanghai'
    else coalesce((select zone from installation), 'Asia/Shanghai') end;
alter table accounts alter cycle_zone set not null;
