-- +goose Up
alter table meters
    -- The pace of the last stretch between two readings, and the part of that stretch which the pace before does not explain.
    add recent_per_hour bigint not null default 0,
    add surplus_bytes   bigint not null default 0;

-- An account's place in the carrier's list of its groups.
create table group_listings (
    account_id bigint primary key references accounts,
    pass       bigint not null,
    pages_read integer not null,
    due_at     timestamptz not null,
    listed_at  timestamptz,
    last_error text
);

-- The carrier's own groups of cards. A row holds all that a page shows, so none reads a group's members.
create table card_groups (
    id                bigint generated always as identity primary key,
    account_id        bigint not null references accounts,
    code              text collate "C" not null,
    name              text not null,
    listed_in         bigint not null,

    -- Its place in the carrier's list of its cards.
    cards             bigint not null default 0,
    members_pass      bigint not null default 0,
    member_pages_read integer not null default 0,
    members_at        timestamptz,
    members_due_at    timestamptz not null,
    members_error     text,

    -- Its total and its allowance.
    read_at           timestamptz,
    used_bytes        bigint not null default 0,
    cycle_start       timestamptz,
    falls             integer not null default 0,
    per_hour          bigint not null default 0,
    allowance_bytes   bigint not null default 0,
    allowance_at      timestamptz,
    runs_out_at       timestamptz,
    total_due_at      timestamptz not null,
    total_error       text,

    -- How much of the total its cards' pace explains, and the search for the rest.
    explained_bytes   bigint not null default 0,
    explained_at      timestamptz,
    known_per_hour    bigint not null default 0,
    sum_again_at      timestamptz,
    extra_per_hour    bigint not null default 0,
    unexplained_bytes bigint not null default 0,
    search            text check (search in ('summing', 'reading')),
    unread_ids        bigint[],
    unique (account_id, code)
) with (fillfactor = 70);
create index card_groups_total_due on card_groups (account_id, total_due_at);
create index card_groups_members_due on card_groups (account_id, members_due_at);
create index card_groups_searched on card_groups (account_id) where search is not null;

-- The cards that the carrier lists in each group, by number.
create table group_members (
    id        bigint generated always as identity,
    group_id  bigint not null references card_groups on delete cascade,
    -- Null for a card that we do not know.
    card_id   bigint,
    listed_in bigint not null,
    msisdn    text collate "C" not null,
    -- Null when the carrier has not said.
    iccid     text collate "C",
    primary key (group_id, msisdn)
) with (fillfactor = 85);
create index group_members_unknown on group_members (id) where card_id is null;
create index group_members_unknown_by_group on group_members (group_id, id) where card_id is null;
create index group_members_unknown_iccid on group_members (left(iccid, 19)) where card_id is null;

-- Some lists drop an ICCID's twentieth digit.
create function same_sim(one text, other text) returns boolean language sql immutable
    as 'select one = other or one = left(other, 19) or other = left(one, 19)';

-- However a card is added, it leaves the list of unknown cards with the same commit.
-- +goose StatementBegin
create function link_group_members() returns trigger language plpgsql as $$
begin
    if exists (select from group_members where card_id is null) then
        update group_members member set card_id = card.id from new_cards card
        where member.card_id is null and left(member.iccid, 19) = left(card.iccid, 19) and same_sim(member.iccid, card.iccid);
    end if;
    return null;
end $$;
-- +goose StatementEnd
create trigger link_new_cards after insert on cards
    referencing new table as new_cards for each statement execute function link_group_members();

-- A channel that hears of any critical kind hears of the new ones too.
with added as (
    insert into alert_rules (kind, severity, threshold, quiet_minutes) values
        ('group_exceeded',    'critical', 0,  5),
        ('group_running_out', 'warning',  7, 60)
    returning kind)
insert into alert_routes (kind, channel_id)
select distinct added.kind, route.channel_id
from added, alert_routes route join alert_rules rule using (kind)
where rule.severity = 'critical';
