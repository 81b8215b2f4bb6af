-- +goose Up
alter table meters
    -- The latest midnight for which a complete day-end figure showed that the mark lacks nothing.
    add column day_end_at      timestamptz,
    -- Set once a figure that names its cycle has made the mark count from this cycle's start.
    add column mark_named      boolean not null default false,
    -- The part of the mark that was counted on the SIM that had the number before, or under an earlier calendar.
    add column inherited_bytes bigint not null default 0,
    -- What the cycle has charged to the packages in force before it began.
    add column backdated_bytes bigint not null default 0;

update meters set inherited_bytes = old.cycle_bytes
from cards join cards replaced on replaced.id = cards.replaces_id join meters old on old.card_id = replaced.id
where meters.card_id = cards.id and replaced.msisdn is null and old.mark_bytes = 0 and old.cycle_start = meters.cycle_start;

alter table cycle_totals
    -- The part of the counter that was taken to be the cycle before's, since no reset was seen.
    add column carried_bytes bigint not null default 0,
    -- As in meters.
    add column backdated_bytes       bigint not null default 0,
    add column last_cycle_mark_bytes bigint not null default 0,
    -- The card has had a closing figure that was too doubtful to apply.
    add column withheld      boolean not null default false,
    -- When the counter was last confirmed. Null stands for the cycle's end.
    add column marked_at     timestamptz,
    -- The number whose counter it is, where the carrier knows cards by number.
    add column msisdn        text,
    -- The card left before the cycle's end, so no closing figure applies.
    add column left_early    boolean not null default false,
    -- When the carrier's closing figure became the counter.
    add column settled_at    timestamptz;

-- Cards that moved during a cycle which can still be settled.
update cycle_totals total set left_early = true
from operations moved join accounts on accounts.code = moved.note
where moved.type = 'moved' and moved.at > (select max(at) from operations) - interval '100 days'
    and total.account_id = accounts.id and total.card_id = moved.subject_id
    and total.cycle_start <= moved.at and total.cycle_start > moved.at - interval '1 month';

-- Cards that were read live late in a day. Their day-end figures show when the carrier has counted that day.
create table day_end_probes (
    account_id bigint not null,
    slot       bigint not null,
    card_id    bigint not null,
    bytes      bigint not null,
    read_at    timestamptz not null,
    primary key (account_id, slot)
) with (fillfactor = 20);

-- Each account's daily sweep with day-end figures.
create table day_end_passes (
    account_id  bigint primary key references accounts,
    midnight    timestamptz,
    -- When the probes are next asked, whether they last fell short, and when they showed the day to be complete.
    probe_at    timestamptz,
    lagging     boolean not null default false,
    complete_at timestamptz,
    -- The latest round goes from after first_after_id to the last card, and then wraps to the cards before.
    started_at     timestamptz,
    finished_at    timestamptz,
    first_after_id bigint not null default 0,
    after_id       bigint not null default 0,
    wrapped        boolean not null default false,
    cards          bigint not null default 0,
    answered       bigint not null default 0,
    failures       integer not null default 0,
    -- Another round was asked for.
    requested      boolean not null default false
) with (fillfactor = 20);

-- Each account's pass with the closing figures of one cycle.
create table closing_passes (
    account_id  bigint primary key references accounts,
    cycle_start timestamptz,
    started_at  timestamptz,
    finished_at timestamptz,
    asks_idle   boolean not null default false,
    after_id    bigint not null default 0,
    -- The figures since judged_id, which wait until there are enough to judge by.
    judged_id   bigint not null default 0,
    pending     jsonb,
    -- A card with no mark got no answer in this round.
    idle_failed boolean not null default false,
    -- How the settled figures compared with their marks, over all rounds.
    tally_compared bigint not null default 0,
    tally_far      bigint not null default 0,
    tally_leapt    bigint not null default 0,
    -- The cycle's figures have been in doubt as a whole, and the round still waits for that to end.
    doubted     boolean not null default false,
    halted      boolean not null default false,
    -- Single figures that this round found too doubtful to apply.
    withheld    jsonb,
    settled     bigint not null default 0,
    missing     bigint not null default 0,
    failures    integer not null default 0,
    requested   boolean not null default false
) with (fillfactor = 20);

-- The doubt of day-end and of closing figures: since when, for the day or cycle that ended when, and the cards that are watched.
alter table brakes
    add column day_end_since    timestamptz,
    add column day_end_until    timestamptz,
    add column day_end_accepted boolean not null default false,
    add column day_end_watched  jsonb,
    add column closing_since    timestamptz,
    add column closing_until    timestamptz,
    add column closing_accepted boolean not null default false,
    add column closing_watched  jsonb;

-- The accounts whose simulated figures were set since the sandbox last settled.
alter table sandbox add column figures_set_on bigint[] not null default '{}';

alter table report_cycles add column settled bigint not null default 0;
alter table report_differences add column settled boolean not null default false;
