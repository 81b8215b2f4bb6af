package bench

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/dev/bench/baseline"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// Rollover times hand-overs at a midnight, from the first look for work until every successor is committed.
func (r *Rig) Rollover(ctx context.Context) (Sweep, error) {
	if err := r.generate(ctx, shape{AllQueued: true}); err != nil {
		return Sweep{}, err
	}
	queued, err := r.queuedHolders(ctx)
	if err != nil {
		return Sweep{}, err
	}
	return r.rollover(ctx, queued)
}

func (r *Rig) rollover(ctx context.Context, queued []int64) (Sweep, error) {
	if err := r.giveHalfDayEnds(ctx); err != nil {
		return Sweep{}, err
	}
	total := int64(len(queued))
	due := min(r.Due, total)
	r.Poller.Gateways = r.freeCarrier()
	return r.compare(ctx, total, due, baseline.HandOvers{}, func(turn int64) (float64, error) {
		holderIDs := sample(total, due, turn)
		for i, nth := range holderIDs {
			holderIDs[i] = queued[nth-1]
		}
		seconds, err := r.timeHandOvers(ctx, holderIDs)
		if err != nil {
			return 0, err
		}
		return seconds, r.expectHandedOver(ctx, (turn+1)*due)
	})
}

// queuedHolders returns those whose package has another waiting behind it.
func (r *Rig) queuedHolders(ctx context.Context) (ids []int64, err error) {
	if err := r.DB.NewRaw("select id from holders where queued order by id").Scan(ctx, &ids); err != nil {
		return nil, fmt.Errorf("list the holders with a queue: %w", err)
	}
	return ids, nil
}

// endPackages has the holders' packages end early: the first at an instant, and each later one a gap after the one before.
func (r *Rig) endPackages(ctx context.Context, holderIDs []int64, first time.Time, gap time.Duration) error {
	_, err := r.DB.ExecContext(ctx, `
		with ending as (
			update holders set due_at = at, ends_at = at
			from (select id, ?1::timestamptz + (nth - 1) * make_interval(secs => ?2) as at from unnest(?0) with ordinality given (id, nth)) given
			where holders.id = given.id returning holders.id, at)
		update package_usages set ends_at = at from ending where holder_id = ending.id and status in (1, 2)`,
		store.IDs(holderIDs), first, gap.Seconds())
	if err != nil {
		return fmt.Errorf("bring the ends of %d packages forward: %w", len(holderIDs), err)
	}
	return r.rest(ctx, "holders", "package_usages", "calls")
}

func (r *Rig) timeHandOvers(ctx context.Context, holderIDs []int64) (float64, error) {
	if err := r.endPackages(ctx, holderIDs, r.midnight, 0); err != nil {
		return 0, err
	}
	return r.timedAt(ctx, r.midnight, engine.SweepDue(r.DB, r.midnight))
}

func (r *Rig) expectHandedOver(ctx context.Context, holders int64) error {
	const logged = "select count(*) from operations where at >= ? and type = ?"
	return store.InOrder(
		func() error {
			return r.expect(ctx, "successors are active", holders, `select count(*) from operations join package_usages usage on usage.id = usage_id
				where at >= ? and type = ? and status = 1 and priority = 2`, r.midnight, oplog.Activated)
		},
		func() error { return r.expect(ctx, "expiries are logged", holders, logged, r.midnight, oplog.Expired) },
		func() error { return r.expect(ctx, "holds were set", 0, logged, r.midnight, oplog.HoldSet) },
	)
}
