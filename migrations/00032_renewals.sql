-- +goose Up
alter table holders
    add auto_renew       boolean not null default false,
    -- When an automatic renewal is next tried. It is apart from due_at, so that renewals never delay a hand-over.
    add renew_at         timestamptz,
    -- The main package whose renewal was last tried, and why that failed. With no failure it was ordered.
    add renewal_usage_id bigint,
    add renewal_failure  text;
create index holders_renew_due on holders (renew_at) where renew_at is not null;
create index holders_auto_renew on holders (id) where auto_renew;
create index holders_renewal_failed on holders (id) where renewal_failure is not null;

-- A batch's list or filter may be of devices, and its items may be the holders of another batch's orders.
alter table batches
    add of_devices boolean not null default false,
    drop constraint batches_source_check,
    add check (source in ('list', 'filter', 'retry', 'file', 'orders'));
create unique index one_void_per_batch on batches ((params ->> 'batch_id')) where source = 'orders' and cancelled_at is null;

-- Set where the batch acts on holders. The item's card, if it has one, is then the one that stood for the holder.
alter table batch_items add holder_id bigint;
-- The holder leads, since the statistics never know how large a new batch is.
create unique index batch_items_holder on batch_items (holder_id, batch_id) where holder_id is not null;

-- The orders that a batch placed. They are kept for as long as the orders, so that the batch can still be voided.
create table batch_orders (
    order_id bigint primary key,
    batch_id bigint not null references batches on delete cascade
);
create index batch_orders_batch on batch_orders (batch_id, order_id);

-- A channel that hears of failed activations hears of failed renewals too.
insert into alert_rules (kind, severity, threshold, quiet_minutes) values ('renewal_failed', 'warning', 0, 60);
insert into alert_routes (kind, channel_id) select 'renewal_failed', channel_id from alert_routes where kind = 'activation_failed';
