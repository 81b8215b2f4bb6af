package bench

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/domain/job"
	"simdesk/app/platform/clock"
)

// selfCheckDays is the ledger that the default clean-up keeps.
const selfCheckDays = 400

// SelfCheck is how long the nightly self-check took on three nights in a row.
type SelfCheck struct {
	Size
	LedgerEntries int64 `json:"ledger_entries"`
	// FirstNightSeconds checks everything, as simdesk verify does.
	FirstNightSeconds float64 `json:"first_night_seconds"`
	// QuietNightSeconds follows a day on which nothing changed, and BusyNightSeconds one on which so many cards used data.
	QuietNightSeconds float64 `json:"quiet_night_seconds"`
	BusyNightSeconds  float64 `json:"busy_night_seconds"`
	BusyCards         int64   `json:"busy_cards"`
}

// SelfCheck times the nightly self-check. On the last night one card's charge lacks its entry, which must be all that is found.
func (r *Rig) SelfCheck(ctx context.Context) (result SelfCheck, err error) {
	if err := r.generate(ctx, shape{LedgerDays: selfCheckDays}); err != nil {
		return result, err
	}
	if _, err := r.DB.ExecContext(ctx, "update verify_pass set started_at = null"); err != nil {
		return result, fmt.Errorf("make the self-check due: %w", err)
	}
	if err := r.DB.NewRaw("select reltuples::bigint from pg_class where oid = 'usage_entries'::regclass").Scan(ctx, &result.LedgerEntries); err != nil {
		return result, fmt.Errorf("count the ledger: %w", err)
	}
	if result.FirstNightSeconds, err = r.timeNight(ctx, 0, 0); err != nil {
		return result, err
	}
	if result.QuietNightSeconds, err = r.timeNight(ctx, 1, 0); err != nil {
		return result, err
	}
	if result.BusyCards, err = r.chargeDay(ctx, clock.Day(r.midnight, 1)); err != nil {
		return result, err
	}
	result.BusyNightSeconds, err = r.timeNight(ctx, 2, 1)
	result.Size = r.size(0)
	return result, err
}

// timeNight runs the pass of one night, counted from the first, and checks how many rows it finds wrong.
func (r *Rig) timeNight(ctx context.Context, night int, wrong int64) (seconds float64, err error) {
	if err := r.rest(ctx, "verified_balances", "package_usages"); err != nil {
		return 0, err
	}
	at := clock.Day(r.midnight, night).Add(5 * time.Hour)
	r.clock.set(at)
	r.say("Checking night %d", night+1)
	if seconds, err = r.timeSteps(ctx, job.Verify{}); err != nil {
		return 0, err
	}
	return seconds, r.expect(ctx, "rows were found wrong", wrong, "select found from verify_pass where started_at >= ? and not running", at)
}

// chargeDay has each card that uses data daily use one more byte on a day. The first one's entry is left out.
func (r *Rig) chargeDay(ctx context.Context, day time.Time) (cards int64, err error) {
	err = r.DB.NewRaw(`
		with charges as (
			select entry.* from cards cross join lateral (
				select card_id, usage_id, period_start from usage_entries where card_id = cards.id and day = ?1 offset 0) entry),
		charged as (
			update package_usages set used_bytes = used_bytes + bytes
			from (select usage_id, count(*) as bytes from charges group by 1) sums where id = usage_id),
		entered as (
			insert into usage_entries (card_id, day, usage_id, period_start, layer, bytes)
			select card_id, ?0, usage_id, period_start, 0, 1 from charges where card_id > (select min(card_id) from charges))
		select count(*) from charges`, day, clock.Day(r.noon, 0)).Scan(ctx, &cards)
	if err != nil {
		return 0, fmt.Errorf("charge a day's traffic: %w", err)
	}
	return cards, nil
}
