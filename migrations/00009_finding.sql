-- +goose Up
create index cards_held on cards (holds, id) where holds <> 0;
create index cards_over_limit on cards (id) where holds & 1 = 1 and network_status <> 2;
create index devices_number on devices ((lower(device_no)));
create index orders_holder on orders (holder_id, created_at, id);
create index alerts_severity on alerts (severity, id);
create index alerts_open_kind on alerts (kind, id) where resolved_at is null;
