-- +goose Up
-- Sales by the quarter of an hour in which they were ordered. A day is a whole number of those in every time zone.
-- An order that stands counts with its price. One that was cancelled is not sold, and has earned what was charged and not refunded.
create table sales_totals (
    ordered_at timestamptz primary key,
    sold       bigint not null,
    sales_fen  bigint not null
);

-- Writers only append here, so that no order waits for another. A job adds the rows to the totals.
create table sales_changes (
    ordered_at timestamptz not null,
    sold       bigint not null,
    sales_fen  bigint not null
);

create function quarter_hour(t timestamptz) returns timestamptz language sql immutable
    return date_bin('15 minutes', t, '2000-01-01 00:00+00');

-- Each trigger takes the other two tables as they stand, so the order of a transaction's statements makes no difference.
-- Their plans outlast the days in which a table is small enough to scan.

-- +goose StatementBegin
create function count_new_orders() returns trigger language plpgsql set enable_seqscan = off as $$
begin
    insert into sales_changes
    select quarter_hour(created_at), count(*), sum(price_fen) from new_orders
    where (select status <> 4 from package_usages where id = usage_id) group by 1;
    return null;
end $$;
-- +goose StatementEnd
create trigger count_new_orders after insert on orders
    referencing new table as new_orders for each statement execute function count_new_orders();

-- +goose StatementBegin
create function count_cancelled_orders() returns trigger language plpgsql set enable_seqscan = off as $$
declare
    direction integer := case when new.status = 4 then -1 else 1 end;
begin
    insert into sales_changes
    select quarter_hour(created_at), direction,
        direction * (price_fen + (select coalesce(sum(amount_fen), 0) from balance_entries where order_id = orders.id))
    from orders where usage_id = new.id;
    return null;
end $$;
-- +goose StatementEnd
create trigger count_cancelled_orders after update of status on package_usages
    for each row when ((old.status = 4) <> (new.status = 4)) execute function count_cancelled_orders();

-- +goose StatementBegin
create function count_refunds() returns trigger language plpgsql set enable_seqscan = off as $$
begin
    insert into sales_changes
    select quarter_hour(created_at), 0, -sum(amount_fen)
    from new_entries cross join lateral (select created_at, usage_id from orders where id = order_id offset 0) sale
    where (select status = 4 from package_usages where id = usage_id) group by 1;
    return null;
end $$;
-- +goose StatementEnd
create trigger count_refunds after insert on balance_entries
    referencing new table as new_entries for each statement execute function count_refunds();

-- Counts all of the sales afresh. It mends the totals after orders have been edited by hand.
-- +goose StatementBegin
create function recount_sales() returns void language sql as $$
    lock table sales_totals in exclusive mode;
    delete from sales_totals;
    with counted as (delete from sales_changes)
    insert into sales_totals
    select quarter_hour(created_at), count(*) filter (where cancelled.id is null),
        sum(case when cancelled.id is null then price_fen
            else (select coalesce(-sum(amount_fen), 0) from balance_entries where order_id = orders.id) end)
    from orders left join package_usages cancelled on cancelled.id = usage_id and status = 4 group by 1;
$$;
-- +goose StatementEnd
select recount_sales();

-- It is billing.Wallet.IsLow. As a column of its own, it lets an order that leaves it as it is write no index.
alter table customers add column low_balance boolean not null generated always as (
    merged_into is null and (prepaid or credit_limit_fen is not null)
    and balance_fen + coalesce(credit_limit_fen, 0) <= (greatest(0, funded_fen) + coalesce(credit_limit_fen, 0)) / 5) stored;
create index customers_low_balance on customers (id) where low_balance;
