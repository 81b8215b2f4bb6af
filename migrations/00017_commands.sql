-- +goose Up
alter table cards
    add sent_unconfirmed  boolean not null default false,
    add resume_if_stopped boolean not null default false;

alter table simulated_cards
    add inactive    boolean not null default false,
    add transferred boolean not null default false;

-- Cisco's and Unicom's "retired" was stored as "cancelled", and retired the card
-- here for good. The cards that were retired by themselves return as found
-- stopped, and are read again: one that is really purged then retires once more.
with returned as (
    update cards card set
        retired_at = null,
        holds = case when stop_asked_by is null then holds & ~4 else holds end,
        carrier_state = 'stopped',
        carrier_reasons = 'retired',
        stop_owner = null,
        state = case when stop_asked_by is null and holds & 3 = 0 then 'found_stopped' else 'stopped' end
    from operations retirement, accounts account
    where retirement.type = 'retired' and retirement.reason = 'cancelled' and card.id = retirement.subject_id
        and account.id = card.account_id and account.adapter in ('cisco', 'unicom') and card.state = 'retired'
    returning card.id, card.account_id, card.verified_at, retirement.at as retired_at
),
routine_checks as (
    insert into calls (card_id, account_id, kind, class, due_at)
    select id, account_id, kind, 11, retired_at
    from returned, unnest(array['usage', 'status', 'real_name']) kind
    where kind <> 'real_name' or verified_at is null
    on conflict do nothing
)
update safety_pass set requested = true where exists (select from returned);

-- A card that is not yet active gets no stop.
with spared as (
    update cards set state = 'inactive'
    where state = 'stopping' and account_id = any(array(select id from accounts)) and carrier_state = 'inactive'
    returning id, progress
)
delete from calls using spared where card_id = spared.id and kind = 'command' and progress is distinct from 'sending';
