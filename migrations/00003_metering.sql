-- +goose Up
-- Apart from cards, and with no other index, because every reading rewrites the row.
create table meters (
    card_id       bigint primary key references cards,
    -- The last reading applied. Null when the card was never read on its account.
    read_at       timestamptz,
    counter_bytes bigint not null default 0,
    -- The counter as we believe it, and the last reading that set or confirmed it.
    mark_bytes    bigint not null default 0,
    marked_at     timestamptz,
    cycle_start   timestamptz,
    cycle_bytes   bigint not null default 0 check (cycle_bytes >= 0),
    last_cycle_mark_bytes bigint not null default 0,
    reset_seen    boolean not null default false,
    -- Readings in a row below the mark, and how many of the latest agree with each other.
    below         integer not null default 0,
    agreeing      integer not null default 0,
    -- This cycle's credits, which a counter that recovers would undo.
    credits       jsonb,
    -- What the day of read_at could not bill, for the unmetered_usage alert.
    unmetered_bytes bigint not null default 0,
    -- Its fastest recent pace, in bytes.
    peak_per_hour bigint not null default 0,
    pace_known    boolean not null default false
) with (fillfactor = 70);

-- The ledger. A period's balance is the sum of its entries.
create table usage_entries (
    -- A correction by staff stands under the holder's id.
    card_id      bigint not null,
    -- The first instant of the day of the reading.
    day          timestamptz not null,
    -- Zero for unpackaged usage, whose period_start is its day.
    usage_id     bigint not null,
    period_start timestamptz not null,
    -- The order in which a period fills: 0 the main package, 2n its nth add-on,
    -- 2n+1 overage while it had n add-ons. -1 is a correction, -2 an opening balance.
    layer        integer not null,
    bytes        bigint not null,
    primary key (card_id, day, usage_id, period_start, layer)
) with (fillfactor = 80);

-- Where each card's counter stood when a billing cycle ended, or the card left the account.
create table cycle_totals (
    account_id    bigint not null,
    cycle_start   timestamptz not null,
    card_id       bigint not null,
    counter_bytes bigint not null,
    charged_bytes bigint not null,
    primary key (account_id, cycle_start, card_id)
);
