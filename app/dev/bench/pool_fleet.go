package bench

import (
	"context"
	"slices"
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
)

const (
	poolNo      = "BENCH"
	poolPackage = "EACH"
	poolAddOn   = "MORE"
)

// halvesForPool returns as many cards from each half of the fleet, in the same mix: those in no device, with data to spare.
func (r *Rig) halvesForPool() (singles, members []int64) {
	half := r.Fleet / 200 * 100
	for id := int64(1); id <= half && len(members) < fleet.MaxPoolCards; id++ {
		if p := profileOf(id, r.shape.StoppedPercent); id%10 != 1 && !p.Low && !p.Spent {
			singles = append(singles, id)
			members = append(members, half+id)
		}
	}
	return singles, members
}

// formPool ends some cards' own packages, and has them join a pool with a per-card package, some hours before their last readings.
// It returns how long the joining took.
func (r *Rig) formPool(ctx context.Context, members []int64) (seconds float64, err error) {
	r.say("Putting %d cards in a pool", len(members))
	ids := store.IDs(members)
	joinAt := r.noon.Add(-3 * time.Hour)
	r.clock.set(joinAt)
	err = store.InOrder(
		func() error {
			_, err := r.DB.ExecContext(ctx, `
				update package_usages set status = case when status = 0 then 4 else 3 end, ends_at = case when status <> 0 then ?1::timestamptz end
				where holder_id = any(?0);
				update holders set due_at = null, ends_at = null, ending_cards = 0, queued = false where id = any(?0)`, ids, joinAt)
			return err
		},
		func() error { return r.sellPoolPackages(ctx) },
		func() error { _, err := r.Engine.AddPool(ctx, actor, engine.PoolDraft{PoolNo: poolNo}); return err },
		func() error { return r.orderForPool(poolPackage)(ctx) },
	)
	if err != nil {
		return 0, err
	}
	began := time.Now()
	for part := range slices.Chunk(members, engine.MaxJoining) {
		iccids := make([]string, len(part))
		for i, id := range part {
			iccids[i] = iccidOf(id)
		}
		if err := r.Engine.JoinPool(ctx, actor, poolNo, iccids...); err != nil {
			return 0, err
		}
	}
	seconds = time.Since(began).Round(time.Millisecond).Seconds()

	// The readings that joining asked for stand for those that the fleet was generated with.
	_, err = r.DB.ExecContext(ctx, "update calls set due_at = ?, class = ?, why = null where kind = ? and card_id = any(?)",
		r.shape.ChecksFrom, schedule.Routine, schedule.Usage, ids)
	if err != nil {
		return 0, err
	}
	r.clock.set(r.noon)
	return seconds, r.rest(ctx, "cards", "calls", "holders", "package_usages", "memberships", "pools", "pool_members", "operations")
}

func (r *Rig) sellPoolPackages(ctx context.Context) error {
	mb := new(volume.ToMB(limitBytes))
	for _, draft := range []catalog.Draft{
		{Code: poolPackage, Name: "1 GB for each card", Type: catalog.Main, Calendar: catalog.NaturalMonth, Months: new(int64(1)), AllowanceMB: mb, PerCard: true},
		{Code: poolAddOn, Name: "1 GB more", Type: catalog.AddOn, AllowanceMB: mb},
	} {
		if _, err := catalog.Add(ctx, r.DB, actor, draft); err != nil {
			return err
		}
	}
	return nil
}
