-- +goose Up
-- Names that differ only in the width of their brackets, digits or letters are one customer.
-- Two that are stored so already stay two: the key of one is not folded, and is matched first.
alter function customer_key rename to customer_spelling;
update customer_names set key = folded.new_key from (
    select distinct on (new_key) key as old_key, new_key
    from (select key, customer_id, customer_spelling(normalize(name, nfkc)) collate "C" as new_key from customer_names) names
    order by new_key, key = new_key desc, customer_id) folded
where key = folded.old_key and key <> folded.new_key;
create function customer_key(typed text) returns text language sql stable parallel safe
return coalesce((select key from customer_names where key = customer_spelling(typed)), customer_spelling(normalize(typed, nfkc)));

-- Agents see only the tags that agents set. Staff and agents may both have set the same one.
alter table tags add column by_staff boolean not null default true;
update tags set by_staff = false where by_agent;
alter table tags add check (by_agent or by_staff);

-- Stands for what an order with an idempotency key asked for, beyond its own columns.
alter table orders add column request_digest text;

-- The members that have the manual hold, which is the bit 4.
alter table pool_members add column stopped_by_hand smallint not null default 0;
alter table pools add column stopped_by_hand integer not null default 0;
update pool_members member set stopped_by_hand = 1 from cards
where cards.pool_id is not null and (cards.pool_id, cards.id) = (member.pool_id, member.card_id) and holds & 4 = 4;
update pools set stopped_by_hand = (select coalesce(sum(stopped_by_hand), 0) from pool_members where pool_id = pools.id);

-- A holder that will renew itself needs nobody, and so leaves the lists of ending packages. The log still tells of its end.
update holders set ending_cards = 0 where renew_at is not null and renewal_failure is null;
create index holders_renewing_themselves on holders (ends_at, id) where renew_at is not null and ending_cards = 0;

-- Set while the last call for the card's closing figure has failed, and it has no mark to show that it used anything.
alter table cycle_totals add column unanswered boolean not null default false;

-- How many of a cycle's unsettled cards have a row in report_differences.
alter table report_cycles add column unsettled_listed bigint not null default 0;
create index report_differences_unsettled on report_differences (cycle_id, gap_bytes, card_id) where not settled;
