-- Written by TestWriteTheDumpOfThisSchema. Its encryption key is 32 bytes of 7. Never edit it.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);
CREATE DOMAIN public.staff_role AS text
	CONSTRAINT staff_role_check CHECK ((VALUE = ANY (ARRAY['reviewer'::text, 'support'::text, 'operator'::text, 'admin'::text])));
CREATE FUNCTION public.batch_logged_entries() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    insert into unnumbered_batches (at, entry_ids, types, customer_ids)
    select at, array_agg(id order by id), array_agg(distinct type), array_agg(distinct customer_id) filter (where customer_id is not null)
    from logged group by at, id / 200 order by at, id / 200;
    return null;
end
$$;
CREATE FUNCTION public.count_cancelled_orders() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
declare
    direction integer := case when new.status = 4 then -1 else 1 end;
begin
    insert into sales_changes
    select quarter_hour(created_at), direction,
        direction * (price_fen + (select coalesce(sum(amount_fen), 0) from balance_entries where order_id = orders.id))
    from orders where usage_id = new.id;
    return null;
end $$;
CREATE FUNCTION public.count_cards() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    if tg_op = 'INSERT' then
        insert into card_counts select account_id, state, count(*) from new_cards group by 1, 2;
    else
        insert into card_counts
        select account_id, state, sum(change)
        from (select account_id, state, 1 as change from new_cards
              union all
              select account_id, state, -1 from old_cards) changes
        group by 1, 2 having sum(change) <> 0;
    end if;
    return null;
end $$;
CREATE FUNCTION public.count_new_orders() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
begin
    insert into sales_changes
    select quarter_hour(created_at), count(*), sum(price_fen) from new_orders
    where (select status <> 4 from package_usages where id = usage_id) group by 1;
    return null;
end $$;
CREATE FUNCTION public.count_refunds() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
begin
    insert into sales_changes
    select quarter_hour(created_at), 0, -sum(amount_fen)
    from new_entries cross join lateral (select created_at, usage_id from orders where id = order_id offset 0) sale
    where (select status = 4 from package_usages where id = usage_id) group by 1;
    return null;
