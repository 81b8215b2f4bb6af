drop schema if exists baseline cascade;
create schema baseline;

create table cards (id bigint not null, iccid text not null, month_kb bigint not null default 0,
    polled_at timestamptz, next_poll_at timestamptz not null) with (fillfactor = 80);
create table usages (id bigint not null, card_id bigint not null, priority int not null, status int not null,
    limit_kb bigint not null default 1048576, used_kb bigint not null default 0,
    activated_at timestamptz, expires_at timestamptz) with (fillfactor = 80);
create table events (id bigserial primary key, card_id bigint not null, kind text not null, at timestamptz not null default now());
create table daily (card_id bigint, day date, kb bigint not null, primary key (day, card_id)) with (fillfactor = 80);

insert into cards select n, '898600' || lpad(n::text, 14, '0'), 0, null, now() + '9d' from generate_series(1, $1::bigint) n;
insert into usages (id, card_id, priority, status, activated_at, expires_at) select 2 * n, n, 1, 1, now(), now() + '9d' from generate_series(1, $1::bigint) n;
insert into usages (id, card_id, priority, status) select 2 * n + 1, n, 2, 0 from generate_series(1, $1::bigint) n;

alter table cards add primary key (id), add unique (iccid);
alter table usages add primary key (id);
create index on cards (next_poll_at);
create unique index on usages (card_id) where status = 1;
create unique index on usages (card_id, priority);
create index on usages (expires_at) where status = 1;
create index on events (card_id, at);
