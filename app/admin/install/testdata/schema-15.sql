-- Written by pg_dump --inserts from a small sandbox. Its encryption key is 32 bytes of 7. Never edit it.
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
SET default_tablespace = '';
SET default_table_access_method = heap;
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
    CONSTRAINT accounts_calls_per_second_check CHECK ((calls_per_second >= 1)),
    CONSTRAINT accounts_cool_down_seconds_check CHECK ((cool_down_seconds >= 0)),
    CONSTRAINT accounts_cycle_start_day_check CHECK (((cycle_start_day >= 1) AND (cycle_start_day <= 28))),
    CONSTRAINT accounts_grace_seconds_check CHECK ((grace_seconds >= 0)),
    CONSTRAINT accounts_lag_seconds_check CHECK ((lag_seconds >= 0))
);
ALTER TABLE public.accounts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    revoked_at timestamp with time zone
);
ALTER TABLE public.api_tokens ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.api_tokens_id_seq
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
    CONSTRAINT batch_items_status_check CHECK ((status = ANY (ARRAY['waiting'::text, 'asked'::text, 'succeeded'::text, 'failed'::text, 'cancelled'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0.02');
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
    CONSTRAINT batches_check CHECK ((((succeeded + failed) + cancelled) <= total)),
    CONSTRAINT batches_source_check CHECK ((source = ANY (ARRAY['list'::text, 'filter'::text, 'retry'::text, 'file'::text])))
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
    recent text DEFAULT ''::text NOT NULL,
    quota_since timestamp with time zone,
    lapse_day timestamp with time zone,
    lapsed_cards bigint DEFAULT 0 NOT NULL,
    lapse_since timestamp with time zone
)
WITH (fillfactor='20');
CREATE TABLE public.call_budgets (
    account_id bigint NOT NULL,
    next_call_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    claims bigint DEFAULT 0 NOT NULL,
    backoffs integer DEFAULT 0 NOT NULL,
    backoff_until timestamp with time zone,
    backoff_reason text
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
    expires_at timestamp with time zone NOT NULL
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
    CONSTRAINT calls_kind_check CHECK ((kind = ANY (ARRAY['usage'::text, 'status'::text, 'real_name'::text, 'command'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE public.card_counts (
    account_id bigint NOT NULL,
    state text NOT NULL,
    cards bigint NOT NULL
);
CREATE TABLE public.cards (
    id bigint NOT NULL,
    holder_id bigint NOT NULL,
    account_id bigint NOT NULL,
    iccid text NOT NULL COLLATE pg_catalog."C",
    msisdn text COLLATE pg_catalog."C",
    imei text COLLATE pg_catalog."C",
    customer text DEFAULT ''::text NOT NULL,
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
    CONSTRAINT cards_failing_check CHECK ((failing = ANY (ARRAY['stop'::text, 'resume'::text, 'verify'::text]))),
    CONSTRAINT cards_holds_check CHECK (((holds >= 0) AND (holds <= 7))),
    CONSTRAINT cards_iccid_check CHECK ((iccid ~ '^[0-9A-Z]{19,20}$'::text)),
    CONSTRAINT cards_network_status_check CHECK (((network_status >= 0) AND (network_status <= 2))),
    CONSTRAINT cards_progress_check CHECK ((progress = ANY (ARRAY['sending'::text, 'unanswered'::text, 'accepted'::text]))),
    CONSTRAINT cards_sent_check CHECK ((sent = ANY (ARRAY['stop'::text, 'resume'::text]))),
    CONSTRAINT cards_state_check CHECK ((state = ANY (ARRAY['unknown'::text, 'inactive'::text, 'running'::text, 'stopping'::text, 'stopped'::text, 'resuming'::text, 'found_stopped'::text, 'retired'::text]))),
    CONSTRAINT cards_stop_owner_check CHECK ((stop_owner = ANY (ARRAY['us'::text, 'adopted'::text]))),
    CONSTRAINT cards_supply_check CHECK ((supply = ANY (ARRAY['none'::text, 'ample'::text, 'low'::text, 'spent'::text])))
)
WITH (fillfactor='90');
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
    CONSTRAINT channels_check CHECK (((mail IS NOT NULL) = (service = 'email'::text))),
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
CREATE TABLE public.cycle_totals (
    account_id bigint NOT NULL,
    cycle_start timestamp with time zone NOT NULL,
    card_id bigint NOT NULL,
    counter_bytes bigint NOT NULL,
    charged_bytes bigint NOT NULL
);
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
    CONSTRAINT deliveries_check CHECK (((due_at IS NOT NULL) = (state = 'pending'::text))),
    CONSTRAINT deliveries_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'sent'::text, 'failed'::text])))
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
    customer text DEFAULT ''::text NOT NULL,
    created_at timestamp with time zone NOT NULL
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
CREATE TABLE public.holders (
    id bigint NOT NULL,
    top_priority integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone,
    ends_at timestamp with time zone,
    ending_cards smallint DEFAULT 0 NOT NULL,
    queued boolean DEFAULT false NOT NULL,
    lapsed_at timestamp with time zone,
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
    until timestamp with time zone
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
    created_at timestamp with time zone NOT NULL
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
    CONSTRAINT package_terms_package_type_check CHECK ((package_type = ANY (ARRAY['formal'::text, 'addon'::text]))),
    CONSTRAINT package_terms_price_fen_check CHECK ((price_fen >= 0)),
    CONSTRAINT package_terms_reset_cycle_check CHECK ((reset_cycle = ANY (ARRAY['monthly'::text, 'daily'::text, 'none'::text])))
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
    withdrawn_at timestamp with time zone
);
CREATE TABLE public.password_tries (
    name_hash bytea NOT NULL,
    network text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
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
    overage_bytes bigint NOT NULL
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
    gap_bytes bigint NOT NULL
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
CREATE TABLE public.sandbox (
    only_row boolean DEFAULT true NOT NULL,
    frozen_at timestamp with time zone,
    ahead_micros bigint NOT NULL,
    used_until timestamp with time zone NOT NULL,
    ready boolean NOT NULL,
    CONSTRAINT sandbox_only_row_check CHECK (only_row)
)
WITH (fillfactor='20');
CREATE TABLE public.settings (
    only_row boolean DEFAULT true NOT NULL,
    warning_percent integer DEFAULT 95 NOT NULL,
    safety_seconds integer DEFAULT 3600 NOT NULL,
    brake_window integer DEFAULT 200 NOT NULL,
    brake_trips integer DEFAULT 100 NOT NULL,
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
    active_at timestamp with time zone DEFAULT now() NOT NULL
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
    CONSTRAINT simulated_cards_bytes_per_hour_check CHECK ((bytes_per_hour >= 0)),
    CONSTRAINT simulated_cards_usage_bytes_check CHECK ((usage_bytes >= 0))
)
WITH (fillfactor='70');
CREATE TABLE public.simulated_faults (
    protocol text NOT NULL,
    faults jsonb NOT NULL
);
CREATE TABLE public.tags (
    tag text NOT NULL COLLATE pg_catalog."C",
    holder_id bigint NOT NULL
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
CREATE TABLE public.usage_entries (
    card_id bigint NOT NULL,
    day timestamp with time zone NOT NULL,
    usage_id bigint NOT NULL,
    period_start timestamp with time zone NOT NULL,
    layer integer NOT NULL,
    bytes bigint NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE public.users (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    role public.staff_role NOT NULL,
    password_hash text NOT NULL,
    language text DEFAULT ''::text NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    signed_in_at timestamp with time zone
);
ALTER TABLE public.users ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.verify_pass (
    only_row boolean DEFAULT true NOT NULL,
    started_at timestamp with time zone,
    running boolean DEFAULT false NOT NULL,
    checked_to bigint DEFAULT 0 NOT NULL,
    found bigint DEFAULT 0 NOT NULL,
    example text DEFAULT ''::text NOT NULL,
    CONSTRAINT verify_pass_only_row_check CHECK (only_row)
)
WITH (fillfactor='20');
CREATE TABLE public.workers (
    id text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    started_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone NOT NULL
)
WITH (fillfactor='20');
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.accounts OVERRIDING SYSTEM VALUE VALUES
	(1, 'mobile', '中国移动 China Mobile', 'onelink', 'https://simulator.invalid/onelink', '\x6c6c3cebfaef333c9097235219b1164453ad28d2c158ec9581ff4907d8543d0817c2459edd3c72509782cb03ac9c7d39d049d72b6c36c3c26ca710c795e1734f6513882a31aa29bad4329f', 1, 0, 180, 0, 10000, true, false, '2026-03-24 07:00:00+00'),
	(2, 'unicom', '中国联通 China Unicom', 'unicom', 'https://simulator.invalid/unicom', '\x6f421ba6af7627234c4d18280ce57cbca4709b40f3efe7322381c4667eb581410c4a86505de534c497a79bc72893e8213f2c3c751dd13ddc2ed43b7ea9e2340339e6a3696acbf2a363a8798e40e0b2975615c9970cd3e091b03758620e3e4822f3ccfed1808f85', 27, 0, 0, 0, 10000, true, false, '2026-03-24 07:00:00+00'),
	(3, 'telecom', '中国电信 China Telecom', 'telecom', 'https://simulator.invalid/telecom', '\x74211dc19f6575644c2cb3613aa66db27e96e7ad964b3a1cdc90843fd82739fab7924be01cdcf54e7a4b5bea9a884d3a50f2a1a5dbe6864f6034fcfba06e0a0f65c3f28ee70b6ee45259feb6ff928e6f9a68a819aa8073c36423cbda2725541668228ee8ce73f9', 1, 0, 0, 0, 10000, true, false, '2026-03-24 07:00:00+00'),
	(4, 'cisco', 'Cisco Control Center', 'cisco', 'https://simulator.invalid/cisco', '\xc11fd4594a60160e2364038238199bc54eff1dd3b8f5feb5730d8ef095bdce43273513d80f6e60a0cfa755864c73fe9f276cba263ceb79b33f117d4f32bcae9f7bc0ac5d402af6394a5364', 1, 0, 0, 0, 10000, true, false, '2026-03-24 07:00:00+00');
INSERT INTO public.alert_breaches VALUES
	('backlog', 0, 'commands', '2026-04-05 00:00:00+00');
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
	('usage_warning', true, 'info', 0, 0, 60);
INSERT INTO public.alerts OVERRIDING SYSTEM VALUE VALUES
	(1, 'usage_warning', 'info', 8, 9, 0, '', 2051317378, 2147483648, '', '2026-03-18 15:55:00+00', '2026-03-19 15:55:00+00', NULL, NULL),
	(3, 'usage_warning', 'info', 2, 3, 0, '', 2047364822, 2147483648, '', '2026-03-20 15:55:00+00', '2026-03-21 15:55:00+00', NULL, NULL),
	(4, 'usage_warning', 'info', 9, 11, 0, '', 2136380614, 2147483648, '', '2026-03-20 15:55:00+00', '2026-03-21 15:55:00+00', NULL, NULL),
	(2, 'usage_exceeded', 'warning', 8, 9, 0, '', 2182864785, 2147483648, '', '2026-03-19 15:55:00+00', '2026-03-22 06:25:00+00', NULL, NULL),
	(7, 'command_failed', 'warning', 13, 0, 0, '', 3, 0, 'Telecom answered 990003: 该卡处理失败', '2026-03-23 15:55:00+00', NULL, NULL, NULL),
	(10, 'stale_readings', 'warning', 0, 0, 4, '', 2, 3600, '', '2026-03-25 07:00:00+00', '2026-03-25 07:00:00+00', NULL, NULL),
	(11, 'stale_readings', 'warning', 0, 0, 1, '', 9, 3600, '', '2026-03-25 07:00:00+00', '2026-03-25 07:00:00+00', NULL, NULL),
	(9, 'unmetered_usage', 'warning', 18, 0, 0, '2026-03-25', 419430400, 104857600, '', '2026-03-25 07:00:00+00', '2026-03-31 17:00:00+00', NULL, NULL),
	(5, 'usage_exceeded', 'warning', 2, 3, 0, '', 2163733693, 2147483648, '', '2026-03-21 15:55:00+00', '2026-04-04 17:00:00+00', NULL, NULL),
	(6, 'usage_exceeded', 'warning', 9, 11, 0, '', 2257808997, 2147483648, '', '2026-03-21 15:55:00+00', '2026-04-04 17:00:00+00', NULL, NULL),
	(8, 'usage_warning', 'info', 1, 1, 0, '', 2068252761, 2147483648, '', '2026-03-24 06:00:00+00', '2026-04-04 17:00:00+00', NULL, NULL),
	(12, 'activation_delay', 'critical', 0, 0, 0, '', 262800, 60, '', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', NULL, NULL);
INSERT INTO public.api_tokens OVERRIDING SYSTEM VALUE VALUES
	(1, 'demo', 'admin', '\xf94e60f9083e1b2f87a89f54306f603bb3a228d21f83fa027f4ed65fa972a796', '2026-12-31 15:43:43.6266+00', '2026-12-31 15:44:15.289437+00', NULL);
INSERT INTO public.batch_items VALUES
	(1, 2, NULL, NULL, '89860400000000000009', 'failed', 0, '{"key": "error.card_unknown", "args": ["89860400000000000009"], "code": "CodeNotFound"}'),
	(1, 1, 15, 1, NULL, 'succeeded', 0, NULL);
INSERT INTO public.batches OVERRIDING SYSTEM VALUE VALUES
	(1, 'poll', '{"kind": "usage"}', 'list', '', NULL, NULL, '\x970f044cd4c4067c39772eaf1a780d1b26cf204a503c12607cc8a8552a0184e5', false, '', 2, 1, 1, 0, 1, 0, 'token:demo', '2026-03-25 07:00:00+00', NULL, NULL, '2026-03-25 07:00:00+00'),
	(2, 'import_packages', '{}', 'file', 'i.csv', NULL, NULL, NULL, false, '', 2, 1, 1, 0, 0, 0, 'admin', '2026-03-25 07:00:00+00', NULL, NULL, '2026-03-25 07:00:00+00');
INSERT INTO public.brakes VALUES
	(4, '10000000000000000000', NULL, '2026-04-04 16:00:00+00', 1, NULL),
	(2, '100000000000000000000000', NULL, NULL, 0, NULL),
	(3, '10000000000', NULL, NULL, 0, NULL),
	(1, '', NULL, '2026-03-24 16:00:00+00', 1, NULL);
INSERT INTO public.call_budgets VALUES
	(3, '2026-12-31 15:44:17.084785+00', 121, 0, NULL, NULL),
	(1, '2026-12-31 15:44:16.926416+00', 69, 0, NULL, NULL),
	(2, '2026-12-31 15:44:16.995135+00', 25, 0, NULL, NULL),
	(4, '2026-12-31 15:44:17.04602+00', 21, 0, NULL, NULL);
INSERT INTO public.call_kinds VALUES
	('usage', 30, false),
	('status', 30, false),
	('real_name', 30, false),
	('command', 30, false),
	('package', 30, false);
INSERT INTO public.call_leases OVERRIDING SYSTEM VALUE VALUES
	(237, 1, 'usage', 11, 1, 1, '{1}', '2026-04-05 00:00:00+00');
INSERT INTO public.calls VALUES
	(18, 0, 1, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(15, 0, 1, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(16, 0, 1, '2026-04-04 23:00:00+00', '2026-04-05 05:00:00+00', 11, 0, 'usage', NULL, NULL),
	(17, 0, 1, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(15, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(17, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(18, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(16, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(3, 0, 1, '2026-04-04 23:00:00+00', '2026-04-05 05:00:00+00', 11, 0, 'usage', NULL, NULL),
	(8, 0, 4, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(4, 0, 4, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(6, 0, 1, '2026-04-04 18:00:00+00', NULL, 11, 0, 'real_name', NULL, NULL),
	(1, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(6, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(12, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(3, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(11, 0, 1, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(13, 0, 3, '2026-04-04 18:00:00+00', NULL, 4, 0, 'command', NULL, NULL),
	(5, 0, 2, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(10, 0, 2, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(9, 0, 2, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(13, 0, 3, '2026-04-04 17:08:00+00', '2028-03-21 15:55:00+00', 11, 5, 'usage', 'new_period', 'Telecom answered 990003:'),
	(13, 0, 3, '2026-04-04 17:04:00+00', NULL, 11, 4, 'status', NULL, 'Telecom answered 990003: 该卡处理失败'),
	(2, 0, 3, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(4, 0, 4, '2026-04-05 17:00:00+00', NULL, 11, 0, 'status', NULL, NULL),
	(7, 0, 3, '2026-04-04 18:00:00+00', NULL, 11, 36, 'real_name', NULL, 'Telecom answered 990003: 该卡处理失败'),
	(8, 0, 4, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(6, 0, 1, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(11, 0, 1, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(12, 0, 1, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(1, 0, 1, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(5, 0, 2, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(10, 0, 2, '2026-04-04 23:00:00+00', '2026-04-05 05:00:00+00', 11, 0, 'usage', NULL, NULL),
	(9, 0, 2, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(7, 0, 3, '2026-04-04 18:00:00+00', '2026-03-03 03:40:00+00', 11, 37, 'usage', 'first', 'Telecom answered 990003:'),
	(2, 0, 3, '2026-04-04 18:00:00+00', '2026-04-04 19:00:00+00', 11, 0, 'usage', NULL, NULL),
	(7, 0, 3, '2026-04-04 18:00:00+00', NULL, 11, 36, 'status', NULL, 'Telecom answered 990003: 该卡处理失败');
INSERT INTO public.card_counts VALUES
	(1, 'unknown', 0),
	(3, 'unknown', 1),
	(4, 'unknown', 0),
	(2, 'unknown', 0),
	(1, 'stopping', 0),
	(1, 'retired', 1),
	(1, 'running', 6),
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
	(1, 'found_stopped', 1);
INSERT INTO public.cards VALUES
	(7, 7, 3, '89861199260000077382', '1449900000007', '009900000000007', '示例水务集团', '2026-03-03 01:40:00+00', NULL, NULL, NULL, 0, NULL, NULL, NULL, 'none', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'unknown'),
	(18, 18, 1, '89860400000000000004', NULL, NULL, '示例客户', '2026-03-24 07:00:00+00', NULL, NULL, '2026-03-24 07:00:00+00', 0, NULL, NULL, NULL, 'none', 1, '2026-03-24 07:00:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running'),
	(15, 19, 1, '89860400000000000001', NULL, NULL, '示例客户', '2026-03-24 07:00:00+00', NULL, NULL, '2026-03-24 07:00:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-03-24 07:00:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running'),
	(13, 13, 3, '89861199260000138284', '1449900000013', '009900000000013', '示例随身WiFi', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 4, NULL, NULL, NULL, 'ample', 1, '2026-03-03 01:40:00+00', 'running', NULL, NULL, NULL, 'support', 'stop', 'manual', '2026-04-04 17:00:00+00', NULL, 'stop', 9, '2026-04-04 18:00:00+00', 'Telecom answered 990003: 该卡处理失败', false, 'stopping'),
	(17, 17, 1, '89860400000000000003', NULL, NULL, '示例客户', '2026-03-24 07:00:00+00', NULL, NULL, '2026-03-24 07:00:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-03-24 07:00:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running'),
	(16, 16, 1, '89860400000000000002', NULL, NULL, '示例客户', '2026-03-24 07:00:00+00', NULL, NULL, '2026-03-24 07:00:00+00', 2, '2026-03-25 07:00:00+00', NULL, NULL, 'none', 2, '2026-03-25 07:00:00+00', 'stopped', 'requested', 'us', NULL, NULL, 'stop', 'no_package', '2026-03-25 07:00:00+00', NULL, NULL, 0, NULL, NULL, false, 'stopped'),
	(6, 6, 1, '89860499260000062073', '1449900000006', '009900000000006', '示例共享单车', '2026-03-03 01:40:00+00', NULL, NULL, NULL, 0, NULL, NULL, NULL, 'none', 1, '2026-03-03 01:40:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running'),
	(14, 14, 1, '89860499260000141386', '1449900000014', '009900000000014', '示例自动售货', '2026-03-03 01:40:00+00', '2026-03-15 06:25:00+00', NULL, '2026-03-03 01:40:00+00', 6, '2026-04-01 16:00:00+00', NULL, NULL, 'none', 2, '2026-03-15 06:25:00+00', 'stopped', 'requested', 'us', NULL, 'support', 'stop', 'manual', '2026-03-15 06:25:00+00', NULL, NULL, 0, NULL, NULL, false, 'retired'),
	(1, 1, 1, '89860499260000017844', '1449900000001', '009900000000001', '示例安防科技', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-03-03 01:40:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running'),
	(9, 9, 2, '89860699260000096152', '1449900000009', '009900000000009', '示例充电桩运营', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-04-04 17:00:00+00', 'running', NULL, NULL, NULL, NULL, 'resume', 'quota', '2026-04-04 17:00:00+00', NULL, NULL, 0, NULL, NULL, false, 'running'),
	(5, 5, 2, '89860699260000050732', '1449900000005', '009900000000005', '示例冷链物流', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'none', 1, '2026-03-03 01:40:00+00', 'running', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'running'),
	(2, 2, 3, '89861199260000024999', '1449900000002', '009900000000002', '示例水务集团', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-04-04 17:00:00+00', 'running', NULL, NULL, NULL, NULL, 'resume', 'quota', '2026-04-04 17:00:00+00', NULL, NULL, 0, NULL, NULL, false, 'running'),
	(4, 4, 4, '89860999260000043963', '1449900000004', '009900000000004', 'Example Payments Ltd', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 2, '2026-04-01 16:00:00+00', NULL, NULL, 'none', 2, '2026-04-04 17:00:00+00', 'stopped', NULL, 'us', NULL, NULL, 'stop', 'no_package', '2026-04-04 17:00:00+00', NULL, NULL, 0, NULL, NULL, false, 'stopped'),
	(3, 3, 1, '89860499260000036619', '1449900000003', '009900000000003', '示例共享单车', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 2, '2026-03-16 16:00:00+00', NULL, NULL, 'none', 2, '2026-03-16 16:00:01+00', 'stopped', 'requested', 'us', NULL, NULL, 'stop', 'no_package', '2026-03-16 16:00:01+00', NULL, NULL, 0, NULL, NULL, false, 'stopped'),
	(10, 10, 2, '89860699260000103794', '1449900000010', '009900000000010', '示例冷链物流', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 4, NULL, NULL, NULL, 'ample', 2, '2026-03-18 06:25:00+00', 'stopped', NULL, 'us', NULL, 'support', 'stop', 'manual', '2026-03-18 06:25:00+00', NULL, NULL, 0, NULL, NULL, false, 'stopped'),
	(11, 11, 1, '89860499260000116988', '1449900000011', '009900000000011', '示例安防科技', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-03-18 06:25:00+00', 'running', NULL, NULL, NULL, NULL, 'resume', 'manual', '2026-03-18 06:25:00+00', NULL, NULL, 0, NULL, NULL, false, 'running'),
	(8, 8, 4, '89860999260000085918', '1449900000008', '009900000000008', 'Example Payments Ltd', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 1, '2026-03-22 06:25:00+00', 'running', NULL, NULL, NULL, NULL, 'resume', 'quota', '2026-03-22 06:25:00+00', NULL, NULL, 0, NULL, NULL, false, 'running'),
	(12, 12, 1, '89860499260000129434', '1449900000012', '009900000000012', '示例自动售货', '2026-03-03 01:40:00+00', NULL, NULL, '2026-03-03 01:40:00+00', 0, NULL, NULL, NULL, 'ample', 2, '2026-03-24 07:00:00+00', 'stopped', 'device_changed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 'found_stopped');
INSERT INTO public.censuses VALUES
	('freshness', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', '{"as_of": "0001-01-01T00:00:00Z", "stale": 1, "sample": 17, "never_read": 1, "StaleByAccount": {"3": 1}, "p95_age_seconds": 1127100, "median_age_seconds": 0}'),
	('outlook', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', '{"Days": [{"day": "2026-04-06T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-07T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-08T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-09T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-10T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-11T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-12T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-13T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-14T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-15T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-16T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-17T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-18T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-19T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-20T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-21T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-22T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-23T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-24T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-25T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-26T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-27T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-28T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-29T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-04-30T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-05-01T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-05-02T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-05-03T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-05-04T00:00:00+08:00", "lapses": 0, "hand_overs": 0}, {"day": "2026-05-05T00:00:00+08:00", "lapses": 8, "hand_overs": 0}], "Unverified": {"1": 1, "2": 0, "3": 1, "4": 0}}'),
	('backlog', '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', '{"Lanes": null, "Activations": {"Due": 0, "Late": 0}}');
INSERT INTO public.channels OVERRIDING SYSTEM VALUE VALUES
	(1, 'ops', 'wecom', 'zh', true, '127.0.0.1:1', NULL, '\x3e4e8bc24317746a299b01a2872c907cbcc1b2a3426d8fc2ad7cc5069c5c74ff60d515d33f78498e019ec0c03582c444cf483bc2c2f9280e5cddb4a64f', '2026-12-31 15:44:26.115475+00');
INSERT INTO public.clean_ups OVERRIDING SYSTEM VALUE VALUES
	(2, NULL, '2026-03-25 07:00:00+00', '2026-03-25 07:00:00+00', '{"jobs": {"before": "2026-12-24T00:00:00+08:00", "removed": 0}, "usage": {"before": "2025-02-01T00:00:00+08:00", "removed": 0}, "alerts": {"before": "2025-09-26T00:00:00+08:00", "removed": 0}, "results": {"before": "2026-02-23T00:00:00+08:00", "removed": 0}, "statistics": {"before": "2026-02-23T00:00:00+08:00", "removed": 0}}', 9, NULL, 0, 0),
	(1, NULL, '2026-03-24 07:00:00+00', '2026-03-24 07:00:00+00', '{"jobs": {"before": "2026-12-24T00:00:00+08:00", "removed": 0}, "usage": {"before": "2025-02-01T00:00:00+08:00", "removed": 0}, "alerts": {"before": "2025-09-25T00:00:00+08:00", "removed": 0}, "results": {"before": "2026-02-22T00:00:00+08:00", "removed": 0}, "statistics": {"before": "2026-02-22T00:00:00+08:00", "removed": 0}}', 9, NULL, 0, 0),
	(4, NULL, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', '{"jobs": {"before": "2026-12-24T00:00:00+08:00", "removed": 0}, "usage": {"before": "2025-03-01T00:00:00+08:00", "removed": 0}, "alerts": {"before": "2025-10-07T00:00:00+08:00", "removed": 0}, "results": {"before": "2026-03-06T00:00:00+08:00", "removed": 0}, "statistics": {"before": "2026-03-06T00:00:00+08:00", "removed": 76}}', 9, NULL, 0, 0),
	(3, NULL, '2026-03-31 17:00:00+00', '2026-03-31 17:00:00+00', '{"jobs": {"before": "2026-12-24T00:00:00+08:00", "removed": 0}, "usage": {"before": "2025-02-01T00:00:00+08:00", "removed": 0}, "alerts": {"before": "2025-10-03T00:00:00+08:00", "removed": 0}, "results": {"before": "2026-03-02T00:00:00+08:00", "removed": 0}, "statistics": {"before": "2026-03-02T00:00:00+08:00", "removed": 0}}', 9, NULL, 0, 0);
INSERT INTO public.cycle_totals VALUES
	(1, '2026-02-28 16:00:00+00', 12, 569133585, 569133585),
	(1, '2026-02-28 16:00:00+00', 15, 41943040, 41943040),
	(1, '2026-02-28 16:00:00+00', 18, 419430400, 419430400),
	(1, '2026-02-28 16:00:00+00', 3, 100774416, 100774416),
	(1, '2026-02-28 16:00:00+00', 11, 720278356, 720278356),
	(1, '2026-02-28 16:00:00+00', 1, 2072321455, 2072321455),
	(4, '2026-02-28 16:00:00+00', 4, 943718241, 943718241),
	(4, '2026-02-28 16:00:00+00', 8, 2449156931, 2449156931),
	(2, '2026-02-26 16:00:00+00', 9, 2382188763, 2382188763),
	(2, '2026-02-26 16:00:00+00', 10, 525643034, 525643034),
	(3, '2026-02-28 16:00:00+00', 2, 2163733693, 2163733693);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'msg_DZVWEOM7OVEGCEQA2NKCBLV5CN', '[]', '2026-03-25 07:00:00+00', 'failed', 1, NULL, NULL, '{"reason": "unreachable"}'),
	(2, 1, 'msg_V2PPUNLL7MDVLKAV744HZSGR5E', '[{"kind": "usage_exceeded", "count": 2, "examples": [{"id": 5, "iccid": "89861199260000024999", "value": 2163733693, "fired_at": "2026-03-21T23:55:00+08:00", "threshold": 2147483648, "resolved_at": "2026-04-05T01:00:00+08:00"}, {"id": 6, "iccid": "89860699260000096152", "value": 2257808997, "fired_at": "2026-03-21T23:55:00+08:00", "threshold": 2147483648, "resolved_at": "2026-04-05T01:00:00+08:00"}], "resolved": true, "severity": "warning"}]', '2026-04-04 17:00:00+00', 'pending', 1, '2026-04-04 17:00:10+00', NULL, '{"reason": "unreachable"}');
INSERT INTO public.devices VALUES
	(19, 'GW-1', '', '2026-03-24 07:00:00+00');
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
	(16, 15, true, '2026-12-31 15:43:39.588813');
INSERT INTO public.holders VALUES
	(5, 0, NULL, NULL, 0, false, NULL),
	(7, 0, NULL, NULL, 0, false, NULL),
	(6, 1, NULL, NULL, 0, true, NULL),
	(3, 2, NULL, NULL, 0, false, '2026-03-16 16:00:00+00'),
	(15, 0, NULL, NULL, 0, false, NULL),
	(16, 0, NULL, NULL, 0, false, NULL),
	(18, 0, NULL, NULL, 0, false, NULL),
	(19, 1, '2026-04-30 16:00:00+00', '2026-05-31 16:00:00+00', 1, false, NULL),
	(17, 1, '2026-04-30 16:00:00+00', '2026-05-31 16:00:00+00', 1, false, NULL),
	(1, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL),
	(2, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL),
	(4, 1, NULL, NULL, 0, false, '2026-04-01 16:00:00+00'),
	(8, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL),
	(10, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL),
	(11, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL),
	(12, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL),
	(13, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL),
	(14, 1, NULL, NULL, 0, false, '2026-04-01 16:00:00+00'),
	(9, 2, '2026-05-04 16:00:00+00', '2026-05-04 16:00:00+00', 1, false, NULL);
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
	(1, 'packages', 'i.csv', '', '[]', '{"bad": 1, "new": 1, "ended": 0, "quota": 0, "changed": 0, "devices": 0, "adjusted": 1, "unchanged": 0, "quota_cards": 0}', 2, 'admin', '2026-03-25 07:00:00+00'),
	(2, 'cards', 'i.csv', '', '[]', '{"bad": 0, "new": 1, "ended": 0, "quota": 0, "changed": 0, "devices": 0, "adjusted": 0, "unchanged": 0, "quota_cards": 0}', NULL, 'admin', '2026-04-04 17:00:00+00');
INSERT INTO public.installation VALUES
	(true, true, 'Asia/Shanghai', '8d92d9e8c9f18a6e');
INSERT INTO public.memberships OVERRIDING SYSTEM VALUE VALUES
	(1, 15, 15, '2026-03-24 07:00:00+00'),
	(2, 16, 16, '2026-03-24 07:00:00+00'),
	(3, 16, 19, '2026-03-25 07:00:00+00');
INSERT INTO public.meters VALUES
	(7, NULL, 0, 0, NULL, NULL, 0, 0, false, 0, 0, NULL, 0, 0, false),
	(4, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 943718241, true, 0, 0, NULL, 0, 349957, true),
	(8, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 2449156931, true, 0, 0, NULL, 0, 1035253, true),
	(1, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 2072321455, true, 0, 0, NULL, 0, 768476, true),
	(3, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 100774416, true, 0, 0, NULL, 0, 4586, true),
	(6, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 0, false, 0, 0, NULL, 0, 0, true),
	(11, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 720278356, true, 0, 0, NULL, 0, 311073, true),
	(12, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 569133585, true, 0, 0, NULL, 0, 97143, true),
	(16, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 0, false, 0, 0, NULL, 0, 0, true),
	(17, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 0, false, 0, 0, NULL, 0, 0, true),
	(13, '2026-03-22 15:55:00+00', 484056990, 484056990, '2026-03-22 15:55:00+00', '2026-02-28 16:00:00+00', 484056990, 0, false, 0, 0, NULL, 0, 1029360, true),
	(14, '2026-03-14 15:55:00+00', 229135802, 229135802, '2026-03-14 15:55:00+00', '2026-02-28 16:00:00+00', 229135802, 0, false, 0, 0, NULL, 0, 823488, true),
	(18, '2026-04-04 17:00:00+00', 419430400, 419430400, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 419430400, false, 0, 0, NULL, 0, 542602, true),
	(15, '2026-04-04 17:00:00+00', 41943040, 41943040, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 41943040, false, 0, 0, NULL, 0, 54260, true),
	(5, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-26 16:00:00+00', 0, 0, false, 0, 0, NULL, 0, 0, true),
	(9, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-26 16:00:00+00', 0, 2382188763, true, 0, 0, NULL, 0, 955618, true),
	(10, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-26 16:00:00+00', 0, 525643034, true, 0, 0, NULL, 0, 29874, true),
	(2, '2026-04-04 17:00:00+00', 0, 0, '2026-04-04 17:00:00+00', '2026-03-31 16:00:00+00', 0, 2163733693, true, 0, 0, NULL, 0, 381320, true);
INSERT INTO public.operations OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-03-24 07:00:00+00', 'account_added', NULL, NULL, 'mobile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, '2026-03-24 07:00:00+00', 'account_added', NULL, NULL, 'unicom', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(3, '2026-03-24 07:00:00+00', 'account_added', NULL, NULL, 'telecom', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(4, '2026-03-24 07:00:00+00', 'account_added', NULL, NULL, 'cisco', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(5, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'M-30M', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(6, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'M-1G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(7, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'M-10G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(8, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'M-6G-RN', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(9, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'M-UNLIMITED', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(10, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'Y-100M', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(11, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'DAILY-200M', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(12, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'D30-2G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(13, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'TRIAL-7D', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(14, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'ADD-1G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(15, '2026-02-16 01:00:00+00', 'package_added', NULL, 'admin', 'ADD-10G', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(16, '2026-03-03 01:40:00+00', 'card_added', 1, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(17, '2026-03-03 01:40:00+00', 'card_added', 2, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(18, '2026-03-03 01:40:00+00', 'card_added', 3, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(19, '2026-03-03 01:40:00+00', 'card_added', 4, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(20, '2026-03-03 01:40:00+00', 'card_added', 5, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(21, '2026-03-03 01:40:00+00', 'card_added', 6, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(22, '2026-03-03 01:40:00+00', 'card_added', 7, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(23, '2026-03-03 01:40:00+00', 'card_added', 8, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(24, '2026-03-03 01:40:00+00', 'card_added', 9, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(25, '2026-03-03 01:40:00+00', 'card_added', 10, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(26, '2026-03-03 01:40:00+00', 'card_added', 11, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(27, '2026-03-03 01:40:00+00', 'card_added', 12, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(28, '2026-03-03 01:40:00+00', 'card_added', 13, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(29, '2026-03-03 01:40:00+00', 'card_added', 14, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(30, '2026-03-03 01:40:00+00', 'tagged', 1, 'operator', '视频监控', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(31, '2026-03-03 01:40:00+00', 'tagged', 2, 'operator', '智能水表', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(32, '2026-03-03 01:40:00+00', 'tagged', 3, 'operator', '共享单车', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(33, '2026-03-03 01:40:00+00', 'tagged', 4, 'operator', 'POS', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, '2026-03-03 01:40:00+00', 'tagged', 5, 'operator', '车载定位', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(35, '2026-03-03 01:40:00+00', 'tagged', 6, 'operator', '共享单车', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(36, '2026-03-03 01:40:00+00', 'tagged', 7, 'operator', '智能水表', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(37, '2026-03-03 01:40:00+00', 'tagged', 8, 'operator', 'POS', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(38, '2026-03-03 01:40:00+00', 'tagged', 9, 'operator', '充电桩', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(39, '2026-03-03 01:40:00+00', 'tagged', 10, 'operator', '车载定位', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(40, '2026-03-03 01:40:00+00', 'tagged', 11, 'operator', '视频监控', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(41, '2026-03-03 01:40:00+00', 'tagged', 12, 'operator', '售货机', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(42, '2026-03-03 01:40:00+00', 'tagged', 13, 'operator', '随身WiFi', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(43, '2026-03-03 01:40:00+00', 'tagged', 14, 'operator', '售货机', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(44, '2026-03-03 01:40:00+00', 'ordered', 1, 'support', 'SD202603030000000001', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL),
	(45, '2026-03-03 01:40:00+00', 'activated', 1, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00'),
	(46, '2026-03-03 01:40:00+00', 'ordered', 1, 'support', 'SD202603030000000002', NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL),
	(47, '2026-03-03 01:40:00+00', 'ordered', 2, 'support', 'SD202603030000000003', NULL, NULL, 3, NULL, NULL, NULL, NULL, NULL, NULL),
	(48, '2026-03-03 01:40:00+00', 'activated', 2, NULL, NULL, NULL, NULL, 3, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00'),
	(49, '2026-03-03 01:40:00+00', 'ordered', 2, 'support', 'SD202603030000000004', NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, NULL),
	(50, '2026-03-03 01:40:00+00', 'ordered', 3, 'support', 'SD202603030000000005', NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL),
	(51, '2026-03-03 01:40:00+00', 'activated', 3, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, '2026-03-09 15:59:59+00'),
	(52, '2026-03-03 01:40:00+00', 'ordered', 3, 'support', 'SD202603030000000006', NULL, NULL, 6, NULL, NULL, NULL, NULL, NULL, NULL),
	(53, '2026-03-03 01:40:00+00', 'ordered', 4, 'support', 'SD202603030000000007', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL),
	(54, '2026-03-03 01:40:00+00', 'activated', 4, NULL, NULL, NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00'),
	(55, '2026-03-03 01:40:00+00', 'ordered', 6, 'support', 'SD202603030000000008', NULL, NULL, 8, NULL, NULL, NULL, NULL, NULL, NULL),
	(56, '2026-03-03 01:40:00+00', 'ordered', 8, 'support', 'SD202603030000000009', NULL, NULL, 9, NULL, NULL, NULL, NULL, NULL, NULL),
	(57, '2026-03-03 01:40:00+00', 'activated', 8, NULL, NULL, NULL, NULL, 9, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00'),
	(58, '2026-03-03 01:40:00+00', 'ordered', 8, 'support', 'SD202603030000000010', NULL, NULL, 10, NULL, NULL, NULL, NULL, NULL, NULL),
	(59, '2026-03-03 01:40:00+00', 'ordered', 9, 'support', 'SD202603030000000011', NULL, NULL, 11, NULL, NULL, NULL, NULL, NULL, NULL),
	(60, '2026-03-03 01:40:00+00', 'activated', 9, NULL, NULL, NULL, NULL, 11, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00'),
	(61, '2026-03-03 01:40:00+00', 'ordered', 9, 'support', 'SD202603030000000012', NULL, NULL, 12, NULL, NULL, NULL, NULL, NULL, NULL),
	(62, '2026-03-03 01:40:00+00', 'ordered', 10, 'support', 'SD202603030000000013', NULL, NULL, 13, NULL, NULL, NULL, NULL, NULL, NULL),
	(63, '2026-03-03 01:40:00+00', 'activated', 10, NULL, NULL, NULL, NULL, 13, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00'),
	(64, '2026-03-03 01:40:00+00', 'ordered', 10, 'support', 'SD202603030000000014', NULL, NULL, 14, NULL, NULL, NULL, NULL, NULL, NULL),
	(65, '2026-03-03 01:40:00+00', 'ordered', 11, 'support', 'SD202603030000000015', NULL, NULL, 15, NULL, NULL, NULL, NULL, NULL, NULL),
	(66, '2026-03-03 01:40:00+00', 'activated', 11, NULL, NULL, NULL, NULL, 15, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00'),
	(67, '2026-03-03 01:40:00+00', 'ordered', 11, 'support', 'SD202603030000000016', NULL, NULL, 16, NULL, NULL, NULL, NULL, NULL, NULL),
	(68, '2026-03-03 01:40:00+00', 'ordered', 12, 'support', 'SD202603030000000017', NULL, NULL, 17, NULL, NULL, NULL, NULL, NULL, NULL),
	(69, '2026-03-03 01:40:00+00', 'activated', 12, NULL, NULL, NULL, NULL, 17, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00'),
	(70, '2026-03-03 01:40:00+00', 'ordered', 12, 'support', 'SD202603030000000018', NULL, NULL, 18, NULL, NULL, NULL, NULL, NULL, NULL),
	(71, '2026-03-03 01:40:00+00', 'ordered', 13, 'support', 'SD202603030000000019', NULL, NULL, 19, NULL, NULL, NULL, NULL, NULL, NULL),
	(72, '2026-03-03 01:40:00+00', 'activated', 13, NULL, NULL, NULL, NULL, 19, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00'),
	(73, '2026-03-03 01:40:00+00', 'ordered', 13, 'support', 'SD202603030000000020', NULL, NULL, 20, NULL, NULL, NULL, NULL, NULL, NULL),
	(74, '2026-03-03 01:40:00+00', 'ordered', 14, 'support', 'SD202603030000000021', NULL, NULL, 21, NULL, NULL, NULL, NULL, NULL, NULL),
	(75, '2026-03-03 01:40:00+00', 'activated', 14, NULL, NULL, NULL, NULL, 21, NULL, NULL, NULL, NULL, NULL, '2026-04-01 15:59:59+00'),
	(76, '2026-03-09 16:00:01+00', 'expired', 3, NULL, NULL, NULL, NULL, 5, 48868860, 104857600, NULL, NULL, NULL, NULL),
	(77, '2026-03-09 16:00:01+00', 'activated', 3, NULL, NULL, NULL, NULL, 6, NULL, NULL, NULL, NULL, NULL, '2026-03-16 15:59:59+00'),
	(78, '2026-03-15 06:25:00+00', 'hold_set', 11, 'support', NULL, 'manual', '设备返厂维修', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(79, '2026-03-15 06:25:00+00', 'stopped', 11, 'support', NULL, 'manual', NULL, 15, 458271616, 2147483648, 458271616, NULL, '2026-03-14 15:55:00+00', NULL),
	(80, '2026-03-15 06:25:00+00', 'hold_set', 14, 'support', NULL, 'manual', '设备报废', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(81, '2026-03-15 06:25:00+00', 'retired', 14, 'support', NULL, NULL, '设备报废', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(82, '2026-03-15 06:25:00+00', 'stopped', 14, 'support', NULL, 'manual', NULL, 21, 229135802, 2147483648, 229135802, NULL, '2026-03-14 15:55:00+00', NULL),
	(83, '2026-03-16 16:00:01+00', 'expired', 3, NULL, NULL, NULL, NULL, 6, 51853918, 104857600, NULL, NULL, NULL, NULL),
	(84, '2026-03-16 16:00:01+00', 'hold_set', 3, NULL, NULL, 'no_package', NULL, 6, 51853918, 104857600, NULL, NULL, NULL, NULL),
	(85, '2026-03-16 16:00:01+00', 'stopped', 3, NULL, NULL, 'no_package', NULL, 6, 51853918, 104857600, 100748597, NULL, '2026-03-16 15:55:00+00', NULL),
	(86, '2026-03-18 06:25:00+00', 'hold_set', 10, 'support', NULL, 'manual', '客户报失，申请停机', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(87, '2026-03-18 06:25:00+00', 'stopped', 10, 'support', NULL, 'manual', NULL, 13, 504747012, 2147483648, 504747012, NULL, '2026-03-17 15:55:00+00', NULL),
	(88, '2026-03-18 06:25:00+00', 'hold_lifted', 11, 'support', NULL, 'manual', '维修完成，客户要求复机', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(89, '2026-03-18 06:25:00+00', 'resumed', 11, 'support', NULL, NULL, NULL, 15, 482152796, 2147483648, 482152796, NULL, '2026-03-17 15:55:00+00', NULL),
	(90, '2026-03-19 15:55:00+00', 'hold_set', 8, NULL, NULL, 'quota', NULL, 9, 2182864785, 2147483648, 2182864785, 78106273, '2026-03-19 15:55:00+00', NULL),
	(91, '2026-03-19 15:55:00+00', 'stopped', 8, NULL, NULL, 'quota', NULL, 9, 2182864785, 2147483648, 2182864785, NULL, '2026-03-19 15:55:00+00', NULL),
	(92, '2026-03-21 15:55:00+00', 'hold_set', 2, NULL, NULL, 'quota', NULL, 3, 2163733693, 2147483648, 2163733693, 116368871, '2026-03-21 15:55:00+00', NULL),
	(93, '2026-03-21 15:55:00+00', 'hold_set', 9, NULL, NULL, 'quota', NULL, 11, 2257808997, 2147483648, 2257808997, 121428383, '2026-03-21 15:55:00+00', NULL),
	(94, '2026-03-21 15:55:00+00', 'stopped', 9, NULL, NULL, 'quota', NULL, 11, 2257808997, 2147483648, 2257808997, NULL, '2026-03-21 15:55:00+00', NULL),
	(95, '2026-03-21 15:55:00+00', 'stopped', 2, NULL, NULL, 'quota', NULL, 3, 2163733693, 2147483648, 2163733693, NULL, '2026-03-21 15:55:00+00', NULL),
	(96, '2026-03-22 06:25:00+00', 'ordered', 8, 'support', 'SD202603220000000029', NULL, NULL, 29, NULL, NULL, NULL, NULL, NULL, NULL),
	(97, '2026-03-22 06:25:00+00', 'hold_lifted', 8, NULL, NULL, 'quota', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(98, '2026-03-22 06:25:00+00', 'resumed', 8, NULL, NULL, NULL, NULL, 9, 2182864785, 3221225472, 2182864785, NULL, '2026-03-22 06:25:00+00', NULL),
	(99, '2026-03-23 06:25:00+00', 'exempted', 9, 'operator', NULL, NULL, '重点客户，续费审批中', NULL, NULL, NULL, NULL, NULL, NULL, '2026-03-30 16:00:00+00'),
	(100, '2026-03-23 06:25:00+00', 'resumed', 9, 'operator', NULL, NULL, NULL, 11, 2257808997, 2147483648, 2257808997, NULL, '2026-03-22 15:55:00+00', NULL),
	(101, '2026-03-23 06:25:00+00', 'hold_set', 13, 'support', NULL, 'manual', '客户欠费', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(102, '2026-03-23 15:55:00+00', 'command_failed', 13, NULL, 'stop', NULL, 'Telecom answered 990003: 该卡处理失败', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(103, '2026-03-24 07:00:00+00', 'found_stopped', 12, NULL, 'device_changed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(104, '2026-03-24 07:00:00+00', 'token_created', NULL, NULL, 'demo', 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(105, '2026-03-24 07:00:00+00', 'user_added', NULL, NULL, 'reviewer', 'reviewer', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(106, '2026-03-24 07:00:00+00', 'user_added', NULL, NULL, 'support', 'support', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(107, '2026-03-24 07:00:00+00', 'user_added', NULL, NULL, 'operator', 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(108, '2026-03-24 07:00:00+00', 'user_added', NULL, NULL, 'admin', 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(109, '2026-03-24 07:00:00+00', 'card_added', 15, 'token:demo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(110, '2026-03-24 07:00:00+00', 'card_added', 16, 'token:demo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(111, '2026-03-24 07:00:00+00', 'card_added', 17, 'token:demo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(112, '2026-03-24 07:00:00+00', 'card_added', 18, 'token:demo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(113, '2026-03-24 07:00:00+00', 'package_added', NULL, 'token:demo', 'Q', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(114, '2026-03-24 07:00:00+00', 'device_added', 19, 'token:demo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(115, '2026-03-24 07:00:00+00', 'joined_device', 15, 'token:demo', 'GW-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(116, '2026-03-24 07:00:00+00', 'gained_card', 19, 'token:demo', '89860400000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(117, '2026-03-24 07:00:00+00', 'joined_device', 16, 'token:demo', 'GW-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(118, '2026-03-24 07:00:00+00', 'gained_card', 19, 'token:demo', '89860400000000000002', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(119, '2026-03-24 07:00:00+00', 'ordered', 19, 'token:demo', 'SD202603240000000030', NULL, NULL, 30, NULL, NULL, NULL, NULL, NULL, NULL),
	(120, '2026-03-24 07:00:00+00', 'activated', 19, NULL, NULL, NULL, NULL, 30, NULL, NULL, NULL, NULL, NULL, '2026-05-31 15:59:59+00'),
	(121, '2026-03-25 07:00:00+00', 'left_device', 16, 'admin', 'GW-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(122, '2026-03-25 07:00:00+00', 'lost_card', 19, 'admin', '89860400000000000002', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(123, '2026-03-25 07:00:00+00', 'hold_set', 16, NULL, NULL, 'no_package', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(124, '2026-03-25 07:00:00+00', 'policy_added', NULL, 'admin', 'stopped', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(125, '2026-03-25 07:00:00+00', 'stopped', 16, NULL, NULL, 'no_package', NULL, NULL, NULL, NULL, 0, NULL, '2026-03-25 07:00:00+00', NULL),
	(126, '2026-03-25 07:00:00+00', 'channel_added', NULL, 'admin', 'ops', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(127, '2026-03-25 07:00:00+00', 'channel_tested', NULL, 'admin', 'ops', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(128, '2026-03-25 07:00:00+00', 'batch_started', NULL, 'token:demo', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(129, '2026-03-25 07:00:00+00', 'batch_started', NULL, 'admin', '2', NULL, 'i.csv', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(130, '2026-03-25 07:00:00+00', 'package_imported', 17, 'admin', 'SD202603020000000031', NULL, NULL, 31, 12582912, 104857600, NULL, NULL, NULL, '2026-05-31 15:59:59+00'),
	(131, '2026-03-31 17:00:00+00', 'stopped', 9, NULL, NULL, 'quota', NULL, 11, 2382188763, 2147483648, 0, NULL, '2026-03-31 17:00:00+00', NULL),
	(132, '2026-04-04 17:00:00+00', 'expired', 1, NULL, NULL, NULL, NULL, 1, 2072321455, 2147483648, NULL, NULL, NULL, NULL),
	(133, '2026-04-04 17:00:00+00', 'activated', 1, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00'),
	(134, '2026-04-04 17:00:00+00', 'expired', 2, NULL, NULL, NULL, NULL, 3, 2163733693, 2147483648, NULL, NULL, NULL, NULL),
	(135, '2026-04-04 17:00:00+00', 'activated', 2, NULL, NULL, NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00'),
	(136, '2026-04-04 17:00:00+00', 'expired', 4, NULL, NULL, NULL, NULL, 7, 943718241, 2147483648, NULL, NULL, NULL, NULL),
	(137, '2026-04-04 17:00:00+00', 'expired', 8, NULL, NULL, NULL, NULL, 9, 2182864785, 2147483648, NULL, NULL, NULL, NULL),
	(138, '2026-04-04 17:00:00+00', 'activated', 8, NULL, NULL, NULL, NULL, 10, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00'),
	(139, '2026-04-04 17:00:00+00', 'expired', 10, NULL, NULL, NULL, NULL, 13, 525643034, 2147483648, NULL, NULL, NULL, NULL),
	(140, '2026-04-04 17:00:00+00', 'activated', 10, NULL, NULL, NULL, NULL, 14, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00'),
	(141, '2026-04-04 17:00:00+00', 'expired', 11, NULL, NULL, NULL, NULL, 15, 720278356, 2147483648, NULL, NULL, NULL, NULL),
	(142, '2026-04-04 17:00:00+00', 'activated', 11, NULL, NULL, NULL, NULL, 16, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00'),
	(143, '2026-04-04 17:00:00+00', 'expired', 12, NULL, NULL, NULL, NULL, 17, 569133585, 2147483648, NULL, NULL, NULL, NULL),
	(144, '2026-04-04 17:00:00+00', 'activated', 12, NULL, NULL, NULL, NULL, 18, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00'),
	(145, '2026-04-04 17:00:00+00', 'expired', 13, NULL, NULL, NULL, NULL, 19, 484056990, 2147483648, NULL, NULL, NULL, NULL),
	(146, '2026-04-04 17:00:00+00', 'activated', 13, NULL, NULL, NULL, NULL, 20, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00'),
	(147, '2026-04-04 17:00:00+00', 'expired', 14, NULL, NULL, NULL, NULL, 21, 229135802, 2147483648, NULL, NULL, NULL, NULL),
	(148, '2026-04-04 17:00:00+00', 'expired', 9, NULL, NULL, NULL, NULL, 11, 2382188763, 2147483648, NULL, NULL, NULL, NULL),
	(149, '2026-04-04 17:00:00+00', 'activated', 9, NULL, NULL, NULL, NULL, 12, NULL, NULL, NULL, NULL, NULL, '2026-05-04 15:59:59+00'),
	(150, '2026-04-04 17:00:00+00', 'hold_lifted', 2, NULL, NULL, 'quota', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(151, '2026-04-04 17:00:00+00', 'hold_set', 4, NULL, NULL, 'no_package', NULL, 7, 943718241, 2147483648, NULL, NULL, NULL, NULL),
	(152, '2026-04-04 17:00:00+00', 'hold_set', 14, NULL, NULL, 'no_package', NULL, 21, 229135802, 2147483648, NULL, NULL, NULL, NULL),
	(153, '2026-04-04 17:00:00+00', 'hold_lifted', 9, NULL, NULL, 'quota', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(154, '2026-04-04 17:00:00+00', 'stopped', 4, NULL, NULL, 'no_package', NULL, 7, 943718241, 2147483648, 0, NULL, '2026-04-04 17:00:00+00', NULL),
	(155, '2026-04-04 17:00:00+00', 'resumed', 9, NULL, NULL, NULL, NULL, 12, 0, 2147483648, 0, NULL, '2026-03-31 17:00:00+00', NULL),
	(156, '2026-04-04 17:00:00+00', 'resumed', 2, NULL, NULL, NULL, NULL, 4, 0, 2147483648, 0, NULL, '2026-03-31 17:00:00+00', NULL);
INSERT INTO public.orders VALUES
	(1, 'SD202603030000000001', 1, 1, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(2, 'SD202603030000000002', 2, 1, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(3, 'SD202603030000000003', 3, 2, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(4, 'SD202603030000000004', 4, 2, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(5, 'SD202603030000000005', 5, 3, 'TRIAL-7D', NULL, 'support', '2026-03-03 01:40:00+00'),
	(6, 'SD202603030000000006', 6, 3, 'TRIAL-7D', NULL, 'support', '2026-03-03 01:40:00+00'),
	(7, 'SD202603030000000007', 7, 4, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(8, 'SD202603030000000008', 8, 6, 'M-6G-RN', NULL, 'support', '2026-03-03 01:40:00+00'),
	(9, 'SD202603030000000009', 9, 8, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(10, 'SD202603030000000010', 10, 8, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(11, 'SD202603030000000011', 11, 9, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(12, 'SD202603030000000012', 12, 9, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(13, 'SD202603030000000013', 13, 10, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(14, 'SD202603030000000014', 14, 10, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(15, 'SD202603030000000015', 15, 11, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(16, 'SD202603030000000016', 16, 11, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(17, 'SD202603030000000017', 17, 12, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(18, 'SD202603030000000018', 18, 12, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(19, 'SD202603030000000019', 19, 13, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(20, 'SD202603030000000020', 20, 13, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(21, 'SD202603030000000021', 21, 14, 'D30-2G', NULL, 'support', '2026-03-03 01:40:00+00'),
	(29, 'SD202603220000000029', 29, 8, 'ADD-1G', NULL, 'support', '2026-03-22 06:25:00+00'),
	(30, 'SD202603240000000030', 30, 19, 'Q', NULL, 'token:demo', '2026-03-24 07:00:00+00'),
	(31, 'SD202603020000000031', 31, 17, 'Q', NULL, 'admin', '2026-03-01 16:00:00+00');
INSERT INTO public.package_terms OVERRIDING SYSTEM VALUE VALUES
	(1, 'M-30M', '月包 30MB', 'formal', 'natural_month', 1, 'monthly', 31457280, 31457280, false, 200),
	(2, 'M-1G', '月包 1GB', 'formal', 'natural_month', 1, 'monthly', 1073741824, 1073741824, false, 800),
	(3, 'M-10G', '月包 10GB', 'formal', 'natural_month', 1, 'monthly', 10737418240, 10200547328, false, 2900),
	(4, 'M-6G-RN', '实名月包 6GB', 'formal', 'natural_month', 1, 'monthly', 6442450944, 6442450944, true, 1900),
	(5, 'M-UNLIMITED', '不限量月包', 'formal', 'natural_month', 1, 'monthly', NULL, NULL, false, 19900),
	(6, 'Y-100M', '年包 每月 100MB', 'formal', 'natural_month', 12, 'monthly', 104857600, 104857600, false, 3600),
	(7, 'DAILY-200M', '90 天 每日 200MB', 'formal', 'by_day', 90, 'daily', 209715200, 209715200, false, 4500),
	(8, 'D30-2G', '30 天 2GB', 'formal', 'by_day', 30, 'none', 2147483648, 2147483648, false, 1200),
	(9, 'TRIAL-7D', '7 天体验包 100MB', 'formal', 'by_day', 7, 'none', 104857600, 104857600, false, 0),
	(10, 'ADD-1G', '加油包 1GB', 'addon', NULL, 0, 'none', 1073741824, 1073741824, false, 500),
	(11, 'ADD-10G', '加油包 10GB', 'addon', NULL, 0, 'none', 10737418240, 10737418240, false, 2500),
	(12, 'Q', '季度包', 'formal', 'natural_month', 3, 'monthly', 104857600, 104857600, false, 0);
INSERT INTO public.package_usages VALUES
	(8, 6, 4, 1, NULL, 0, 'normal', NULL, NULL, NULL, NULL, 0, false, false, NULL, NULL, false, 0, NULL, NULL),
	(5, 3, 9, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-03-09 16:00:00+00', '2026-03-03 01:40:00+00', 48894679, false, false, NULL, NULL, false, 0, NULL, NULL),
	(6, 3, 9, 2, NULL, 3, 'normal', '2026-03-09 16:00:01+00', '2026-03-09 16:00:00+00', '2026-03-16 16:00:00+00', '2026-03-09 16:00:00+00', 51879737, false, false, NULL, NULL, false, 0, NULL, NULL),
	(1, 1, 8, 1, NULL, 3, 'warning', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 2072321455, true, false, NULL, NULL, false, 0, NULL, NULL),
	(3, 2, 8, 1, NULL, 3, 'exceeded', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 2163733693, true, false, NULL, NULL, false, 0, NULL, NULL),
	(7, 4, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 943718241, false, false, NULL, NULL, false, 0, NULL, NULL),
	(9, 8, 8, 1, NULL, 3, 'exceeded', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 2182864785, true, false, NULL, NULL, false, 0, NULL, NULL),
	(29, 8, 10, NULL, 9, 3, 'normal', '2026-03-22 06:25:00+00', '2026-03-22 06:25:00+00', '2026-04-01 16:00:00+00', '2026-03-22 06:25:00+00', 266292146, false, false, NULL, NULL, false, 0, NULL, NULL),
	(13, 10, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 525643034, false, false, NULL, NULL, false, 0, NULL, NULL),
	(15, 11, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 720278356, false, false, NULL, NULL, false, 0, NULL, NULL),
	(17, 12, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 569133585, false, false, NULL, NULL, false, 0, NULL, NULL),
	(19, 13, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 484056990, false, false, NULL, NULL, false, 0, NULL, NULL),
	(21, 14, 8, 1, NULL, 3, 'normal', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 229135802, false, false, NULL, NULL, false, 0, NULL, NULL),
	(11, 9, 8, 1, NULL, 3, 'exceeded', '2026-03-03 01:40:00+00', '2026-03-03 01:40:00+00', '2026-04-01 16:00:00+00', '2026-03-03 01:40:00+00', 2382188763, true, false, NULL, NULL, false, 0, NULL, NULL),
	(2, 1, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL),
	(4, 2, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL),
	(10, 8, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL),
	(12, 9, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL),
	(14, 10, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL),
	(16, 11, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL),
	(18, 12, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL),
	(20, 13, 8, 2, NULL, 1, 'normal', '2026-04-04 17:00:00+00', '2026-04-01 16:00:00+00', '2026-05-04 16:00:00+00', '2026-04-01 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL),
	(30, 19, 12, 1, NULL, 1, 'normal', '2026-03-24 07:00:00+00', '2026-03-24 07:00:00+00', '2026-05-31 16:00:00+00', '2026-03-31 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL),
	(31, 17, 12, 1, NULL, 1, 'normal', '2026-03-25 07:00:00+00', '2026-03-25 07:00:00+00', '2026-05-31 16:00:00+00', '2026-03-31 16:00:00+00', 0, false, false, NULL, NULL, false, 0, NULL, NULL);
INSERT INTO public.packages VALUES
	('M-30M', 1, '2026-02-16 01:00:00+00', NULL),
	('M-1G', 2, '2026-02-16 01:00:00+00', NULL),
	('M-10G', 3, '2026-02-16 01:00:00+00', NULL),
	('M-6G-RN', 4, '2026-02-16 01:00:00+00', NULL),
	('M-UNLIMITED', 5, '2026-02-16 01:00:00+00', NULL),
	('Y-100M', 6, '2026-02-16 01:00:00+00', NULL),
	('DAILY-200M', 7, '2026-02-16 01:00:00+00', NULL),
	('D30-2G', 8, '2026-02-16 01:00:00+00', NULL),
	('TRIAL-7D', 9, '2026-02-16 01:00:00+00', NULL),
	('ADD-1G', 10, '2026-02-16 01:00:00+00', NULL),
	('ADD-10G', 11, '2026-02-16 01:00:00+00', NULL),
	('Q', 12, '2026-03-24 07:00:00+00', NULL);
INSERT INTO public.password_tries VALUES
	('\x6382b3cc881412b77bfcaeed026001c00d9e3025e66c20f6e7e92f079851462a', '127.0.0.1/32', '2026-12-31 15:44:15.085097+00');
INSERT INTO public.past_periods VALUES
	(31, '2026-03-25 07:00:00+00', 12582912),
	(30, '2026-03-24 07:00:00+00', 41943040);
INSERT INTO public.polling_policies OVERRIDING SYSTEM VALUE VALUES
	(2, 1, 'stopped', NULL, 'stopped', 21600, 86400, 86400);
INSERT INTO public.report_cycles OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 1, '2026-02-28 16:00:00+00', 7, 1, 0, 4153017054, 4153017054, 419430400, 0),
	(2, 1, 4, '2026-02-28 16:00:00+00', 2, 1, 0, 3392875172, 3392875172, 0, 35381137),
	(3, 1, 3, '2026-02-28 16:00:00+00', 2, 1, 0, 2647790683, 2647790683, 0, 16250045),
	(4, 1, 2, '2026-02-26 16:00:00+00', 2, 1, 0, 2907831797, 2907831797, 0, 234705115);
INSERT INTO public.report_differences VALUES
	(1, 18, 419430400, 419430400, 419430400, 0, 419430400),
	(4, 9, 2382188763, 2382188763, 0, 234705115, 234705115),
	(3, 2, 2163733693, 2163733693, 0, 16250045, 16250045),
	(2, 8, 2449156931, 2449156931, 0, 35381137, 35381137);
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
	(1, 'customer', '示例共享单车', 3, 100774416, 0, 0, 0, 3, 1900);
INSERT INTO public.reports OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-02-28 16:00:00+00', 'ready', '2026-04-04 17:00:00+00', 19, 19);
INSERT INTO public.reschedule_pass VALUES
	(true, NULL);
INSERT INTO public.retention VALUES
	(true, 30, 30, 180, 400, 7, true, 3);
INSERT INTO public.river_job VALUES
	(116, 'completed', 1, 1, '2026-12-31 15:44:16.267347+00', '2026-12-31 15:44:16.255442+00', '2026-12-31 15:44:16.295084+00', '2026-12-31 15:44:16.255442+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'import', '{}', 'imports', '{}', NULL, NULL),
	(19, 'completed', 1, 1, '2026-12-31 15:43:45.726362+00', '2026-12-31 15:43:45.72349+00', '2026-12-31 15:43:45.752267+00', '2026-12-31 15:43:45.723097+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'verify', '{"periodic": true}', 'default', '{}', NULL, NULL),
	(52, 'completed', 1, 1, '2026-12-31 15:44:15.731768+00', '2026-12-31 15:44:15.724866+00', '2026-12-31 15:44:15.852917+00', '2026-12-31 15:44:15.723097+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'monitor', '{"periodic": true}', 'default', '{}', NULL, NULL),
	(248, 'completed', 1, 1, '2026-12-31 15:44:16.854001+00', '2026-12-31 15:44:16.847179+00', '2026-12-31 15:44:16.862195+00', '2026-12-31 15:44:16.847179+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'clean_up', '{}', 'default', '{}', NULL, NULL),
	(227, 'completed', 1, 1, '2026-12-31 15:44:16.802487+00', '2026-12-31 15:44:16.794302+00', '2026-12-31 15:44:16.811782+00', '2026-12-31 15:44:16.794302+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'rollover', '{}', 'rollover', '{}', NULL, NULL),
	(230, 'completed', 1, 1, '2026-12-31 15:44:16.804515+00', '2026-12-31 15:44:16.794302+00', '2026-12-31 15:44:16.816669+00', '2026-12-31 15:44:16.794302+00', 1, '{}', '{host_2026_12_31T15_43_43_948639}', NULL, 'safety_pass', '{}', 'default', '{}', NULL, NULL),
	(266, 'completed', 1, 1, '2026-12-31 15:44:16.904984+00', '2026-12-31 15:44:16.896651+00', '2026-12-31 15:44:16.917878+00', '2026-12-31 15:44:16.896651+00', 1, '{"channel_id": 1}', '{host_2026_12_31T15_43_43_948639}', NULL, 'notify', '{}', 'notify', '{}', NULL, NULL),
	(311, 'completed', 1, 1, '2026-12-31 15:44:17.047174+00', '2026-12-31 15:44:17.042872+00', '2026-12-31 15:44:17.074774+00', '2026-12-31 15:44:17.042872+00', 1, '{"account_id": 4}', '{host_2026_12_31T15_43_43_948639}', NULL, 'calls', '{}', 'calls', '{}', NULL, NULL);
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
	(true, NULL, 0, false, '2026-04-04 17:00:00+00');
INSERT INTO public.sandbox VALUES
	(true, '2026-04-04 17:00:00+00', 0, '2026-04-04 17:00:00+00', true);
INSERT INTO public.settings VALUES
	(true, 95, 3600, 200, 100, 20, 1000);
INSERT INTO public.setup_links VALUES
	('\x00', '2026-04-05 00:00:00+00');
INSERT INTO public.sign_ins VALUES
	('\x93fdfed0f47d976c1c3834ba21b931f0f4fc4dcd757b792af26fbdd95128e027', 4, '2026-12-31 15:44:15.065364+00', '2026-12-31 15:44:15.065364+00');
INSERT INTO public.simulated_cards VALUES
	('89860699260000050732', 0, 0, true, false, '', false, false, 0, 0, NULL, NULL, 0, NULL),
	('89860499260000062073', 0, 0, false, false, '', false, false, 0, 0, NULL, NULL, 0, NULL),
	('89861199260000077382', 0, 0, true, false, '', false, true, 0, 0, NULL, NULL, 0, NULL),
	('89860400000000000001', 41943040, 0, true, false, '', false, false, 0, 0, NULL, NULL, 0, NULL),
	('89860400000000000004', 419430400, 0, true, false, '', false, false, 0, 0, NULL, NULL, 0, NULL),
	('89860400000000000002', 0, 0, true, true, '', false, false, 1, 0, '2026-03-25 07:00:00+00', '2026-03-25 07:03:00+00', 0, NULL),
	('89860999260000085918', 0, 5481142, true, false, '', false, false, 1, 1, '2026-03-22 06:25:00+00', '2026-03-22 06:25:00+00', 2449156931, '2026-12-31 15:44:16.23071+00'),
	('89860499260000017844', 0, 4068694, true, false, '', false, false, 0, 0, NULL, NULL, 2072321455, '2026-12-31 15:44:16.231492+00'),
	('89860499260000036619', 0, 308808, true, true, '', false, false, 1, 0, '2026-03-16 16:00:01+00', '2026-03-16 16:03:01+00', 100774416, '2026-12-31 15:44:16.231492+00'),
	('89860499260000116988', 0, 1646978, true, false, '', false, false, 1, 1, '2026-03-18 06:25:00+00', '2026-03-18 06:28:00+00', 720278356, '2026-12-31 15:44:16.231492+00'),
	('89860499260000129434', 0, 1235233, true, true, 'device_changed', false, false, 0, 0, '2026-03-22 06:25:00+00', NULL, 569133585, '2026-12-31 15:44:16.231492+00'),
	('89860499260000141386', 0, 823489, true, true, '', false, false, 1, 0, '2026-03-15 06:25:00+00', '2026-03-15 06:28:00+00', 241076391, '2026-12-31 15:44:16.231492+00'),
	('89860699260000103794', 0, 1441105, true, true, '', false, false, 1, 0, '2026-03-18 06:25:00+00', '2026-03-18 06:25:00+00', 525643034, '2026-12-31 15:44:16.233123+00'),
	('89860999260000043963', 0, 1852850, true, true, '', false, false, 1, 0, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', 943718241, '2026-12-31 15:44:16.23071+00'),
	('89860699260000096152', 0, 5059516, true, false, '', false, false, 2, 2, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', 2382188763, '2026-12-31 15:44:16.233123+00'),
	('89861199260000138284', 0, 1029361, true, false, '', false, true, 9, 0, NULL, NULL, 524287847, '2026-12-31 15:44:16.232551+00'),
	('89861199260000024999', 0, 4848703, true, false, '', false, false, 1, 1, '2026-04-04 17:00:00+00', '2026-04-04 17:00:00+00', 2163733693, '2026-12-31 15:44:16.232551+00');
INSERT INTO public.simulated_faults VALUES
	('cisco', '{"latency_ms": 100}');
INSERT INTO public.tags VALUES
	('视频监控', 1),
	('智能水表', 2),
	('共享单车', 3),
	('POS', 4),
	('车载定位', 5),
	('共享单车', 6),
	('智能水表', 7),
	('POS', 8),
	('充电桩', 9),
	('车载定位', 10),
	('视频监控', 11),
	('售货机', 12),
	('随身WiFi', 13),
	('售货机', 14);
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
	(3600, '2026-04-04 17:00:00+00', 'status', 3, 6, 1, 1, 12581, 6560);
INSERT INTO public.usage_entries VALUES
	(1, '2026-03-02 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 57978889),
	(2, '2026-03-02 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 69094017),
	(3, '2026-03-02 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 4400514),
	(4, '2026-03-02 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 26403112),
	(8, '2026-03-02 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 78106273),
	(9, '2026-03-02 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 72098103),
	(10, '2026-03-02 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 20535746),
	(11, '2026-03-02 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 23469436),
	(12, '2026-03-02 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 17602070),
	(13, '2026-03-02 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 14668394),
	(14, '2026-03-02 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 11734718),
	(1, '2026-03-03 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-03 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-03 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391),
	(4, '2026-03-03 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-03 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-03 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-03 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-03 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-03 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-03 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-03 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735),
	(1, '2026-03-04 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-04 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-04 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391),
	(4, '2026-03-04 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-04 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-04 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-04 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-04 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-04 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-04 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-04 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735),
	(1, '2026-03-05 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-05 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-05 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391),
	(4, '2026-03-05 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-05 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-05 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-05 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-05 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-05 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-05 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-05 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735),
	(1, '2026-03-06 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-06 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-06 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391),
	(4, '2026-03-06 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-06 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-06 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-06 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-06 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-06 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-06 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-06 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735),
	(1, '2026-03-07 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-07 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-07 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391),
	(4, '2026-03-07 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-07 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-07 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-07 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-07 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-07 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-07 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-07 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735),
	(1, '2026-03-08 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-08 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-08 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 7411391),
	(4, '2026-03-08 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-08 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-08 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-08 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-08 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-08 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-08 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-08 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735),
	(3, '2026-03-09 16:00:00+00', 5, '2026-03-03 01:40:00+00', 0, 25819),
	(1, '2026-03-09 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-09 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-09 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7385572),
	(4, '2026-03-09 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-09 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-09 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-09 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-09 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-09 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-09 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-09 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735),
	(1, '2026-03-10 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-10 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-10 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391),
	(4, '2026-03-10 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-10 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-10 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-10 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-10 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-10 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-10 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-10 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735),
	(1, '2026-03-11 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-11 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368870),
	(3, '2026-03-11 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391),
	(4, '2026-03-11 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468398),
	(8, '2026-03-11 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-11 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-11 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-11 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527470),
	(12, '2026-03-11 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-11 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-11 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763734),
	(1, '2026-03-12 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-12 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-12 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391),
	(4, '2026-03-12 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-12 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-12 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-12 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-12 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-12 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-12 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-12 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735),
	(1, '2026-03-13 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-13 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-13 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391),
	(4, '2026-03-13 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-13 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-13 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-13 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-13 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-13 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-13 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(14, '2026-03-13 16:00:00+00', 21, '2026-03-03 01:40:00+00', 0, 19763735),
	(1, '2026-03-14 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-14 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-14 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391),
	(4, '2026-03-14 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-14 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-14 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-14 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(11, '2026-03-14 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 23881180),
	(12, '2026-03-14 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-14 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(1, '2026-03-15 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-15 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-15 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 7411391),
	(4, '2026-03-15 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-15 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-15 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-15 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(12, '2026-03-15 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-15 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(1, '2026-03-16 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-16 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(3, '2026-03-16 16:00:00+00', 6, '2026-03-09 16:00:00+00', 0, 25819),
	(4, '2026-03-16 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-16 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-16 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-16 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 34586519),
	(12, '2026-03-16 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-16 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(1, '2026-03-17 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-17 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(4, '2026-03-17 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(8, '2026-03-17 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 131547407),
	(9, '2026-03-17 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(10, '2026-03-17 16:00:00+00', 13, '2026-03-03 01:40:00+00', 0, 20896022),
	(11, '2026-03-17 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 15646291),
	(12, '2026-03-17 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-17 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(8, '2026-03-18 16:00:00+00', 9, '2026-03-03 01:40:00+00', 0, 96166270),
	(9, '2026-03-18 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(1, '2026-03-18 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-18 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368870),
	(4, '2026-03-18 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468398),
	(8, '2026-03-18 16:00:00+00', 9, '2026-03-03 01:40:00+00', 1, 35381137),
	(11, '2026-03-18 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527470),
	(12, '2026-03-18 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-18 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(1, '2026-03-20 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-20 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 100118826),
	(2, '2026-03-20 16:00:00+00', 3, '2026-03-03 01:40:00+00', 1, 16250045),
	(4, '2026-03-20 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(9, '2026-03-20 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 11103034),
	(9, '2026-03-20 16:00:00+00', 11, '2026-03-03 01:40:00+00', 1, 110325349),
	(11, '2026-03-20 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-20 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-20 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(1, '2026-03-19 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(2, '2026-03-19 16:00:00+00', 3, '2026-03-03 01:40:00+00', 0, 116368871),
	(4, '2026-03-19 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468399),
	(9, '2026-03-19 16:00:00+00', 11, '2026-03-03 01:40:00+00', 0, 121428383),
	(11, '2026-03-19 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527471),
	(12, '2026-03-19 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 29645591),
	(13, '2026-03-19 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704663),
	(1, '2026-03-21 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648655),
	(4, '2026-03-21 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468398),
	(8, '2026-03-21 16:00:00+00', 29, '2026-03-03 01:40:00+00', 2, 52070849),
	(11, '2026-03-21 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527470),
	(12, '2026-03-21 16:00:00+00', 17, '2026-03-03 01:40:00+00', 0, 17910877),
	(13, '2026-03-21 16:00:00+00', 19, '2026-03-03 01:40:00+00', 0, 24704662),
	(1, '2026-03-22 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 97648654),
	(4, '2026-03-22 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 44468398),
	(8, '2026-03-22 16:00:00+00', 29, '2026-03-03 01:40:00+00', 2, 131547406),
	(9, '2026-03-22 16:00:00+00', 11, '2026-03-03 01:40:00+00', 1, 48065401),
	(11, '2026-03-22 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 39527470),
	(9, '2026-03-23 16:00:00+00', 11, '2026-03-03 01:40:00+00', 1, 76314365),
	(4, '2026-03-23 16:00:00+00', 7, '2026-03-03 01:40:00+00', 0, 27947153),
	(8, '2026-03-23 16:00:00+00', 29, '2026-03-03 01:40:00+00', 2, 82673891),
	(11, '2026-03-23 16:00:00+00', 15, '2026-03-03 01:40:00+00', 0, 24841917),
	(1, '2026-03-23 16:00:00+00', 1, '2026-03-03 01:40:00+00', 0, 61369467),
	(18, '2026-03-24 16:00:00+00', 0, '2026-03-24 16:00:00+00', 0, 419430400),
	(15, '2026-03-24 16:00:00+00', 30, '2026-03-24 07:00:00+00', 0, 41943040),
	(17, '2026-03-24 16:00:00+00', 31, '2026-03-25 07:00:00+00', -2, 12582912);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES
	(1, 'reviewer', 'reviewer', '$2a$10$tkVdp9J9lgrSLdyHPMNopOQ/YSn9AauuZVw/nDdBgm9zOjgDfo2Me', '', false, NULL),
	(2, 'support', 'support', '$2a$10$K8t9YGv/mXusljIlVcSr8.lcIMXfrVXdZu53mvo0xLDX/ZZkUPO7K', '', false, NULL),
	(3, 'operator', 'operator', '$2a$10$rlTB.CAy5qPlo8lJrW2skuVs.O8.e1nhF01jpia.MfNYUHrhJTltG', '', false, NULL),
	(4, 'admin', 'admin', '$2a$10$GHdySAStiVYo8irSGPeCSu8ouc3.yDEAog2vAGECkNqPQDWMZydz6', '', false, '2026-12-31 15:44:15.065364+00');
INSERT INTO public.verify_pass VALUES
	(true, '2026-03-24 07:00:00+00', false, 14, 0, '');
INSERT INTO public.workers VALUES
	('w1', 'host', 100, '2026-04-04 00:00:00+00', '2026-04-05 00:00:00+00');
SELECT pg_catalog.setval('public.accounts_id_seq', 4, true);
SELECT pg_catalog.setval('public.alerts_id_seq', 12, true);
SELECT pg_catalog.setval('public.api_tokens_id_seq', 1, true);
SELECT pg_catalog.setval('public.batches_id_seq', 2, true);
SELECT pg_catalog.setval('public.call_leases_id_seq', 237, true);
SELECT pg_catalog.setval('public.channels_id_seq', 1, true);
SELECT pg_catalog.setval('public.clean_ups_id_seq', 4, true);
SELECT pg_catalog.setval('public.deliveries_id_seq', 2, true);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 16, true);
SELECT pg_catalog.setval('public.holders_id_seq', 19, true);
SELECT pg_catalog.setval('public.import_parts_id_seq', 2, true);
SELECT pg_catalog.setval('public.imports_id_seq', 2, true);
SELECT pg_catalog.setval('public.memberships_id_seq', 3, true);
SELECT pg_catalog.setval('public.operations_id_seq', 156, true);
SELECT pg_catalog.setval('public.orders_id_seq', 1, false);
SELECT pg_catalog.setval('public.package_terms_id_seq', 12, true);
SELECT pg_catalog.setval('public.package_usages_id_seq', 31, true);
SELECT pg_catalog.setval('public.polling_policies_id_seq', 2, true);
SELECT pg_catalog.setval('public.report_cycles_id_seq', 4, true);
SELECT pg_catalog.setval('public.reports_id_seq', 1, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 311, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.users_id_seq', 4, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_code_key UNIQUE (code);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.batch_items
    ADD CONSTRAINT batch_items_pkey PRIMARY KEY (batch_id, "position");
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_key_key UNIQUE (key);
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
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_iccid_key UNIQUE (iccid);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.censuses
    ADD CONSTRAINT censuses_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.clean_ups
    ADD CONSTRAINT clean_ups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.cycle_totals
    ADD CONSTRAINT cycle_totals_pkey PRIMARY KEY (account_id, cycle_start, card_id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_device_no_key UNIQUE (device_no);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_usage_id_key UNIQUE (usage_id);
ALTER TABLE ONLY public.package_terms
    ADD CONSTRAINT package_terms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.package_usages
    ADD CONSTRAINT package_usages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.packages
    ADD CONSTRAINT packages_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.past_periods
    ADD CONSTRAINT past_periods_pkey PRIMARY KEY (usage_id, period_start);
ALTER TABLE ONLY public.polling_policies
    ADD CONSTRAINT polling_policies_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.sandbox
    ADD CONSTRAINT sandbox_pkey PRIMARY KEY (only_row);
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
ALTER TABLE ONLY public.tags
    ADD CONSTRAINT tags_pkey PRIMARY KEY (tag, holder_id);
ALTER TABLE ONLY public.timings
    ADD CONSTRAINT timings_pkey PRIMARY KEY (span_seconds, start, kind, account_id, bucket);
ALTER TABLE ONLY public.usage_entries
    ADD CONSTRAINT usage_entries_pkey PRIMARY KEY (card_id, day, usage_id, period_start, layer);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.verify_pass
    ADD CONSTRAINT verify_pass_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX alerts_kind ON public.alerts USING btree (kind, id);
CREATE INDEX alerts_open ON public.alerts USING btree (severity, id) WHERE (resolved_at IS NULL);
CREATE INDEX alerts_open_kind ON public.alerts USING btree (kind, id) WHERE (resolved_at IS NULL);
CREATE INDEX alerts_resolved ON public.alerts USING btree (resolved_at) WHERE (resolved_at IS NOT NULL);
CREATE INDEX alerts_severity ON public.alerts USING btree (severity, id);
CREATE INDEX alerts_subject ON public.alerts USING btree (subject_id, id);
CREATE UNIQUE INDEX batch_items_card ON public.batch_items USING btree (batch_id, card_id);
CREATE INDEX batch_items_open ON public.batch_items USING btree (batch_id, status, account_id, "position") WHERE (status = ANY (ARRAY['waiting'::text, 'asked'::text]));
CREATE INDEX batch_items_status ON public.batch_items USING btree (batch_id, status, "position");
CREATE INDEX batches_open ON public.batches USING btree (id) WHERE (finished_at IS NULL);
CREATE INDEX calls_batch ON public.calls USING btree (batch_id) WHERE (batch_id <> 0);
CREATE INDEX calls_due ON public.calls USING btree (account_id, kind, class, due_at);
CREATE INDEX calls_failing ON public.calls USING btree (kind, card_id) WHERE (failures > 0);
CREATE INDEX calls_stale ON public.calls USING btree (stale_at, card_id) WHERE (stale_at IS NOT NULL);
CREATE INDEX cards_customer ON public.cards USING btree (lower(customer) COLLATE "C", id) INCLUDE (customer) WHERE (customer <> ''::text);
CREATE INDEX cards_failing ON public.cards USING btree (id) WHERE (failing IS NOT NULL);
CREATE INDEX cards_held ON public.cards USING btree (holds, id) WHERE (holds <> 0);
CREATE INDEX cards_holder ON public.cards USING btree (holder_id);
CREATE INDEX cards_iccid_tail ON public.cards USING btree (reverse(iccid));
CREATE INDEX cards_imei ON public.cards USING btree (imei) WHERE (imei IS NOT NULL);
CREATE INDEX cards_msisdn ON public.cards USING btree (msisdn) WHERE (msisdn IS NOT NULL);
CREATE INDEX cards_near_limit ON public.cards USING btree (id) WHERE ((supply = 'low'::text) AND (retired_at IS NULL));
CREATE INDEX cards_over_limit ON public.cards USING btree (id) WHERE ((((holds)::integer & 1) = 1) AND (network_status <> 2));
CREATE INDEX cards_paid_stopped ON public.cards USING btree (id) WHERE ((network_status = 2) AND (supply = ANY (ARRAY['ample'::text, 'low'::text])) AND (holds = 0));
CREATE UNIQUE INDEX cards_replaces ON public.cards USING btree (replaces_id) WHERE (replaces_id IS NOT NULL);
CREATE INDEX cards_state ON public.cards USING btree (account_id, state, id);
CREATE INDEX deliveries_channel ON public.deliveries USING btree (channel_id, id);
CREATE INDEX deliveries_time ON public.deliveries USING btree (created_at);
CREATE INDEX devices_customer ON public.devices USING btree (lower(customer) COLLATE "C", id) WHERE (customer <> ''::text);
CREATE INDEX devices_number ON public.devices USING btree (lower(device_no));
CREATE INDEX holders_due ON public.holders USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX holders_running_out ON public.holders USING btree (ends_at, id) INCLUDE (ending_cards) WHERE ((ends_at IS NOT NULL) AND (NOT queued));
CREATE INDEX import_parts_import ON public.import_parts USING btree (import_id);
CREATE INDEX imports_unconfirmed ON public.imports USING btree (created_at) WHERE (batch_id IS NULL);
CREATE INDEX memberships_holder ON public.memberships USING btree (holder_id);
CREATE UNIQUE INDEX one_clean_up_at_a_time ON public.clean_ups USING btree ((true)) WHERE (finished_at IS NULL);
CREATE UNIQUE INDEX one_current_main_package ON public.package_usages USING btree (holder_id, NULLIF(((status > 0) AND (priority IS NOT NULL)), false)) WHERE (status <= 2);
CREATE UNIQUE INDEX one_open_alert ON public.alerts USING btree (kind, subject_id, usage_id, account_id, topic) WHERE (resolved_at IS NULL);
CREATE UNIQUE INDEX one_package_per_priority ON public.package_usages USING btree (holder_id, priority);
CREATE UNIQUE INDEX one_pending_delivery ON public.deliveries USING btree (channel_id) WHERE (state = 'pending'::text);
CREATE UNIQUE INDEX one_report_per_month ON public.reports USING btree (month, state) WHERE (state <> 'replaced'::text);
CREATE UNIQUE INDEX one_token_per_name ON public.api_tokens USING btree (name) WHERE (revoked_at IS NULL);
CREATE INDEX operations_actor ON public.operations USING btree (actor, at, id) WHERE (actor IS NOT NULL);
CREATE INDEX operations_subject ON public.operations USING btree (subject_id, at, id) WHERE (subject_id IS NOT NULL);
CREATE INDEX operations_type ON public.operations USING btree (type, at, id);
CREATE INDEX orders_holder ON public.orders USING btree (holder_id, created_at, id);
CREATE INDEX orders_package ON public.orders USING btree (package_code, created_at, id);
CREATE INDEX orders_time ON public.orders USING btree (created_at, id);
CREATE INDEX package_usages_failing ON public.package_usages USING btree (id) WHERE ((status = 0) AND (attempts > 0));
CREATE INDEX password_tries_at ON public.password_tries USING btree (at);
CREATE INDEX password_tries_name ON public.password_tries USING btree (name_hash);
CREATE INDEX password_tries_network ON public.password_tries USING btree (network);
CREATE INDEX report_differences_largest ON public.report_differences USING btree (cycle_id, gap_bytes, card_id);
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
CREATE INDEX tags_holder ON public.tags USING btree (holder_id);
CREATE TRIGGER count_changed_cards AFTER UPDATE ON public.cards REFERENCING OLD TABLE AS old_cards NEW TABLE AS new_cards FOR EACH STATEMENT EXECUTE FUNCTION public.count_cards();
CREATE TRIGGER count_new_cards AFTER INSERT ON public.cards REFERENCING NEW TABLE AS new_cards FOR EACH STATEMENT EXECUTE FUNCTION public.count_cards();
CREATE TRIGGER news_of_firing AFTER INSERT ON public.alerts REFERENCING NEW TABLE AS new_alerts FOR EACH STATEMENT EXECUTE FUNCTION public.spread_alert_news();
CREATE TRIGGER news_of_resolving AFTER UPDATE ON public.alerts REFERENCING OLD TABLE AS old_alerts NEW TABLE AS new_alerts FOR EACH STATEMENT EXECUTE FUNCTION public.spread_alert_news();
ALTER TABLE ONLY public.alert_routes
    ADD CONSTRAINT alert_routes_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_routes
    ADD CONSTRAINT alert_routes_kind_fkey FOREIGN KEY (kind) REFERENCES public.alert_rules(kind);
ALTER TABLE ONLY public.batch_items
    ADD CONSTRAINT batch_items_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_retry_of_fkey FOREIGN KEY (retry_of) REFERENCES public.batches(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.brakes
    ADD CONSTRAINT brakes_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.call_budgets
    ADD CONSTRAINT call_budgets_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_holder_id_fkey FOREIGN KEY (holder_id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_id_fkey FOREIGN KEY (id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_replaces_id_fkey FOREIGN KEY (replaces_id) REFERENCES public.cards(id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_id_fkey FOREIGN KEY (id) REFERENCES public.holders(id);
ALTER TABLE ONLY public.import_findings
    ADD CONSTRAINT import_findings_import_id_fkey FOREIGN KEY (import_id) REFERENCES public.imports(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.import_parts
    ADD CONSTRAINT import_parts_import_id_fkey FOREIGN KEY (import_id) REFERENCES public.imports(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.imported_packages
    ADD CONSTRAINT imported_packages_usage_id_fkey FOREIGN KEY (usage_id) REFERENCES public.package_usages(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY public.report_cycles
    ADD CONSTRAINT report_cycles_report_id_fkey FOREIGN KEY (report_id) REFERENCES public.reports(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.tags
    ADD CONSTRAINT tags_holder_id_fkey FOREIGN KEY (holder_id) REFERENCES public.holders(id);
