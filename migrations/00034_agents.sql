-- +goose Up
-- A user or token with a customer is that customer's agent.
alter table users add column customer_id bigint references customers,
    add check (customer_id is null or role in ('reviewer', 'support'));
create index users_customer on users (customer_id) where customer_id is not null;
alter table api_tokens add column customer_id bigint references customers,
    add check (customer_id is null or role in ('reviewer', 'support'));
create index api_tokens_customer on api_tokens (customer_id) where customer_id is not null;

-- The customer whose agent started the batch. Each has its own keys, and so have our staff.
alter table batches add column customer_id bigint, drop constraint batches_key_key;
create unique index one_batch_per_key on batches (key, coalesce(customer_id, 0)) where key is not null;
create index batches_customer on batches (customer_id, id) where customer_id is not null;

-- Whether the manual hold, while it stands, is an agent's.
alter table cards add column stopped_by_agent boolean not null default false;

-- An agent's tags come off when the card passes to another customer.
alter table tags add column by_agent boolean not null default false;

-- How many calls to the carrier a customer's agents have asked for in the present minute, in real time.
create table agent_checks (
    customer_id bigint not null,
    kind        text not null,
    -- Zero counts all of the customer's cards.
    card_id     bigint not null,
    since       timestamptz not null,
    checks      integer not null,
    primary key (customer_id, kind, card_id)
);

-- The lists of one customer. Each predicate is spelled again, exactly, in package find.
create index cards_customer_state on cards (customer_id, state, id) where customer_id is not null;
create index cards_customer_held on cards (customer_id, holds, id) where customer_id is not null and holds <> 0;
create index cards_customer_near_limit on cards (customer_id, id)
    where customer_id is not null and supply = 'low' and holds = 0 and network_status <> 2 and exempt_until is null;
create index cards_customer_lapsed on cards (customer_id, lapsed_at, id) include (holder_id)
    where customer_id is not null and lapsed_at is not null and holds & 4 = 0;
create index cards_customer_stopped on cards (customer_id, network_changed_at, id)
    where customer_id is not null and network_status = 2 and retired_at is null;

create index holders_customer_running_out on holders (customer_id, ends_at, id) include (ending_cards)
    where customer_id is not null and ends_at is not null and not queued and ending_cards > 0;
create index holders_customer_needing_no_renewal on holders (customer_id, ends_at, id)
    where customer_id is not null and ends_at is not null and (queued or ending_cards = 0);
create index holders_customer_renewal_failed on holders (customer_id, id) where customer_id is not null and renewal_failure is not null;

create index alerts_customer on alerts (customer_id, id) where customer_id is not null;
create index alerts_customer_open on alerts (customer_id, id) where customer_id is not null and resolved_at is null;
create index operations_customer on operations (customer_id, at, id) where customer_id is not null;

-- The next pass of the count fills it in.
alter table card_activity add column customer_id bigint;
create index card_activity_customer_usage on card_activity (customer_id, used_bytes, card_id) where customer_id is not null and used_bytes > 0;
create index card_activity_customer_quiet on card_activity (customer_id, quiet_since, card_id) where customer_id is not null and quiet_since is not null;
update card_activity_pass set started_at = null, last_card_id = 0, finished_from = null;
