-- Rows that last only while something is under way, or that only a large fleet has. They complete a new dump.
insert into agent_checks select customer_id, 'poll', id, now(), 1 from cards where pool_id is not null;
insert into pool_turns (pool_id, place, card_ids) select pool_id, 0, array_agg(card_id) from pool_members group by pool_id;
insert into wrong_holders values (1);
insert into simulated_jobs (ready_at, results) select frozen_at, '[{"msisdn": "1449900000003", "code": "0"}]' from sandbox;
insert into command_jobs (account_id, carrier_id, started_at, took_micros, ask_at, cards)
select account_id, '1', frozen_at, 1000, frozen_at,
    jsonb_build_array(jsonb_build_object('id', id, 'iccid', iccid, 'msisdn', msisdn, 'attempt', '{"command": "stop"}'::jsonb, 'due_at', frozen_at))
from cards, sandbox where id = 3;
insert into customer_merges select id from customers where merged_into is not null;
insert into alert_breaches select 'backlog', 0, 'commands', frozen_at from sandbox;
insert into call_leases (account_id, kind, class, slots, calls, card_ids, expires_at) values (1, 'usage', 11, 1, 1, '{1}', now());
insert into password_tries values (sha256('admin'), '127.0.0.1/32');
