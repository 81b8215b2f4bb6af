package find

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// Plan sums up a holder's packages.
type Plan struct {
	// Main is the current main package, or nil. Sum includes its add-ons.
	Main *subscription.PackageUsage
	subscription.Sum
	// Queued is set when another package waits.
	Queued bool
}

func plansOf(ctx context.Context, tx bun.Tx, holderIDs []int64) (map[int64]Plan, error) {
	var queued []int64
	if err := tx.NewRaw("select id from holders where id = any(?) and queued", store.IDs(holderIDs)).Scan(ctx, &queued); err != nil {
		return nil, err
	}
	// The first test of the status is the predicate of a partial index.
	current, err := subscription.Load(ctx, tx, "holder_id = any(?) and status <= ? and status <> ?",
		store.IDs(holderIDs), subscription.Exhausted, subscription.Pending)
	if err != nil {
		return nil, err
	}
	byHolder := make(map[int64]subscription.Queue)
	for _, u := range current {
		byHolder[u.HolderID] = append(byHolder[u.HolderID], u)
	}
	plans := make(map[int64]Plan)
	for id, packages := range byHolder {
		plans[id] = Plan{Main: packages.Main(), Sum: packages.SumCurrent()}
	}
	for _, id := range queued {
		plan := plans[id]
		plan.Queued = true
		plans[id] = plan
	}
	return plans, nil
}
