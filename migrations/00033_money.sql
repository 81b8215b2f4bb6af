-- +goose Up
-- A customer's row carries what the next entry of its ledger goes on from.
alter table customers
    -- Its orders less their refunds, ever.
    add column spent_fen     bigint not null default 0,
    -- Its balance after the last money that it put in. A low balance is measured against it.
    add column funded_fen    bigint not null default 0,
    add column last_entry_at timestamptz;

-- The customers' ledgers. One customer's entries rise in time as they do in id, and each has the
-- totals so far, so that a statement's figures take two rows to read however many lie between.
create table balance_entries (
    id              bigint generated always as identity primary key,
    customer_id     bigint not null references customers,
    at              timestamptz not null,
    kind            text not null,
    amount_fen      bigint not null,
    balance_fen     bigint not null,
    spent_fen       bigint not null,
    order_id        bigint references orders,
    -- What a person typed, or the other customer of a merge.
    reason          text,
    idempotency_key text collate "C",
    actor           text,
    check (case kind
        when 'order' then amount_fen <= 0 and order_id is not null
        when 'refund' then amount_fen >= 0 and order_id is not null
        when 'payment' then amount_fen > 0 and reason is not null and idempotency_key is not null
        when 'adjustment' then amount_fen <> 0 and reason is not null and idempotency_key is not null
        when 'merge' then amount_fen <> 0
        else false end)
);
create index balance_entries_customer on balance_entries (customer_id, at, id);
create unique index one_charge_and_refund_per_order on balance_entries (order_id, kind) where order_id is not null;
create unique index one_payment_per_key on balance_entries (customer_id, idempotency_key) where idempotency_key is not null;

-- +goose StatementBegin
create function refuse_entry_edit() returns trigger language plpgsql as $$
begin
    raise exception 'an entry of a customer''s ledger is never edited or removed: add an adjustment';
end $$;
-- +goose StatementEnd
create trigger entries_are_never_edited before update or delete on balance_entries
    for each row execute function refuse_entry_edit();

-- Where a customer's terms differ from the catalogue's.
create table customer_prices (
    customer_id  bigint not null references customers,
    package_code text collate "C" not null references packages,
    -- Null for the list price.
    price_fen    bigint check (price_fen >= 0),
    withheld     boolean not null,
    primary key (customer_id, package_code),
    check (withheld or price_fen is not null)
);

-- What an account's carrier charges, from a month on. Rows are only added: of two for one month, the later counts.
create table carrier_fees (
    id               bigint generated always as identity primary key,
    account_id       bigint not null references accounts,
    from_month       timestamptz not null,
    monthly_fee_fen  bigint not null check (monthly_fee_fen >= 0),
    price_per_gb_fen bigint not null check (price_per_gb_fen >= 0)
);

-- The reports that have a margin, each counted with the fees up to one row of carrier_fees.
create table margin_counts (
    report_id bigint primary key references reports on delete cascade,
    fees_id   bigint not null
);

-- A line is one customer's, with a blank code, or one package's, with -1 for a customer. Zero and blank stand for none.
create table margin_lines (
    report_id    bigint not null references margin_counts on delete cascade,
    customer_id  bigint not null,
    package_code text collate "C" not null,
    sales_fen    bigint not null,
    cards        bigint not null,
    idle_cards   bigint not null,
    fees_fen     bigint not null,
    used_bytes   bigint not null,
    -- Not rounded, since each batch adds a part of a fen.
    traffic_fen  numeric not null,
    primary key (report_id, customer_id, package_code)
) with (fillfactor = 70);
