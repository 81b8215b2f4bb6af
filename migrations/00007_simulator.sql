-- +goose Up

-- The simulated carriers' side of a sandbox. Nothing refers to these tables,
-- and outside a sandbox they stay empty.
CREATE TABLE simulated_cards (
    iccid              text PRIMARY KEY,
    usage_bytes        bigint NOT NULL CHECK (usage_bytes >= 0),
    bytes_per_hour     bigint NOT NULL CHECK (bytes_per_hour >= 0),
    real_name          boolean NOT NULL,
    stopped            boolean NOT NULL,
    stop_reason        text NOT NULL,
    cancelled          boolean NOT NULL,
    failing            boolean NOT NULL,
    stop_calls         integer NOT NULL,
    resume_calls       integer NOT NULL,
    changed_at         timestamptz,
    cool_down_until    timestamptz,
    before_reset_bytes bigint NOT NULL,
    reset_at           timestamptz
) WITH (fillfactor = 70);

CREATE TABLE simulated_faults (
    protocol text PRIMARY KEY,
    faults   jsonb NOT NULL
);