end $$;
CREATE FUNCTION public.customer_spelling(name text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN translate(lower((NORMALIZE(name) COLLATE "C")), 'ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞĀĂĄĆĈĊČĎĐĒĔĖĘĚĜĞĠĢĤĦĨĪĬĮĲĴĶĹĻĽĿŁŃŅŇŊŌŎŐŒŔŖŘŚŜŞŠŢŤŦŨŪŬŮŰŲŴŶŸŹŻŽΆΈΉΊΌΎΏΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΪΫЀЁЂЃЄЅІЇЈЉЊЋЌЍЎЏАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯＰＱＲＳＴＵＶＷＸＹＺ'::text, 'àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþāăąćĉċčďđēĕėęěĝğġģĥħĩīĭįĳĵķĺļľŀłńņňŋōŏőœŕŗřśŝşšţťŧũūŭůűųŵŷÿźżžάέήίόύώαβγδεζηθικλμνξοπρστυφχψωϊϋѐёђѓєѕіїјљњћќѝўџабвгдежзийклмнопрстуфхцчшщъыьэюяａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ'::text);


SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE public.customer_names (
    key text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    customer_id bigint NOT NULL
);
CREATE FUNCTION public.customer_key(typed text) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN COALESCE((SELECT customer_names.key FROM public.customer_names WHERE (customer_names.key = public.customer_spelling(customer_key.typed))), public.customer_spelling(NORMALIZE(typed, NFKC)));
CREATE FUNCTION public.ledger_customer(holder bigint, stamped bigint) RETURNS bigint
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    select coalesce(merged_into, id) from customers where id = case when stamped >= 0 then stamped else coalesce(
        (select coalesce(customer_id, 0) from past_customers where holder_id = holder order by id limit 1),
        (select customer_id from cards where id = holder),
        (select customer_id from holders where id = holder)) end
$$;
CREATE FUNCTION public.link_group_members() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    if exists (select from group_members where card_id is null) then
        update group_members member set card_id = card.id from new_cards card
        where member.card_id is null and left(member.iccid, 19) = left(card.iccid, 19) and same_sim(member.iccid, card.iccid);
    end if;
    return null;
end $$;
CREATE FUNCTION public.quarter_hour(t timestamp with time zone) RETURNS timestamp with time zone
    LANGUAGE sql IMMUTABLE
    RETURN date_bin('00:15:00'::interval, t, '2000-01-01 00:00:00+00'::timestamp with time zone);
CREATE FUNCTION public.recount_sales() RETURNS void
    LANGUAGE sql
    AS $$
    lock table sales_totals in exclusive mode;
    delete from sales_totals;
    with counted as (delete from sales_changes)
    insert into sales_totals
    select quarter_hour(created_at), count(*) filter (where cancelled.id is null),
        sum(case when cancelled.id is null then price_fen
            else (select coalesce(-sum(amount_fen), 0) from balance_entries where order_id = orders.id) end)
    from orders left join package_usages cancelled on cancelled.id = usage_id and status = 4 group by 1;
$$;
CREATE FUNCTION public.refuse_entry_edit() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    raise exception 'an entry of a customer''s ledger is never edited or removed: add an adjustment';
end $$;
CREATE FUNCTION public.river_job_state_in_bitmask(bitmask bit, state public.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;
CREATE FUNCTION public.same_sim(one text, other text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$select one = other or one = left(other, 19) or other = left(one, 19)$$;
CREATE FUNCTION public.spread_alert_news() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    if not exists (select from alert_routes) then
        return null;
    elsif tg_op = 'INSERT' then
        insert into alert_news
        select route.channel_id, alert.kind, alert.fired_at, alert.id, event.resolved
        from new_alerts alert
        join alert_routes route using (kind)
        join channels channel on channel.id = route.channel_id and channel.enabled
        join (values (false), (true)) event (resolved) on not event.resolved or alert.resolved_at is not null;
    else
        insert into alert_news
        select route.channel_id, alert.kind, alert.fired_at, alert.id, true
        from (select id, kind, fired_at from new_alerts where resolved_at is not null
              except select id, kind, fired_at from old_alerts where resolved_at is not null) alert
        join alert_routes route using (kind)
        join channels channel on channel.id = route.channel_id and channel.enabled;
    end if;
    return null;
end $$;
CREATE TABLE public.account_abilities (
    account_id bigint NOT NULL,
    ability text NOT NULL,
    proved_at timestamp with time zone,
    answered_at timestamp with time zone,
    refusals integer DEFAULT 0 NOT NULL,
    refused_cards text[],
    refused_at timestamp with time zone,
    error text DEFAULT ''::text NOT NULL,
    error_kind text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.account_work (
    account_id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    due_at timestamp with time zone,
    woken_for timestamp with time zone
)
WITH (fillfactor='20');
CREATE TABLE public.accounts (
    id bigint NOT NULL,
    code text NOT NULL,
    name text NOT NULL,
    adapter text NOT NULL,
    base_url text NOT NULL,
    credentials bytea NOT NULL,
    cycle_start_day integer NOT NULL,
    lag_seconds integer NOT NULL,
    cool_down_seconds integer NOT NULL,
    grace_seconds integer NOT NULL,
    calls_per_second integer NOT NULL,
    enforcing boolean DEFAULT false NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone NOT NULL,
    cycle_zone text NOT NULL,
    case_twin integer DEFAULT 0 NOT NULL,
    stock_limit_bytes bigint,
    switched_off text[],
    CONSTRAINT accounts_calls_per_second_check CHECK ((calls_per_second >= 1)),
    CONSTRAINT accounts_cool_down_seconds_check CHECK ((cool_down_seconds >= 0)),
    CONSTRAINT accounts_cycle_start_day_check CHECK (((cycle_start_day >= 1) AND (cycle_start_day <= 28))),
    CONSTRAINT accounts_grace_seconds_check CHECK ((grace_seconds >= 0)),
    CONSTRAINT accounts_lag_seconds_check CHECK ((lag_seconds >= 0)),
    CONSTRAINT accounts_stock_limit_bytes_check CHECK ((stock_limit_bytes > 0))
);
ALTER TABLE public.accounts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.agent_checks (
    customer_id bigint NOT NULL,
    kind text NOT NULL,
    card_id bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    checks integer NOT NULL
);
CREATE TABLE public.alert_breaches (
    kind text NOT NULL COLLATE pg_catalog."C",
    account_id bigint NOT NULL,
    topic text NOT NULL,
    since timestamp with time zone NOT NULL
);
CREATE TABLE public.alert_news (
    channel_id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    fired_at timestamp with time zone NOT NULL,
    alert_id bigint NOT NULL,
    resolved boolean NOT NULL
);
CREATE TABLE public.alert_routes (
    kind text NOT NULL COLLATE pg_catalog."C",
    channel_id bigint NOT NULL,
    told_at timestamp with time zone
);
CREATE TABLE public.alert_rules (
    kind text NOT NULL COLLATE pg_catalog."C",
    enabled boolean DEFAULT true NOT NULL,
    severity text NOT NULL,
    threshold bigint NOT NULL,
    duration_minutes integer DEFAULT 0 NOT NULL,
    quiet_minutes integer NOT NULL,
    CONSTRAINT alert_rules_duration_minutes_check CHECK ((duration_minutes >= 0)),
    CONSTRAINT alert_rules_quiet_minutes_check CHECK ((quiet_minutes >= 0)),
    CONSTRAINT alert_rules_severity_check CHECK ((severity = ANY (ARRAY['info'::text, 'warning'::text, 'critical'::text]))),
    CONSTRAINT alert_rules_threshold_check CHECK ((threshold >= 0))
);
CREATE TABLE public.alerts (
    id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    severity text NOT NULL,
    subject_id bigint DEFAULT 0 NOT NULL,
    usage_id bigint DEFAULT 0 NOT NULL,
    account_id bigint DEFAULT 0 NOT NULL,
    topic text DEFAULT ''::text NOT NULL,
    value bigint DEFAULT 0 NOT NULL,
    threshold bigint DEFAULT 0 NOT NULL,
    detail text DEFAULT ''::text NOT NULL,
    fired_at timestamp with time zone NOT NULL,
    resolved_at timestamp with time zone,
    acknowledged_at timestamp with time zone,
    acknowledged_by text,
    customer_id bigint,
    CONSTRAINT alerts_severity_check CHECK ((severity = ANY (ARRAY['info'::text, 'warning'::text, 'critical'::text])))
);
ALTER TABLE public.alerts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.alerts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.api_tokens (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    role public.staff_role NOT NULL,
    secret_hash bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    used_at timestamp with time zone,
    revoked_at timestamp with time zone,
    customer_id bigint,
    CONSTRAINT api_tokens_check CHECK (((customer_id IS NULL) OR ((role)::text = ANY (ARRAY['reviewer'::text, 'support'::text]))))
);
ALTER TABLE public.api_tokens ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.api_tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.balance_entries (
    id bigint NOT NULL,
    customer_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    kind text NOT NULL,
    amount_fen bigint NOT NULL,
    balance_fen bigint NOT NULL,
    spent_fen bigint NOT NULL,
    order_id bigint,
    reason text,
    idempotency_key text COLLATE pg_catalog."C",
    actor text,
    CONSTRAINT balance_entries_check CHECK (
CASE kind
    WHEN 'order'::text THEN ((amount_fen <= 0) AND (order_id IS NOT NULL))
    WHEN 'refund'::text THEN ((amount_fen >= 0) AND (order_id IS NOT NULL))
    WHEN 'payment'::text THEN ((amount_fen > 0) AND (reason IS NOT NULL) AND (idempotency_key IS NOT NULL))
    WHEN 'adjustment'::text THEN ((amount_fen <> 0) AND (reason IS NOT NULL) AND (idempotency_key IS NOT NULL))
    WHEN 'merge'::text THEN (amount_fen <> 0)
    ELSE false
END)
);
ALTER TABLE public.balance_entries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.balance_entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.batch_items (
    batch_id bigint NOT NULL,
    "position" bigint NOT NULL,
    card_id bigint,
    account_id bigint,
    entry text,
    status text NOT NULL COLLATE pg_catalog."C",
    checks smallint NOT NULL,
    fault jsonb,
    holder_id bigint,
    CONSTRAINT batch_items_status_check CHECK ((status = ANY (ARRAY['waiting'::text, 'asked'::text, 'succeeded'::text, 'failed'::text, 'cancelled'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE public.batch_orders (
    order_id bigint NOT NULL,
    batch_id bigint NOT NULL
);
CREATE TABLE public.batches (
    id bigint NOT NULL,
    action text NOT NULL COLLATE pg_catalog."C",
    params jsonb NOT NULL,
    source text NOT NULL,
    origin text NOT NULL,
    retry_of bigint,
    key text COLLATE pg_catalog."C",
    digest bytea,
    collecting boolean NOT NULL,
    cursor text NOT NULL,
    total bigint NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    cancelled bigint NOT NULL,
    unmatched bigint NOT NULL,
    repeated bigint NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    cancelled_by text,
    cancelled_at timestamp with time zone,
    finished_at timestamp with time zone,
    of_devices boolean DEFAULT false NOT NULL,
    customer_id bigint,
    CONSTRAINT batches_check CHECK ((((succeeded + failed) + cancelled) <= total)),
    CONSTRAINT batches_source_check CHECK ((source = ANY (ARRAY['list'::text, 'filter'::text, 'retry'::text, 'file'::text, 'orders'::text])))
)
WITH (fillfactor='70');
ALTER TABLE public.batches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.batches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.brakes (
    account_id bigint NOT NULL,
    quota_since timestamp with time zone,
    lapse_day timestamp with time zone,
    lapsed_cards bigint DEFAULT 0 NOT NULL,
    lapse_since timestamp with time zone,
    rises jsonb,
    doubt_since timestamp with time zone,
    doubt_ended_at timestamp with time zone,
    accepted_at timestamp with time zone,
    partial boolean DEFAULT false NOT NULL,
    sound_at timestamp with time zone,
    sound_run integer DEFAULT 0 NOT NULL,
    sound_run_from timestamp with time zone,
    suspect_id bigint,
    suspect_at timestamp with time zone,
    leaps jsonb,
    leaps_from timestamp with time zone,
    witnesses jsonb,
    witness_check jsonb,
    reread_after_id bigint,
    day_end_since timestamp with time zone,
    day_end_until timestamp with time zone,
    day_end_accepted boolean DEFAULT false NOT NULL,
    day_end_watched jsonb,
    closing_since timestamp with time zone,
    closing_until timestamp with time zone,
    closing_accepted boolean DEFAULT false NOT NULL,
    closing_watched jsonb
)
WITH (fillfactor='20');
CREATE TABLE public.call_budgets (
    account_id bigint NOT NULL,
    next_call_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    claims bigint DEFAULT 0 NOT NULL,
    backoffs integer DEFAULT 0 NOT NULL,
    backoff_until timestamp with time zone,
    backoff_reason text,
    shares jsonb DEFAULT '{}'::jsonb NOT NULL,
    backoff_kind text DEFAULT ''::text NOT NULL
)
WITH (fillfactor='20');
CREATE TABLE public.call_kinds (
    kind text NOT NULL COLLATE pg_catalog."C",
    concurrency integer DEFAULT 30 NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    CONSTRAINT call_kinds_concurrency_check CHECK (((concurrency >= 1) AND (concurrency <= 1000)))
);
CREATE TABLE public.call_leases (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    class smallint NOT NULL,
    slots integer NOT NULL,
    calls integer NOT NULL,
    card_ids bigint[] NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    taken_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='200');
ALTER TABLE ONLY public.call_leases ALTER COLUMN card_ids SET STORAGE EXTERNAL;
ALTER TABLE public.call_leases ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.call_leases_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.calls (
    card_id bigint NOT NULL,
    batch_id bigint DEFAULT 0 NOT NULL,
    account_id bigint NOT NULL,
    due_at timestamp with time zone NOT NULL,
    stale_at timestamp with time zone,
    class smallint NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    why text,
    last_error text,
    last_error_kind text,
    CONSTRAINT calls_kind_check CHECK ((kind = ANY (ARRAY['usage'::text, 'status'::text, 'real_name'::text, 'command'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE public.card_activity (
    card_id bigint NOT NULL,
    used_bytes bigint NOT NULL,
    quiet_since timestamp with time zone,
    customer_id bigint
);
CREATE TABLE public.card_activity_pass (
    only_row boolean DEFAULT true NOT NULL,
    started_at timestamp with time zone,
    last_card_id bigint DEFAULT 0 NOT NULL,
    finished_from timestamp with time zone,
    CONSTRAINT card_activity_pass_only_row_check CHECK (only_row)
)
WITH (fillfactor='20');
CREATE TABLE public.card_counts (
    account_id bigint NOT NULL,
    state text NOT NULL,
    cards bigint NOT NULL
);
CREATE TABLE public.card_groups (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    code text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    listed_in bigint NOT NULL,
    cards bigint DEFAULT 0 NOT NULL,
    members_pass bigint DEFAULT 0 NOT NULL,
    member_pages_read integer DEFAULT 0 NOT NULL,
    members_at timestamp with time zone,
    members_due_at timestamp with time zone NOT NULL,
    members_error text,
    read_at timestamp with time zone,
    used_bytes bigint DEFAULT 0 NOT NULL,
    cycle_start timestamp with time zone,
    falls integer DEFAULT 0 NOT NULL,
    per_hour bigint DEFAULT 0 NOT NULL,
    allowance_bytes bigint DEFAULT 0 NOT NULL,
    allowance_at timestamp with time zone,
    runs_out_at timestamp with time zone,
    total_due_at timestamp with time zone NOT NULL,
    total_error text,
    explained_bytes bigint DEFAULT 0 NOT NULL,
    explained_at timestamp with time zone,
    known_per_hour bigint DEFAULT 0 NOT NULL,
    sum_again_at timestamp with time zone,
    extra_per_hour bigint DEFAULT 0 NOT NULL,
    unexplained_bytes bigint DEFAULT 0 NOT NULL,
    search text,
    unread_ids bigint[],
    CONSTRAINT card_groups_search_check CHECK ((search = ANY (ARRAY['summing'::text, 'reading'::text])))
)
WITH (fillfactor='70');
ALTER TABLE public.card_groups ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.card_groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.cards (
    id bigint NOT NULL,
    holder_id bigint NOT NULL,
    account_id bigint NOT NULL,
    iccid text NOT NULL COLLATE pg_catalog."C",
    msisdn text COLLATE pg_catalog."C",
    imei text COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    retired_at timestamp with time zone,
    replaces_id bigint,
    verified_at timestamp with time zone,
    holds smallint DEFAULT 0 NOT NULL,
    lapsed_at timestamp with time zone,
    exempt_until timestamp with time zone,
    dormant_cycle timestamp with time zone,
    supply text DEFAULT 'none'::text NOT NULL,
    network_status smallint DEFAULT 0 NOT NULL,
    network_changed_at timestamp with time zone,
    carrier_state text,
    carrier_reasons text,
    stop_owner text,
    resume_asked_by text,
    stop_asked_by text,
    sent text,
    sent_reason text,
    sent_at timestamp with time zone,
    progress text,
    failing text,
    failures integer DEFAULT 0 NOT NULL,
    retry_at timestamp with time zone,
    last_error text,
    needs_person boolean DEFAULT false NOT NULL,
    state text DEFAULT 'unknown'::text NOT NULL,
    sent_unconfirmed boolean DEFAULT false NOT NULL,
    resume_if_stopped boolean DEFAULT false NOT NULL,
    asked_for_one boolean DEFAULT false NOT NULL,
    left_batch_at timestamp with time zone,
    last_error_kind text,
    customer_id bigint,
    assigned_at timestamp with time zone,
    over_stock_bytes bigint,
    pool_id bigint,
    stopped_by_agent boolean DEFAULT false NOT NULL,
    activates_itself boolean DEFAULT false NOT NULL,
    left_to_first_use boolean DEFAULT false NOT NULL,
    left_inactive_at timestamp with time zone,
    cancelled_at timestamp with time zone,
    CONSTRAINT cards_iccid_check CHECK ((iccid ~ '^[0-9A-Z]{19,20}$'::text)),
    CONSTRAINT cards_network_status_check CHECK (((network_status >= 0) AND (network_status <= 2))),
    CONSTRAINT cards_state_check CHECK ((state = ANY (ARRAY['unknown'::text, 'inactive'::text, 'running'::text, 'stopping'::text, 'stopped'::text, 'resuming'::text, 'found_stopped'::text, 'retired'::text]))),
    CONSTRAINT cards_stop_owner_check CHECK ((stop_owner = ANY (ARRAY['us'::text, 'adopted'::text]))),
    CONSTRAINT cards_supply_check CHECK ((supply = ANY (ARRAY['none'::text, 'ample'::text, 'low'::text, 'spent'::text])))
)
WITH (fillfactor='90');
CREATE TABLE public.carrier_checks (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    iccid text NOT NULL,
    actor text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    expires_at timestamp with time zone NOT NULL,
    findings jsonb,
    trial jsonb,
    exchange text DEFAULT ''::text NOT NULL
);
ALTER TABLE public.carrier_checks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.carrier_checks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.carrier_fees (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    from_month timestamp with time zone NOT NULL,
    monthly_fee_fen bigint NOT NULL,
    price_per_gb_fen bigint NOT NULL,
    CONSTRAINT carrier_fees_monthly_fee_fen_check CHECK ((monthly_fee_fen >= 0)),
    CONSTRAINT carrier_fees_price_per_gb_fen_check CHECK ((price_per_gb_fen >= 0))
);
ALTER TABLE public.carrier_fees ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.carrier_fees_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.censuses (
    name text NOT NULL,
    taken_at timestamp with time zone,
    next_at timestamp with time zone,
    figures jsonb
)
WITH (fillfactor='20');
CREATE TABLE public.channels (
    id bigint NOT NULL,
    name text NOT NULL,
    service text NOT NULL,
    language text NOT NULL,
    enabled boolean NOT NULL,
    host text NOT NULL,
    mail jsonb,
    credentials bytea NOT NULL,
    paced_until timestamp with time zone DEFAULT now() NOT NULL,
    gone boolean DEFAULT false NOT NULL,
    case_twin integer DEFAULT 0 NOT NULL,
    CONSTRAINT channels_check CHECK (((mail IS NOT NULL) = (service = 'email'::text))),
    CONSTRAINT channels_check1 CHECK ((NOT (gone AND enabled))),
    CONSTRAINT channels_language_check CHECK ((language = ANY (ARRAY['zh'::text, 'en'::text]))),
    CONSTRAINT channels_service_check CHECK ((service = ANY (ARRAY['webhook'::text, 'dingtalk'::text, 'wecom'::text, 'feishu'::text, 'email'::text])))
)
WITH (fillfactor='50');
ALTER TABLE public.channels ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.channels_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.clean_ups (
    id bigint NOT NULL,
    actor text,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    kinds jsonb NOT NULL,
    walk integer NOT NULL,
    from_at timestamp with time zone,
    from_id bigint NOT NULL,
    from_position bigint NOT NULL
);
ALTER TABLE public.clean_ups ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.clean_ups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.closing_passes (
    account_id bigint NOT NULL,
    cycle_start timestamp with time zone,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    asks_idle boolean DEFAULT false NOT NULL,
    after_id bigint DEFAULT 0 NOT NULL,
    judged_id bigint DEFAULT 0 NOT NULL,
    pending jsonb,
    idle_failed boolean DEFAULT false NOT NULL,
    tally_compared bigint DEFAULT 0 NOT NULL,
    tally_far bigint DEFAULT 0 NOT NULL,
    tally_leapt bigint DEFAULT 0 NOT NULL,
    doubted boolean DEFAULT false NOT NULL,
    halted boolean DEFAULT false NOT NULL,
    withheld jsonb,
    settled bigint DEFAULT 0 NOT NULL,
    missing bigint DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    requested boolean DEFAULT false NOT NULL
)
WITH (fillfactor='20');
CREATE TABLE public.command_jobs (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    carrier_id text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    took_micros bigint NOT NULL,
    ask_at timestamp with time zone NOT NULL,
    cards jsonb NOT NULL
);
ALTER TABLE public.command_jobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.command_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.customer_batches (
    customer_id bigint NOT NULL,
    last_position bigint NOT NULL
);
CREATE TABLE public.customer_merges (
    customer_id bigint NOT NULL
);
CREATE TABLE public.customer_prices (
    customer_id bigint NOT NULL,
    package_code text NOT NULL COLLATE pg_catalog."C",
    price_fen bigint,
    withheld boolean NOT NULL,
    CONSTRAINT customer_prices_check CHECK ((withheld OR (price_fen IS NOT NULL))),
    CONSTRAINT customer_prices_price_fen_check CHECK ((price_fen >= 0))
);
CREATE TABLE public.customers (
    id bigint NOT NULL,
    name text NOT NULL,
    prepaid boolean DEFAULT false NOT NULL,
    credit_limit_fen bigint,
    balance_fen bigint DEFAULT 0 NOT NULL,
    merged_into bigint,
    created_at timestamp with time zone NOT NULL,
    spent_fen bigint DEFAULT 0 NOT NULL,
    funded_fen bigint DEFAULT 0 NOT NULL,
    last_entry_at timestamp with time zone,
    low_balance boolean GENERATED ALWAYS AS (((merged_into IS NULL) AND (prepaid OR (credit_limit_fen IS NOT NULL)) AND ((balance_fen + COALESCE(credit_limit_fen, (0)::bigint)) <= ((GREATEST((0)::bigint, funded_fen) + COALESCE(credit_limit_fen, (0)::bigint)) / 5)))) STORED NOT NULL,
    CONSTRAINT customers_check CHECK ((merged_into <> id)),
    CONSTRAINT customers_credit_limit_fen_check CHECK ((credit_limit_fen >= 0)),
    CONSTRAINT customers_name_check CHECK ((name <> ''::text))
)
WITH (fillfactor='70');
ALTER TABLE public.customers ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.customers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.cycle_totals (
    account_id bigint NOT NULL,
    cycle_start timestamp with time zone NOT NULL,
    card_id bigint NOT NULL,
    counter_bytes bigint NOT NULL,
    charged_bytes bigint NOT NULL,
    carried_bytes bigint DEFAULT 0 NOT NULL,
    backdated_bytes bigint DEFAULT 0 NOT NULL,
    last_cycle_mark_bytes bigint DEFAULT 0 NOT NULL,
    withheld boolean DEFAULT false NOT NULL,
    marked_at timestamp with time zone,
    msisdn text,
    left_early boolean DEFAULT false NOT NULL,
    settled_at timestamp with time zone,
    unanswered boolean DEFAULT false NOT NULL
);
CREATE TABLE public.database_health (
    only_row boolean DEFAULT true NOT NULL,
    probed_at timestamp with time zone,
    disk_full_at timestamp with time zone,
    disk_measured_at timestamp with time zone,
    disk_used_bytes bigint,
    disk_free_bytes bigint,
    CONSTRAINT database_health_only_row_check CHECK (only_row)
);
CREATE TABLE public.day_end_passes (
    account_id bigint NOT NULL,
    midnight timestamp with time zone,
    probe_at timestamp with time zone,
    lagging boolean DEFAULT false NOT NULL,
    complete_at timestamp with time zone,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    first_after_id bigint DEFAULT 0 NOT NULL,
    after_id bigint DEFAULT 0 NOT NULL,
    wrapped boolean DEFAULT false NOT NULL,
    cards bigint DEFAULT 0 NOT NULL,
    answered bigint DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    requested boolean DEFAULT false NOT NULL
)
WITH (fillfactor='20');
CREATE TABLE public.day_end_probes (
    account_id bigint NOT NULL,
    slot bigint NOT NULL,
    card_id bigint NOT NULL,
    bytes bigint NOT NULL,
    read_at timestamp with time zone NOT NULL
)
WITH (fillfactor='20');
CREATE TABLE public.deliveries (
    id bigint NOT NULL,
    channel_id bigint NOT NULL,
    message_id text NOT NULL,
    digest jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    state text NOT NULL,
    attempts integer NOT NULL,
    due_at timestamp with time zone,
    leased_until timestamp with time zone,
    failure jsonb,
    reached text[],
    CONSTRAINT deliveries_check CHECK (((due_at IS NOT NULL) = (state = 'pending'::text))),
    CONSTRAINT deliveries_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'sent'::text, 'partial'::text, 'failed'::text, 'cancelled'::text])))
);
ALTER TABLE public.deliveries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.deliveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.devices (
    id bigint NOT NULL,
    device_no text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    case_twin integer DEFAULT 0 NOT NULL,
    customer_id bigint
);
CREATE TABLE public.diagnoses (
    id bigint NOT NULL,
    card_id bigint NOT NULL,
    customer_id bigint,
    actor text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    expires_at timestamp with time zone NOT NULL,
    checks jsonb DEFAULT '[]'::jsonb NOT NULL
);
ALTER TABLE public.diagnoses ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.diagnoses_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.differing_cards (
    card_id bigint NOT NULL
);
CREATE TABLE public.ending_pass (
    only_row boolean DEFAULT true NOT NULL,
    finished_at timestamp with time zone,
    after_ends_at timestamp with time zone,
    after_holder_id bigint DEFAULT 0 NOT NULL,
    CONSTRAINT ending_pass_only_row_check CHECK (only_row)
);
CREATE TABLE public.event_batches (
    last_position bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    entry_ids bigint[] NOT NULL,
    types text[] NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.feed_head (
    only_row boolean DEFAULT true NOT NULL,
    last_position bigint NOT NULL,
    CONSTRAINT feed_head_only_row_check CHECK (only_row)
);
CREATE TABLE public.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.group_listings (
    account_id bigint NOT NULL,
    pass bigint NOT NULL,
    pages_read integer NOT NULL,
    due_at timestamp with time zone NOT NULL,
    listed_at timestamp with time zone,
    last_error text,
    last_error_kind text
);
CREATE TABLE public.group_members (
    id bigint NOT NULL,
    group_id bigint NOT NULL,
    card_id bigint,
    listed_in bigint NOT NULL,
    msisdn text NOT NULL COLLATE pg_catalog."C",
    iccid text COLLATE pg_catalog."C"
)
WITH (fillfactor='85');
ALTER TABLE public.group_members ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.group_members_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.holders (
    id bigint NOT NULL,
    top_priority integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone,
    ends_at timestamp with time zone,
    ending_cards smallint DEFAULT 0 NOT NULL,
    queued boolean DEFAULT false NOT NULL,
    lapsed_at timestamp with time zone,
    has_held_card boolean DEFAULT false NOT NULL,
    customer_id bigint,
    is_pool boolean DEFAULT false NOT NULL,
    auto_renew boolean DEFAULT false NOT NULL,
    renew_at timestamp with time zone,
    renewal_usage_id bigint,
    renewal_failure text,
    CONSTRAINT holders_top_priority_check CHECK (((top_priority >= 0) AND (top_priority <= 999)))
)
WITH (fillfactor='85');
ALTER TABLE public.holders ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.holders_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.import_findings (
    import_id bigint NOT NULL,
    list text NOT NULL COLLATE pg_catalog."C",
    line bigint NOT NULL,
    "row" jsonb NOT NULL,
    changes jsonb
);
CREATE TABLE public.import_parts (
    id bigint NOT NULL,
    import_id bigint NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    contents bytea NOT NULL
);
ALTER TABLE ONLY public.import_parts ALTER COLUMN contents SET STORAGE EXTERNAL;
ALTER TABLE public.import_parts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.import_parts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.imported_packages (
    usage_id bigint NOT NULL,
    fingerprint bigint NOT NULL
);
CREATE TABLE public.imports (
    id bigint NOT NULL,
    kind text NOT NULL,
    file_name text NOT NULL,
    account text NOT NULL,
    ignored jsonb NOT NULL,
    summary jsonb NOT NULL,
    batch_id bigint,
    created_by text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    untitled jsonb DEFAULT '[]'::jsonb NOT NULL,
    hidden_rows bigint DEFAULT 0 NOT NULL,
    CONSTRAINT imports_kind_check CHECK ((kind = ANY (ARRAY['cards'::text, 'packages'::text])))
);
ALTER TABLE public.imports ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.imports_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.installation (
    only_row boolean DEFAULT true NOT NULL,
    sandbox boolean NOT NULL,
    zone text,
    key_fingerprint text,
    CONSTRAINT installation_only_row_check CHECK (only_row)
);
CREATE TABLE public.internal_errors (
    minute timestamp with time zone NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    detail text NOT NULL,
    CONSTRAINT internal_errors_count_check CHECK ((count > 0))
);
CREATE TABLE public.kept_upload_chunks (
    upload_id bigint NOT NULL,
    "position" bigint NOT NULL,
    contents bytea NOT NULL
);
CREATE TABLE public.kept_uploads (
    id bigint NOT NULL,
    kind text NOT NULL,
    file_name text NOT NULL,
    account text NOT NULL,
    encoding text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    CONSTRAINT kept_uploads_kind_check CHECK ((kind = ANY (ARRAY['cards'::text, 'packages'::text])))
);
ALTER TABLE public.kept_uploads ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.kept_uploads_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.margin_counts (
    report_id bigint NOT NULL,
    fees_id bigint NOT NULL
);
CREATE TABLE public.margin_lines (
    report_id bigint NOT NULL,
    customer_id bigint NOT NULL,
    package_code text NOT NULL COLLATE pg_catalog."C",
    sales_fen bigint NOT NULL,
    cards bigint NOT NULL,
    idle_cards bigint NOT NULL,
    fees_fen bigint NOT NULL,
    used_bytes bigint NOT NULL,
    traffic_fen numeric NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.memberships (
    id bigint NOT NULL,
    card_id bigint NOT NULL,
    holder_id bigint,
    left_at timestamp with time zone NOT NULL
);
ALTER TABLE public.memberships ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.memberships_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.meters (
    card_id bigint NOT NULL,
    read_at timestamp with time zone,
    counter_bytes bigint DEFAULT 0 NOT NULL,
    mark_bytes bigint DEFAULT 0 NOT NULL,
    marked_at timestamp with time zone,
    cycle_start timestamp with time zone,
    cycle_bytes bigint DEFAULT 0 NOT NULL,
    last_cycle_mark_bytes bigint DEFAULT 0 NOT NULL,
    reset_seen boolean DEFAULT false NOT NULL,
    below integer DEFAULT 0 NOT NULL,
    agreeing integer DEFAULT 0 NOT NULL,
    credits jsonb,
    unmetered_bytes bigint DEFAULT 0 NOT NULL,
    peak_per_hour bigint DEFAULT 0 NOT NULL,
    pace_known boolean DEFAULT false NOT NULL,
    set_aside_bytes bigint,
    set_aside_read_at timestamp with time zone,
    set_aside_at timestamp with time zone,
    leapt_at timestamp with time zone,
    leapt_from_bytes bigint,
    owes_usage_id bigint,
    day_end_at timestamp with time zone,
    mark_named boolean DEFAULT false NOT NULL,
    inherited_bytes bigint DEFAULT 0 NOT NULL,
    backdated_bytes bigint DEFAULT 0 NOT NULL,
    recent_per_hour bigint DEFAULT 0 NOT NULL,
    surplus_bytes bigint DEFAULT 0 NOT NULL,
    CONSTRAINT meters_cycle_bytes_check CHECK ((cycle_bytes >= 0))
)
WITH (fillfactor='70');
CREATE TABLE public.operations (
    id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    subject_id bigint,
    actor text COLLATE pg_catalog."C",
    target text,
    reason text,
    note text,
    usage_id bigint,
    used_bytes bigint,
    limit_bytes bigint,
    counter_bytes bigint,
    amount_bytes bigint,
    read_at timestamp with time zone,
    until timestamp with time zone,
    changes jsonb,
    customer_id bigint
);
ALTER TABLE public.operations ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.operations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.orders (
    id bigint NOT NULL,
    order_no text NOT NULL COLLATE pg_catalog."C",
    usage_id bigint NOT NULL,
    holder_id bigint NOT NULL,
    package_code text NOT NULL COLLATE pg_catalog."C",
    idempotency_key text COLLATE pg_catalog."C",
    created_by text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    customer_id bigint,
    price_fen bigint NOT NULL,
    external_no text COLLATE pg_catalog."C",
    start_on text,
    joined_cards integer,
    request_digest text,
    CONSTRAINT orders_price_fen_check CHECK ((price_fen >= 0))
);
ALTER TABLE public.orders ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.orders_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.package_terms (
    id bigint NOT NULL,
    code text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    package_type text NOT NULL,
    calendar_type text,
    duration integer NOT NULL,
    reset_cycle text NOT NULL,
    allowance_bytes bigint,
    limit_bytes bigint,
    requires_real_name boolean NOT NULL,
    price_fen bigint NOT NULL,
    start_on_first_use boolean DEFAULT false NOT NULL,
    test_data_bytes bigint DEFAULT 0 NOT NULL,
    start_within_days integer DEFAULT 0 NOT NULL,
    ends_with_period boolean DEFAULT false NOT NULL,
    per_card boolean DEFAULT false NOT NULL,
    CONSTRAINT package_terms_calendar_type_check CHECK ((calendar_type = ANY (ARRAY['natural_month'::text, 'by_day'::text]))),
    CONSTRAINT package_terms_check CHECK (((limit_bytes >= 1) AND (limit_bytes <= allowance_bytes))),
    CONSTRAINT package_terms_check1 CHECK (((allowance_bytes IS NULL) = (limit_bytes IS NULL))),
    CONSTRAINT package_terms_check2 CHECK (
CASE
    WHEN (package_type = 'addon'::text) THEN ((calendar_type IS NULL) AND (duration = 0) AND (reset_cycle = 'none'::text))
    WHEN (calendar_type = 'natural_month'::text) THEN ((duration >= 1) AND (duration <= 120))
    WHEN (calendar_type = 'by_day'::text) THEN ((duration >= 1) AND (duration <= 3660))
    ELSE false
END),
    CONSTRAINT package_terms_check3 CHECK (
CASE
    WHEN start_on_first_use THEN ((package_type = 'formal'::text) AND ((start_within_days >= 1) AND (start_within_days <= 3660)))
    ELSE ((test_data_bytes = 0) AND (start_within_days = 0))
END),
    CONSTRAINT package_terms_check4 CHECK (((package_type = 'addon'::text) OR (NOT ends_with_period))),
    CONSTRAINT package_terms_package_type_check CHECK ((package_type = ANY (ARRAY['formal'::text, 'addon'::text]))),
    CONSTRAINT package_terms_price_fen_check CHECK ((price_fen >= 0)),
    CONSTRAINT package_terms_reset_cycle_check CHECK ((reset_cycle = ANY (ARRAY['monthly'::text, 'daily'::text, 'none'::text]))),
    CONSTRAINT package_terms_test_data_bytes_check CHECK ((test_data_bytes >= 0))
);
ALTER TABLE public.package_terms ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.package_terms_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.package_usages (
    id bigint NOT NULL,
    holder_id bigint NOT NULL,
    terms_id bigint NOT NULL,
    priority integer,
    master_usage_id bigint,
    status smallint NOT NULL,
    level text DEFAULT 'normal'::text NOT NULL,
    activated_at timestamp with time zone,
    starts_at timestamp with time zone,
    ends_at timestamp with time zone,
    period_start timestamp with time zone,
    used_bytes bigint DEFAULT 0 NOT NULL,
    warned boolean DEFAULT false NOT NULL,
    overrun boolean DEFAULT false NOT NULL,
    open_alert text,
    checked_at timestamp with time zone,
    balance_unknown boolean DEFAULT false NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    retry_at timestamp with time zone,
    last_error text,
    not_before timestamp with time zone,
    planned_end timestamp with time zone,
    customer_id bigint,
    waiting_since timestamp with time zone,
    starts_by timestamp with time zone,
    test_used_bytes bigint DEFAULT 0 NOT NULL,
    started_by_use boolean DEFAULT false NOT NULL,
    shares integer,
    earlier_shares integer,
    CONSTRAINT package_usages_check CHECK (((priority IS NULL) <> (master_usage_id IS NULL))),
    CONSTRAINT package_usages_check1 CHECK (((status <> 0) OR ((activated_at IS NULL) AND (ends_at IS NULL)))),
    CONSTRAINT package_usages_check2 CHECK (((status <> ALL (ARRAY[1, 2, 3])) OR ((activated_at IS NOT NULL) AND (starts_at <= ends_at) AND (period_start IS NOT NULL)))),
    CONSTRAINT package_usages_level_check CHECK ((level = ANY (ARRAY['normal'::text, 'warning'::text, 'exceeded'::text]))),
    CONSTRAINT package_usages_priority_check CHECK (((priority >= 1) AND (priority <= 999))),
    CONSTRAINT package_usages_status_check CHECK (((status >= 0) AND (status <= 4))),
    CONSTRAINT package_usages_used_bytes_check CHECK ((used_bytes >= 0))
)
WITH (fillfactor='80');
ALTER TABLE public.package_usages ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.package_usages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.packages (
    code text NOT NULL COLLATE pg_catalog."C",
    terms_id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    withdrawn_at timestamp with time zone,
    case_twin integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.password_tries (
    name_hash bytea NOT NULL,
    network text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.past_customers (
    id bigint NOT NULL,
    holder_id bigint NOT NULL,
    customer_id bigint,
    left_at timestamp with time zone NOT NULL
);
ALTER TABLE public.past_customers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.past_customers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.past_periods (
    usage_id bigint NOT NULL,
    period_start timestamp with time zone NOT NULL,
    used_bytes bigint NOT NULL,
    CONSTRAINT past_periods_used_bytes_check CHECK ((used_bytes >= 0))
);
CREATE TABLE public.polling_policies (
    id bigint NOT NULL,
    "position" integer NOT NULL,
    name text NOT NULL,
    account_id bigint,
    state text,
    usage_seconds integer NOT NULL,
    status_seconds integer NOT NULL,
    real_name_seconds integer NOT NULL,
    CONSTRAINT polling_policies_real_name_seconds_check CHECK ((real_name_seconds >= 60)),
    CONSTRAINT polling_policies_status_seconds_check CHECK ((status_seconds >= 60)),
    CONSTRAINT polling_policies_usage_seconds_check CHECK ((usage_seconds >= 60))
);
ALTER TABLE public.polling_policies ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.polling_policies_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.pool_entries (
    pool_id bigint NOT NULL,
    day timestamp with time zone NOT NULL,
    usage_id bigint NOT NULL,
    period_start timestamp with time zone NOT NULL,
    layer integer NOT NULL,
    bytes bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.pool_members (
    pool_id bigint NOT NULL,
    card_id bigint NOT NULL,
    joined_at timestamp with time zone NOT NULL,
    left_at timestamp with time zone,
    paid_usage_id bigint DEFAULT 0 NOT NULL,
    usage_id bigint DEFAULT 0 NOT NULL,
    period_start timestamp with time zone,
    used_bytes bigint DEFAULT 0 NOT NULL,
    per_hour bigint DEFAULT 0 NOT NULL,
    stopped smallint DEFAULT 0 NOT NULL,
    capped smallint DEFAULT 0 NOT NULL,
    verified smallint DEFAULT 0 NOT NULL,
    stopped_by_hand smallint DEFAULT 0 NOT NULL,
    CONSTRAINT pool_members_used_bytes_check CHECK ((used_bytes >= 0))
)
WITH (fillfactor='70');
CREATE TABLE public.pool_turns (
    id bigint NOT NULL,
    pool_id bigint NOT NULL,
    place integer NOT NULL,
    card_ids bigint[] NOT NULL
);
ALTER TABLE public.pool_turns ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.pool_turns_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.pools (
    id bigint NOT NULL,
    pool_no text NOT NULL COLLATE pg_catalog."C",
    customer_id bigint,
    created_at timestamp with time zone NOT NULL,
    card_limit_bytes bigint,
    members integer DEFAULT 0 NOT NULL,
    per_hour bigint DEFAULT 0 NOT NULL,
    stopped integer DEFAULT 0 NOT NULL,
    capped integer DEFAULT 0 NOT NULL,
    verified integer DEFAULT 0 NOT NULL,
    supply text DEFAULT 'none'::text NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    usage_id bigint DEFAULT 0 NOT NULL,
    period_start timestamp with time zone,
    latest_start timestamp with time zone,
    unsettled boolean DEFAULT false NOT NULL,
    stopped_by_hand integer DEFAULT 0 NOT NULL,
    CONSTRAINT pools_card_limit_bytes_check CHECK ((card_limit_bytes > 0)),
    CONSTRAINT pools_members_check CHECK (((members >= 0) AND (members <= 100000))),
    CONSTRAINT pools_supply_check CHECK ((supply = ANY (ARRAY['none'::text, 'ample'::text, 'low'::text, 'spent'::text])))
)
WITH (fillfactor='50');
CREATE TABLE public.recovery_codes (
    user_id bigint NOT NULL,
    code_hash bytea NOT NULL
);
CREATE TABLE public.report_cycles (
    id bigint NOT NULL,
    report_id bigint NOT NULL,
    account_id bigint NOT NULL,
    cycle_start timestamp with time zone NOT NULL,
    cards bigint NOT NULL,
    differing bigint NOT NULL,
    unsplit bigint NOT NULL,
    counter_bytes bigint NOT NULL,
    charged_bytes bigint NOT NULL,
    unpackaged_bytes bigint NOT NULL,
    overage_bytes bigint NOT NULL,
    settled bigint DEFAULT 0 NOT NULL,
    unsettled_listed bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='50');
ALTER TABLE public.report_cycles ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.report_cycles_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.report_differences (
    cycle_id bigint NOT NULL,
    card_id bigint NOT NULL,
    counter_bytes bigint NOT NULL,
    charged_bytes bigint NOT NULL,
    unpackaged_bytes bigint,
    overage_bytes bigint,
    gap_bytes bigint NOT NULL,
    settled boolean DEFAULT false NOT NULL
);
CREATE TABLE public.report_lines (
    report_id bigint NOT NULL,
    dimension text NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    holder_id bigint NOT NULL,
    used_bytes bigint NOT NULL,
    overage_bytes bigint NOT NULL,
    unpackaged_bytes bigint NOT NULL,
    corrected_bytes bigint NOT NULL,
    sold bigint NOT NULL,
    sales_fen bigint NOT NULL,
    CONSTRAINT report_lines_dimension_check CHECK ((dimension = ANY (ARRAY['customer'::text, 'package'::text])))
);
CREATE TABLE public.reports (
    id bigint NOT NULL,
    month timestamp with time zone NOT NULL,
    state text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    counted_to bigint NOT NULL,
    last_holder_id bigint NOT NULL,
    CONSTRAINT reports_state_check CHECK ((state = ANY (ARRAY['counting'::text, 'ready'::text, 'replaced'::text])))
)
WITH (fillfactor='50');
ALTER TABLE public.reports ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.reports_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.reschedule_pass (
    only_row boolean DEFAULT true NOT NULL,
    last_card_id bigint,
    CONSTRAINT reschedule_pass_only_row_check CHECK (only_row)
)
WITH (fillfactor='20');
CREATE TABLE public.retention (
    only_row boolean DEFAULT true NOT NULL,
    statistics_days integer DEFAULT 30 NOT NULL,
    results_days integer DEFAULT 30 NOT NULL,
    alerts_days integer DEFAULT 180 NOT NULL,
    usage_days integer DEFAULT 400 NOT NULL,
    jobs_days integer DEFAULT 7 NOT NULL,
    nightly boolean DEFAULT true NOT NULL,
    hour integer DEFAULT 3 NOT NULL,
    cycles_days integer DEFAULT 1100 NOT NULL,
    folded_before timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    cycles_removed_before timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    CONSTRAINT retention_hour_check CHECK (((hour >= 0) AND (hour <= 23))),
    CONSTRAINT retention_only_row_check CHECK (only_row)
);
CREATE TABLE public.river_job (
    id bigint NOT NULL,
    state public.river_job_state DEFAULT 'available'::public.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);
CREATE SEQUENCE public.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_job_id_seq OWNED BY public.river_job.id;
CREATE UNLOGGED TABLE public.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);
CREATE TABLE public.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);
CREATE TABLE public.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);
CREATE SEQUENCE public.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_notification_id_seq OWNED BY public.river_notification.id;
CREATE TABLE public.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.safety_pass (
    only_row boolean DEFAULT true NOT NULL,
    started_at timestamp with time zone,
    last_holder_id bigint DEFAULT 0 NOT NULL,
    requested boolean DEFAULT false NOT NULL,
    finished_from timestamp with time zone,
    CONSTRAINT safety_pass_only_row_check CHECK (only_row)
)
WITH (fillfactor='20');
CREATE TABLE public.sales_changes (
    ordered_at timestamp with time zone NOT NULL,
    sold bigint NOT NULL,
    sales_fen bigint NOT NULL
);
CREATE TABLE public.sales_totals (
    ordered_at timestamp with time zone NOT NULL,
    sold bigint NOT NULL,
    sales_fen bigint NOT NULL
);
CREATE TABLE public.sandbox (
    only_row boolean DEFAULT true NOT NULL,
    frozen_at timestamp with time zone,
    ahead_micros bigint NOT NULL,
    used_until timestamp with time zone NOT NULL,
    ready boolean NOT NULL,
    figures_set_on bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    CONSTRAINT sandbox_only_row_check CHECK (only_row)
)
WITH (fillfactor='20');
CREATE TABLE public.second_factor_rule (
    only_row boolean DEFAULT true NOT NULL,
    required_for text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT second_factor_rule_only_row_check CHECK (only_row)
);
CREATE TABLE public.second_factors (
    id bigint NOT NULL,
    credentials bytea NOT NULL,
    enrolled_at timestamp with time zone DEFAULT now() NOT NULL,
    last_step bigint NOT NULL,
    wrong_codes integer DEFAULT 0 NOT NULL,
    wait_until timestamp with time zone
);
CREATE TABLE public.settings (
    only_row boolean DEFAULT true NOT NULL,
    warning_percent integer DEFAULT 95 NOT NULL,
    safety_seconds integer DEFAULT 3600 NOT NULL,
    brake_window integer DEFAULT 50 NOT NULL,
    brake_trips integer DEFAULT 20 NOT NULL,
    brake_lapse_percent integer DEFAULT 20 NOT NULL,
    brake_lapse_cards integer DEFAULT 1000 NOT NULL,
    CONSTRAINT settings_brake_lapse_cards_check CHECK ((brake_lapse_cards >= 1)),
    CONSTRAINT settings_brake_lapse_percent_check CHECK (((brake_lapse_percent >= 1) AND (brake_lapse_percent <= 100))),
    CONSTRAINT settings_brake_window_check CHECK (((brake_window >= 1) AND (brake_window <= 10000))),
    CONSTRAINT settings_check CHECK (((brake_trips >= 1) AND (brake_trips <= brake_window))),
    CONSTRAINT settings_only_row_check CHECK (only_row),
    CONSTRAINT settings_safety_seconds_check CHECK ((safety_seconds >= 60)),
    CONSTRAINT settings_warning_percent_check CHECK (((warning_percent >= 1) AND (warning_percent <= 99)))
);
CREATE TABLE public.setup_links (
    secret_hash bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.sign_ins (
    secret_hash bytea NOT NULL,
    user_id bigint NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    active_at timestamp with time zone DEFAULT now() NOT NULL,
    code_given boolean DEFAULT false NOT NULL,
    enrol_until timestamp with time zone,
    offered_secret bytea
);
CREATE TABLE public.simulated_cards (
    iccid text NOT NULL,
    usage_bytes bigint NOT NULL,
    bytes_per_hour bigint NOT NULL,
    real_name boolean NOT NULL,
    stopped boolean NOT NULL,
    stop_reason text NOT NULL,
    cancelled boolean NOT NULL,
    failing boolean NOT NULL,
    stop_calls integer NOT NULL,
    resume_calls integer NOT NULL,
    changed_at timestamp with time zone,
    cool_down_until timestamp with time zone,
    before_reset_bytes bigint NOT NULL,
    reset_at timestamp with time zone,
    inactive boolean DEFAULT false NOT NULL,
    transferred boolean DEFAULT false NOT NULL,
    msisdn text DEFAULT ''::text NOT NULL,
    group_id text DEFAULT ''::text NOT NULL,
    unlisted boolean DEFAULT false NOT NULL,
    figures jsonb DEFAULT '{}'::jsonb NOT NULL,
    stage text DEFAULT ''::text NOT NULL,
    powered_off boolean DEFAULT false NOT NULL,
    offline boolean DEFAULT false NOT NULL,
    data_off boolean DEFAULT false NOT NULL,
    network_reset_at timestamp with time zone,
    activate_calls integer DEFAULT 0 NOT NULL,
    CONSTRAINT simulated_cards_bytes_per_hour_check CHECK ((bytes_per_hour >= 0)),
    CONSTRAINT simulated_cards_usage_bytes_check CHECK ((usage_bytes >= 0))
)
WITH (fillfactor='70');
CREATE TABLE public.simulated_faults (
    protocol text NOT NULL,
    faults jsonb NOT NULL
);
CREATE TABLE public.simulated_groups (
    id text NOT NULL,
    name text NOT NULL,
    allowance_bytes bigint NOT NULL,
    CONSTRAINT simulated_groups_allowance_bytes_check CHECK ((allowance_bytes >= 0))
);
CREATE TABLE public.simulated_jobs (
    id bigint NOT NULL,
    ready_at timestamp with time zone NOT NULL,
    results jsonb NOT NULL
);
ALTER TABLE public.simulated_jobs ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.simulated_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.spent_calls (
    account_id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    span_seconds integer NOT NULL,
    place smallint NOT NULL,
    start timestamp with time zone NOT NULL,
    calls bigint NOT NULL
)
WITH (fillfactor='20');
CREATE TABLE public.tags (
    tag text NOT NULL COLLATE pg_catalog."C",
    holder_id bigint NOT NULL,
    by_agent boolean DEFAULT false NOT NULL,
    by_staff boolean DEFAULT true NOT NULL,
    CONSTRAINT tags_check CHECK ((by_agent OR by_staff))
);
CREATE TABLE public.timings (
    span_seconds integer NOT NULL,
    start timestamp with time zone NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    account_id bigint NOT NULL,
    bucket smallint NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    total_micros bigint NOT NULL,
    max_micros bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.unnumbered_batches (
    id bigint NOT NULL,
    written_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    at timestamp with time zone NOT NULL,
    entry_ids bigint[] NOT NULL,
    types text[] NOT NULL COLLATE pg_catalog."C",
    customer_ids bigint[]
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');
ALTER TABLE public.unnumbered_batches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.unnumbered_batches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.usage_entries (
    card_id bigint NOT NULL,
    day timestamp with time zone NOT NULL,
    usage_id bigint NOT NULL,
    period_start timestamp with time zone NOT NULL,
    layer integer NOT NULL,
    bytes bigint NOT NULL,
    customer_id bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE public.users (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    role public.staff_role NOT NULL,
    password_hash text NOT NULL,
    language text DEFAULT ''::text NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    signed_in_at timestamp with time zone,
    customer_id bigint,
    CONSTRAINT users_check CHECK (((customer_id IS NULL) OR ((role)::text = ANY (ARRAY['reviewer'::text, 'support'::text]))))
);
ALTER TABLE public.users ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.verified_balances (
    holder_id bigint NOT NULL,
    usage_id bigint NOT NULL,
    period_start timestamp with time zone NOT NULL,
    before_day timestamp with time zone NOT NULL,
    bytes bigint NOT NULL
);
CREATE TABLE public.verify_pass (
    only_row boolean DEFAULT true NOT NULL,
    started_at timestamp with time zone,
    running boolean DEFAULT false NOT NULL,
    checked_to bigint DEFAULT 0 NOT NULL,
    found bigint DEFAULT 0 NOT NULL,
    example text DEFAULT ''::text NOT NULL,
    started_xid bigint,
    changed_since timestamp with time zone,
    changed_since_xid bigint,
    nights bigint DEFAULT 0 NOT NULL,
    CONSTRAINT verify_pass_only_row_check CHECK (only_row)
)
WITH (fillfactor='20');
CREATE TABLE public.webhook_deliveries (
    subscription_id bigint NOT NULL,
    "position" bigint NOT NULL,
    entry_id bigint NOT NULL,
    event_at timestamp with time zone NOT NULL,
    state text NOT NULL,
    attempts integer NOT NULL,
    first_tried_at timestamp with time zone NOT NULL,
    tried_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    failure jsonb,
    CONSTRAINT webhook_deliveries_check CHECK (((due_at IS NOT NULL) = (state = 'pending'::text))),
    CONSTRAINT webhook_deliveries_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'sent'::text, 'failed'::text])))
);
CREATE TABLE public.webhook_subscriptions (
    id bigint NOT NULL,
    name text NOT NULL,
    customer_id bigint,
    types text[] NOT NULL,
    language text NOT NULL,
    host text NOT NULL,
    credentials bytea NOT NULL,
    paused_by text,
    "position" bigint NOT NULL,
    failed_rounds integer DEFAULT 0 NOT NULL,
    rest_until timestamp with time zone,
    retried_last boolean DEFAULT false NOT NULL,
    gave_up_at timestamp with time zone,
    served_at timestamp with time zone DEFAULT now() NOT NULL,
    leased_until timestamp with time zone,
    CONSTRAINT webhook_subscriptions_paused_by_check CHECK ((paused_by = ANY (ARRAY['admin'::text, 'receiver'::text, 'restore'::text]))),
    CONSTRAINT webhook_subscriptions_types_check CHECK ((types <> '{}'::text[]))
)
WITH (fillfactor='50');
ALTER TABLE public.webhook_subscriptions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.webhook_subscriptions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.workers (
    id text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    started_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone NOT NULL
)
WITH (fillfactor='20');
CREATE TABLE public.wrong_holders (
    id bigint NOT NULL
);
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.account_abilities VALUES
	(2, 'closing', NULL, '2026-04-04 17:00:00+00', 0, NULL, NULL, '', ''),
	(3, 'closing', NULL, '2026-04-04 17:00:00+00', 0, NULL, NULL, '', ''),
	(4, 'closing', NULL, '2026-04-04 17:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'closing', NULL, '2026-04-04 17:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'day_end', NULL, '2026-04-05 12:00:00+00', 0, NULL, NULL, '', ''),
	(3, 'day_end', NULL, '2026-04-05 12:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'sign_in', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'status', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'usage', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'real_name', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'groups', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'binding', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'data_service', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'power', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, NULL, NULL, '', ''),
	(1, 'session', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, NULL, NULL, '', '');
INSERT INTO public.account_work VALUES
	(1, 'command_jobs', NULL, NULL),
	(2, 'closing', '2026-04-05 17:00:00+00', NULL),
	(3, 'closing', '2026-04-05 17:00:00+00', NULL),
	(4, 'closing', '2026-04-05 17:00:00+00', NULL),
	(1, 'closing', '2026-04-05 17:00:00+00', NULL),
	(1, 'day_end', '2026-04-05 16:00:00+00', NULL),
	(3, 'day_end', '2026-04-05 16:00:00+00', NULL),
	(1, 'group_totals', '2026-04-05 12:10:00+00', NULL),
	(1, 'group_members', '2026-04-05 13:00:00+00', NULL);
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES
	(1, 'mobile', '中国移动 China Mobile', 'onelink', 'https://simulator.invalid/onelink', '\x6c6c3cebfaef333c9097235219b1164453ad28d2c158ec9581ff4907d8543d0817c2459edd3c72509782cb03ac9c7d39d049d72b6c36c3c26ca710c795e1734f6513882a31aa29bad4329f', 1, 0, 180, 0, 10000, true, false, '2026-03-24 07:00:00+00', 'Asia/Shanghai', 0, NULL, NULL),
	(2, 'unicom', '中国联通 China Unicom', 'unicom', 'https://simulator.invalid/unicom', '\x6f421ba6af7627234c4d18280ce57cbca4709b40f3efe7322381c4667eb581410c4a86505de534c497a79bc72893e8213f2c3c751dd13ddc2ed43b7ea9e2340339e6a3696acbf2a363a8798e40e0b2975615c9970cd3e091b03758620e3e4822f3ccfed1808f85', 27, 0, 0, 0, 10000, true, false, '2026-03-24 07:00:00+00', 'Asia/Shanghai', 0, NULL, NULL),
	(3, 'telecom', '中国电信 China Telecom', 'telecom', 'https://simulator.invalid/telecom', '\x74211dc19f6575644c2cb3613aa66db27e96e7ad964b3a1cdc90843fd82739fab7924be01cdcf54e7a4b5bea9a884d3a50f2a1a5dbe6864f6034fcfba06e0a0f65c3f28ee70b6ee45259feb6ff928e6f9a68a819aa8073c36423cbda2725541668228ee8ce73f9', 1, 0, 0, 0, 10000, true, false, '2026-03-24 07:00:00+00', 'Asia/Shanghai', 0, NULL, NULL),
	(4, 'cisco', 'Cisco Control Center', 'cisco', 'https://simulator.invalid/cisco', '\xc11fd4594a60160e2364038238199bc54eff1dd3b8f5feb5730d8ef095bdce43273513d80f6e60a0cfa755864c73fe9f276cba263ceb79b33f117d4f32bcae9f7bc0ac5d402af6394a5364', 1, 0, 0, 0, 10000, true, false, '2026-03-24 07:00:00+00', 'Asia/Shanghai', 0, NULL, NULL);
INSERT INTO public.agent_checks VALUES
	(11, 'poll', 20, '2027-01-01 08:41:15.759302+00', 1),
	(11, 'poll', 21, '2027-01-01 08:41:15.759302+00', 1);
INSERT INTO public.alert_breaches VALUES
	('backlog', 0, 'commands', '2026-04-05 12:00:00+00');
INSERT INTO public.alert_news VALUES
	(1, 'usage_warning', '2026-03-18 15:55:00+00', 1, false);
INSERT INTO public.alert_routes VALUES
	('usage_exceeded', 1, '2026-04-04 17:00:00+00');
INSERT INTO public.alert_rules VALUES
	('activation_delay', true, 'critical', 60, 0, 1),
	('activation_failed', true, 'critical', 0, 0, 1),
	('brake', true, 'critical', 0, 0, 1),
	('verify_failed', true, 'critical', 0, 0, 1),
	('backlog', true, 'warning', 1000, 0, 5),
	('failure_rate', true, 'warning', 5, 0, 5),
	('command_failed', true, 'warning', 0, 0, 5),
	('stale_readings', true, 'warning', 0, 0, 5),
	('unmetered_usage', true, 'warning', 100, 0, 15),
	('usage_exceeded', true, 'warning', 0, 0, 15),
	('usage_warning', true, 'info', 0, 0, 60),
	('database_unwritable', true, 'critical', 0, 0, 1),
	('internal_errors', true, 'critical', 0, 0, 5),
	('disk_space', true, 'warning', 90, 0, 60),
	('channel_failing', true, 'warning', 0, 0, 15),
	('group_exceeded', true, 'critical', 0, 0, 5),
	('group_running_out', true, 'warning', 7, 0, 60),
	('renewal_failed', true, 'warning', 0, 0, 60),
	('webhook_failing', true, 'warning', 0, 0, 60),
	('retired_running', true, 'warning', 0, 0, 15),
	('ability_off', true, 'warning', 0, 0, 15);
INSERT INTO public.alerts OVERRIDING SYSTEM VALUE VALUES
	(1, 'usage_warning', 'info', 8, 9, 0, '', 2051317378, 2147483648, '', '2026-03-18 15:55:00+00', '2026-03-19 15:55:00+00', NULL, NULL, NULL),
	(3, 'usage_warning', 'info', 2, 3, 0, '', 2047364822, 2147483648, '', '2026-03-20 15:55:00+00', '2026-03-21 15:55:00+00', NULL, NULL, NULL),
	(4, 'usage_warning', 'info', 9, 11, 0, '', 2136380614, 2147483648, '', '2026-03-20 15:55:00+00', '2026-03-21 15:55:00+00', NULL, NULL, NULL),
	(2, 'usage_exceeded', 'warning', 8, 9, 0, '', 2182864785, 2147483648, '', '2026-03-19 15:55:00+00', '2026-03-22 06:25:00+00', NULL, NULL, NULL),
	(10, 'stale_readings', 'warning', 0, 0, 4, '', 2, 3600, '', '2026-03-25 07:00:00+00', '2026-03-25 07:00:00+00', NULL, NULL, NULL),
	(11, 'stale_readings', 'warning', 0, 0, 1, '', 9, 3600, '', '2026-03-25 07:00:00+00', '2026-03-25 07:00:00+00', NULL, NULL, NULL),
	(9, 'unmetered_usage', 'warning', 18, 0, 0, '2026-03-25', 419430400, 104857600, '', '2026-03-25 07:00:00+00', '2026-03-31 17:00:00+00', NULL, NULL, NULL),
	(5, 'usage_exceeded', 'warning', 2, 3, 0, '', 2163733693, 2147483648, '', '2026-03-21 15:55:00+00', '2026-04-04 17:00:00+00', NULL, NULL, NULL),
	(6, 'usage_exceeded', 'warning', 9, 11, 0, '', 2257808997, 2147483648, '', '2026-03-21 15:55:00+00', '2026-04-04 17:00:00+00', NULL, NULL, NULL),
	(8, 'usage_warning', 'info', 1, 1, 0, '', 2068252761, 2147483648, '', '2026-03-24 06:00:00+00', '2026-04-04 17:00:00+00', NULL, NULL, NULL),
	(12, 'activation_delay', 'critical', 0, 0, 0, '', 262800, 60, '', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', NULL, NULL, NULL),
	(7, 'command_failed', 'warning', 13, 0, 0, '', 3, 0, 'Telecom answered 990003: 该卡处理失败', '2026-03-23 15:55:00+00', NULL, NULL, NULL, 8),
	(13, 'channel_failing', 'warning', 0, 0, 0, 'ops', 0, 0, '', '2026-04-05 12:00:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.api_tokens OVERRIDING SYSTEM VALUE VALUES
	(1, 'demo', 'admin', '\xf94e60f9083e1b2f87a89f54306f603bb3a228d21f83fa027f4ed65fa972a796', '2026-12-31 15:43:43.6266+00', '2026-12-31 15:44:15.289437+00', NULL, NULL);
INSERT INTO public.balance_entries OVERRIDING SYSTEM VALUE VALUES
	(1, 11, '2026-04-04 17:00:00+00', 'payment', 50000, 50000, 0, NULL, 'bank transfer', 'Z2BZMC553E6ADCYX2MJ35FJPWJ', 'tester'),
	(2, 11, '2026-04-04 17:00:00+00', 'order', -1800, 48200, 1800, 32, NULL, NULL, 'tester'),
	(3, 11, '2026-04-04 17:00:00+00', 'order', -650, 47550, 2450, 33, NULL, NULL, 'tester'),
	(4, 11, '2026-04-04 17:00:00+00', 'order', 0, 47550, 2450, 34, NULL, NULL, 'tester'),
	(5, 11, '2026-04-05 12:00:00+00', 'order', -500, 47050, 2950, 35, NULL, NULL, 'tester');
INSERT INTO public.batch_items VALUES
	(1, 2, NULL, NULL, '89860400000000000009', 'failed', 0, '{"key": "error.card_unknown", "args": ["89860400000000000009"], "code": "CodeNotFound"}', NULL),
	(1, 1, 15, 1, NULL, 'succeeded', 0, NULL, NULL),
	(3, 1, 22, 1, NULL, 'succeeded', 0, NULL, NULL);
INSERT INTO public.batch_orders VALUES
	(33, 3);
INSERT INTO public.batches OVERRIDING SYSTEM VALUE VALUES
	(1, 'poll', '{"kind": "usage"}', 'list', '', NULL, NULL, '\x970f044cd4c4067c39772eaf1a780d1b26cf204a503c12607cc8a8552a0184e5', false, '', 2, 1, 1, 0, 1, 0, 'token:demo', '2026-03-25 07:00:00+00', NULL, NULL, '2026-03-25 07:00:00+00', false, NULL),
	(2, 'import_packages', '{}', 'file', 'i.csv', NULL, NULL, NULL, false, '', 2, 1, 1, 0, 0, 0, 'admin', '2026-03-25 07:00:00+00', NULL, NULL, '2026-03-25 07:00:00+00', false, NULL),
	(3, 'order', '{"terms_id": 2, "package_code": "M-1G"}', 'list', '', NULL, NULL, '\x6faaf8585bfb758e37eb308ba3779bfcaad1e8425399d71bd691e6668d831c7e', false, '', 1, 1, 0, 0, 0, 0, 'tester', '2026-04-04 17:00:00+00', NULL, NULL, '2026-04-04 17:00:00+00', false, NULL);
INSERT INTO public.brakes VALUES
	(1, NULL, '2026-03-24 16:00:00+00', 1, NULL, NULL, NULL, NULL, NULL, false, NULL, 2, '2027-01-01 08:41:12.243073+00', NULL, NULL, NULL, NULL, '[1, 3, 11, 12, 18, 15, 20, 21, 22, 23]', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, false, NULL),
	(2, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, false, NULL, 0, NULL, NULL, NULL, NULL, NULL, '[9, 10]', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, false, NULL),
	(3, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, false, NULL, 0, NULL, NULL, NULL, NULL, NULL, '[13, 2]', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, false, NULL),
	(4, NULL, '2026-04-04 16:00:00+00', 1, NULL, NULL, NULL, NULL, NULL, false, NULL, 0, NULL, NULL, NULL, NULL, NULL, '[4, 8]', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, false, NULL);
INSERT INTO public.call_budgets VALUES
	(4, '2027-01-01 08:41:11.428329+00', 23, 0, NULL, NULL, '{"groups": 0, "closing": 0, "day_end": 0, "routine": 0.2857142857142857, "last_batch": 2, "waited_for": 0, "resumes_waited": false, "commands_waited": false}', ''),
	(3, '2027-01-01 08:41:12.366449+00', 128, 0, NULL, NULL, '{"groups": 0, "closing": 0, "day_end": 0, "routine": -0.857142857142857, "last_batch": 1, "waited_for": 0, "resumes_waited": false, "commands_waited": false}', ''),
	(1, '2027-01-01 08:41:13.96275+00', 121, 0, NULL, NULL, '{"groups": 0, "closing": 0, "day_end": 0, "routine": 0, "last_batch": 1, "waited_for": -9, "resumes_waited": false, "commands_waited": true}', ''),
	(2, '2027-01-01 08:41:11.132138+00', 27, 0, NULL, NULL, '{"groups": 0, "closing": 0, "day_end": 0, "routine": 0.14285714285714285, "last_batch": 1, "waited_for": 0, "resumes_waited": false, "commands_waited": false}', '');
INSERT INTO public.call_kinds VALUES
	('usage', 30, false),
	('status', 30, false),
	('real_name', 30, false),
	('command', 30, false),
	('package', 30, false);
INSERT INTO public.call_leases OVERRIDING SYSTEM VALUE VALUES
	(301, 1, 'usage', 11, 1, 1, '{1}', '2027-01-01 08:41:15.759302+00', '2027-01-01 08:41:15.768531+00');
INSERT INTO public.calls VALUES
	(15, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(17, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(18, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(16, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(1, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(6, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(12, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(3, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(11, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(2, 0, 3, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(20, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(21, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(22, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(23, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(5, 0, 2, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(10, 0, 2, '2026-04-05 18:00:00+00', '2026-04-06 00:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(9, 0, 2, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(5, 0, 2, '2026-04-06 12:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(10, 0, 2, '2026-04-06 12:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(9, 0, 2, '2026-04-06 12:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(13, 0, 3, '2026-04-05 13:00:00+00', NULL, 4, 0, 'command', NULL, NULL, NULL),
	(4, 0, 4, '2026-04-05 18:00:00+00', '2026-04-06 00:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(8, 0, 4, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(8, 0, 4, '2026-04-06 12:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(4, 0, 4, '2026-04-06 12:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(13, 0, 3, '2026-04-05 12:16:00+00', '2028-03-21 15:55:00+00', 11, 6, 'usage', 'new_period', 'Telecom answered 990003: 该卡处理失败', 'refused'),
	(7, 0, 3, '2026-04-05 13:00:00+00', '2026-03-03 03:40:00+00', 11, 38, 'usage', 'first', 'Telecom answered 990003: 该卡处理失败', 'refused'),
	(2, 0, 3, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(13, 0, 3, '2026-04-05 12:08:00+00', NULL, 11, 5, 'status', NULL, 'Telecom answered 990003: 该卡处理失败', 'refused'),
	(7, 0, 3, '2026-04-05 13:00:00+00', NULL, 11, 37, 'status', NULL, 'Telecom answered 990003: 该卡处理失败', 'refused'),
	(18, 0, 1, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(17, 0, 1, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(3, 0, 1, '2026-04-05 18:00:00+00', '2026-04-06 00:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(6, 0, 1, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(11, 0, 1, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(12, 0, 1, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(1, 0, 1, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(15, 0, 1, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(16, 0, 1, '2026-04-05 18:00:00+00', '2026-04-06 00:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(7, 0, 3, '2026-04-05 13:00:00+00', NULL, 11, 37, 'real_name', NULL, 'Telecom answered 990003: 该卡处理失败', 'refused'),
	(14, 0, 1, '2026-04-12 12:00:00+00', NULL, 11, 0, 'status', NULL, NULL, NULL),
	(6, 0, 1, '2026-04-05 13:00:00+00', NULL, 11, 0, 'real_name', NULL, NULL, NULL),
	(20, 0, 1, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(21, 0, 1, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(23, 0, 1, '2026-04-05 13:00:00+00', '2026-04-05 14:00:00+00', 11, 0, 'usage', NULL, NULL, NULL),
	(22, 0, 1, '2026-04-05 12:00:00+00', '2026-04-05 14:00:00+00', 10, 0, 'usage', 'new_period', NULL, NULL);
INSERT INTO public.card_activity VALUES
	(1, 0, '2026-03-24 16:00:00+00', 1),
	(2, 0, '2026-03-21 16:00:00+00', 2),
	(3, 0, '2026-03-17 16:00:00+00', 3),
	(4, 0, '2026-03-24 16:00:00+00', 4),
	(5, 0, '2026-03-03 01:40:00+00', 5),
	(6, 0, '2026-03-03 01:40:00+00', 3),
	(7, 0, NULL, 2),
	(8, 0, '2026-03-24 16:00:00+00', 4),
	(9, 0, '2026-03-24 16:00:00+00', 6),
	(10, 0, '2026-03-18 16:00:00+00', 5),
	(11, 0, '2026-03-24 16:00:00+00', 1),
	(12, 0, '2026-03-22 16:00:00+00', 7),
	(13, 0, '2026-03-22 16:00:00+00', 8),
	(14, 0, NULL, 7),
	(15, 0, '2026-03-25 16:00:00+00', 9),
	(16, 0, '2026-03-24 07:00:00+00', 9),
	(17, 0, '2026-03-24 07:00:00+00', 9),
	(18, 0, '2026-03-25 16:00:00+00', 9),
	(20, 0, '2026-04-04 17:00:00+00', 11),
	(21, 0, '2026-04-04 17:00:00+00', 11),
	(22, 0, '2026-04-04 17:00:00+00', 11),
	(23, 0, '2026-04-04 17:00:00+00', 11);
INSERT INTO public.card_activity_pass VALUES
	(true, '2026-04-05 12:00:00+00', 0, '2026-04-05 12:00:00+00');
INSERT INTO public.card_counts VALUES
	(3, 'unknown', 1),
	(4, 'unknown', 0),
	(2, 'unknown', 0),
	(1, 'stopping', 0),
	(1, 'retired', 1),
	(2, 'stopping', 0),
	(1, 'stopped', 2),
	(2, 'running', 2),
	(4, 'stopping', 0),
	(3, 'resuming', 0),
	(4, 'stopped', 1),
	(2, 'resuming', 0),
	(3, 'running', 1),
	(1, 'resuming', 0),
	(4, 'running', 1),
	(2, 'stopped', 1),
	(3, 'stopped', 0),
	(4, 'resuming', 0),
	(3, 'stopping', 1),
	(1, 'found_stopped', 1),
	(1, 'unknown', 0),
	(1, 'running', 10);
INSERT INTO public.card_groups OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '9000001', '园区流量池', 2, 4, 2, 0, '2026-04-05 12:00:00+00', '2026-04-05 18:00:00+00', NULL, '2026-04-05 12:00:00+00', 0, '2026-03-31 16:00:00+00', 0, 0, 10737418240, '2026-04-04 17:00:00+00', NULL, '2026-04-05 12:10:00+00', NULL, 0, '2026-04-05 12:00:00+00', 0, NULL, 0, 0, NULL, NULL);
INSERT INTO public.cards VALUES
	(7, 7, 3, '89861199260000077382', '1449900000007', '009900000000007', '2026-03-03 01:40:00+00', NULL, NULL, NULL, 0, NULL, NULL, NULL, 'none', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'unknown', false, false, false, NULL, NULL, 2, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(18, 18, 1, '89860400000000000004', NULL, NULL, '2026-03-24 07:00:00+00', NULL, NULL, '2026-03-24 07:00:00+00', 0, NULL, NULL, NULL, 'none', 1, '2026-03-24 07:00:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 9, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(15, 19, 1, '89860400000000000001', NULL, NULL, '2026-03-24 07:00:00+00', NULL, NULL, '2026-03-24 07:00:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-03-24 07:00:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 9, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(17, 17, 1, '89860400000000000003', NULL, NULL, '2026-03-24 07:00:00+00', NULL, NULL, '2026-03-24 07:00:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-03-24 07:00:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 9, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(16, 16, 1, '89860400000000000002', NULL, NULL, '2026-03-24 07:00:00+00', NULL, NULL, '2026-03-24 07:00:00+00', 2, '2026-03-25 07:00:00+00', NULL, NULL, 'none', 2, '2026-03-25 07:00:00+00', 'stopped', 'requested', 'us', NULL, NULL, 'stop', 'no_package', '2026-03-25 07:00:00+00', NULL, NULL, 0, NULL, NULL, false, 'stopped', false, false, false, NULL, NULL, 9, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(6, 6, 1, '89860499260000062073', '1449900000006', '009900000000006', '2026-03-03 01:40:00+00', NULL, NULL, NULL, 0, NULL, NULL, NULL, 'none', 1, '2026-03-03 01:40:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 3, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(14, 14, 1, '89860499260000141386', '1449900000014', '009900000000014', '2026-03-03 01:40:00+00', '2026-03-15 06:25:00+00', NULL, '2026-03-03 01:40:00+00', 6, '2026-04-01 16:00:00+00', NULL, NULL, 'none', 2, '2026-03-15 06:25:00+00', 'stopped', 'requested', 'us', NULL, 'support', 'stop', 'manual', '2026-03-15 06:25:00+00', NULL, NULL, 0, NULL, NULL, false, 'retired', false, false, false, NULL, NULL, 7, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(1, 1, 1, '89860499260000017844', '1449900000001', '009900000000001', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-03-03 01:40:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 1, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(9, 9, 2, '89860699260000096152', '1449900000009', '009900000000009', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-04-04 17:00:00+00', 'running', NULL, NULL, NULL, NULL, 'resume', 'quota', '2026-04-04 17:00:00+00', NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 6, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(5, 5, 2, '89860699260000050732', '1449900000005', '009900000000005', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'none', 1, '2026-03-03 01:40:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 5, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(2, 2, 3, '89861199260000024999', '1449900000002', '009900000000002', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-04-04 17:00:00+00', 'running', NULL, NULL, NULL, NULL, 'resume', 'quota', '2026-04-04 17:00:00+00', NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 2, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(4, 4, 4, '89860999260000043963', '1449900000004', '009900000000004', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 2, '2026-04-01 16:00:00+00', NULL, NULL, 'none', 2, '2026-04-04 17:00:00+00', 'stopped', NULL, 'us', NULL, NULL, 'stop', 'no_package', '2026-04-04 17:00:00+00', NULL, NULL, 0, NULL, NULL, false, 'stopped', false, false, false, NULL, NULL, 4, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(3, 3, 1, '89860499260000036619', '1449900000003', '009900000000003', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 2, '2026-03-16 16:00:00+00', NULL, NULL, 'none', 2, '2026-03-16 16:00:01+00', 'stopped', 'requested', 'us', NULL, NULL, 'stop', 'no_package', '2026-03-16 16:00:01+00', NULL, NULL, 0, NULL, NULL, false, 'stopped', false, false, false, NULL, NULL, 3, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(10, 10, 2, '89860699260000103794', '1449900000010', '009900000000010', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 4, NULL, NULL, NULL, 'ample', 2, '2026-03-18 06:25:00+00', 'stopped', NULL, 'us', NULL, 'support', 'stop', 'manual', '2026-03-18 06:25:00+00', NULL, NULL, 0, NULL, NULL, false, 'stopped', false, false, false, NULL, NULL, 5, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(11, 11, 1, '89860499260000116988', '1449900000011', '009900000000011', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-03-18 06:25:00+00', 'running', NULL, NULL, NULL, NULL, 'resume', 'manual', '2026-03-18 06:25:00+00', NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 1, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(8, 8, 4, '89860999260000085918', '1449900000008', '009900000000008', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-03-22 06:25:00+00', 'running', NULL, NULL, NULL, NULL, 'resume', 'quota', '2026-03-22 06:25:00+00', NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 4, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(12, 12, 1, '89860499260000129434', '1449900000012', '009900000000012', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 2, '2026-03-24 07:00:00+00', 'stopped', 'device_changed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'found_stopped', false, false, false, NULL, NULL, 7, NULL, NULL, NULL, false, false, false, NULL, NULL),
	(20, 20, 1, '89860400000000000019', '1440000000019', NULL, '2026-04-04 17:00:00+00', NULL, NULL, '2026-04-04 17:00:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-04-04 17:00:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 11, '2026-04-04 17:00:00+00', NULL, 24, false, false, false, NULL, NULL),
	(21, 21, 1, '89860400000000000020', '1440000000020', NULL, '2026-04-04 17:00:00+00', NULL, NULL, '2026-04-04 17:00:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-04-04 17:00:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 11, '2026-04-04 17:00:00+00', NULL, 24, false, false, false, NULL, NULL),
	(22, 22, 1, '89860400000000000021', '1440000000021', NULL, '2026-04-04 17:00:00+00', NULL, NULL, '2026-04-04 17:00:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-04-04 17:00:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 11, '2026-04-04 17:00:00+00', NULL, NULL, false, false, false, NULL, NULL),
	(23, 23, 1, '89860400000000000022', '1440000000022', NULL, '2026-04-04 17:00:00+00', NULL, NULL, '2026-04-04 17:00:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-04-04 17:00:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running', false, false, false, NULL, NULL, 11, '2026-04-04 17:00:00+00', NULL, NULL, false, false, false, NULL, NULL),
	(13, 13, 3, '89861199260000138284', '1449900000013', '009900000000013', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 4, NULL, NULL, NULL, 'ample', 1, '2026-03-03 01:40:00+00', 'running', NULL, NULL, NULL, 'support', 'stop', 'manual', '2026-04-04 17:00:00+00', NULL, 'stop', 10, '2026-04-05 13:00:00+00', 'Telecom answered 990003: 该卡处理失败', false, 'stopping', false, false, false, NULL, 'refused', 8, NULL, NULL, NULL, false, false, false, NULL, NULL);
INSERT INTO public.carrier_checks OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '89860400000000000019', 'tester', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', '2027-01-01 08:43:13.987201+00', '[{"call": "sign_in"}, {"call": "status", "state": "running"}, {"call": "usage", "from": "2026-04-01T00:00:00+08:00", "bytes": 31457280, "until": "2026-04-05T20:00:00+08:00"}, {"call": "day_end", "from": "2026-04-01T00:00:00+08:00", "empty": true, "until": "2026-04-05T00:00:00+08:00"}, {"call": "closing", "from": "2026-03-01T00:00:00+08:00", "empty": true, "until": "2026-04-01T00:00:00+08:00"}, {"yes": true, "call": "real_name"}, {"call": "identity", "names": ["1440000000019"]}, {"call": "groups", "count": 1}, {"call": "group_usage", "bytes": 125829120, "names": ["9000001", "园区流量池"]}, {"call": "group_allowance", "bytes": 10737418240, "names": ["9000001", "园区流量池"]}, {"call": "group_members", "count": 4, "names": ["9000001", "园区流量池"]}, {"call": "binding"}, {"yes": true, "call": "data_service", "names": ["CMIOT"]}, {"yes": true, "call": "power"}, {"yes": true, "call": "session", "names": ["10.195.252.206"]}]', NULL, 'SimDesk carrier check: adapter onelink, cycle from day 1 in Asia/Shanghai

> POST /get/token
> {"transid":"HIDDEN_7","appid":"HIDDEN_4","password":"HIDDEN_5","refresh":"0"}
< HTTP 200
< {"message":"正确","result":[{"token":"HIDDEN_8","ttl":3600}],"status":"0"}

> POST /query/sim-status
> {"transid":"HIDDEN_9","token":"HIDDEN_6","iccid":"HIDDEN_1"}
< HTTP 200
< {"message":"正确","result":[{"cardStatus":"2","lastChangeDate":""}],"status":"0"}

> POST /query/sim-data-usage
> {"transid":"HIDDEN_10","token":"HIDDEN_6","iccid":"HIDDEN_1"}
< HTTP 200
< {"message":"正确","result":[{"apnUseAmountList":[{"apnName":"HIDDEN_11","apnUseAmount":"30720.00","pccCodeUseAmountList":[]}],"dataAmount":"30720.00"}],"status":"0"}

> POST /query/sim-data-usage-monthly/batch
> {"transid":"HIDDEN_12","token":"HIDDEN_6","iccids":"HIDDEN_1","queryDate":"202604"}
< HTTP 200
< {"message":"正确","result":[{"dataAmountList":[]}],"status":"0"}

> POST /query/sim-data-usage-monthly/batch
> {"transid":"HIDDEN_13","token":"HIDDEN_6","iccids":"HIDDEN_1","queryDate":"202603"}
< HTTP 200
< {"message":"正确","result":[{"dataAmountList":[]}],"status":"0"}

> POST /query/sim-real-name-status
> {"transid":"HIDDEN_14","token":"HIDDEN_6","iccid":"HIDDEN_1"}
< HTTP 200
< {"message":"正确","result":[{"realNameStatus":"1","reason":""}],"status":"0"}

> POST /query/sim-card-info/batch
> {"transid":"HIDDEN_15","token":"HIDDEN_6","iccids":"HIDDEN_1"}
< HTTP 200
< {"message":"正确","result":[{"iccid":"HIDDEN_1","message":"正确","msisdn":"HIDDEN_2","status":"0"}],"status":"0"}

> POST /query/group-info
> {"transid":"HIDDEN_16","token":"HIDDEN_6","pageSize":"50","startNum":"1"}
< HTTP 200
< {"message":"正确","result":[{"groupList":[{"groupId":"HIDDEN_17","groupName":"HIDDEN_18"}],"totalCount":"1"}],"status":"0"}

> POST /query/group-data-usage
> {"transid":"HIDDEN_19","token":"HIDDEN_6","groupId":"HIDDEN_17"}
< HTTP 200
< {"message":"正确","result":[{"useAmount":"122880.00"}],"status":"0"}

> POST /query/group-data-margin
> {"transid":"HIDDEN_20","token":"HIDDEN_6","groupId":"HIDDEN_17"}
< HTTP 200
< {"message":"正确","result":[{"flowPoolSharingInfo":[{"offeringName":"HIDDEN_21","remainAmount":"10362880.00","totalAmount":"10485760.00","useAmount":"122880.00"}]}],"status":"0"}

> POST /query/group-member
> {"transid":"HIDDEN_22","token":"HIDDEN_6","groupId":"HIDDEN_17","pageSize":"50","startNum":"1"}
< HTTP 200
< {"message":"正确","result":[{"memberList":[{"memberNum":"HIDDEN_2"},{"memberNum":"HIDDEN_23"},{"memberNum":"HIDDEN_24"},{"memberNum":"HIDDEN_25"}],"totalCount":"4"}],"status":"0"}

> POST /query/sim-card-info/batch
> {"transid":"HIDDEN_26","token":"HIDDEN_6","iccids":"HIDDEN_1"}
< HTTP 200
< {"message":"正确","result":[{"iccid":"HIDDEN_1","message":"正确","msisdn":"HIDDEN_2","status":"0"}],"status":"0"}

> POST /query/card-bind-status
> {"transid":"HIDDEN_27","token":"HIDDEN_6","msisdn":"HIDDEN_2","testType":"0"}
< HTTP 200
< {"message":"正确","result":[{"result":"1"}],"status":"0"}

> POST /query/sim-communication-function-status
> {"transid":"HIDDEN_28","token":"HIDDEN_6","iccid":"HIDDEN_1"}
< HTTP 200
< {"message":"正确","result":[{"serviceTypeList":[{"serviceStatus":"0","serviceType":"08"},{"apnName":"HIDDEN_11","serviceStatus":"1","serviceType":"11"}]}],"status":"0"}

> POST /query/on-off-status
> {"transid":"HIDDEN_29","token":"HIDDEN_6","iccid":"HIDDEN_1"}
< HTTP 200
< {"message":"正确","result":[{"status":"1"}],"status":"0"}

> POST /query/sim-session
> {"transid":"HIDDEN_30","token":"HIDDEN_6","iccid":"HIDDEN_1"}
< HTTP 200
< {"message":"正确","result":[{"simSessionList":[{"apnId":"HIDDEN_11","ip":"HIDDEN_31","rat":"6","status":"01"}]}],"status":"0"}
');
INSERT INTO public.carrier_fees OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '2026-03-31 16:00:00+00', 50, 150);
INSERT INTO public.censuses VALUES
	('backlog', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', '{"Lanes": null, "Activations": {"Due": 0, "Late": 0}}'),
	('freshness', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', '{"as_of": "0001-01-01T00:00:00Z", "stale": 1, "sample": 21, "never_read": 1, "StaleByAccount": {"3": 1}, "p95_age_seconds": 0, "median_age_seconds": 0}'),
	('outlook', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', '{"Days": [{"day": "2026-04-06T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-07T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-08T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-09T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-10T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-11T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-12T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-13T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-14T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-15T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-16T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-17T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-18T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-19T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-20T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-21T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-22T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-23T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-24T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-25T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-26T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-27T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-28T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-29T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-30T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-05-01T00:00:00+08:00", "lapses": 1, "hand_overs": 1}, {"day": "2026-05-02T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-05-03T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-05-04T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-05-05T00:00:00+08:00", "lapses": 8, "hand_overs": 0}], "Unverified": {"1": 1, "2": 0, "3": 1, "4": 0}}');
INSERT INTO public.channels OVERRIDING SYSTEM VALUE VALUES
	(1, 'ops', 'wecom', 'zh', true, '127.0.0.1:1', NULL, '\x3e4e8bc24317746a299b01a2872c907cbcc1b2a3426d8fc2ad7cc5069c5c74ff60d515d33f78498e019ec0c03582c444cf483bc2c2f9280e5cddb4a64f', '2027-01-01 08:41:15.901077+00', false, 0);
INSERT INTO public.clean_ups OVERRIDING SYSTEM VALUE VALUES
	(2, NULL, '2026-03-25 07:00:00+00', '2026-03-25 07:00:00+00', '{"jobs": {"before": "2026-12-24T00:00:00+08:00", "removed": 0}, "usage": {"before": "2025-02-01T00:00:00+08:00", "removed": 0}, "alerts": {"before": "2025-09-26T00:00:00+08:00", "removed": 0}, "cycles": {"before": "0001-01-01T00:00:00Z", "removed": 0}, "results": {"before": "2026-02-23T00:00:00+08:00", "removed": 0}, "statistics": {"before": "2026-02-23T00:00:00+08:00", "removed": 0}}', 9, NULL, 0, 0),
	(1, NULL, '2026-03-24 07:00:00+00', '2026-03-24 07:00:00+00', '{"jobs": {"before": "2026-12-24T00:00:00+08:00", "removed": 0}, "usage": {"before": "2025-02-01T00:00:00+08:00", "removed": 0}, "alerts": {"before": "2025-09-25T00:00:00+08:00", "removed": 0}, "cycles": {"before": "0001-01-01T00:00:00Z", "removed": 0}, "results": {"before": "2026-02-22T00:00:00+08:00", "removed": 0}, "statistics": {"before": "2026-02-22T00:00:00+08:00", "removed": 0}}', 9, NULL, 0, 0),
	(4, NULL, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', '{"jobs": {"before": "2026-12-24T00:00:00+08:00", "removed": 0}, "usage": {"before": "2025-03-01T00:00:00+08:00", "removed": 0}, "alerts": {"before": "2025-10-07T00:00:00+08:00", "removed": 0}, "cycles": {"before": "0001-01-01T00:00:00Z", "removed": 0}, "results": {"before": "2026-03-06T00:00:00+08:00", "removed": 0}, "statistics": {"before": "2026-03-06T00:00:00+08:00", "removed": 76}}', 9, NULL, 0, 0),
	(3, NULL, '2026-03-31 17:00:00+00', '2026-03-31 17:00:00+00', '{"jobs": {"before": "2026-12-24T00:00:00+08:00", "removed": 0}, "usage": {"before": "2025-02-01T00:00:00+08:00", "removed": 0}, "alerts": {"before": "2025-10-03T00:00:00+08:00", "removed": 0}, "cycles": {"before": "0001-01-01T00:00:00Z", "removed": 0}, "results": {"before": "2026-03-02T00:00:00+08:00", "removed": 0}, "statistics": {"before": "2026-03-02T00:00:00+08:00", "removed": 0}}', 9, NULL, 0, 0),
	(5, NULL, '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', '{"jobs": {"before": "2026-12-25T00:00:00+08:00", "removed": 0}, "usage": {"before": "2025-03-01T00:00:00+08:00", "removed": 0}, "alerts": {"before": "2025-10-07T00:00:00+08:00", "removed": 0}, "cycles": {"before": "2016-03-01T00:00:00+08:00", "removed": 0}, "results": {"before": "2026-03-06T00:00:00+08:00", "removed": 0}, "statistics": {"before": "2026-03-06T00:00:00+08:00", "removed": 0}}', 13, NULL, 0, 0);
INSERT INTO public.closing_passes VALUES
	(2, '2026-02-26 16:00:00+00', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', true, 10, 10, NULL, false, 0, 0, 0, false, false, NULL, 0, 2, 0, false),
	(3, '2026-02-28 16:00:00+00', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', true, 13, 13, NULL, false, 0, 0, 0, false, false, NULL, 0, 2, 0, false),
	(4, '2026-02-28 16:00:00+00', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', true, 8, 8, NULL, false, 0, 0, 0, false, false, NULL, 0, 2, 0, false),
	(1, '2026-02-28 16:00:00+00', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', true, 18, 18, NULL, false, 0, 0, 0, false, false, NULL, 0, 7, 0, false);
INSERT INTO public.command_jobs OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '1', '2026-04-05 12:00:00+00', 1000, '2026-04-05 12:00:00+00', '[{"id": 3, "iccid": "89860499260000036619", "due_at": "2026-04-05T20:00:00+08:00", "msisdn": "1449900000003", "attempt": {"command": "stop"}}]');
INSERT INTO public.customer_batches VALUES
	(11, 1798792866787445),
	(11, 1798792866811772),
	(11, 1798792866821665),
	(12, 1798792868057141),
	(11, 1798792869339221),
	(11, 1798792869501252),
	(11, 1798792869666712),
	(11, 1798792869881734),
	(11, 1798792870086443),
	(11, 1798792870254694),
	(11, 1798792873536813),
	(11, 1798792873555531);
INSERT INTO public.customer_merges VALUES
	(12);
INSERT INTO public.customer_names VALUES
	('示例安防科技', '示例安防科技', 1),
	('示例水务集团', '示例水务集团', 2),
	('示例共享单车', '示例共享单车', 3),
	('example payments ltd', 'Example Payments Ltd', 4),
	('示例冷链物流', '示例冷链物流', 5),
	('示例充电桩运营', '示例充电桩运营', 6),
	('示例自动售货', '示例自动售货', 7),
	('示例随身wifi', '示例随身WiFi', 8),
	('示例客户', '示例客户', 9),
	('示例网关', '示例网关', 10),
	('示例园区', '示例园区', 11),
	('示例物业', '示例物业', 11);
INSERT INTO public.customer_prices VALUES
	(11, 'M-1G', 650, false);
INSERT INTO public.customers VALUES
	(1, '示例安防科技', false, NULL, 0, NULL, '2026-03-03 01:40:00+00', 0, 0, NULL, DEFAULT),
	(2, '示例水务集团', false, NULL, 0, NULL, '2026-03-03 01:40:00+00', 0, 0, NULL, DEFAULT),
	(3, '示例共享单车', false, NULL, 0, NULL, '2026-03-03 01:40:00+00', 0, 0, NULL, DEFAULT),
	(4, 'Example Payments Ltd', false, NULL, 0, NULL, '2026-03-03 01:40:00+00', 0, 0, NULL, DEFAULT),
	(5, '示例冷链物流', false, NULL, 0, NULL, '2026-03-03 01:40:00+00', 0, 0, NULL, DEFAULT),
	(6, '示例充电桩运营', false, NULL, 0, NULL, '2026-03-03 01:40:00+00', 0, 0, NULL, DEFAULT),
	(7, '示例自动售货', false, NULL, 0, NULL, '2026-03-03 01:40:00+00', 0, 0, NULL, DEFAULT),
	(8, '示例随身WiFi', false, NULL, 0, NULL, '2026-03-03 01:40:00+00', 0, 0, NULL, DEFAULT),
	(9, '示例客户', false, NULL, 0, NULL, '2026-03-24 07:00:00+00', 0, 0, NULL, DEFAULT),
	(10, '示例网关', false, NULL, 0, NULL, '2026-03-24 07:00:00+00', 0, 0, NULL, DEFAULT),
	(11, '示例园区', true, NULL, 47050, NULL, '2026-04-04 17:00:00+00', 2950, 50000, '2026-04-05 12:00:00+00', DEFAULT),
	(12, '示例物业', false, NULL, 0, 11, '2026-04-04 17:00:00+00', 0, 0, NULL, DEFAULT);
INSERT INTO public.cycle_totals VALUES
	(1, '2026-02-28 16:00:00+00', 12, 569133585, 569133585, 0, 0, 0, false, NULL, NULL, false, NULL, false),
	(1, '2026-02-28 16:00:00+00', 15, 41943040, 41943040, 0, 0, 0, false, NULL, NULL, false, NULL, false),
	(1, '2026-02-28 16:00:00+00', 18, 419430400, 419430400, 0, 0, 0, false, NULL, NULL, false, NULL, false),
	(1, '2026-02-28 16:00:00+00', 3, 100774416, 100774416, 0, 0, 0, false, NULL, NULL, false, NULL, false),
	(1, '2026-02-28 16:00:00+00', 11, 720278356, 720278356, 0, 0, 0, false, NULL, NULL, false, NULL, false),
	(1, '2026-02-28 16:00:00+00', 1, 2072321455, 2072321455, 0, 0, 0, false, NULL, NULL, false, NULL, false),
	(4, '2026-02-28 16:00:00+00', 4, 943718241, 943718241, 0, 0, 0, false, NULL, NULL, false, NULL, false),
	(4, '2026-02-28 16:00:00+00', 8, 2449156931, 2449156931, 0, 0, 0, false, NULL, NULL, false, NULL, false),
	(2, '2026-02-26 16:00:00+00', 9, 2382188763, 2382188763, 0, 0, 0, false, NULL, NULL, false, NULL, false),
	(2, '2026-02-26 16:00:00+00', 10, 525643034, 525643034, 0, 0, 0, false, NULL, NULL, false, NULL, false),
	(3, '2026-02-28 16:00:00+00', 2, 2163733693, 2163733693, 0, 0, 0, false, NULL, NULL, false, NULL, false);
INSERT INTO public.database_health VALUES
	(true, '2027-01-01 08:41:14.158238+00', NULL, NULL, NULL, NULL);
INSERT INTO public.day_end_passes VALUES
	(1, '2026-04-04 16:00:00+00', NULL, false, NULL, '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, 0, true, 13, 0, 0, false),
	(3, '2026-04-04 16:00:00+00', NULL, false, NULL, '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', 0, 0, true, 3, 0, 0, false);
INSERT INTO public.day_end_probes VALUES
	(1, 4, 20, 31457280, '2026-04-05 12:00:00+00'),
	(1, 5, 21, 31457280, '2026-04-05 12:00:00+00'),
	(1, 6, 22, 31457280, '2026-04-05 12:00:00+00'),
	(1, 7, 23, 31457280, '2026-04-05 12:00:00+00');
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'msg_DZVWEOM7OVEGCEQA2NKCBLV5CN', '[]', '2026-03-25 07:00:00+00', 'failed', 1, NULL, NULL, '{"reason": "unreachable"}', NULL),
	(2, 1, 'msg_V2PPUNLL7MDVLKAV744HZSGR5E', '[{"kind": "usage_exceeded", "count": 2, "examples": [{"id": 5, "iccid": "89861199260000024999", "value": 2163733693, "fired_at": "2026-03-21T23:55:00+08:00", "threshold": 2147483648, "resolved_at": "2026-04-05T01:00:00+08:00"}, {"id": 6, "iccid": "89860699260000096152", "value": 2257808997, "fired_at": "2026-03-21T23:55:00+08:00", "threshold": 2147483648, "resolved_at": "2026-04-05T01:00:00+08:00"}], "resolved": true, "severity": "warning"}]', '2026-04-04 17:00:00+00', 'failed', 2, NULL, NULL, '{"reason": "out_of_reach"}', NULL);
INSERT INTO public.devices VALUES
	(19, 'GW-1', '2026-03-24 07:00:00+00', 0, 10);
INSERT INTO public.diagnoses OVERRIDING SYSTEM VALUE VALUES
	(1, 20, 11, 'tester', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', '2027-01-01 08:41:28.435534+00', '[{"at": "2026-04-05T20:00:00+08:00", "name": "holds", "finding": "no_hold"}, {"at": "2026-04-05T20:00:00+08:00", "ip": "10.195.252.206", "name": "session", "finding": "online"}, {"at": "2026-04-05T20:00:00+08:00", "name": "last_traffic", "since": "2026-04-05T00:00:00+08:00", "finding": "recent_traffic"}, {"at": "2026-04-05T20:00:00+08:00", "name": "status", "finding": "running"}, {"at": "2026-04-05T20:00:00+08:00", "apns": ["CMIOT"], "name": "data_service", "finding": "data_on"}, {"at": "2026-04-05T20:00:00+08:00", "name": "power", "finding": "powered_on"}, {"at": "2026-04-05T20:00:00+08:00", "name": "real_name", "finding": "registered"}, {"at": "2026-04-05T20:00:00+08:00", "name": "binding", "finding": "together"}]');
INSERT INTO public.differing_cards VALUES
	(15);
INSERT INTO public.ending_pass VALUES
	(true, '2026-04-04 17:00:00+00', NULL, 0);
INSERT INTO public.event_batches VALUES
	(11, '2026-02-16 01:00:00+00', '{5,6,7,8,9,10,11,12,13,14,15}', '{package_added}'),
	(71, '2026-03-03 01:40:00+00', '{16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75}', '{activated,card_added,ordered,tagged}'),
	(73, '2026-03-09 16:00:01+00', '{76,77}', '{activated,expired}'),
	(78, '2026-03-15 06:25:00+00', '{78,79,80,81,82}', '{hold_set,retired,stopped}'),
	(81, '2026-03-16 16:00:01+00', '{83,84,85}', '{expired,hold_set,stopped}'),
	(85, '2026-03-18 06:25:00+00', '{86,87,88,89}', '{hold_lifted,hold_set,resumed,stopped}'),
	(87, '2026-03-19 15:55:00+00', '{90,91}', '{hold_set,stopped}'),
	(91, '2026-03-21 15:55:00+00', '{92,93,94,95}', '{hold_set,stopped}'),
	(94, '2026-03-22 06:25:00+00', '{96,97,98}', '{hold_lifted,ordered,resumed}'),
	(97, '2026-03-23 06:25:00+00', '{99,100,101}', '{exempted,hold_set,resumed}'),
	(98, '2026-03-23 15:55:00+00', '{102}', '{command_failed}'),
	(120, '2026-03-24 07:00:00+00', '{1,2,3,4,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120}', '{account_added,activated,card_added,device_added,found_stopped,gained_card,joined_device,ordered,package_added,token_created,user_added}'),
	(130, '2026-03-25 07:00:00+00', '{121,122,123,124,125,126,127,128,129,130}', '{batch_started,channel_added,channel_tested,hold_set,left_device,lost_card,package_imported,policy_added,stopped}'),
	(131, '2026-03-31 17:00:00+00', '{131}', '{stopped}'),
	(156, '2026-04-04 17:00:00+00', '{132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156}', '{activated,expired,hold_lifted,hold_set,resumed,stopped}'),
	(1798792866761154, '2026-04-04 17:00:00+00', '{157}', '{webhook_added}'),
	(1798792866768911, '2026-04-04 17:00:00+00', '{158}', '{package_added}'),
	(1798792866775468, '2026-04-04 17:00:00+00', '{159}', '{package_added}'),
	(1798792866787445, '2026-04-04 17:00:00+00', '{160}', '{customer_added}'),
	(1798792866811772, '2026-04-04 17:00:00+00', '{161}', '{payment_recorded}'),
	(1798792866821665, '2026-04-04 17:00:00+00', '{162}', '{price_set}'),
	(1798792866842892, '2026-04-04 17:00:00+00', '{163,164,165,166}', '{card_added}'),
	(1798792868057141, '2026-04-04 17:00:00+00', '{167}', '{customer_added}'),
	(1798792868077919, '2026-04-04 17:00:00+00', '{168}', '{edited}'),
	(1798792868220268, '2026-04-04 17:00:00+00', '{169}', '{edited}'),
	(1798792868361300, '2026-04-04 17:00:00+00', '{170}', '{edited}'),
	(1798792868486723, '2026-04-04 17:00:00+00', '{171}', '{edited}'),
	(1798792868669919, '2026-04-04 17:00:00+00', '{172}', '{edited}'),
	(1798792868903609, '2026-04-04 17:00:00+00', '{173}', '{edited}'),
	(1798792869006650, '2026-04-04 17:00:00+00', '{174}', '{edited}'),
	(1798792869167824, '2026-04-04 17:00:00+00', '{175}', '{edited}'),
	(1798792869318380, '2026-04-04 17:00:00+00', '{176}', '{pool_added}'),
	(1798792869339221, '2026-04-04 17:00:00+00', '{177,178,179,180}', '{edited,joined_pool,pool_gained}'),
	(1798792869501252, '2026-04-04 17:00:00+00', '{181}', '{pool_edited}'),
	(1798792869666712, '2026-04-04 17:00:00+00', '{182,183}', '{activated,ordered}'),
	(1798792869829642, '2026-04-04 17:00:00+00', '{184}', '{batch_started}'),
	(1798792869881734, '2026-04-04 17:00:00+00', '{185,186}', '{activated,ordered}'),
	(1798792870086443, '2026-04-04 17:00:00+00', '{187}', '{auto_renew_on}'),
	(1798792870254694, '2026-04-04 17:00:00+00', '{188,189}', '{awaits_first_use,ordered}'),
	(1798792870370574, '2026-04-04 17:00:00+00', '{190}', '{groups_refreshed}'),
	(1798792870483241, '2026-04-04 17:00:00+00', '{191}', '{group_listed}'),
	(1798792871038460, '2026-04-05 12:00:00+00', '{192}', '{delivery_failed}'),
	(1798792873536813, '2026-04-05 12:00:00+00', '{193}', '{diagnosed}'),
	(1798792873555531, '2026-04-05 12:00:00+00', '{194}', '{carrier_checked}'),
	(1798792873990387, '2026-04-05 12:00:00+00', '{195}', '{account_edited}');
INSERT INTO public.feed_head VALUES
	(true, 1798792873990387);
INSERT INTO public.goose_db_version VALUES
	(1, 0, true, '2026-12-31 15:43:39.339489'),
	(2, 1, true, '2026-12-31 15:43:39.399797'),
	(3, 2, true, '2026-12-31 15:43:39.438177'),
	(4, 3, true, '2026-12-31 15:43:39.461377'),
	(5, 4, true, '2026-12-31 15:43:39.468019'),
	(6, 5, true, '2026-12-31 15:43:39.486972'),
	(7, 6, true, '2026-12-31 15:43:39.500581'),
	(8, 7, true, '2026-12-31 15:43:39.516407'),
	(9, 8, true, '2026-12-31 15:43:39.52091'),
	(10, 9, true, '2026-12-31 15:43:39.524978'),
	(11, 10, true, '2026-12-31 15:43:39.530139'),
	(12, 11, true, '2026-12-31 15:43:39.541025'),
	(13, 12, true, '2026-12-31 15:43:39.548166'),
	(14, 13, true, '2026-12-31 15:43:39.568923'),
	(15, 14, true, '2026-12-31 15:43:39.576685'),
	(16, 15, true, '2026-12-31 15:43:39.588813'),
	(17, 16, true, '2027-01-01 08:41:05.958452'),
	(18, 17, true, '2027-01-01 08:41:05.98777'),
	(19, 18, true, '2027-01-01 08:41:06.003426'),
	(20, 19, true, '2027-01-01 08:41:06.023674'),
	(21, 20, true, '2027-01-01 08:41:06.026495'),
	(22, 21, true, '2027-01-01 08:41:06.039211'),
	(23, 22, true, '2027-01-01 08:41:06.079314'),
	(24, 23, true, '2027-01-01 08:41:06.113761'),
	(25, 24, true, '2027-01-01 08:41:06.13112'),
	(26, 25, true, '2027-01-01 08:41:06.162806'),
	(27, 26, true, '2027-01-01 08:41:06.202991'),
	(28, 27, true, '2027-01-01 08:41:06.234412'),
	(29, 28, true, '2027-01-01 08:41:06.23975'),
	(30, 29, true, '2027-01-01 08:41:06.243993'),
	(31, 30, true, '2027-01-01 08:41:06.366756'),
	(32, 31, true, '2027-01-01 08:41:06.379782'),
	(33, 32, true, '2027-01-01 08:41:06.412625'),
	(34, 33, true, '2027-01-01 08:41:06.432067'),
	(35, 34, true, '2027-01-01 08:41:06.458016'),
	(36, 35, true, '2027-01-01 08:41:06.493428'),
	(37, 36, true, '2027-01-01 08:41:06.55145'),
	(38, 37, true, '2027-01-01 08:41:06.600428'),
	(39, 38, true, '2027-01-01 08:41:06.620869'),
	(40, 39, true, '2027-01-01 08:41:06.657867');
INSERT INTO public.group_listings VALUES
	(1, 3, 0, '2026-04-05 13:00:00+00', '2026-04-05 12:00:00+00', NULL, NULL);
INSERT INTO public.group_members OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 20, 1, '1440000000019', '89860400000000000019'),
	(2, 1, 21, 1, '1440000000020', '89860400000000000020'),
	(3, 1, 22, 1, '1440000000021', '89860400000000000021'),
	(4, 1, 23, 1, '1440000000022', '89860400000000000022');
INSERT INTO public.holders VALUES
	(5, 0, NULL, NULL, 0, false, NULL, false, 5, false, false, NULL, NULL, NULL),
	(7, 0, NULL, NULL, 0, false, NULL, false, 2, false, false, NULL, NULL, NULL),
	(6, 1, NULL, NULL, 0, true, NULL, false, 3, false, false, NULL, NULL, NULL),
	(15, 0, NULL, NULL, 0, false, NULL, false, NULL, false, false, NULL, NULL, NULL),
	(18, 0, NULL, NULL, 0, false, NULL, false, 9, false, false, NULL, NULL, NULL),
	(19, 1, '2026-04-30 16:00:00+00', '2026-05-31 16:00:00+00', 1, false, NULL, false, 10, false, false, NULL, NULL, NULL),
	(17, 1, '2026-04-30 16:00:00+00', '2026-05-31 16:00:00+00', 1, false, NULL, false, 9, false, false, NULL, NULL, NULL),
	(1, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL, false, 1, false, false, NULL, NULL, NULL),
	(2, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL, false, 2, false, false, NULL, NULL, NULL),
	(8, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL, false, 4, false, false, NULL, NULL, NULL),
	(11, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL, false, 1, false, false, NULL, NULL, NULL),
	(12, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL, false, 7, false, false, NULL, NULL, NULL),
	(14, 1, NULL, NULL, 0, false, '2026-04-01 16:00:00+00', false, 7, false, false, NULL, NULL, NULL),
	(9, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL, false, 6, false, false, NULL, NULL, NULL),
	(3, 2, NULL, NULL, 0, false, '2026-03-16 16:00:00+00', true, 3, false, false, NULL, NULL, NULL),
	(16, 0, NULL, NULL, 0, false, NULL, true, 9, false, false, NULL, NULL, NULL),
	(4, 1, NULL, NULL, 0, false, '2026-04-01 16:00:00+00', true, 4, false, false, NULL, NULL, NULL),
	(10, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 0, false, NULL, true, 5, false, false, NULL, NULL, NULL),
	(13, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 0, false, NULL, true, 8, false, false, NULL, NULL, NULL),
	(20, 0, NULL, NULL, 0, false, NULL, false, 11, false, false, NULL, NULL, NULL),
	(21, 0, NULL, NULL, 0, false, NULL, false, 11, false, false, NULL, NULL, NULL),
	(24, 1, '2026-04-30 16:00:00+00', '2026-04-30 16:00:00+00', 0, false, NULL, true, 11, true, false, NULL, NULL, NULL),
	(22, 1, '2026-04-30 16:00:00+00', '2026-04-30 16:00:00+00', 0, false, NULL, false, 11, false, true, '2026-04-27 18:00:00+00', NULL, NULL),
	(23, 1, '2026-07-03 16:00:00+00', NULL, 0, true, NULL, false, 11, false, false, NULL, NULL, NULL);
INSERT INTO public.import_findings VALUES
	(1, 'bad', 3, '{"line": 3, "cells": ["bad", "", "Q", "", "", "", ""], "problem": {"fault": {"key": "error.bad_iccid", "code": "CodeInvalid", "field": "iccid"}, "value": "bad"}}', NULL),
	(1, 'sample', 2, '{"line": 2, "sale": {"iccid": "89860400000000000003", "used_mb": 12, "device_no": "", "created_at": "2026-03-02T00:00:00+08:00", "expires_at": null, "activated_at": null, "package_code": "Q"}, "cells": ["89860400000000000003", "", "Q", "2026-03-02", "", "", "12"]}', NULL),
	(1, 'changes', 2, '{"line": 2, "sale": {"iccid": "89860400000000000003", "used_mb": 12, "device_no": "", "created_at": "2026-03-02T00:00:00+08:00", "expires_at": null, "activated_at": null, "package_code": "Q"}, "cells": ["89860400000000000003", "", "Q", "2026-03-02", "", "", "12"]}', '[{"to": "1", "column": "status"}, {"to": "2026-03-25 15:00:00", "column": "activated_at"}, {"to": "2026-05-31 23:59:59", "column": "expires_at"}]'),
	(2, 'sample', 2, '{"card": {"imei": "", "tags": [], "iccid": "89860400000000000005", "msisdn": "", "account": "mobile", "customer": "", "device_no": ""}, "line": 2, "cells": ["89860400000000000005", "", "", "", "", "", "mobile"]}', NULL);
INSERT INTO public.import_parts OVERRIDING SYSTEM VALUE VALUES
	(2, 2, 0, '\x5b7b226c696e65223a322c2263656c6c73223a5b223839383630343030303030303030303030303035222c22222c22222c22222c22222c22222c226d6f62696c65225d2c2263617264223a7b226963636964223a223839383630343030303030303030303030303035222c226d736973646e223a22222c22696d6569223a22222c22637573746f6d6572223a22222c2274616773223a5b5d2c226465766963655f6e6f223a22222c226163636f756e74223a226d6f62696c65227d7d5d');
INSERT INTO public.imported_packages VALUES
	(31, -3228474104632466738);
INSERT INTO public.imports OVERRIDING SYSTEM VALUE VALUES
	(1, 'packages', 'i.csv', '', '[]', '{"bad": 1, "new": 1, "ended": 0, "quota": 0, "changed": 0, "devices": 0, "adjusted": 1, "unchanged": 0, "quota_cards": 0}', 2, 'admin', '2026-03-25 07:00:00+00', '[]', 0),
	(2, 'cards', 'i.csv', '', '[]', '{"bad": 0, "new": 1, "ended": 0, "quota": 0, "changed": 0, "devices": 0, "adjusted": 0, "unchanged": 0, "quota_cards": 0}', NULL, 'admin', '2026-04-04 17:00:00+00', '[]', 0);
INSERT INTO public.installation VALUES
	(true, true, 'Asia/Shanghai', '8d92d9e8c9f18a6e');
INSERT INTO public.internal_errors VALUES
	('2026-04-05 12:00:00+00', 'job', 1, '');
INSERT INTO public.kept_upload_chunks VALUES
	(1, 0, '\x69636369642c637573746f6d65720a38393836303430303030303030303030303930312cceefc1aa0a');
INSERT INTO public.kept_uploads OVERRIDING SYSTEM VALUE VALUES
	(1, 'cards', '供应商.csv', 'mobile', 'gb18030', '2026-04-05 12:00:00+00');
INSERT INTO public.margin_counts VALUES
	(2, 1);
INSERT INTO public.margin_lines VALUES
	(2, -1, '', 0, 7, 6, 250, 0, 0),
	(2, -1, 'BOXED', 0, 0, 0, 0, 31457280, 4.3945312500000000),
	(2, -1, 'D30-2G', 0, 10, 10, 200, 0, 0),
	(2, -1, 'EACH', 1800, 2, 0, 100, 62914560, 8.7890625000000000),
	(2, -1, 'M-1G', 650, 1, 0, 50, 31457280, 4.3945312500000000),
	(2, -1, 'Q', 0, 2, 2, 100, 0, 0),
	(2, 1, '', 0, 2, 2, 100, 0, 0),
	(2, 2, '', 0, 2, 2, 0, 0, 0),
	(2, 3, '', 0, 2, 2, 100, 0, 0),
	(2, 4, '', 0, 2, 2, 0, 0, 0),
	(2, 5, '', 0, 2, 2, 0, 0, 0),
	(2, 6, '', 0, 1, 1, 0, 0, 0),
	(2, 7, '', 0, 2, 2, 100, 0, 0),
	(2, 8, '', 0, 1, 1, 0, 0, 0),
	(2, 9, '', 0, 4, 4, 200, 0, 0),
	(2, 11, '', 2450, 4, 0, 200, 125829120, 17.5781250000000000);
INSERT INTO public.memberships OVERRIDING SYSTEM VALUE VALUES
	(1, 15, 15, '2026-03-24 07:00:00+00'),
	(2, 16, 16, '2026-03-24 07:00:00+00'),
	(3, 16, 19, '2026-03-25 07:00:00+00'),
	(4, 20, 20, '2026-04-04 17:00:00+00'),
	(5, 21, 21, '2026-04-04 17:00:00+00');
INSERT INTO public.meters VALUES
	(7, NULL, 0, 0, NULL, NULL, 0, 0, false, 0, 0, NULL, 0, 0, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(13, '2026-03-22 15:55:00+00', 484056990, 484056990, '2026-03-22 15:55:00+00', '2026-02-28 16:00:00+00', 484056990, 0, false, 0, 0, NULL, 0, 1029360, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(14, '2026-03-14 15:55:00+00', 229135802, 229135802, '2026-03-14 15:55:00+00', '2026-02-28 16:00:00+00', 229135802, 0, false, 0, 0, NULL, 0, 823488, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(20, '2026-04-05 12:00:00+00', 31457280, 31457280, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 31457280, 0, false, 0, 0, NULL, 0, 0, true, NULL, NULL, NULL, '2027-01-01 08:41:12.742914+00', NULL, NULL, NULL, false, 0, 0, 0, 0),
	(21, '2026-04-05 12:00:00+00', 31457280, 31457280, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 31457280, 0, false, 0, 0, NULL, 0, 0, true, NULL, NULL, NULL, '2027-01-01 08:41:12.976382+00', NULL, NULL, NULL, false, 0, 0, 0, 0),
	(22, '2026-04-05 12:00:00+00', 31457280, 31457280, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 31457280, 0, false, 0, 0, NULL, 0, 0, true, NULL, NULL, NULL, '2027-01-01 08:41:13.154316+00', NULL, NULL, NULL, false, 0, 0, 0, 0),
	(23, '2026-04-05 12:00:00+00', 31457280, 31457280, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 31457280, 0, false, 0, 0, NULL, 0, 1655646, true, NULL, NULL, NULL, '2027-01-01 08:41:13.324712+00', NULL, NULL, NULL, false, 0, 0, 1655646, 31457280),
	(5, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-26 16:00:00+00', 0, 0, false, 0, 0, NULL, 0, 0, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(9, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-26 16:00:00+00', 0, 2382188763, true, 0, 0, NULL, 0, 733970, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(10, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-26 16:00:00+00', 0, 525643034, true, 0, 0, NULL, 0, 22944, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(4, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 943718241, true, 0, 0, NULL, 0, 268787, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(8, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 2449156931, true, 0, 0, NULL, 0, 795135, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(2, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 2163733693, true, 0, 0, NULL, 0, 292876, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(16, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 0, false, 0, 0, NULL, 0, 0, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(15, '2026-04-05 12:00:00+00', 41943040, 41943040, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 41943040, false, 0, 0, NULL, 0, 41674, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(1, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 2072321455, true, 0, 0, NULL, 0, 590234, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(3, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 100774416, true, 0, 0, NULL, 0, 3522, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(6, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 0, false, 0, 0, NULL, 0, 0, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(11, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 720278356, true, 0, 0, NULL, 0, 238922, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(12, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 569133585, true, 0, 0, NULL, 0, 74611, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(17, '2026-04-05 12:00:00+00', 0, 0, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 0, false, 0, 0, NULL, 0, 0, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0),
	(18, '2026-04-05 12:00:00+00', 419430400, 419430400, '2026-04-05 12:00:00+00', '2026-03-31 16:00:00+00', 0, 419430400, false, 0, 0, NULL, 0, 416750, true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0);
INSERT INTO public.operations OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-03-24 07:00:00+00', 'account_added', NULL, NULL, 'mobile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, '2026-03-24 07:00:00+00', 'account_added', NULL, NULL, 'unicom', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(3, '2026-03-24 07:00:00+00', 'account_added', NULL, NULL, 'telecom', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(4, '2026-03-24 07:00:00+00', 'account_added', NULL, NULL, 'cisco', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(5, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'M-30M', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(6, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'M-1G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(7, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'M-10G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(8, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'M-6G-RN', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(9, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'M-UNLIMITED', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(10, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'Y-100M', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(11, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'DAILY-200M', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(12, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'D30-2G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(13, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'TRIAL-7D', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(14, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'ADD-1G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(15, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'ADD-10G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(16, '2026-03-03 01:40:00+00', 'card_added', 1, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(17, '2026-03-03 01:40:00+00', 'card_added', 2, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(18, '2026-03-03 01:40:00+00', 'card_added', 3, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(19, '2026-03-03 01:40:00+00', 'card_added', 4, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(20, '2026-03-03 01:40:00+00', 'card_added', 5, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(21, '2026-03-03 01:40:00+00', 'card_added', 6, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(22, '2026-03-03 01:40:00+00', 'card_added', 7, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(23, '2026-03-03 01:40:00+00', 'card_added', 8, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(24, '2026-03-03 01:40:00+00', 'card_added', 9, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(25, '2026-03-03 01:40:00+00', 'card_added', 10, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(26, '2026-03-03 01:40:00+00', 'card_added', 11, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(27, '2026-03-03 01:40:00+00', 'card_added', 12, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(28, '2026-03-03 01:40:00+00', 'card_added', 13, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(29, '2026-03-03 01:40:00+00', 'card_added', 14, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(30, '2026-03-03 01:40:00+00', 'tagged', 1, 'operator', '视频监控', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(31, '2026-03-03 01:40:00+00', 'tagged', 2, 'operator', '智能水表', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(32, '2026-03-03 01:40:00+00', 'tagged', 3, 'operator', '共享单车', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(33, '2026-03-03 01:40:00+00', 'tagged', 4, 'operator', 'POS', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, '2026-03-03 01:40:00+00', 'tagged', 5, 'operator', '车载定位', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(35, '2026-03-03 01:40:00+00', 'tagged', 6, 'operator', '共享单车', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(36, '2026-03-03 01:40:00+00', 'tagged', 7, 'operator', '智能水表', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(37, '2026-03-03 01:40:00+00', 'tagged', 8, 'operator', 'POS', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(38, '2026-03-03 01:40:00+00', 'tagged', 9, 'operator', '充电桩', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(39, '2026-03-03 01:40:00+00', 'tagged', 10, 'operator', '车载定位', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(40, '2026-03-03 01:40:00+00', 'tagged', 11, 'operator', '视频监控', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(41, '2026-03-03 01:40:00+00', 'tagged', 12, 'operator', '售货机', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(42, '2026-03-03 01:40:00+00', 'tagged', 13, 'operator', '随身WiFi', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(43, '2026-03-03 01:40:00+00', 'tagged', 14, 'operator', '售货机', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(44, '2026-03-03 01:40:00+00', 'ordered', 1, 'support', 'SD202603030000000001', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(45, '2026-03-03 01:40:00+00', 'activated', 1, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00', NULL, NULL),
	(46, '2026-03-03 01:40:00+00', 'ordered', 1, 'support', 'SD202603030000000002', NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(47, '2026-03-03 01:40:00+00', 'ordered', 2, 'support', 'SD202603030000000003', NULL, NULL, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(48, '2026-03-03 01:40:00+00', 'activated', 2, NULL, NULL, NULL, NULL, 3, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00', NULL, NULL),
	(49, '2026-03-03 01:40:00+00', 'ordered', 2, 'support', 'SD202603030000000004', NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(50, '2026-03-03 01:40:00+00', 'ordered', 3, 'support', 'SD202603030000000005', NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(51, '2026-03-03 01:40:00+00', 'activated', 3, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, '2026-03-09 15:59:59+00', NULL, NULL),
	(52, '2026-03-03 01:40:00+00', 'ordered', 3, 'support', 'SD202603030000000006', NULL, NULL, 6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(53, '2026-03-03 01:40:00+00', 'ordered', 4, 'support', 'SD202603030000000007', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(54, '2026-03-03 01:40:00+00', 'activated', 4, NULL, NULL, NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00', NULL, NULL),
	(55, '2026-03-03 01:40:00+00', 'ordered', 6, 'support', 'SD202603030000000008', NULL, NULL, 8, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(56, '2026-03-03 01:40:00+00', 'ordered', 8, 'support', 'SD202603030000000009', NULL, NULL, 9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(57, '2026-03-03 01:40:00+00', 'activated', 8, NULL, NULL, NULL, NULL, 9, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00', NULL, NULL),
	(58, '2026-03-03 01:40:00+00', 'ordered', 8, 'support', 'SD202603030000000010', NULL, NULL, 10, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(59, '2026-03-03 01:40:00+00', 'ordered', 9, 'support', 'SD202603030000000011', NULL, NULL, 11, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(60, '2026-03-03 01:40:00+00', 'activated', 9, NULL, NULL, NULL, NULL, 11, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00', NULL, NULL),
	(61, '2026-03-03 01:40:00+00', 'ordered', 9, 'support', 'SD202603030000000012', NULL, NULL, 12, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(62, '2026-03-03 01:40:00+00', 'ordered', 10, 'support', 'SD202603030000000013', NULL, NULL, 13, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(63, '2026-03-03 01:40:00+00', 'activated', 10, NULL, NULL, NULL, NULL, 13, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00', NULL, NULL),
	(64, '2026-03-03 01:40:00+00', 'ordered', 10, 'support', 'SD202603030000000014', NULL, NULL, 14, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(65, '2026-03-03 01:40:00+00', 'ordered', 11, 'support', 'SD202603030000000015', NULL, NULL, 15, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(66, '2026-03-03 01:40:00+00', 'activated', 11, NULL, NULL, NULL, NULL, 15, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00', NULL, NULL),
	(67, '2026-03-03 01:40:00+00', 'ordered', 11, 'support', 'SD202603030000000016', NULL, NULL, 16, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(68, '2026-03-03 01:40:00+00', 'ordered', 12, 'support', 'SD202603030000000017', NULL, NULL, 17, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(69, '2026-03-03 01:40:00+00', 'activated', 12, NULL, NULL, NULL, NULL, 17, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00', NULL, NULL),
	(70, '2026-03-03 01:40:00+00', 'ordered', 12, 'support', 'SD202603030000000018', NULL, NULL, 18, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(71, '2026-03-03 01:40:00+00', 'ordered', 13, 'support', 'SD202603030000000019', NULL, NULL, 19, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(72, '2026-03-03 01:40:00+00', 'activated', 13, NULL, NULL, NULL, NULL, 19, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00', NULL, NULL),
	(73, '2026-03-03 01:40:00+00', 'ordered', 13, 'support', 'SD202603030000000020', NULL, NULL, 20, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(74, '2026-03-03 01:40:00+00', 'ordered', 14, 'support', 'SD202603030000000021', NULL, NULL, 21, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(75, '2026-03-03 01:40:00+00', 'activated', 14, NULL, NULL, NULL, NULL, 21, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00', NULL, NULL),
	(76, '2026-03-09 16:00:01+00', 'expired', 3, NULL, NULL, NULL, NULL, 5, 48868860, 104857600, NULL, NULL, NULL, NULL, NULL, NULL),
	(77, '2026-03-09 16:00:01+00', 'activated', 3, NULL, NULL, NULL, NULL, 6, NULL, NULL, NULL, NULL, NULL, '2026-03-16 15:59:59+00', NULL, NULL),
	(78, '2026-03-15 06:25:00+00', 'hold_set', 11, 'support', NULL, 'manual', '设备返厂维修', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(79, '2026-03-15 06:25:00+00', 'stopped', 11, 'support', NULL, 'manual', NULL, 15, 458271616, 2147483648, 458271616, NULL, '2026-03-14 15:55:00+00', NULL, NULL, NULL),
	(80, '2026-03-15 06:25:00+00', 'hold_set', 14, 'support', NULL, 'manual', '设备报废', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(81, '2026-03-15 06:25:00+00', 'retired', 14, 'support', NULL, NULL, '设备报废', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(82, '2026-03-15 06:25:00+00', 'stopped', 14, 'support', NULL, 'manual', NULL, 21, 229135802, 2147483648, 229135802, NULL, '2026-03-14 15:55:00+00', NULL, NULL, NULL),
	(83, '2026-03-16 16:00:01+00', 'expired', 3, NULL, NULL, NULL, NULL, 6, 51853918, 104857600, NULL, NULL, NULL, NULL, NULL, NULL),
	(84, '2026-03-16 16:00:01+00', 'hold_set', 3, NULL, NULL, 'no_package', NULL, 6, 51853918, 104857600, NULL, NULL, NULL, NULL, NULL, NULL),
	(85, '2026-03-16 16:00:01+00', 'stopped', 3, NULL, NULL, 'no_package', NULL, 6, 51853918, 104857600, 100748597, NULL, '2026-03-16 15:55:00+00', NULL, NULL, NULL),
	(86, '2026-03-18 06:25:00+00', 'hold_set', 10, 'support', NULL, 'manual', '客户报失，申请停机', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(87, '2026-03-18 06:25:00+00', 'stopped', 10, 'support', NULL, 'manual', NULL, 13, 504747012, 2147483648, 504747012, NULL, '2026-03-17 15:55:00+00', NULL, NULL, NULL),
	(88, '2026-03-18 06:25:00+00', 'hold_lifted', 11, 'support', NULL, 'manual', '维修完成，客户要求复机', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(89, '2026-03-18 06:25:00+00', 'resumed', 11, 'support', NULL, NULL, NULL, 15, 482152796, 2147483648, 482152796, NULL, '2026-03-17 15:55:00+00', NULL, NULL, NULL),
	(90, '2026-03-19 15:55:00+00', 'hold_set', 8, NULL, NULL, 'quota', NULL, 9, 2182864785, 2147483648, 2182864785, 78106273, '2026-03-19 15:55:00+00', NULL, NULL, NULL),
	(91, '2026-03-19 15:55:00+00', 'stopped', 8, NULL, NULL, 'quota', NULL, 9, 2182864785, 2147483648, 2182864785, NULL, '2026-03-19 15:55:00+00', NULL, NULL, NULL),
	(92, '2026-03-21 15:55:00+00', 'hold_set', 2, NULL, NULL, 'quota', NULL, 3, 2163733693, 2147483648, 2163733693, 116368871, '2026-03-21 15:55:00+00', NULL, NULL, NULL),
	(93, '2026-03-21 15:55:00+00', 'hold_set', 9, NULL, NULL, 'quota', NULL, 11, 2257808997, 2147483648, 2257808997, 121428383, '2026-03-21 15:55:00+00', NULL, NULL, NULL),
	(94, '2026-03-21 15:55:00+00', 'stopped', 9, NULL, NULL, 'quota', NULL, 11, 2257808997, 2147483648, 2257808997, NULL, '2026-03-21 15:55:00+00', NULL, NULL, NULL),
	(95, '2026-03-21 15:55:00+00', 'stopped', 2, NULL, NULL, 'quota', NULL, 3, 2163733693, 2147483648, 2163733693, NULL, '2026-03-21 15:55:00+00', NULL, NULL, NULL),
	(96, '2026-03-22 06:25:00+00', 'ordered', 8, 'support', 'SD202603220000000029', NULL, NULL, 29, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(97, '2026-03-22 06:25:00+00', 'hold_lifted', 8, NULL, NULL, 'quota', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(98, '2026-03-22 06:25:00+00', 'resumed', 8, NULL, NULL, NULL, NULL, 9, 2182864785, 3221225472, 2182864785, NULL, '2026-03-22 06:25:00+00', NULL, NULL, NULL),
	(99, '2026-03-23 06:25:00+00', 'exempted', 9, 'operator', NULL, NULL, '重点客户，续费审批中', NULL, NULL, NULL, NULL, NULL, NULL, '2026-03-30 16:00:00+00', NULL, NULL),
	(100, '2026-03-23 06:25:00+00', 'resumed', 9, 'operator', NULL, NULL, NULL, 11, 2257808997, 2147483648, 2257808997, NULL, '2026-03-22 15:55:00+00', NULL, NULL, NULL),
	(101, '2026-03-23 06:25:00+00', 'hold_set', 13, 'support', NULL, 'manual', '客户欠费', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(102, '2026-03-23 15:55:00+00', 'command_failed', 13, NULL, 'stop', NULL, 'Telecom answered 990003: 该卡处理失败', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(103, '2026-03-24 07:00:00+00', 'found_stopped', 12, NULL, 'device_changed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(104, '2026-03-24 07:00:00+00', 'token_created', NULL, NULL, 'demo', 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(105, '2026-03-24 07:00:00+00', 'user_added', NULL, NULL, 'reviewer', 'reviewer', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(106, '2026-03-24 07:00:00+00', 'user_added', NULL, NULL, 'support', 'support', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(107, '2026-03-24 07:00:00+00', 'user_added', NULL, NULL, 'operator', 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(108, '2026-03-24 07:00:00+00', 'user_added', NULL, NULL, 'admin', 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(109, '2026-03-24 07:00:00+00', 'card_added', 15, 'token:demo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(110, '2026-03-24 07:00:00+00', 'card_added', 16, 'token:demo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(111, '2026-03-24 07:00:00+00', 'card_added', 17, 'token:demo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(112, '2026-03-24 07:00:00+00', 'card_added', 18, 'token:demo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(113, '2026-03-24 07:00:00+00', 'package_added', NULL, 'token:demo', 'Q', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(114, '2026-03-24 07:00:00+00', 'device_added', 19, 'token:demo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(115, '2026-03-24 07:00:00+00', 'joined_device', 15, 'token:demo', 'GW-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(116, '2026-03-24 07:00:00+00', 'gained_card', 19, 'token:demo', '89860400000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(117, '2026-03-24 07:00:00+00', 'joined_device', 16, 'token:demo', 'GW-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(118, '2026-03-24 07:00:00+00', 'gained_card', 19, 'token:demo', '89860400000000000002', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(119, '2026-03-24 07:00:00+00', 'ordered', 19, 'token:demo', 'SD202603240000000030', NULL, NULL, 30, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(120, '2026-03-24 07:00:00+00', 'activated', 19, NULL, NULL, NULL, NULL, 30, NULL, NULL, NULL, NULL, NULL, '2026-05-31 15:59:59+00', NULL, NULL),
	(121, '2026-03-25 07:00:00+00', 'left_device', 16, 'admin', 'GW-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(122, '2026-03-25 07:00:00+00', 'lost_card', 19, 'admin', '89860400000000000002', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(123, '2026-03-25 07:00:00+00', 'hold_set', 16, NULL, NULL, 'no_package', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(124, '2026-03-25 07:00:00+00', 'policy_added', NULL, 'admin', 'stopped', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(125, '2026-03-25 07:00:00+00', 'stopped', 16, NULL, NULL, 'no_package', NULL, NULL, NULL, NULL, 0, NULL, '2026-03-25 07:00:00+00', NULL, NULL, NULL),
	(126, '2026-03-25 07:00:00+00', 'channel_added', NULL, 'admin', 'ops', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(127, '2026-03-25 07:00:00+00', 'channel_tested', NULL, 'admin', 'ops', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(128, '2026-03-25 07:00:00+00', 'batch_started', NULL, 'token:demo', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(129, '2026-03-25 07:00:00+00', 'batch_started', NULL, 'admin', '2', NULL, 'i.csv', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(130, '2026-03-25 07:00:00+00', 'package_imported', 17, 'admin', 'SD202603020000000031', NULL, NULL, 31, 12582912, 104857600, NULL, NULL, NULL, '2026-05-31 15:59:59+00', NULL, NULL),
	(131, '2026-03-31 17:00:00+00', 'stopped', 9, NULL, NULL, 'quota', NULL, 11, 2382188763, 2147483648, 0, NULL, '2026-03-31 17:00:00+00', NULL, NULL, NULL),
	(132, '2026-04-04 17:00:00+00', 'expired', 1, NULL, NULL, NULL, NULL, 1, 2072321455, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(133, '2026-04-04 17:00:00+00', 'activated', 1, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00', NULL, NULL),
	(134, '2026-04-04 17:00:00+00', 'expired', 2, NULL, NULL, NULL, NULL, 3, 2163733693, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(135, '2026-04-04 17:00:00+00', 'activated', 2, NULL, NULL, NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00', NULL, NULL),
	(136, '2026-04-04 17:00:00+00', 'expired', 4, NULL, NULL, NULL, NULL, 7, 943718241, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(137, '2026-04-04 17:00:00+00', 'expired', 8, NULL, NULL, NULL, NULL, 9, 2182864785, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(138, '2026-04-04 17:00:00+00', 'activated', 8, NULL, NULL, NULL, NULL, 10, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00', NULL, NULL),
	(139, '2026-04-04 17:00:00+00', 'expired', 10, NULL, NULL, NULL, NULL, 13, 525643034, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(140, '2026-04-04 17:00:00+00', 'activated', 10, NULL, NULL, NULL, NULL, 14, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00', NULL, NULL),
	(141, '2026-04-04 17:00:00+00', 'expired', 11, NULL, NULL, NULL, NULL, 15, 720278356, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(142, '2026-04-04 17:00:00+00', 'activated', 11, NULL, NULL, NULL, NULL, 16, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00', NULL, NULL),
	(143, '2026-04-04 17:00:00+00', 'expired', 12, NULL, NULL, NULL, NULL, 17, 569133585, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(144, '2026-04-04 17:00:00+00', 'activated', 12, NULL, NULL, NULL, NULL, 18, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00', NULL, NULL),
	(145, '2026-04-04 17:00:00+00', 'expired', 13, NULL, NULL, NULL, NULL, 19, 484056990, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(146, '2026-04-04 17:00:00+00', 'activated', 13, NULL, NULL, NULL, NULL, 20, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00', NULL, NULL),
	(147, '2026-04-04 17:00:00+00', 'expired', 14, NULL, NULL, NULL, NULL, 21, 229135802, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(148, '2026-04-04 17:00:00+00', 'expired', 9, NULL, NULL, NULL, NULL, 11, 2382188763, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(149, '2026-04-04 17:00:00+00', 'activated', 9, NULL, NULL, NULL, NULL, 12, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00', NULL, NULL),
	(150, '2026-04-04 17:00:00+00', 'hold_lifted', 2, NULL, NULL, 'quota', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(151, '2026-04-04 17:00:00+00', 'hold_set', 4, NULL, NULL, 'no_package', NULL, 7, 943718241, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(152, '2026-04-04 17:00:00+00', 'hold_set', 14, NULL, NULL, 'no_package', NULL, 21, 229135802, 2147483648, NULL, NULL, NULL, NULL, NULL, NULL),
	(153, '2026-04-04 17:00:00+00', 'hold_lifted', 9, NULL, NULL, 'quota', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(154, '2026-04-04 17:00:00+00', 'stopped', 4, NULL, NULL, 'no_package', NULL, 7, 943718241, 2147483648, 0, NULL, '2026-04-04 17:00:00+00', NULL, NULL, NULL),
	(155, '2026-04-04 17:00:00+00', 'resumed', 9, NULL, NULL, NULL, NULL, 12, 0, 2147483648, 0, NULL, '2026-03-31 17:00:00+00', NULL, NULL, NULL),
	(156, '2026-04-04 17:00:00+00', 'resumed', 2, NULL, NULL, NULL, NULL, 4, 0, 2147483648, 0, NULL, '2026-03-31 17:00:00+00', NULL, NULL, NULL),
	(157, '2026-04-04 17:00:00+00', 'webhook_added', NULL, 'tester', '商城', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(158, '2026-04-04 17:00:00+00', 'package_added', NULL, 'tester', 'EACH', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(159, '2026-04-04 17:00:00+00', 'package_added', NULL, 'tester', 'BOXED', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(160, '2026-04-04 17:00:00+00', 'customer_added', NULL, 'tester', '示例园区', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(161, '2026-04-04 17:00:00+00', 'payment_recorded', NULL, 'tester', '示例园区', NULL, 'bank transfer', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"new": "50000", "old": "0", "kind": "money", "name": "balance_fen"}]', 11),
	(162, '2026-04-04 17:00:00+00', 'price_set', NULL, 'tester', '示例园区 · M-1G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"new": "650", "kind": "money", "name": "price_fen"}]', 11),
	(163, '2026-04-04 17:00:00+00', 'card_added', 20, 'tester', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(164, '2026-04-04 17:00:00+00', 'card_added', 21, 'tester', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(165, '2026-04-04 17:00:00+00', 'card_added', 22, 'tester', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(166, '2026-04-04 17:00:00+00', 'card_added', 23, 'tester', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(168, '2026-04-04 17:00:00+00', 'edited', 20, 'tester', '示例物业', 'customer', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(169, '2026-04-04 17:00:00+00', 'edited', 21, 'tester', '示例物业', 'customer', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(170, '2026-04-04 17:00:00+00', 'edited', 22, 'tester', '示例物业', 'customer', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(171, '2026-04-04 17:00:00+00', 'edited', 23, 'tester', '示例物业', 'customer', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(172, '2026-04-04 17:00:00+00', 'edited', 20, 'tester', '示例园区', 'customer', '示例物业', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(173, '2026-04-04 17:00:00+00', 'edited', 21, 'tester', '示例园区', 'customer', '示例物业', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(174, '2026-04-04 17:00:00+00', 'edited', 22, 'tester', '示例园区', 'customer', '示例物业', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(175, '2026-04-04 17:00:00+00', 'edited', 23, 'tester', '示例园区', 'customer', '示例物业', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(176, '2026-04-04 17:00:00+00', 'pool_added', 24, 'tester', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(177, '2026-04-04 17:00:00+00', 'edited', 24, 'tester', '示例园区', 'customer', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(178, '2026-04-04 17:00:00+00', 'joined_pool', 20, 'tester', 'PARK-01', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(179, '2026-04-04 17:00:00+00', 'joined_pool', 21, 'tester', 'PARK-01', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(180, '2026-04-04 17:00:00+00', 'pool_gained', 24, 'tester', '2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(181, '2026-04-04 17:00:00+00', 'pool_edited', 24, 'tester', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"new": "83886080", "kind": "bytes", "name": "card_limit_mb"}]', 11),
	(182, '2026-04-04 17:00:00+00', 'ordered', 24, 'tester', 'SD202604050000000032', NULL, NULL, 32, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(183, '2026-04-04 17:00:00+00', 'activated', 24, NULL, NULL, NULL, NULL, 32, NULL, NULL, NULL, NULL, NULL, '2026-04-30 15:59:59+00', NULL, 11),
	(184, '2026-04-04 17:00:00+00', 'batch_started', NULL, 'tester', '3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(185, '2026-04-04 17:00:00+00', 'ordered', 22, 'tester', 'SD202604050000000033', NULL, NULL, 33, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(186, '2026-04-04 17:00:00+00', 'activated', 22, NULL, NULL, NULL, NULL, 33, NULL, NULL, NULL, NULL, NULL, '2026-04-30 15:59:59+00', NULL, 11),
	(187, '2026-04-04 17:00:00+00', 'auto_renew_on', 22, 'tester', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(188, '2026-04-04 17:00:00+00', 'ordered', 23, 'tester', 'SD202604050000000034', NULL, NULL, 34, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(189, '2026-04-04 17:00:00+00', 'awaits_first_use', 23, NULL, NULL, NULL, NULL, 34, NULL, NULL, NULL, NULL, NULL, '2026-07-03 15:59:59+00', NULL, 11),
	(190, '2026-04-04 17:00:00+00', 'groups_refreshed', NULL, 'tester', 'mobile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(191, '2026-04-04 17:00:00+00', 'group_listed', NULL, NULL, '9000001 园区流量池', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(192, '2026-04-05 12:00:00+00', 'delivery_failed', NULL, NULL, 'ops', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(193, '2026-04-05 12:00:00+00', 'diagnosed', 20, 'tester', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(194, '2026-04-05 12:00:00+00', 'carrier_checked', 20, 'tester', 'mobile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(195, '2026-04-05 12:00:00+00', 'account_edited', NULL, 'tester', 'mobile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"new": "2026-04", "kind": "text", "name": "fees_from"}, {"new": "50", "kind": "money", "name": "monthly_fee_fen"}, {"new": "150", "kind": "money", "name": "price_per_gb_fen"}]', NULL),
	(196, '2026-04-05 12:00:00+00', 'user_added', NULL, 'tester', 'agent', 'support', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"new": "示例园区", "kind": "text", "name": "customer"}]', NULL),
	(197, '2026-04-05 12:00:00+00', 'second_factor_enrolled', NULL, 'agent', 'agent', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(198, '2026-04-05 12:00:00+00', 'ordered', 22, 'tester', 'SD202604050000000035', NULL, NULL, 35, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11),
	(199, '2026-04-05 12:00:00+00', 'customer_merged', NULL, 'tester', '示例园区', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[{"new": "示例园区", "old": "示例物业", "kind": "text", "name": "name"}]', 11),
	(167, '2026-04-04 17:00:00+00', 'customer_added', NULL, 'tester', '示例物业', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11);
INSERT INTO public.orders VALUES
	(1, 'SD202603030000000001', 1, 1, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 1, 1200, NULL, NULL, NULL, NULL),
	(2, 'SD202603030000000002', 2, 1, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 1, 1200, NULL, NULL, NULL, NULL),
	(3, 'SD202603030000000003', 3, 2, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 2, 1200, NULL, NULL, NULL, NULL),
	(4, 'SD202603030000000004', 4, 2, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 2, 1200, NULL, NULL, NULL, NULL),
	(5, 'SD202603030000000005', 5, 3, 'TRIAL-7D', NULL, 'support', '2026-03-03 01:40:00+00', 3, 0, NULL, NULL, NULL, NULL),
	(6, 'SD202603030000000006', 6, 3, 'TRIAL-7D', NULL, 'support', '2026-03-03 01:40:00+00', 3, 0, NULL, NULL, NULL, NULL),
	(7, 'SD202603030000000007', 7, 4, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 4, 1200, NULL, NULL, NULL, NULL),
	(8, 'SD202603030000000008', 8, 6, 'M-6G-RN', NULL, 'support', '2026-03-03 01:40:00+00', 3, 1900, NULL, NULL, NULL, NULL),
	(9, 'SD202603030000000009', 9, 8, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 4, 1200, NULL, NULL, NULL, NULL),
	(10, 'SD202603030000000010', 10, 8, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 4, 1200, NULL, NULL, NULL, NULL),
	(11, 'SD202603030000000011', 11, 9, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 6, 1200, NULL, NULL, NULL, NULL),
	(12, 'SD202603030000000012', 12, 9, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 6, 1200, NULL, NULL, NULL, NULL),
	(13, 'SD202603030000000013', 13, 10, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 5, 1200, NULL, NULL, NULL, NULL),
	(14, 'SD202603030000000014', 14, 10, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 5, 1200, NULL, NULL, NULL, NULL),
	(15, 'SD202603030000000015', 15, 11, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 1, 1200, NULL, NULL, NULL, NULL),
	(16, 'SD202603030000000016', 16, 11, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 1, 1200, NULL, NULL, NULL, NULL),
	(17, 'SD202603030000000017', 17, 12, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 7, 1200, NULL, NULL, NULL, NULL),
	(18, 'SD202603030000000018', 18, 12, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 7, 1200, NULL, NULL, NULL, NULL),
	(19, 'SD202603030000000019', 19, 13, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 8, 1200, NULL, NULL, NULL, NULL),
	(20, 'SD202603030000000020', 20, 13, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 8, 1200, NULL, NULL, NULL, NULL),
	(21, 'SD202603030000000021', 21, 14, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00', 7, 1200, NULL, NULL, NULL, NULL),
	(29, 'SD202603220000000029', 29, 8, 'ADD-1G', NULL, 'support', '2026-03-22 06:25:00+00', 4, 500, NULL, NULL, NULL, NULL),
	(30, 'SD202603240000000030', 30, 19, 'Q', NULL, 'token:demo', '2026-03-24 07:00:00+00', 10, 0, NULL, NULL, NULL, NULL),
	(31, 'SD202603020000000031', 31, 17, 'Q', NULL, 'admin', '2026-03-01 16:00:00+00', 9, 0, NULL, NULL, NULL, NULL),
	(32, 'SD202604050000000032', 32, 24, 'EACH', NULL, 'tester', '2026-04-04 17:00:00+00', 11, 1800, NULL, NULL, NULL, NULL),
	(33, 'SD202604050000000033', 33, 22, 'M-1G', NULL, 'tester', '2026-04-04 17:00:00+00', 11, 650, NULL, NULL, NULL, NULL),
	(34, 'SD202604050000000034', 34, 23, 'BOXED', NULL, 'tester', '2026-04-04 17:00:00+00', 11, 0, NULL, NULL, NULL, NULL),
	(35, 'SD202604050000000035', 35, 22, 'ADD-1G', NULL, 'tester', '2026-04-05 12:00:00+00', 11, 500, NULL, NULL, NULL, NULL);
INSERT INTO public.package_terms OVERRIDING SYSTEM VALUE VALUES
	(1, 'M-30M', '月包 30MB', 'formal', 'natural_month', 1, 'monthly', 31457280, 31457280, false, 200, false, 0, 0, false, false),
	(2, 'M-1G', '月包 1GB', 'formal', 'natural_month', 1, 'monthly', 1073741824, 1073741824, false, 800, false, 0, 0, false, false),
	(3, 'M-10G', '月包 10GB', 'formal', 'natural_month', 1, 'monthly', 10737418240, 10200547328, false, 2900, false, 0, 0, false, false),
	(4, 'M-6G-RN', '实名月包 6GB', 'formal', 'natural_month', 1, 'monthly', 6442450944, 6442450944, true, 1900, false, 0, 0, false, false),
	(5, 'M-UNLIMITED', '不限量月包', 'formal', 'natural_month', 1, 'monthly', NULL, NULL, false, 19900, false, 0, 0, false, false),
	(6, 'Y-100M', '年包 每月 100MB', 'formal', 'natural_month', 12, 'monthly', 104857600, 104857600, false, 3600, false, 0, 0, false, false),
	(7, 'DAILY-200M', '90 天 每日 200MB', 'formal', 'by_day', 90, 'daily', 209715200, 209715200, false, 4500, false, 0, 0, false, false),
	(8, 'D30-2G', '30 天 2GB', 'formal', 'by_day', 30, 'none', 2147483648, 2147483648, false, 1200, false, 0, 0, false, false),
	(9, 'TRIAL-7D', '7 天体验包 100MB', 'formal', 'by_day', 7, 'none', 104857600, 104857600, false, 0, false, 0, 0, false, false),
	(10, 'ADD-1G', '加油包 1GB', 'addon', NULL, 0, 'none', 1073741824, 1073741824, false, 500, false, 0, 0, false, false),
	(11, 'ADD-10G', '加油包 10GB', 'addon', NULL, 0, 'none', 10737418240, 10737418240, false, 2500, false, 0, 0, false, false),
	(12, 'Q', '季度包', 'formal', 'natural_month', 3, 'monthly', 104857600, 104857600, false, 0, false, 0, 0, false, false),
	(13, 'EACH', 'EACH', 'formal', 'natural_month', 1, 'monthly', 104857600, 104857600, false, 900, false, 0, 0, false, true),
	(14, 'BOXED', 'BOXED', 'formal', 'by_day', 360, 'none', 1073741824, 1073741824, false, 0, true, 52428800, 90, false, false);
INSERT INTO public.package_usages VALUES
	(8, 6, 4, 1, NULL, 0, 'normal', NULL, NULL, NULL, NULL, 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 3, NULL, NULL, 0, false, NULL, NULL),
	(5, 3, 9, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-03-09 16:00:00+00', '2026-03-03 01:40:00+00', 48894679, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 3, NULL, NULL, 0, false, NULL, NULL),
	(6, 3, 9, 2, NULL, 3, 'normal', '2026-03-09 16:00:01+00', '2026-03-09 16:00:00+00', '2026-03-16 16:00:00+00', '2026-03-09 16:00:00+00', 51879737, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 3, NULL, NULL, 0, false, NULL, NULL),
	(1, 1, 8, 1, NULL, 3, 'warning', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 2072321455, true, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 1, NULL, NULL, 0, false, NULL, NULL),
	(3, 2, 8, 1, NULL, 3, 'exceeded', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 2163733693, true, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 2, NULL, NULL, 0, false, NULL, NULL),
	(7, 4, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 943718241, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 4, NULL, NULL, 0, false, NULL, NULL),
	(9, 8, 8, 1, NULL, 3, 'exceeded', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 2182864785, true, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 4, NULL, NULL, 0, false, NULL, NULL),
	(29, 8, 10, NULL, 9, 3, 'normal', '2026-03-22 06:25:00+00', '2026-03-22 06:25:00+00', '2026-04-01 16:00:00+00', '2026-03-22 06:25:00+00', 266292146, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 4, NULL, NULL, 0, false, NULL, NULL),
	(13, 10, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 525643034, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 5, NULL, NULL, 0, false, NULL, NULL),
	(15, 11, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 720278356, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 1, NULL, NULL, 0, false, NULL, NULL),
	(17, 12, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 569133585, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 7, NULL, NULL, 0, false, NULL, NULL),
	(19, 13, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 484056990, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 8, NULL, NULL, 0, false, NULL, NULL),
	(21, 14, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 229135802, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 7, NULL, NULL, 0, false, NULL, NULL),
	(11, 9, 8, 1, NULL, 3, 'exceeded', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 2382188763, true, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 6, NULL, NULL, 0, false, NULL, NULL),
	(2, 1, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 1, NULL, NULL, 0, false, NULL, NULL),
	(4, 2, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 2, NULL, NULL, 0, false, NULL, NULL),
	(10, 8, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 4, NULL, NULL, 0, false, NULL, NULL),
	(12, 9, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 6, NULL, NULL, 0, false, NULL, NULL),
	(14, 10, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 5, NULL, NULL, 0, false, NULL, NULL),
	(16, 11, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 1, NULL, NULL, 0, false, NULL, NULL),
	(18, 12, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 7, NULL, NULL, 0, false, NULL, NULL),
	(20, 13, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 8, NULL, NULL, 0, false, NULL, NULL),
	(30, 19, 12, 1, NULL, 1, 'normal', '2026-03-24 07:00:00+00', '2026-03-24 07:00:00+00', '2026-05-31 16:00:00+00', '2026-03-31 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 10, NULL, NULL, 0, false, NULL, NULL),
	(31, 17, 12, 1, NULL, 1, 'normal', '2026-03-25 07:00:00+00', '2026-03-25 07:00:00+00', '2026-05-31 16:00:00+00', '2026-03-31 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 9, NULL, NULL, 0, false, NULL, NULL),
	(32, 24, 13, 1, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', '2026-04-30 16:00:00+00', '2026-04-04 17:00:00+00', 62914560, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 11, NULL, NULL, 0, false, 2, NULL),
	(33, 22, 2, 1, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', '2026-04-30 16:00:00+00', '2026-04-04 17:00:00+00', 31457280, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 11, NULL, NULL, 0, false, NULL, NULL),
	(34, 23, 14, 1, NULL, 0, 'normal', NULL, NULL, NULL, NULL, 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 11, '2026-04-04 17:00:00+00', '2026-07-03 16:00:00+00', 31457280, false, NULL, NULL),
	(35, 22, 10, NULL, 33, 1, 'normal', '2026-04-05 12:00:00+00', '2026-04-05 12:00:00+00', '2026-04-30 16:00:00+00', '2026-04-05 12:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 11, NULL, NULL, 0, false, NULL, NULL);
INSERT INTO public.packages VALUES
	('M-30M', 1, '2026-02-16 01:00:00+00', NULL, 0),
	('M-1G', 2, '2026-02-16 01:00:00+00', NULL, 0),
	('M-10G', 3, '2026-02-16 01:00:00+00', NULL, 0),
	('M-6G-RN', 4, '2026-02-16 01:00:00+00', NULL, 0),
	('M-UNLIMITED', 5, '2026-02-16 01:00:00+00', NULL, 0),
	('Y-100M', 6, '2026-02-16 01:00:00+00', NULL, 0),
	('DAILY-200M', 7, '2026-02-16 01:00:00+00', NULL, 0),
	('D30-2G', 8, '2026-02-16 01:00:00+00', NULL, 0),
	('TRIAL-7D', 9, '2026-02-16 01:00:00+00', NULL, 0),
	('ADD-1G', 10, '2026-02-16 01:00:00+00', NULL, 0),
	('ADD-10G', 11, '2026-02-16 01:00:00+00', NULL, 0),
	('Q', 12, '2026-03-24 07:00:00+00', NULL, 0),
	('EACH', 13, '2026-04-04 17:00:00+00', NULL, 0),
	('BOXED', 14, '2026-04-04 17:00:00+00', NULL, 0);
INSERT INTO public.password_tries VALUES
	('\x8c6976e5b5410415bde908bd4dee15dfb167a9c873fc4bb8a81f6f2ab448a918', '127.0.0.1/32', '2027-01-01 08:41:15.759302+00');
INSERT INTO public.past_customers OVERRIDING SYSTEM VALUE VALUES
	(1, 20, NULL, '2026-04-04 17:00:00+00'),
	(2, 21, NULL, '2026-04-04 17:00:00+00'),
	(3, 22, NULL, '2026-04-04 17:00:00+00'),
	(4, 23, NULL, '2026-04-04 17:00:00+00'),
	(5, 20, 12, '2026-04-04 17:00:00+00'),
	(6, 21, 12, '2026-04-04 17:00:00+00'),
	(7, 22, 12, '2026-04-04 17:00:00+00'),
	(8, 23, 12, '2026-04-04 17:00:00+00'),
	(9, 24, NULL, '2026-04-04 17:00:00+00');
INSERT INTO public.past_periods VALUES
	(31, '2026-03-25 07:00:00+00', 12582912),
	(30, '2026-03-24 07:00:00+00', 41943040);
INSERT INTO public.polling_policies OVERRIDING SYSTEM VALUE VALUES
	(2, 1, 'stopped', NULL, 'stopped', 21600, 86400, 86400);
INSERT INTO public.pool_entries VALUES
	(24, '2026-04-04 16:00:00+00', 32, '2026-04-04 17:00:00+00', 0, 62914560);
INSERT INTO public.pool_members VALUES
	(24, 20, '2026-04-04 17:00:00+00', NULL, 0, 32, '2026-04-04 17:00:00+00', 31457280, 0, 0, 0, 1, 0),
	(24, 21, '2026-04-04 17:00:00+00', NULL, 0, 32, '2026-04-04 17:00:00+00', 31457280, 0, 0, 0, 1, 0);
INSERT INTO public.pool_turns OVERRIDING SYSTEM VALUE VALUES
	(3, 24, 0, '{20,21}');
INSERT INTO public.pools VALUES
	(24, 'PARK-01', 11, '2026-04-04 17:00:00+00', 83886080, 2, 0, 0, 0, 2, 'ample', '2026-04-04 17:00:00+00', 32, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', false, 0);
INSERT INTO public.recovery_codes VALUES
	(5, '\x1764358d0426b9255c816a62bef3280e5c3bbdca50be661158e4ae96946d50a4'),
	(5, '\xf52260d654f96140e41e2ad3b15e7642a5f49d94d9d22921eceae0237aa1972d'),
	(5, '\xc0ed68399982862b0ce46c54d2f9eed7b2acd6cac3d68d969b25990bb2354894'),
	(5, '\x66ae283f4b09178be7730b312c769ce191908bec6d9aa7ede6e121d0af62d1f9'),
	(5, '\x5ac2aab33a5b24a0d404310e99d85ceba39fba0477344649ca5b8409653ee2b4'),
	(5, '\x5f166e1225f23f6b1dd495ee5c4b0963e2ca9ae1bd835d9d92d42f87915d3d91'),
	(5, '\xdc2ea98640cff4ad26cc240124b66380f96908b0ef058515b1bf11de0f8b48f7'),
	(5, '\xc03b31b03495932a383feb54a7e4b5e79417a96f5e9773dabc7eed27012cefc3'),
	(5, '\x4f3420ff4cd9ebbd182b8908f053f97d8c45ae812b37ac45d99ccb2feccd30e5'),
	(5, '\x29d572b74c2542a84742664b3b5b178d96be104440a17cc053061dd51c78eb91');
INSERT INTO public.report_cycles OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 1, '2026-02-28 16:00:00+00', 7, 1, 0, 4153017054, 4153017054, 419430400, 0, 0, 0),
	(2, 1, 4, '2026-02-28 16:00:00+00', 2, 1, 0, 3392875172, 3392875172, 0, 35381137, 0, 0),
	(3, 1, 3, '2026-02-28 16:00:00+00', 2, 1, 0, 2647790683, 2647790683, 0, 16250045, 0, 0),
	(4, 1, 2, '2026-02-26 16:00:00+00', 2, 1, 0, 2907831797, 2907831797, 0, 234705115, 0, 0),
	(5, 2, 1, '2026-03-31 16:00:00+00', 6, 2, 0, 587202560, 125829120, 0, 0, 0, 0);
INSERT INTO public.report_differences VALUES
	(1, 18, 419430400, 419430400, 419430400, 0, 419430400, false),
	(4, 9, 2382188763, 2382188763, 0, 234705115, 234705115, false),
	(3, 2, 2163733693, 2163733693, 0, 16250045, 16250045, false),
	(2, 8, 2449156931, 2449156931, 0, 35381137, 35381137, false),
	(5, 15, 41943040, 0, 0, 0, 41943040, false),
	(5, 18, 419430400, 0, 0, 0, 419430400, false);
INSERT INTO public.report_lines VALUES
	(1, 'customer', '示例随身WiFi', 13, 484056990, 0, 0, 0, 2, 2400),
	(1, 'customer', '示例充电桩运营', 9, 2382188763, 234705115, 0, 0, 2, 2400),
	(1, 'package', 'ADD-1G', 8, 266292146, 0, 0, 0, 1, 500),
	(1, 'customer', '示例客户', 15, 461373440, 0, 419430400, 0, 2, 0),
	(1, 'package', 'TRIAL-7D', 3, 100774416, 0, 0, 0, 2, 0),
	(1, 'customer', '示例自动售货', 12, 798269387, 0, 0, 0, 3, 3600),
	(1, 'package', 'M-6G-RN', 6, 0, 0, 0, 0, 1, 1900),
	(1, 'customer', '示例安防科技', 1, 2792599811, 0, 0, 0, 4, 4800),
	(1, 'package', '', 18, 419430400, 0, 419430400, 0, 0, 0),
	(1, 'package', 'Q', 15, 41943040, 0, 0, 0, 2, 0),
	(1, 'customer', 'Example Payments Ltd', 4, 3392875172, 35381137, 0, 0, 4, 4100),
	(1, 'customer', '示例水务集团', 2, 2163733693, 16250045, 0, 0, 2, 2400),
	(1, 'package', 'D30-2G', 1, 12273074704, 286336297, 0, 0, 18, 21600),
	(1, 'customer', '示例冷链物流', 10, 525643034, 0, 0, 0, 2, 2400),
	(1, 'customer', '示例共享单车', 3, 100774416, 0, 0, 0, 3, 1900),
	(2, 'customer', '示例园区', 12, 125829120, 0, 0, 0, 3, 2450),
	(2, 'package', 'BOXED', 23, 31457280, 0, 0, 0, 1, 0),
	(2, 'package', 'EACH', 20, 62914560, 0, 0, 0, 1, 1800),
	(2, 'package', 'M-1G', 22, 31457280, 0, 0, 0, 1, 650);
INSERT INTO public.reports OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-02-28 16:00:00+00', 'ready', '2026-04-04 17:00:00+00', 19, 19),
	(2, '2026-03-31 16:00:00+00', 'ready', '2026-04-05 12:00:00+00', 24, 24);
INSERT INTO public.reschedule_pass VALUES
	(true, NULL);
INSERT INTO public.retention VALUES
	(true, 30, 30, 180, 400, 7, true, 3, 3660, '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00');
INSERT INTO public.river_job VALUES
	(116, 'completed', 1, 1, '2026-12-31 15:44:16.267347+00', '2026-12-31 15:44:16.255442+00', '2026-12-31 15:44:16.295084+00', '2026-12-31 15:44:16.255442+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'import', '{}', 'imports', '{}', NULL, NULL),
	(19, 'completed', 1, 1, '2026-12-31 15:43:45.726362+00', '2026-12-31 15:43:45.72349+00', '2026-12-31 15:43:45.752267+00', '2026-12-31 15:43:45.723097+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'verify', '{"periodic": true}', 'default', '{}', NULL, NULL),
	(52, 'completed', 1, 1, '2026-12-31 15:44:15.731768+00', '2026-12-31 15:44:15.724866+00', '2026-12-31 15:44:15.852917+00', '2026-12-31 15:44:15.723097+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'monitor', '{"periodic": true}', 'default', '{}', NULL, NULL),
	(248, 'completed', 1, 1, '2026-12-31 15:44:16.854001+00', '2026-12-31 15:44:16.847179+00', '2026-12-31 15:44:16.862195+00', '2026-12-31 15:44:16.847179+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'clean_up', '{}', 'default', '{}', NULL, NULL),
	(227, 'completed', 1, 1, '2026-12-31 15:44:16.802487+00', '2026-12-31 15:44:16.794302+00', '2026-12-31 15:44:16.811782+00', '2026-12-31 15:44:16.794302+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'rollover', '{}', 'rollover', '{}', NULL, NULL),
	(230, 'completed', 1, 1, '2026-12-31 15:44:16.804515+00', '2026-12-31 15:44:16.794302+00', '2026-12-31 15:44:16.816669+00', '2026-12-31 15:44:16.794302+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'safety_pass', '{}', 'default', '{}', NULL, NULL),
	(266, 'completed', 1, 1, '2026-12-31 15:44:16.904984+00', '2026-12-31 15:44:16.896651+00', '2026-12-31 15:44:16.917878+00', '2026-12-31 15:44:16.896651+00', 1, '{"channel_id": 1}', '{host_2026_12_31T15_43_43_948639}', NULL, 'notify', '{}', 'notify', '{}', NULL, NULL),
	(311, 'completed', 1, 1, '2026-12-31 15:44:17.047174+00', '2026-12-31 15:44:17.042872+00', '2026-12-31 15:44:17.074774+00', '2026-12-31 15:44:17.042872+00', 1, '{"account_id": 4}', '{host_2026_12_31T15_43_43_948639}', NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(312, 'available', 0, 1, NULL, '2027-01-01 08:41:08.062363+00', NULL, '2027-01-01 08:41:08.062363+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(313, 'available', 0, 1, NULL, '2027-01-01 08:41:08.216914+00', NULL, '2027-01-01 08:41:08.216914+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(314, 'available', 0, 1, NULL, '2027-01-01 08:41:08.356825+00', NULL, '2027-01-01 08:41:08.356825+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(315, 'available', 0, 1, NULL, '2027-01-01 08:41:08.48012+00', NULL, '2027-01-01 08:41:08.48012+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(316, 'available', 0, 1, NULL, '2027-01-01 08:41:08.66085+00', NULL, '2027-01-01 08:41:08.66085+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(317, 'available', 0, 1, NULL, '2027-01-01 08:41:08.89449+00', NULL, '2027-01-01 08:41:08.89449+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(318, 'available', 0, 1, NULL, '2027-01-01 08:41:09.004041+00', NULL, '2027-01-01 08:41:09.004041+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(319, 'available', 0, 1, NULL, '2027-01-01 08:41:09.163605+00', NULL, '2027-01-01 08:41:09.163605+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(320, 'available', 0, 1, NULL, '2027-01-01 08:41:09.331457+00', NULL, '2027-01-01 08:41:09.331457+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(321, 'available', 0, 1, NULL, '2027-01-01 08:41:09.861686+00', NULL, '2027-01-01 08:41:09.861686+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(322, 'available', 0, 1, NULL, '2027-01-01 08:41:10.247729+00', NULL, '2027-01-01 08:41:10.247729+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL),
	(323, 'available', 0, 1, NULL, '2027-01-01 08:41:15.652122+00', NULL, '2027-01-01 08:41:15.652122+00', 1, '{"account_id": 1}', NULL, NULL, 'calls', '{}', 'calls', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES
	('main', 1, '2026-12-31 15:43:39.3465+00'),
	('main', 2, '2026-12-31 15:43:39.349911+00'),
	('main', 3, '2026-12-31 15:43:39.361527+00'),
	('main', 4, '2026-12-31 15:43:39.363441+00'),
	('main', 5, '2026-12-31 15:43:39.369616+00'),
	('main', 6, '2026-12-31 15:43:39.383151+00'),
	('main', 7, '2026-12-31 15:43:39.387144+00'),
	('main', 8, '2026-12-31 15:43:39.396721+00');
INSERT INTO public.river_queue VALUES
	('rollover', '2026-12-31 15:43:43.951256+00', '{}', NULL, '2026-12-31 15:43:43.951256+00'),
	('batches', '2026-12-31 15:43:43.952694+00', '{}', NULL, '2026-12-31 15:43:43.952694+00'),
	('imports', '2026-12-31 15:43:43.95391+00', '{}', NULL, '2026-12-31 15:43:43.95391+00'),
	('notify', '2026-12-31 15:43:43.954751+00', '{}', NULL, '2026-12-31 15:43:43.954751+00'),
	('calls', '2026-12-31 15:43:43.957561+00', '{}', NULL, '2026-12-31 15:43:43.957561+00'),
	('default', '2026-12-31 15:43:43.958177+00', '{}', NULL, '2026-12-31 15:43:43.958177+00');
INSERT INTO public.safety_pass VALUES
	(true, NULL, 0, false, '2026-04-05 12:00:00+00');
INSERT INTO public.sales_changes VALUES
	('2026-04-05 12:00:00+00', 1, 500);
INSERT INTO public.sales_totals VALUES
	('2026-03-01 16:00:00+00', 1, 0),
	('2026-03-03 01:30:00+00', 21, 23500),
	('2026-03-22 06:15:00+00', 1, 500),
	('2026-03-24 07:00:00+00', 1, 0),
	('2026-04-04 17:00:00+00', 3, 2450);
INSERT INTO public.sandbox VALUES
	(true, '2026-04-05 12:00:00+00', 0, '2026-04-05 12:00:00+00', true, '{}');
INSERT INTO public.second_factor_rule VALUES
	(true, '{}');
INSERT INTO public.second_factors VALUES
	(5, '\x14022c2609c545b9d2de94ccbb9ab7c488ad80f524eaeff30d3fb6e066f10fbd4d512e5cbacf9b46e629509756d12571f1639a64f0437aaa4e28af59', '2027-01-01 08:41:15.273231+00', 59959762, 0, NULL);
INSERT INTO public.settings VALUES
	(true, 95, 3600, 50, 20, 20, 1000);
INSERT INTO public.setup_links VALUES
	('\x00', '2026-04-05 00:00:00+00');
INSERT INTO public.sign_ins VALUES
	('\x2a28f205160d0b6dd7be5727a56dd04c4214e4d7d0750872ed90636fce1fa317', 5, '2027-01-01 08:41:15.273231+00', '2027-01-01 08:41:15.273231+00', true, NULL, NULL);
INSERT INTO public.simulated_cards VALUES
	('89860699260000050732', 0, 0, true, false, '', false, false, 0, 0, NULL, NULL, 0, NULL, false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860499260000062073', 0, 0, false, false, '', false, false, 0, 0, NULL, NULL, 0, NULL, false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89861199260000077382', 0, 0, true, false, '', false, true, 0, 0, NULL, NULL, 0, NULL, false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860400000000000001', 41943040, 0, true, false, '', false, false, 0, 0, NULL, NULL, 0, NULL, false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860400000000000004', 419430400, 0, true, false, '', false, false, 0, 0, NULL, NULL, 0, NULL, false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860400000000000002', 0, 0, true, true, '', false, false, 1, 0, '2026-03-25 07:00:00+00', '2026-03-25 07:03:00+00', 0, NULL, false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860999260000085918', 0, 5481142, true, false, '', false, false, 1, 1, '2026-03-22 06:25:00+00', '2026-03-22 06:25:00+00', 2449156931, '2026-12-31 15:44:16.23071+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860499260000017844', 0, 4068694, true, false, '', false, false, 0, 0, NULL, NULL, 2072321455, '2026-12-31 15:44:16.231492+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860499260000036619', 0, 308808, true, true, '', false, false, 1, 0, '2026-03-16 16:00:01+00', '2026-03-16 16:03:01+00', 100774416, '2026-12-31 15:44:16.231492+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860499260000116988', 0, 1646978, true, false, '', false, false, 1, 1, '2026-03-18 06:25:00+00', '2026-03-18 06:28:00+00', 720278356, '2026-12-31 15:44:16.231492+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860499260000129434', 0, 1235233, true, true, 'device_changed', false, false, 0, 0, '2026-03-22 06:25:00+00', NULL, 569133585, '2026-12-31 15:44:16.231492+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860499260000141386', 0, 823489, true, true, '', false, false, 1, 0, '2026-03-15 06:25:00+00', '2026-03-15 06:28:00+00', 241076391, '2026-12-31 15:44:16.231492+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860699260000103794', 0, 1441105, true, true, '', false, false, 1, 0, '2026-03-18 06:25:00+00', '2026-03-18 06:25:00+00', 525643034, '2026-12-31 15:44:16.233123+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860999260000043963', 0, 1852850, true, true, '', false, false, 1, 0, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', 943718241, '2026-12-31 15:44:16.23071+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860699260000096152', 0, 5059516, true, false, '', false, false, 2, 2, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', 2382188763, '2026-12-31 15:44:16.233123+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89861199260000024999', 0, 4848703, true, false, '', false, false, 1, 1, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', 2163733693, '2026-12-31 15:44:16.232551+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89861199260000138284', 0, 1029361, true, false, '', false, true, 10, 0, NULL, NULL, 524287847, '2026-12-31 15:44:16.232551+00', false, false, '', '', false, '{}', '', false, false, false, NULL, 0),
	('89860400000000000019', 31457280, 0, true, false, '', false, false, 0, 0, NULL, NULL, 0, NULL, false, false, '', '9000001', false, '{}', '', false, false, false, NULL, 0),
	('89860400000000000020', 31457280, 0, true, false, '', false, false, 0, 0, NULL, NULL, 0, NULL, false, false, '', '9000001', false, '{}', '', false, false, false, NULL, 0),
	('89860400000000000021', 31457280, 0, true, false, '', false, false, 0, 0, NULL, NULL, 0, NULL, false, false, '', '9000001', false, '{}', '', false, false, false, NULL, 0),
	('89860400000000000022', 31457280, 0, true, false, '', false, false, 0, 0, NULL, NULL, 0, NULL, false, false, '', '9000001', false, '{}', '', false, false, false, NULL, 0);
INSERT INTO public.simulated_faults VALUES
	('cisco', '{"latency_ms": 100}');
INSERT INTO public.simulated_groups VALUES
	('9000001', '园区流量池', 10737418240);
INSERT INTO public.simulated_jobs VALUES
	(1, '2026-04-05 12:00:00+00', '[{"code": "0", "msisdn": "1449900000003"}]');
INSERT INTO public.spent_calls VALUES
	(2, 'closing', 60, 0, '2026-04-04 17:00:00+00', 2),
	(2, 'closing', 3600, 17, '2026-04-04 17:00:00+00', 2),
	(3, 'closing', 60, 0, '2026-04-04 17:00:00+00', 4),
	(3, 'closing', 3600, 17, '2026-04-04 17:00:00+00', 4),
	(4, 'closing', 60, 0, '2026-04-04 17:00:00+00', 2),
	(4, 'closing', 3600, 17, '2026-04-04 17:00:00+00', 2),
	(1, 'status', 3600, 17, '2026-04-04 17:00:00+00', 4),
	(1, 'real_name', 3600, 17, '2026-04-04 17:00:00+00', 4),
	(1, 'closing', 60, 0, '2026-04-04 17:00:00+00', 1),
	(1, 'closing', 3600, 17, '2026-04-04 17:00:00+00', 1),
	(1, 'status', 60, 0, '2026-04-05 12:00:00+00', 26),
	(1, 'group_members', 3600, 17, '2026-04-04 17:00:00+00', 3),
	(1, 'group_members', 60, 0, '2026-04-05 12:00:00+00', 2),
	(1, 'usage', 3600, 17, '2026-04-04 17:00:00+00', 17),
	(1, 'usage', 60, 0, '2026-04-05 12:00:00+00', 16),
	(1, 'real_name', 60, 0, '2026-04-05 12:00:00+00', 1),
	(1, 'group_totals', 3600, 17, '2026-04-04 17:00:00+00', 3),
	(1, 'day_end', 60, 0, '2026-04-05 12:00:00+00', 1),
	(1, 'day_end', 3600, 12, '2026-04-05 12:00:00+00', 1),
	(2, 'usage', 60, 0, '2026-04-05 12:00:00+00', 1),
	(2, 'usage', 3600, 12, '2026-04-05 12:00:00+00', 1),
	(3, 'command', 60, 0, '2026-04-05 12:00:00+00', 2),
	(3, 'command', 3600, 12, '2026-04-05 12:00:00+00', 2),
	(4, 'usage', 60, 0, '2026-04-05 12:00:00+00', 2),
	(4, 'usage', 3600, 12, '2026-04-05 12:00:00+00', 2),
	(1, 'group_totals', 60, 0, '2026-04-05 12:00:00+00', 1),
	(1, 'group_totals', 3600, 12, '2026-04-05 12:00:00+00', 1),
	(3, 'day_end', 60, 0, '2026-04-05 12:00:00+00', 1),
	(3, 'day_end', 3600, 12, '2026-04-05 12:00:00+00', 1),
	(3, 'usage', 60, 0, '2026-04-05 12:00:00+00', 3),
	(3, 'usage', 3600, 12, '2026-04-05 12:00:00+00', 3),
	(1, 'group_members', 3600, 12, '2026-04-05 12:00:00+00', 2),
	(3, 'status', 60, 0, '2026-04-05 12:00:00+00', 3),
	(3, 'status', 3600, 12, '2026-04-05 12:00:00+00', 3),
	(3, 'real_name', 60, 0, '2026-04-05 12:00:00+00', 1),
	(3, 'real_name', 3600, 12, '2026-04-05 12:00:00+00', 1),
	(1, 'real_name', 3600, 12, '2026-04-05 12:00:00+00', 1),
	(1, 'status', 3600, 12, '2026-04-05 12:00:00+00', 26),
	(1, 'usage', 3600, 12, '2026-04-05 12:00:00+00', 16);
INSERT INTO public.tags VALUES
	('视频监控', 1, false, true),
	('智能水表', 2, false, true),
	('共享单车', 3, false, true),
	('POS', 4, false, true),
	('车载定位', 5, false, true),
	('共享单车', 6, false, true),
	('智能水表', 7, false, true),
	('POS', 8, false, true),
	('充电桩', 9, false, true),
	('车载定位', 10, false, true),
	('视频监控', 11, false, true),
	('售货机', 12, false, true),
	('随身WiFi', 13, false, true),
	('售货机', 14, false, true);
INSERT INTO public.timings VALUES
	(60, '2026-04-04 17:00:00+00', 'package', 0, 4, 19, 0, 66462, 3498),
	(3600, '2026-04-04 17:00:00+00', 'package', 0, 4, 19, 0, 66462, 3498),
	(60, '2026-04-04 17:00:00+00', 'real_name', 1, 6, 1, 0, 6230, 6230),
	(3600, '2026-04-04 17:00:00+00', 'real_name', 1, 6, 1, 0, 6230, 6230),
	(60, '2026-04-04 17:00:00+00', 'usage', 2, 3, 3, 0, 7257, 2419),
	(3600, '2026-04-04 17:00:00+00', 'usage', 2, 3, 3, 0, 7257, 2419),
	(60, '2026-04-04 17:00:00+00', 'status', 2, 5, 3, 0, 13891, 4768),
	(3600, '2026-04-04 17:00:00+00', 'status', 2, 5, 3, 0, 13891, 4768),
	(60, '2026-04-04 17:00:00+00', 'status', 3, 5, 0, 1, 4727, 4727),
	(60, '2026-04-04 17:00:00+00', 'status', 3, 6, 1, 1, 12581, 6560),
	(3600, '2026-04-04 17:00:00+00', 'status', 3, 5, 0, 1, 4727, 4727),
	(3600, '2026-04-04 17:00:00+00', 'status', 3, 6, 1, 1, 12581, 6560),
	(60, '2026-04-04 17:00:00+00', 'usage', 1, 8, 1, 0, 15521, 15521),
	(60, '2026-04-04 17:00:00+00', 'usage', 1, 10, 1, 0, 29121, 29121),
	(60, '2026-04-04 17:00:00+00', 'usage', 1, 11, 2, 0, 70529, 36295),
	(3600, '2026-04-04 17:00:00+00', 'usage', 1, 8, 1, 0, 15521, 15521),
	(3600, '2026-04-04 17:00:00+00', 'usage', 1, 10, 1, 0, 29121, 29121),
	(3600, '2026-04-04 17:00:00+00', 'usage', 1, 11, 2, 0, 70529, 36295),
	(60, '2026-04-04 17:00:00+00', 'closing', 2, 7, 1, 0, 8325, 8325),
	(60, '2026-04-04 17:00:00+00', 'closing', 2, 8, 1, 0, 12397, 12397),
	(3600, '2026-04-04 17:00:00+00', 'closing', 2, 7, 1, 0, 8325, 8325),
	(3600, '2026-04-04 17:00:00+00', 'closing', 2, 8, 1, 0, 12397, 12397),
	(60, '2026-04-04 17:00:00+00', 'closing', 3, 7, 0, 1, 8940, 8940),
	(60, '2026-04-04 17:00:00+00', 'closing', 3, 9, 1, 1, 33449, 16816),
	(3600, '2026-04-04 17:00:00+00', 'closing', 3, 7, 0, 1, 8940, 8940),
	(3600, '2026-04-04 17:00:00+00', 'closing', 3, 9, 1, 1, 33449, 16816),
	(60, '2026-04-04 17:00:00+00', 'closing', 4, 14, 2, 0, 210022, 107536),
	(3600, '2026-04-04 17:00:00+00', 'closing', 4, 14, 2, 0, 210022, 107536),
	(60, '2026-04-04 17:00:00+00', 'status', 1, 3, 1, 0, 2760, 2760),
	(60, '2026-04-04 17:00:00+00', 'status', 1, 4, 2, 0, 6716, 3628),
	(60, '2026-04-04 17:00:00+00', 'status', 1, 6, 1, 0, 6551, 6551),
	(3600, '2026-04-04 17:00:00+00', 'status', 1, 3, 1, 0, 2760, 2760),
	(3600, '2026-04-04 17:00:00+00', 'status', 1, 4, 2, 0, 6716, 3628),
	(3600, '2026-04-04 17:00:00+00', 'status', 1, 6, 1, 0, 6551, 6551),
	(60, '2026-04-04 17:00:00+00', 'real_name', 1, 4, 1, 0, 3225, 3225),
	(60, '2026-04-04 17:00:00+00', 'real_name', 1, 5, 3, 0, 14568, 4970),
	(3600, '2026-04-04 17:00:00+00', 'real_name', 1, 4, 1, 0, 3225, 3225),
	(3600, '2026-04-04 17:00:00+00', 'real_name', 1, 5, 3, 0, 14568, 4970),
	(60, '2026-04-04 17:00:00+00', 'closing', 1, 1, 1, 0, 1358, 1358),
	(3600, '2026-04-04 17:00:00+00', 'closing', 1, 1, 1, 0, 1358, 1358),
	(3600, '2026-04-04 17:00:00+00', 'group_members', 1, 6, 2, 0, 12480, 6316),
	(60, '2026-04-04 17:00:00+00', 'usage', 1, 1, 5, 0, 5745, 1283),
	(60, '2026-04-04 17:00:00+00', 'usage', 1, 5, 1, 0, 5270, 5270),
	(3600, '2026-04-04 17:00:00+00', 'usage', 1, 5, 1, 0, 5270, 5270),
	(60, '2026-04-04 17:00:00+00', 'usage', 1, 2, 3, 0, 4933, 1876),
	(3600, '2026-04-04 17:00:00+00', 'usage', 1, 2, 3, 0, 4933, 1876),
	(60, '2026-04-04 17:00:00+00', 'usage', 1, 3, 2, 0, 4827, 2466),
	(3600, '2026-04-04 17:00:00+00', 'usage', 1, 3, 2, 0, 4827, 2466),
	(60, '2026-04-04 17:00:00+00', 'group_members', 1, 6, 2, 0, 12480, 6316),
	(60, '2026-04-04 17:00:00+00', 'usage', 1, 4, 1, 0, 3581, 3581),
	(3600, '2026-04-04 17:00:00+00', 'usage', 1, 1, 5, 0, 5745, 1283),
	(3600, '2026-04-04 17:00:00+00', 'usage', 1, 4, 1, 0, 3581, 3581),
	(60, '2026-04-04 17:00:00+00', 'group_members', 1, 7, 1, 0, 10793, 10793),
	(3600, '2026-04-04 17:00:00+00', 'group_members', 1, 7, 1, 0, 10793, 10793),
	(60, '2026-04-04 17:00:00+00', 'group_totals', 1, 2, 1, 0, 1483, 1483),
	(3600, '2026-04-04 17:00:00+00', 'group_totals', 1, 2, 1, 0, 1483, 1483),
	(60, '2026-04-04 17:00:00+00', 'group_totals', 1, 6, 2, 0, 13032, 7108),
	(3600, '2026-04-04 17:00:00+00', 'group_totals', 1, 6, 2, 0, 13032, 7108),
	(60, '2026-04-05 12:00:00+00', 'package', 0, 0, 24, 0, 23352, 973),
	(3600, '2026-04-05 12:00:00+00', 'package', 0, 0, 24, 0, 23352, 973),
	(60, '2026-04-05 12:00:00+00', 'day_end', 1, 6, 1, 0, 6743, 6743),
	(3600, '2026-04-05 12:00:00+00', 'day_end', 1, 6, 1, 0, 6743, 6743),
	(60, '2026-04-05 12:00:00+00', 'usage', 2, 5, 3, 0, 14979, 4993),
	(3600, '2026-04-05 12:00:00+00', 'usage', 2, 5, 3, 0, 14979, 4993),
	(60, '2026-04-05 12:00:00+00', 'stop', 3, 10, 0, 1, 26965, 26965),
	(3600, '2026-04-05 12:00:00+00', 'stop', 3, 10, 0, 1, 26965, 26965),
	(60, '2026-04-05 12:00:00+00', 'usage', 4, 14, 2, 0, 211937, 107032),
	(3600, '2026-04-05 12:00:00+00', 'usage', 4, 14, 2, 0, 211937, 107032),
	(60, '2026-04-05 12:00:00+00', 'group_totals', 1, 6, 1, 0, 7592, 7592),
	(3600, '2026-04-05 12:00:00+00', 'group_totals', 1, 6, 1, 0, 7592, 7592),
	(60, '2026-04-05 12:00:00+00', 'day_end', 3, 7, 1, 0, 9511, 9511),
	(3600, '2026-04-05 12:00:00+00', 'day_end', 3, 7, 1, 0, 9511, 9511),
	(60, '2026-04-05 12:00:00+00', 'group_members', 1, 0, 1, 0, 920, 920),
	(3600, '2026-04-05 12:00:00+00', 'group_members', 1, 0, 1, 0, 920, 920),
	(60, '2026-04-05 12:00:00+00', 'usage', 3, 3, 0, 1, 2497, 2497),
	(60, '2026-04-05 12:00:00+00', 'usage', 3, 10, 1, 1, 54748, 31535),
	(3600, '2026-04-05 12:00:00+00', 'usage', 3, 3, 0, 1, 2497, 2497),
	(3600, '2026-04-05 12:00:00+00', 'usage', 3, 10, 1, 1, 54748, 31535),
	(60, '2026-04-05 12:00:00+00', 'group_members', 1, 8, 1, 0, 14047, 14047),
	(3600, '2026-04-05 12:00:00+00', 'group_members', 1, 8, 1, 0, 14047, 14047),
	(60, '2026-04-05 12:00:00+00', 'status', 3, 5, 0, 1, 4379, 4379),
	(60, '2026-04-05 12:00:00+00', 'status', 3, 8, 0, 1, 11417, 11417),
	(3600, '2026-04-05 12:00:00+00', 'status', 3, 5, 0, 1, 4379, 4379),
	(3600, '2026-04-05 12:00:00+00', 'status', 3, 8, 0, 1, 11417, 11417),
	(60, '2026-04-05 12:00:00+00', 'usage', 1, 5, 1, 0, 4735, 4735),
	(60, '2026-04-05 12:00:00+00', 'usage', 1, 8, 5, 0, 71002, 15801),
	(3600, '2026-04-05 12:00:00+00', 'usage', 1, 5, 1, 0, 4735, 4735),
	(3600, '2026-04-05 12:00:00+00', 'usage', 1, 8, 5, 0, 71002, 15801),
	(60, '2026-04-05 12:00:00+00', 'real_name', 3, 6, 0, 1, 6105, 6105),
	(3600, '2026-04-05 12:00:00+00', 'real_name', 3, 6, 0, 1, 6105, 6105),
	(60, '2026-04-05 12:00:00+00', 'status', 1, 5, 1, 0, 4078, 4078),
	(3600, '2026-04-05 12:00:00+00', 'status', 1, 5, 1, 0, 4078, 4078),
	(60, '2026-04-05 12:00:00+00', 'real_name', 1, 2, 1, 0, 1519, 1519),
	(3600, '2026-04-05 12:00:00+00', 'real_name', 1, 2, 1, 0, 1519, 1519),
	(60, '2026-04-05 12:00:00+00', 'usage', 1, 7, 4, 0, 37496, 10481),
	(3600, '2026-04-05 12:00:00+00', 'usage', 1, 7, 4, 0, 37496, 10481),
	(60, '2026-04-05 12:00:00+00', 'usage', 1, 6, 4, 0, 27488, 7352),
	(3600, '2026-04-05 12:00:00+00', 'usage', 1, 6, 4, 0, 27488, 7352),
	(60, '2026-04-05 12:00:00+00', 'usage', 1, 3, 2, 0, 5299, 2807),
	(3600, '2026-04-05 12:00:00+00', 'usage', 1, 3, 2, 0, 5299, 2807);
INSERT INTO public.unnumbered_batches OVERRIDING SYSTEM VALUE VALUES
	(31, '2027-01-01 08:41:14.590467+00', '2026-04-05 12:00:00+00', '{196}', '{user_added}', NULL),
	(32, '2027-01-01 08:41:15.301077+00', '2026-04-05 12:00:00+00', '{197}', '{second_factor_enrolled}', NULL),
	(33, '2027-01-01 08:41:15.662497+00', '2026-04-05 12:00:00+00', '{198}', '{ordered}', '{11}'),
	(34, '2027-01-01 08:41:15.707516+00', '2026-04-05 12:00:00+00', '{199}', '{customer_merged}', '{11}');
INSERT INTO public.usage_entries VALUES
	(1, '2026-03-02 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 57978889, -1),
	(2, '2026-03-02 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 69094017, -1),
	(3, '2026-03-02 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 4400514, -1),
	(4, '2026-03-02 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 26403112, -1),
	(8, '2026-03-02 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 78106273, -1),
	(9, '2026-03-02 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 72098103, -1),
	(10, '2026-03-02 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 20535746, -1),
	(11, '2026-03-02 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 23469436, -1),
	(12, '2026-03-02 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 17602070, -1),
	(13, '2026-03-02 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 14668394, -1),
	(14, '2026-03-02 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 11734718, -1),
	(1, '2026-03-03 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-03 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-03 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391, -1),
	(4, '2026-03-03 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-03 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-03 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-03 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-03 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-03 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-03 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-03 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735, -1),
	(1, '2026-03-04 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-04 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-04 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391, -1),
	(4, '2026-03-04 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-04 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-04 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-04 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-04 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-04 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-04 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-04 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735, -1),
	(1, '2026-03-05 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-05 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-05 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391, -1),
	(4, '2026-03-05 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-05 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-05 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-05 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-05 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-05 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-05 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-05 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735, -1),
	(1, '2026-03-06 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-06 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-06 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391, -1),
	(4, '2026-03-06 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-06 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-06 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-06 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-06 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-06 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-06 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-06 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735, -1),
	(1, '2026-03-07 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-07 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-07 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391, -1),
	(4, '2026-03-07 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-07 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-07 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-07 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-07 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-07 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-07 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-07 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735, -1),
	(1, '2026-03-08 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-08 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-08 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391, -1),
	(4, '2026-03-08 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-08 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-08 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-08 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-08 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-08 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-08 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-08 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735, -1),
	(3, '2026-03-09 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 25819, -1),
	(1, '2026-03-09 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-09 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-09 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7385572, -1),
	(4, '2026-03-09 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-09 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-09 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-09 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-09 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-09 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-09 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-09 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735, -1),
	(1, '2026-03-10 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-10 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-10 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391, -1),
	(4, '2026-03-10 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-10 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-10 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-10 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-10 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-10 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-10 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-10 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735, -1),
	(1, '2026-03-11 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-11 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368870, -1),
	(3, '2026-03-11 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391, -1),
	(4, '2026-03-11 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468398, -1),
	(8, '2026-03-11 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-11 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-11 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-11 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527470, -1),
	(12, '2026-03-11 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-11 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-11 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763734, -1),
	(1, '2026-03-12 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-12 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-12 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391, -1),
	(4, '2026-03-12 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-12 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-12 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-12 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-12 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-12 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-12 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-12 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735, -1),
	(1, '2026-03-13 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-13 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-13 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391, -1),
	(4, '2026-03-13 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-13 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-13 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-13 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-13 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-13 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-13 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(14, '2026-03-13 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735, -1),
	(1, '2026-03-14 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-14 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-14 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391, -1),
	(4, '2026-03-14 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-14 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-14 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-14 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(11, '2026-03-14 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 23881180, -1),
	(12, '2026-03-14 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-14 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(1, '2026-03-15 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-15 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-15 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391, -1),
	(4, '2026-03-15 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-15 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-15 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-15 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(12, '2026-03-15 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-15 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(1, '2026-03-16 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-16 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(3, '2026-03-16 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 25819, -1),
	(4, '2026-03-16 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-16 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-16 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-16 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519, -1),
	(12, '2026-03-16 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-16 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(1, '2026-03-17 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-17 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(4, '2026-03-17 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(8, '2026-03-17 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407, -1),
	(9, '2026-03-17 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(10, '2026-03-17 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 20896022, -1),
	(11, '2026-03-17 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 15646291, -1),
	(12, '2026-03-17 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-17 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(8, '2026-03-18 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 96166270, -1),
	(9, '2026-03-18 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(1, '2026-03-18 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-18 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368870, -1),
	(4, '2026-03-18 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468398, -1),
	(8, '2026-03-18 16:00:00+00', 9, '2026-03-03 01:40:00+00', 1, 35381137, -1),
	(11, '2026-03-18 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527470, -1),
	(12, '2026-03-18 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-18 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(1, '2026-03-20 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-20 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 100118826, -1),
	(2, '2026-03-20 16:00:00+00', 3, '2026-03-03 01:40:00+00', 1, 16250045, -1),
	(4, '2026-03-20 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(9, '2026-03-20 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 11103034, -1),
	(9, '2026-03-20 16:00:00+00', 11, '2026-03-03 01:40:00+00', 1, 110325349, -1),
	(11, '2026-03-20 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-20 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-20 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(1, '2026-03-19 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(2, '2026-03-19 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871, -1),
	(4, '2026-03-19 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399, -1),
	(9, '2026-03-19 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383, -1),
	(11, '2026-03-19 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471, -1),
	(12, '2026-03-19 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591, -1),
	(13, '2026-03-19 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663, -1),
	(1, '2026-03-21 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655, -1),
	(4, '2026-03-21 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468398, -1),
	(8, '2026-03-21 16:00:00+00', 29, '2026-03-03 01:40:00+00', 2, 52070849, -1),
	(11, '2026-03-21 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527470, -1),
	(12, '2026-03-21 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 17910877, -1),
	(13, '2026-03-21 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704662, -1),
	(1, '2026-03-22 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648654, -1),
	(4, '2026-03-22 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468398, -1),
	(8, '2026-03-22 16:00:00+00', 29, '2026-03-03 01:40:00+00', 2, 131547406, -1),
	(9, '2026-03-22 16:00:00+00', 11, '2026-03-03 01:40:00+00', 1, 48065401, -1),
	(11, '2026-03-22 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527470, -1),
	(9, '2026-03-23 16:00:00+00', 11, '2026-03-03 01:40:00+00', 1, 76314365, -1),
	(4, '2026-03-23 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 27947153, -1),
	(8, '2026-03-23 16:00:00+00', 29, '2026-03-03 01:40:00+00', 2, 82673891, -1),
	(11, '2026-03-23 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 24841917, -1),
	(1, '2026-03-23 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 61369467, -1),
	(18, '2026-03-24 16:00:00+00', 0, '2026-03-24 16:00:00+00', 0, 419430400, -1),
	(15, '2026-03-24 16:00:00+00', 30, '2026-03-24 07:00:00+00', 0, 41943040, -1),
	(17, '2026-03-24 16:00:00+00', 31, '2026-03-25 07:00:00+00', -2, 12582912, -1),
	(20, '2026-04-04 16:00:00+00', 32, '2026-04-04 17:00:00+00', 0, 31457280, 11),
	(21, '2026-04-04 16:00:00+00', 32, '2026-04-04 17:00:00+00', 0, 31457280, 11),
	(22, '2026-04-04 16:00:00+00', 33, '2026-04-04 17:00:00+00', 0, 31457280, 11),
	(23, '2026-04-04 16:00:00+00', 34, '2026-04-04 16:59:59.999999+00', 0, 31457280, 11);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES
	(1, 'reviewer', 'reviewer', '$2a$10$tkVdp9J9lgrSLdyHPMNopOQ/YSn9AauuZVw/nDdBgm9zOjgDfo2Me', '', false, NULL, NULL),
	(2, 'support', 'support', '$2a$10$K8t9YGv/mXusljIlVcSr8.lcIMXfrVXdZu53mvo0xLDX/ZZkUPO7K', '', false, NULL, NULL),
	(3, 'operator', 'operator', '$2a$10$rlTB.CAy5qPlo8lJrW2skuVs.O8.e1nhF01jpia.MfNYUHrhJTltG', '', false, NULL, NULL),
	(4, 'admin', 'admin', '$2a$10$GHdySAStiVYo8irSGPeCSu8ouc3.yDEAog2vAGECkNqPQDWMZydz6', '', false, '2026-12-31 15:44:15.065364+00', NULL),
	(5, 'agent', 'support', '$2a$10$O3ZHQrPgaQLBCMDhRJok0uPHbUZ0TvfE/v6u/74VqIJmsusHHHOUy', '', false, '2027-01-01 08:41:15.273231+00', 11);
INSERT INTO public.verified_balances VALUES
	(12, 18, '2026-04-01 16:00:00+00', '2026-04-02 16:00:00+00', 0),
	(23, 34, '2026-04-04 16:59:59.999999+00', '2026-04-02 16:00:00+00', 0),
	(10, 14, '2026-04-01 16:00:00+00', '2026-04-02 16:00:00+00', 0),
	(9, 12, '2026-04-01 16:00:00+00', '2026-04-02 16:00:00+00', 0),
	(11, 16, '2026-04-01 16:00:00+00', '2026-04-02 16:00:00+00', 0),
	(22, 33, '2026-04-04 17:00:00+00', '2026-04-02 16:00:00+00', 0),
	(2, 4, '2026-04-01 16:00:00+00', '2026-04-02 16:00:00+00', 0),
	(8, 10, '2026-04-01 16:00:00+00', '2026-04-02 16:00:00+00', 0),
	(13, 20, '2026-04-01 16:00:00+00', '2026-04-02 16:00:00+00', 0),
	(17, 31, '2026-03-31 16:00:00+00', '2026-04-02 16:00:00+00', 0),
	(19, 30, '2026-03-31 16:00:00+00', '2026-04-02 16:00:00+00', 0),
	(1, 2, '2026-04-01 16:00:00+00', '2026-04-02 16:00:00+00', 0),
	(24, 32, '2026-04-04 17:00:00+00', '2026-04-02 16:00:00+00', 0);
INSERT INTO public.verify_pass VALUES
	(true, '2026-04-05 12:00:00+00', false, 24, 0, '', 164004, NULL, NULL, 1);
INSERT INTO public.webhook_deliveries VALUES
	(1, 1798792869666711, 182, '2026-04-04 17:00:00+00', 'sent', 1, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', NULL, NULL),
	(1, 1798792869881733, 185, '2026-04-04 17:00:00+00', 'sent', 1, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', NULL, NULL),
	(1, 1798792870254693, 188, '2026-04-04 17:00:00+00', 'sent', 1, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', NULL, NULL);
INSERT INTO public.webhook_subscriptions OVERRIDING SYSTEM VALUE VALUES
	(1, '商城', NULL, '{ordered}', 'zh', '127.0.0.1:32805', '\x202dd47820e8b2c7a64535b26a1fbbfed9a1a41a6a9808cffd063fb58058059bdd9dd34c00ba7e7681335fc9479e0acbe57f3837f0ad7c96a5d311649a1520586062d2c01c6abc55041ad4591669b9087abe459382b0efd491e1e07de5296830604d1119d347e37d2fb72de2e4a62068c0814e919e69b1fb1b0f', NULL, 1798792873990387, 0, NULL, false, NULL, '2027-01-01 08:41:14.132219+00', NULL);
INSERT INTO public.workers VALUES
	('w1', 'host', 100, '2026-04-04 00:00:00+00', '2026-04-05 00:00:00+00');
INSERT INTO public.wrong_holders VALUES
	(1);
SELECT pg_catalog.setval('public.accounts_id_seq', 4, true);
SELECT pg_catalog.setval('public.alerts_id_seq', 13, true);
SELECT pg_catalog.setval('public.api_tokens_id_seq', 1, true);
SELECT pg_catalog.setval('public.balance_entries_id_seq', 5, true);
SELECT pg_catalog.setval('public.batches_id_seq', 3, true);
SELECT pg_catalog.setval('public.call_leases_id_seq', 301, true);
SELECT pg_catalog.setval('public.card_groups_id_seq', 2, true);
SELECT pg_catalog.setval('public.carrier_checks_id_seq', 1, true);
SELECT pg_catalog.setval('public.carrier_fees_id_seq', 1, true);
SELECT pg_catalog.setval('public.channels_id_seq', 1, true);
SELECT pg_catalog.setval('public.clean_ups_id_seq', 5, true);
SELECT pg_catalog.setval('public.command_jobs_id_seq', 1, true);
SELECT pg_catalog.setval('public.customers_id_seq', 12, true);
SELECT pg_catalog.setval('public.deliveries_id_seq', 2, true);
SELECT pg_catalog.setval('public.diagnoses_id_seq', 1, true);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 40, true);
SELECT pg_catalog.setval('public.group_members_id_seq', 8, true);
SELECT pg_catalog.setval('public.holders_id_seq', 24, true);
SELECT pg_catalog.setval('public.import_parts_id_seq', 2, true);
SELECT pg_catalog.setval('public.imports_id_seq', 2, true);
SELECT pg_catalog.setval('public.kept_uploads_id_seq', 1, true);
SELECT pg_catalog.setval('public.memberships_id_seq', 5, true);
SELECT pg_catalog.setval('public.operations_id_seq', 199, true);
SELECT pg_catalog.setval('public.orders_id_seq', 1, false);
SELECT pg_catalog.setval('public.package_terms_id_seq', 14, true);
SELECT pg_catalog.setval('public.package_usages_id_seq', 35, true);
SELECT pg_catalog.setval('public.past_customers_id_seq', 9, true);
SELECT pg_catalog.setval('public.polling_policies_id_seq', 2, true);
SELECT pg_catalog.setval('public.pool_turns_id_seq', 3, true);
SELECT pg_catalog.setval('public.report_cycles_id_seq', 5, true);
SELECT pg_catalog.setval('public.reports_id_seq', 2, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 323, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.simulated_jobs_id_seq', 1, true);
SELECT pg_catalog.setval('public.unnumbered_batches_id_seq', 34, true);
SELECT pg_catalog.setval('public.users_id_seq', 5, true);
SELECT pg_catalog.setval('public.webhook_subscriptions_id_seq', 1, true);
ALTER TABLE ONLY public.account_abilities
    ADD CONSTRAINT account_abilities_pkey PRIMARY KEY (account_id, ability);
ALTER TABLE ONLY public.account_work
    ADD CONSTRAINT account_work_pkey PRIMARY KEY (account_id, kind);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_code_key UNIQUE (code);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.agent_checks
    ADD CONSTRAINT agent_checks_pkey PRIMARY KEY (customer_id, kind, card_id);
ALTER TABLE ONLY public.alert_breaches
    ADD CONSTRAINT alert_breaches_pkey PRIMARY KEY (kind, account_id, topic);
ALTER TABLE ONLY public.alert_news
    ADD CONSTRAINT alert_news_pkey PRIMARY KEY (channel_id, kind, fired_at, alert_id, resolved);
ALTER TABLE ONLY public.alert_routes
    ADD CONSTRAINT alert_routes_pkey PRIMARY KEY (kind, channel_id);
ALTER TABLE ONLY public.alert_rules
    ADD CONSTRAINT alert_rules_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT api_tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT api_tokens_secret_hash_key UNIQUE (secret_hash);
ALTER TABLE ONLY public.balance_entries
    ADD CONSTRAINT balance_entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.batch_items
    ADD CONSTRAINT batch_items_pkey PRIMARY KEY (batch_id, "position");
ALTER TABLE ONLY public.batch_orders
    ADD CONSTRAINT batch_orders_pkey PRIMARY KEY (order_id);
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_retry_of_key UNIQUE (retry_of);
ALTER TABLE ONLY public.brakes
    ADD CONSTRAINT brakes_pkey PRIMARY KEY (account_id);
ALTER TABLE ONLY public.call_budgets
    ADD CONSTRAINT call_budgets_pkey PRIMARY KEY (account_id);
ALTER TABLE ONLY public.call_kinds
    ADD CONSTRAINT call_kinds_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY public.call_leases
    ADD CONSTRAINT call_leases_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (card_id, kind, batch_id);
ALTER TABLE ONLY public.card_activity_pass
    ADD CONSTRAINT card_activity_pass_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.card_activity
    ADD CONSTRAINT card_activity_pkey PRIMARY KEY (card_id);
ALTER TABLE ONLY public.card_groups
    ADD CONSTRAINT card_groups_account_id_code_key UNIQUE (account_id, code);
ALTER TABLE ONLY public.card_groups
    ADD CONSTRAINT card_groups_pkey PRIMARY KEY (id);
ALTER TABLE public.cards
    ADD CONSTRAINT cards_failing_check CHECK ((failing = ANY (ARRAY['stop'::text, 'resume'::text, 'activate'::text, 'verify'::text]))) NOT VALID;
ALTER TABLE public.cards
    ADD CONSTRAINT cards_holds_check CHECK (((holds >= 0) AND (holds <= 15))) NOT VALID;
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_iccid_key UNIQUE (iccid);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (id);
ALTER TABLE public.cards
    ADD CONSTRAINT cards_pool_or_device CHECK (((pool_id IS NULL) OR (holder_id = id))) NOT VALID;
ALTER TABLE public.cards
    ADD CONSTRAINT cards_progress_check CHECK ((progress = ANY (ARRAY['sending'::text, 'unanswered'::text, 'accepted'::text, 'queued'::text]))) NOT VALID;
ALTER TABLE public.cards
    ADD CONSTRAINT cards_sent_check CHECK ((sent = ANY (ARRAY['stop'::text, 'resume'::text, 'activate'::text]))) NOT VALID;
ALTER TABLE ONLY public.carrier_checks
    ADD CONSTRAINT carrier_checks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.carrier_fees
    ADD CONSTRAINT carrier_fees_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.censuses
    ADD CONSTRAINT censuses_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.clean_ups
    ADD CONSTRAINT clean_ups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.closing_passes
    ADD CONSTRAINT closing_passes_pkey PRIMARY KEY (account_id);
ALTER TABLE ONLY public.command_jobs
    ADD CONSTRAINT command_jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.customer_batches
    ADD CONSTRAINT customer_batches_pkey PRIMARY KEY (customer_id, last_position);
ALTER TABLE ONLY public.customer_merges
    ADD CONSTRAINT customer_merges_pkey PRIMARY KEY (customer_id);
ALTER TABLE ONLY public.customer_names
    ADD CONSTRAINT customer_names_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.customer_prices
    ADD CONSTRAINT customer_prices_pkey PRIMARY KEY (customer_id, package_code);
ALTER TABLE ONLY public.customers
    ADD CONSTRAINT customers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.cycle_totals
    ADD CONSTRAINT cycle_totals_pkey PRIMARY KEY (account_id, cycle_start, card_id);
ALTER TABLE ONLY public.database_health
    ADD CONSTRAINT database_health_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.day_end_passes
    ADD CONSTRAINT day_end_passes_pkey PRIMARY KEY (account_id);
ALTER TABLE ONLY public.day_end_probes
    ADD CONSTRAINT day_end_probes_pkey PRIMARY KEY (account_id, slot);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_device_no_key UNIQUE (device_no);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.diagnoses
    ADD CONSTRAINT diagnoses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.differing_cards
    ADD CONSTRAINT differing_cards_pkey PRIMARY KEY (card_id);
ALTER TABLE ONLY public.ending_pass
    ADD CONSTRAINT ending_pass_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.event_batches
    ADD CONSTRAINT event_batches_pkey PRIMARY KEY (last_position);
ALTER TABLE ONLY public.feed_head
    ADD CONSTRAINT feed_head_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.group_listings
    ADD CONSTRAINT group_listings_pkey PRIMARY KEY (account_id);
ALTER TABLE ONLY public.group_members
    ADD CONSTRAINT group_members_pkey PRIMARY KEY (group_id, msisdn);
ALTER TABLE ONLY public.holders
    ADD CONSTRAINT holders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.import_findings
    ADD CONSTRAINT import_findings_pkey PRIMARY KEY (import_id, list, line);
ALTER TABLE ONLY public.import_parts
    ADD CONSTRAINT import_parts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.imported_packages
    ADD CONSTRAINT imported_packages_pkey PRIMARY KEY (usage_id);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_batch_id_key UNIQUE (batch_id);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.internal_errors
    ADD CONSTRAINT internal_errors_pkey PRIMARY KEY (minute, source);
ALTER TABLE ONLY public.kept_upload_chunks
    ADD CONSTRAINT kept_upload_chunks_pkey PRIMARY KEY (upload_id, "position");
ALTER TABLE ONLY public.kept_uploads
    ADD CONSTRAINT kept_uploads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.margin_counts
    ADD CONSTRAINT margin_counts_pkey PRIMARY KEY (report_id);
ALTER TABLE ONLY public.margin_lines
    ADD CONSTRAINT margin_lines_pkey PRIMARY KEY (report_id, customer_id, package_code);
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT memberships_pkey PRIMARY KEY (card_id, id);
ALTER TABLE ONLY public.meters
    ADD CONSTRAINT meters_pkey PRIMARY KEY (card_id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT one_channel_per_name UNIQUE (name);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT one_user_per_name UNIQUE (name);
ALTER TABLE ONLY public.operations
    ADD CONSTRAINT operations_pkey PRIMARY KEY (at, id);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_idempotency_key_key UNIQUE (idempotency_key);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_order_no_key UNIQUE (order_no);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.package_terms
    ADD CONSTRAINT package_terms_pkey PRIMARY KEY (id);
ALTER TABLE public.package_usages
    ADD CONSTRAINT package_usages_first_use CHECK ((((waiting_since IS NULL) = (starts_by IS NULL)) AND (test_used_bytes >= 0))) NOT VALID;
ALTER TABLE ONLY public.package_usages
    ADD CONSTRAINT package_usages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.packages
    ADD CONSTRAINT packages_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.past_customers
    ADD CONSTRAINT past_customers_pkey PRIMARY KEY (holder_id, id);
ALTER TABLE ONLY public.past_periods
    ADD CONSTRAINT past_periods_pkey PRIMARY KEY (usage_id, period_start);
ALTER TABLE ONLY public.polling_policies
    ADD CONSTRAINT polling_policies_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pool_entries
    ADD CONSTRAINT pool_entries_pkey PRIMARY KEY (pool_id, day, usage_id, period_start, layer);
ALTER TABLE ONLY public.pool_members
    ADD CONSTRAINT pool_members_pkey PRIMARY KEY (pool_id, card_id);
ALTER TABLE ONLY public.pool_turns
    ADD CONSTRAINT pool_turns_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pools
    ADD CONSTRAINT pools_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pools
    ADD CONSTRAINT pools_pool_no_key UNIQUE (pool_no);
ALTER TABLE ONLY public.recovery_codes
    ADD CONSTRAINT recovery_codes_pkey PRIMARY KEY (user_id, code_hash);
ALTER TABLE ONLY public.report_cycles
    ADD CONSTRAINT report_cycles_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.report_cycles
    ADD CONSTRAINT report_cycles_report_id_account_id_cycle_start_key UNIQUE (report_id, account_id, cycle_start);
ALTER TABLE ONLY public.report_differences
    ADD CONSTRAINT report_differences_pkey PRIMARY KEY (cycle_id, card_id);
ALTER TABLE ONLY public.report_lines
    ADD CONSTRAINT report_lines_pkey PRIMARY KEY (report_id, dimension, name);
ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reschedule_pass
    ADD CONSTRAINT reschedule_pass_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.retention
    ADD CONSTRAINT retention_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);
ALTER TABLE ONLY public.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.safety_pass
    ADD CONSTRAINT safety_pass_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.sales_totals
    ADD CONSTRAINT sales_totals_pkey PRIMARY KEY (ordered_at);
ALTER TABLE ONLY public.sandbox
    ADD CONSTRAINT sandbox_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.second_factor_rule
    ADD CONSTRAINT second_factor_rule_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.second_factors
    ADD CONSTRAINT second_factors_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.setup_links
    ADD CONSTRAINT setup_links_pkey PRIMARY KEY (secret_hash);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_pkey PRIMARY KEY (secret_hash);
ALTER TABLE ONLY public.simulated_cards
    ADD CONSTRAINT simulated_cards_pkey PRIMARY KEY (iccid);
ALTER TABLE ONLY public.simulated_faults
    ADD CONSTRAINT simulated_faults_pkey PRIMARY KEY (protocol);
ALTER TABLE ONLY public.simulated_groups
    ADD CONSTRAINT simulated_groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.simulated_jobs
    ADD CONSTRAINT simulated_jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.spent_calls
    ADD CONSTRAINT spent_calls_pkey PRIMARY KEY (account_id, kind, span_seconds, place);
ALTER TABLE ONLY public.tags
    ADD CONSTRAINT tags_pkey PRIMARY KEY (tag, holder_id);
ALTER TABLE ONLY public.timings
    ADD CONSTRAINT timings_pkey PRIMARY KEY (span_seconds, start, kind, account_id, bucket);
ALTER TABLE ONLY public.unnumbered_batches
    ADD CONSTRAINT unnumbered_batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.usage_entries
    ADD CONSTRAINT usage_entries_pkey PRIMARY KEY (card_id, day, usage_id, period_start, layer, customer_id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.verified_balances
    ADD CONSTRAINT verified_balances_pkey PRIMARY KEY (holder_id, usage_id, period_start);
ALTER TABLE ONLY public.verify_pass
    ADD CONSTRAINT verify_pass_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_pkey PRIMARY KEY (subscription_id, "position");
ALTER TABLE ONLY public.webhook_subscriptions
    ADD CONSTRAINT webhook_subscriptions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wrong_holders
    ADD CONSTRAINT wrong_holders_pkey PRIMARY KEY (id);
CREATE INDEX alerts_customer ON public.alerts USING btree (customer_id, id) WHERE (customer_id IS NOT NULL);
CREATE INDEX alerts_customer_open ON public.alerts USING btree (customer_id, id) WHERE ((customer_id IS NOT NULL) AND (resolved_at IS NULL));
CREATE INDEX alerts_kind ON public.alerts USING btree (kind, id);
CREATE INDEX alerts_open ON public.alerts USING btree (severity, id) WHERE (resolved_at IS NULL);
CREATE INDEX alerts_open_kind ON public.alerts USING btree (kind, id) WHERE (resolved_at IS NULL);
CREATE INDEX alerts_resolved ON public.alerts USING btree (resolved_at) WHERE (resolved_at IS NOT NULL);
CREATE INDEX alerts_severity ON public.alerts USING btree (severity, id);
CREATE INDEX alerts_subject ON public.alerts USING btree (subject_id, id);
CREATE INDEX api_tokens_customer ON public.api_tokens USING btree (customer_id) WHERE (customer_id IS NOT NULL);
CREATE INDEX balance_entries_customer ON public.balance_entries USING btree (customer_id, at, id);
CREATE UNIQUE INDEX batch_items_card ON public.batch_items USING btree (batch_id, card_id);
CREATE UNIQUE INDEX batch_items_holder ON public.batch_items USING btree (holder_id, batch_id) WHERE (holder_id IS NOT NULL);
CREATE INDEX batch_items_open ON public.batch_items USING btree (batch_id, status, account_id, "position") WHERE (status = ANY (ARRAY['waiting'::text, 'asked'::text]));
CREATE INDEX batch_items_status ON public.batch_items USING btree (batch_id, status, "position");
CREATE INDEX batch_orders_batch ON public.batch_orders USING btree (batch_id, order_id);
CREATE INDEX batches_customer ON public.batches USING btree (customer_id, id) WHERE (customer_id IS NOT NULL);
CREATE INDEX batches_open ON public.batches USING btree (id) WHERE (finished_at IS NULL);
CREATE INDEX calls_batch ON public.calls USING btree (batch_id) WHERE (batch_id <> 0);
CREATE INDEX calls_due ON public.calls USING btree (account_id, kind, class, due_at);
CREATE INDEX calls_failing ON public.calls USING btree (account_id, kind, card_id) WHERE (failures > 0);
CREATE INDEX calls_stale ON public.calls USING btree (stale_at, card_id) WHERE (stale_at IS NOT NULL);
CREATE INDEX card_activity_customer_quiet ON public.card_activity USING btree (customer_id, quiet_since, card_id) WHERE ((customer_id IS NOT NULL) AND (quiet_since IS NOT NULL));
CREATE INDEX card_activity_customer_usage ON public.card_activity USING btree (customer_id, used_bytes, card_id) WHERE ((customer_id IS NOT NULL) AND (used_bytes > 0));
CREATE INDEX card_activity_quiet ON public.card_activity USING btree (quiet_since, card_id) WHERE (quiet_since IS NOT NULL);
CREATE INDEX card_activity_usage ON public.card_activity USING btree (used_bytes, card_id) WHERE (used_bytes > 0);
CREATE INDEX card_groups_members_due ON public.card_groups USING btree (account_id, members_due_at);
CREATE INDEX card_groups_searched ON public.card_groups USING btree (account_id) WHERE (search IS NOT NULL);
CREATE INDEX card_groups_total_due ON public.card_groups USING btree (account_id, total_due_at);
CREATE INDEX cards_awaiting_cancellation ON public.cards USING btree (id) WHERE ((retired_at IS NOT NULL) AND (carrier_state IS DISTINCT FROM 'cancelled'::text));
CREATE INDEX cards_customer ON public.cards USING btree (customer_id, id) WHERE (customer_id IS NOT NULL);
CREATE INDEX cards_customer_held ON public.cards USING btree (customer_id, holds, id) WHERE ((customer_id IS NOT NULL) AND (holds <> 0));
CREATE INDEX cards_customer_lapsed ON public.cards USING btree (customer_id, lapsed_at, id) INCLUDE (holder_id) WHERE ((customer_id IS NOT NULL) AND (lapsed_at IS NOT NULL) AND (((holds)::integer & 4) = 0));
CREATE INDEX cards_customer_near_limit ON public.cards USING btree (customer_id, id) WHERE ((customer_id IS NOT NULL) AND (supply = 'low'::text) AND (holds = 0) AND (network_status <> 2) AND (exempt_until IS NULL));
CREATE INDEX cards_customer_state ON public.cards USING btree (customer_id, state, id) WHERE (customer_id IS NOT NULL);
CREATE INDEX cards_customer_stopped ON public.cards USING btree (customer_id, network_changed_at, id) WHERE ((customer_id IS NOT NULL) AND (network_status = 2) AND (retired_at IS NULL));
CREATE INDEX cards_failing ON public.cards USING btree (id) WHERE (failing IS NOT NULL);
CREATE INDEX cards_held ON public.cards USING btree (holds, id) WHERE (holds <> 0);
CREATE INDEX cards_holder ON public.cards USING btree (holder_id);
CREATE INDEX cards_iccid_tail ON public.cards USING btree (reverse(iccid));
CREATE INDEX cards_imei ON public.cards USING btree (imei) WHERE (imei IS NOT NULL);
CREATE INDEX cards_lapsed ON public.cards USING btree (lapsed_at, id) INCLUDE (holder_id) WHERE ((lapsed_at IS NOT NULL) AND (((holds)::integer & 4) = 0));
CREATE INDEX cards_msisdn ON public.cards USING btree (msisdn) WHERE (msisdn IS NOT NULL);
CREATE INDEX cards_near_limit ON public.cards USING btree (id) WHERE ((supply = 'low'::text) AND (holds = 0) AND (network_status <> 2) AND (exempt_until IS NULL));
CREATE INDEX cards_over_limit ON public.cards USING btree (id) WHERE ((((holds)::integer & 1) = 1) AND (state = 'stopping'::text));
CREATE INDEX cards_paid_inactive ON public.cards USING btree (id) WHERE ((state = 'inactive'::text) AND (supply = ANY (ARRAY['ample'::text, 'low'::text])) AND (holds = 0) AND (NOT left_to_first_use));
CREATE INDEX cards_paid_stopped ON public.cards USING btree (id) WHERE ((network_status = 2) AND (supply = ANY (ARRAY['ample'::text, 'low'::text])) AND (holds = 0));
CREATE INDEX cards_pool ON public.cards USING btree (pool_id, id) WHERE (pool_id IS NOT NULL);
CREATE UNIQUE INDEX cards_replaces ON public.cards USING btree (replaces_id) WHERE (replaces_id IS NOT NULL);
CREATE INDEX cards_state ON public.cards USING btree (account_id, state, id);
CREATE INDEX cards_stock ON public.cards USING btree (id) WHERE ((customer_id IS NULL) AND (supply = 'none'::text) AND (retired_at IS NULL));
CREATE INDEX cards_stopped ON public.cards USING btree (network_changed_at, id) WHERE ((network_status = 2) AND (retired_at IS NULL));
CREATE INDEX cards_unpackaged ON public.cards USING btree (id) WHERE ((supply = 'none'::text) AND (network_status = 1) AND (((holds)::integer & 4) = 0) AND (exempt_until IS NULL));
CREATE INDEX customer_names_customer ON public.customer_names USING btree (customer_id);
CREATE INDEX customers_low_balance ON public.customers USING btree (id) WHERE low_balance;
CREATE INDEX customers_merged ON public.customers USING btree (merged_into) WHERE (merged_into IS NOT NULL);
CREATE INDEX deliveries_channel ON public.deliveries USING btree (channel_id, id);
CREATE INDEX deliveries_pending ON public.deliveries USING btree (channel_id, id) WHERE (state = 'pending'::text);
CREATE INDEX deliveries_time ON public.deliveries USING btree (created_at);
CREATE INDEX devices_customer ON public.devices USING btree (customer_id, id) WHERE (customer_id IS NOT NULL);
CREATE UNIQUE INDEX devices_number ON public.devices USING btree (lower(device_no), case_twin);
CREATE INDEX diagnoses_age ON public.diagnoses USING btree (started_at);
CREATE INDEX diagnoses_under_way ON public.diagnoses USING btree (card_id) WHERE (finished_at IS NULL);
CREATE INDEX event_batches_at ON public.event_batches USING btree (at, (entry_ids[1])) INCLUDE (last_position);
CREATE INDEX group_members_unknown ON public.group_members USING btree (id) WHERE (card_id IS NULL);
CREATE INDEX group_members_unknown_by_group ON public.group_members USING btree (group_id, id) WHERE (card_id IS NULL);
CREATE INDEX group_members_unknown_iccid ON public.group_members USING btree ("left"(iccid, 19)) WHERE (card_id IS NULL);
CREATE INDEX holders_auto_renew ON public.holders USING btree (id) WHERE auto_renew;
CREATE INDEX holders_customer_needing_no_renewal ON public.holders USING btree (customer_id, ends_at, id) WHERE ((customer_id IS NOT NULL) AND (ends_at IS NOT NULL) AND (queued OR (ending_cards = 0)));
CREATE INDEX holders_customer_renewal_failed ON public.holders USING btree (customer_id, id) WHERE ((customer_id IS NOT NULL) AND (renewal_failure IS NOT NULL));
CREATE INDEX holders_customer_running_out ON public.holders USING btree (customer_id, ends_at, id) INCLUDE (ending_cards) WHERE ((customer_id IS NOT NULL) AND (ends_at IS NOT NULL) AND (NOT queued) AND (ending_cards > 0));
CREATE INDEX holders_due ON public.holders USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX holders_held_due ON public.holders USING btree (due_at) WHERE (has_held_card AND (due_at IS NOT NULL));
CREATE INDEX holders_needing_no_renewal ON public.holders USING btree (ends_at, id) WHERE ((ends_at IS NOT NULL) AND (queued OR (ending_cards = 0)));
CREATE INDEX holders_renew_due ON public.holders USING btree (renew_at) WHERE (renew_at IS NOT NULL);
CREATE INDEX holders_renewal_failed ON public.holders USING btree (id) WHERE (renewal_failure IS NOT NULL);
CREATE INDEX holders_renewing_themselves ON public.holders USING btree (ends_at, id) WHERE ((renew_at IS NOT NULL) AND (ending_cards = 0));
CREATE INDEX holders_running_out ON public.holders USING btree (ends_at, id) INCLUDE (ending_cards) WHERE ((ends_at IS NOT NULL) AND (NOT queued) AND (ending_cards > 0));
CREATE INDEX holders_waiting_to_start ON public.holders USING btree (id) WHERE ((ends_at IS NULL) AND queued);
CREATE INDEX import_parts_import ON public.import_parts USING btree (import_id);
CREATE INDEX imports_unconfirmed ON public.imports USING btree (created_at) WHERE (batch_id IS NULL);
CREATE INDEX memberships_holder ON public.memberships USING btree (holder_id);
CREATE UNIQUE INDEX one_account_per_code ON public.accounts USING btree (lower((code COLLATE "C")), case_twin);
CREATE UNIQUE INDEX one_batch_per_key ON public.batches USING btree (key, COALESCE(customer_id, (0)::bigint)) WHERE (key IS NOT NULL);
CREATE UNIQUE INDEX one_channel_per_name_in_any_case ON public.channels USING btree (lower((name COLLATE "C")), case_twin);
CREATE UNIQUE INDEX one_charge_and_refund_per_order ON public.balance_entries USING btree (order_id, kind) WHERE (order_id IS NOT NULL);
CREATE UNIQUE INDEX one_clean_up_at_a_time ON public.clean_ups USING btree ((true)) WHERE (finished_at IS NULL);
CREATE UNIQUE INDEX one_current_main_package ON public.package_usages USING btree (holder_id, NULLIF(((status > 0) AND (priority IS NOT NULL)), false)) WHERE (status <= 2);
CREATE UNIQUE INDEX one_open_alert ON public.alerts USING btree (kind, subject_id, usage_id, account_id, topic) WHERE (resolved_at IS NULL);
CREATE UNIQUE INDEX one_package_per_code ON public.packages USING btree (lower((code COLLATE "C")), case_twin);
CREATE UNIQUE INDEX one_package_per_priority ON public.package_usages USING btree (holder_id, priority);
CREATE UNIQUE INDEX one_payment_per_key ON public.balance_entries USING btree (customer_id, idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE UNIQUE INDEX one_report_per_month ON public.reports USING btree (month, state) WHERE (state <> 'replaced'::text);
CREATE UNIQUE INDEX one_subscription_per_name ON public.webhook_subscriptions USING btree (lower((name COLLATE "C")));
CREATE UNIQUE INDEX one_token_per_name ON public.api_tokens USING btree (name) WHERE (revoked_at IS NULL);
CREATE UNIQUE INDEX one_void_per_batch ON public.batches USING btree (((params ->> 'batch_id'::text))) WHERE ((source = 'orders'::text) AND (cancelled_at IS NULL));
CREATE INDEX operations_actor ON public.operations USING btree (actor, at, id) WHERE (actor IS NOT NULL);
CREATE INDEX operations_customer ON public.operations USING btree (customer_id, at, id) WHERE (customer_id IS NOT NULL);
CREATE INDEX operations_subject ON public.operations USING btree (subject_id, at, id) WHERE (subject_id IS NOT NULL);
CREATE INDEX operations_type ON public.operations USING btree (type, at, id);
CREATE INDEX orders_customer ON public.orders USING btree (customer_id, created_at, id) WHERE (customer_id IS NOT NULL);
CREATE INDEX orders_external_no ON public.orders USING btree (external_no) WHERE (external_no IS NOT NULL);
CREATE INDEX orders_holder ON public.orders USING btree (holder_id, created_at, id);
CREATE INDEX orders_package ON public.orders USING btree (package_code, created_at, id);
CREATE INDEX orders_time ON public.orders USING btree (created_at, id);
CREATE INDEX orders_usage ON public.orders USING btree (usage_id);
CREATE INDEX package_usages_current ON public.package_usages USING btree (terms_id, holder_id) WHERE (status = ANY (ARRAY[1, 2]));
CREATE INDEX package_usages_failing ON public.package_usages USING btree (id) WHERE ((status = 0) AND (attempts > 0));
CREATE INDEX package_usages_waiting ON public.package_usages USING btree (starts_by, holder_id) WHERE ((status = 0) AND (starts_by IS NOT NULL) AND (starts_at IS NULL));
CREATE INDEX password_tries_at ON public.password_tries USING btree (at);
CREATE INDEX password_tries_name ON public.password_tries USING btree (name_hash);
CREATE INDEX password_tries_network ON public.password_tries USING btree (network);
CREATE INDEX pool_members_card ON public.pool_members USING btree (card_id);
CREATE INDEX pool_turns_pool ON public.pool_turns USING btree (pool_id);
CREATE INDEX pools_customer ON public.pools USING btree (customer_id, id) WHERE (customer_id IS NOT NULL);
CREATE UNIQUE INDEX pools_number ON public.pools USING btree (lower(pool_no));
CREATE INDEX pools_unsettled ON public.pools USING btree (id) WHERE unsettled;
CREATE INDEX report_differences_largest ON public.report_differences USING btree (cycle_id, gap_bytes, card_id);
CREATE INDEX report_differences_unsettled ON public.report_differences USING btree (cycle_id, gap_bytes, card_id) WHERE (NOT settled);
CREATE INDEX report_lines_holder ON public.report_lines USING btree (report_id, dimension, holder_id);
CREATE INDEX report_lines_largest ON public.report_lines USING btree (report_id, dimension, used_bytes, sales_fen, holder_id);
CREATE INDEX river_job_args_index ON public.river_job USING gin (args);
CREATE INDEX river_job_kind ON public.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);
CREATE INDEX simulated_cards_group ON public.simulated_cards USING btree (group_id, iccid) WHERE (group_id <> ''::text);
CREATE INDEX simulated_cards_msisdn ON public.simulated_cards USING btree (msisdn) WHERE (msisdn <> ''::text);
CREATE INDEX tags_holder ON public.tags USING btree (holder_id);
CREATE INDEX users_customer ON public.users USING btree (customer_id) WHERE (customer_id IS NOT NULL);
CREATE INDEX webhook_deliveries_age ON public.webhook_deliveries USING btree (tried_at) WHERE (state <> 'pending'::text);
CREATE INDEX webhook_deliveries_due ON public.webhook_deliveries USING btree (subscription_id, due_at, "position") WHERE (state = 'pending'::text);
CREATE INDEX webhook_deliveries_stuck ON public.webhook_deliveries USING btree (subscription_id) WHERE ((state = 'pending'::text) AND (attempts >= 3));
CREATE INDEX webhook_deliveries_unsent ON public.webhook_deliveries USING btree (subscription_id, state, "position") WHERE (state <> 'sent'::text);
CREATE TRIGGER batch_logged_entries AFTER INSERT ON public.operations REFERENCING NEW TABLE AS logged FOR EACH STATEMENT EXECUTE FUNCTION public.batch_logged_entries();
CREATE TRIGGER count_cancelled_orders AFTER UPDATE OF status ON public.package_usages FOR EACH ROW WHEN (((old.status = 4) <> (new.status = 4))) EXECUTE FUNCTION public.count_cancelled_orders();
CREATE TRIGGER count_changed_cards AFTER UPDATE ON public.cards REFERENCING OLD TABLE AS old_cards NEW TABLE AS new_cards FOR EACH STATEMENT EXECUTE FUNCTION public.count_cards();
CREATE TRIGGER count_new_cards AFTER INSERT ON public.cards REFERENCING NEW TABLE AS new_cards FOR EACH STATEMENT EXECUTE FUNCTION public.count_cards();
CREATE TRIGGER count_new_orders AFTER INSERT ON public.orders REFERENCING NEW TABLE AS new_orders FOR EACH STATEMENT EXECUTE FUNCTION public.count_new_orders();
CREATE TRIGGER count_refunds AFTER INSERT ON public.balance_entries REFERENCING NEW TABLE AS new_entries FOR EACH STATEMENT EXECUTE FUNCTION public.count_refunds();
CREATE TRIGGER entries_are_never_edited BEFORE DELETE OR UPDATE ON public.balance_entries FOR EACH ROW EXECUTE FUNCTION public.refuse_entry_edit();
CREATE TRIGGER link_new_cards AFTER INSERT ON public.cards REFERENCING NEW TABLE AS new_cards FOR EACH STATEMENT EXECUTE FUNCTION public.link_group_members();
CREATE TRIGGER news_of_firing AFTER INSERT ON public.alerts REFERENCING NEW TABLE AS new_alerts FOR EACH STATEMENT EXECUTE FUNCTION public.spread_alert_news();
CREATE TRIGGER news_of_resolving AFTER UPDATE ON public.alerts REFERENCING OLD TABLE AS old_alerts NEW TABLE AS new_alerts FOR EACH STATEMENT EXECUTE FUNCTION public.spread_alert_news();
ALTER TABLE ONLY public.account_abilities
    ADD CONSTRAINT account_abilities_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.account_work
    ADD CONSTRAINT account_work_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.alert_routes
    ADD CONSTRAINT alert_routes_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_routes
    ADD CONSTRAINT alert_routes_kind_fkey FOREIGN KEY (kind) REFERENCES public.alert_rules(kind);
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT api_tokens_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.balance_entries
    ADD CONSTRAINT balance_entries_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.balance_entries
    ADD CONSTRAINT balance_entries_order_id_fkey FOREIGN KEY (order_id) REFERENCES public.orders(id);
ALTER TABLE ONLY public.batch_items
    ADD CONSTRAINT batch_items_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.batch_orders
    ADD CONSTRAINT batch_orders_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_retry_of_fkey FOREIGN KEY (retry_of) REFERENCES public.batches(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.brakes
    ADD CONSTRAINT brakes_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.call_budgets
    ADD CONSTRAINT call_budgets_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.card_groups
    ADD CONSTRAINT card_groups_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_holder_id_fkey FOREIGN KEY (holder_id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_id_fkey FOREIGN KEY (id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_replaces_id_fkey FOREIGN KEY (replaces_id) REFERENCES public.cards(id);
ALTER TABLE ONLY public.carrier_checks
    ADD CONSTRAINT carrier_checks_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.carrier_fees
    ADD CONSTRAINT carrier_fees_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.closing_passes
    ADD CONSTRAINT closing_passes_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.command_jobs
    ADD CONSTRAINT command_jobs_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.customer_merges
    ADD CONSTRAINT customer_merges_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.customer_names
    ADD CONSTRAINT customer_names_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.customer_prices
    ADD CONSTRAINT customer_prices_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.customer_prices
    ADD CONSTRAINT customer_prices_package_code_fkey FOREIGN KEY (package_code) REFERENCES public.packages(code);
ALTER TABLE ONLY public.customers
    ADD CONSTRAINT customers_merged_into_fkey FOREIGN KEY (merged_into) REFERENCES public.customers(id);
ALTER TABLE ONLY public.day_end_passes
    ADD CONSTRAINT day_end_passes_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_id_fkey FOREIGN KEY (id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.diagnoses
    ADD CONSTRAINT diagnoses_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);
ALTER TABLE ONLY public.group_listings
    ADD CONSTRAINT group_listings_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.group_members
    ADD CONSTRAINT group_members_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.card_groups(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.import_findings
    ADD CONSTRAINT import_findings_import_id_fkey FOREIGN KEY (import_id) REFERENCES public.imports(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.import_parts
    ADD CONSTRAINT import_parts_import_id_fkey FOREIGN KEY (import_id) REFERENCES public.imports(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.imported_packages
    ADD CONSTRAINT imported_packages_usage_id_fkey FOREIGN KEY (usage_id) REFERENCES public.package_usages(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.kept_upload_chunks
    ADD CONSTRAINT kept_upload_chunks_upload_id_fkey FOREIGN KEY (upload_id) REFERENCES public.kept_uploads(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.margin_counts
    ADD CONSTRAINT margin_counts_report_id_fkey FOREIGN KEY (report_id) REFERENCES public.reports(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.margin_lines
    ADD CONSTRAINT margin_lines_report_id_fkey FOREIGN KEY (report_id) REFERENCES public.margin_counts(report_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT memberships_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);
ALTER TABLE ONLY public.memberships
    ADD CONSTRAINT memberships_holder_id_fkey FOREIGN KEY (holder_id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.meters
    ADD CONSTRAINT meters_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_holder_id_fkey FOREIGN KEY (holder_id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_package_code_fkey FOREIGN KEY (package_code) REFERENCES public.packages(code);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_usage_id_fkey FOREIGN KEY (usage_id) REFERENCES public.package_usages(id);
ALTER TABLE ONLY public.package_usages
    ADD CONSTRAINT package_usages_holder_id_fkey FOREIGN KEY (holder_id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.package_usages
    ADD CONSTRAINT package_usages_master_usage_id_fkey FOREIGN KEY (master_usage_id) REFERENCES public.package_usages(id);
ALTER TABLE ONLY public.package_usages
    ADD CONSTRAINT package_usages_terms_id_fkey FOREIGN KEY (terms_id) REFERENCES public.package_terms(id);
ALTER TABLE ONLY public.packages
    ADD CONSTRAINT packages_terms_id_fkey FOREIGN KEY (terms_id) REFERENCES public.package_terms(id);
ALTER TABLE ONLY public.past_periods
    ADD CONSTRAINT past_periods_usage_id_fkey FOREIGN KEY (usage_id) REFERENCES public.package_usages(id);
ALTER TABLE ONLY public.polling_policies
    ADD CONSTRAINT polling_policies_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.pool_entries
    ADD CONSTRAINT pool_entries_pool_id_fkey FOREIGN KEY (pool_id) REFERENCES public.pools(id);
ALTER TABLE ONLY public.pool_members
    ADD CONSTRAINT pool_members_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);
ALTER TABLE ONLY public.pool_members
    ADD CONSTRAINT pool_members_pool_id_fkey FOREIGN KEY (pool_id) REFERENCES public.pools(id);
ALTER TABLE ONLY public.pool_turns
    ADD CONSTRAINT pool_turns_pool_id_fkey FOREIGN KEY (pool_id) REFERENCES public.pools(id);
ALTER TABLE ONLY public.pools
    ADD CONSTRAINT pools_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.pools
    ADD CONSTRAINT pools_id_fkey FOREIGN KEY (id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.recovery_codes
    ADD CONSTRAINT recovery_codes_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.second_factors(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.report_cycles
    ADD CONSTRAINT report_cycles_report_id_fkey FOREIGN KEY (report_id) REFERENCES public.reports(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.second_factors
    ADD CONSTRAINT second_factors_id_fkey FOREIGN KEY (id) REFERENCES public.users(id);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.spent_calls
    ADD CONSTRAINT spent_calls_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.tags
    ADD CONSTRAINT tags_holder_id_fkey FOREIGN KEY (holder_id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
ALTER TABLE ONLY public.webhook_subscriptions
    ADD CONSTRAINT webhook_subscriptions_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.customers(id);
