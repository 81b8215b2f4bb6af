package find

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// Plan sums up a holder's packages.
type Plan struct {
	// Main is the current main package, or nil. Sum includes its add-ons.
	Main *subscription.PackageUsage
	subscription.Sum
	// Waiting is the package that waits for first use, or nil.
	Waiting *subscription.PackageUsage
	// Queued is set when another package waits.
	Queued    bool
	AutoRenew bool
}

func plansOf(ctx context.Context, tx bun.Tx, holderIDs []int64) (map[int64]Plan, error) {
	var holders []*fleet.Holder
	if err := tx.NewRaw("select id, queued, auto_renew from holders where id = any(?)", store.IDs(holderIDs)).Scan(ctx, &holders); err != nil {
		return nil, err
	}
	current, err := subscription.Load(ctx, tx, "holder_id = any(?) and "+subscription.CurrentOrWaitingSQL, store.IDs(holderIDs))
	if err != nil {
		return nil, err
	}
	byHolder := make(map[int64]subscription.Queue)
	for _, u := range current {
		byHolder[u.HolderID] = append(byHolder[u.HolderID], u)
	}
	plans := make(map[int64]Plan)
	for id, packages := range byHolder {
		plans[id] = Plan{Main: packages.Main(), Sum: packages.SumCurrent(), Waiting: packages.AwaitingFirstUse()}
	}
	for _, h := range holders {
		plan := plans[h.ID]
		plan.Queued = h.Queued
		plan.AutoRenew = h.AutoRenew
		plans[h.ID] = plan
	}
	return plans, nil
}

// requirePackage adds the criterion that a card's holder has a current package with a code, unless that is blank.
func (l *list) requirePackage(ctx context.Context, tx bun.Tx, code string) error {
	if code == "" {
		return nil
	}
	if err := l.checkPackageCode(ctx, tx, code); err != nil {
		return err
	}
	var termsIDs []int64 // Each edit of the package has made one.
	if err := tx.NewRaw("select id from package_terms where code = ?", code).Scan(ctx, &termsIDs); err != nil {
		return err
	}
	if len(termsIDs) == 0 {
		l.require(hasID(nil))
		return nil
	}
	holders := func(after store.Key, limit int64) fragment {
		parts := make([]fragment, len(termsIDs))
		for i, id := range termsIDs {
			// A holder may have the same add-on several times. The range is there for the same reason as in keysIn.
			parts[i] = sql(`select distinct terms_id, holder_id from package_usages
				where status in (?0, ?1) and terms_id >= ?2 and terms_id <= ?2 and (?3 = 0 or holder_id < ?3)
				order by terms_id desc, holder_id desc limit ?4`, subscription.Active, subscription.Exhausted, id, upToRank(after).ID, limit)
		}
		return sql("select distinct null::timestamptz as at, holder_id as rank from (?) current order by rank desc limit ?", join(" union all ", parts), limit)
	}
	l.require(criterion{
		test:  exists(sql("? and terms_id + 0 = any(?)", currentPackages, store.IDs(termsIDs))),
		order: byHolder, keys: byHolder.keysOfCardsIn(holders), keysNeedTest: true, slowness: 1,
	})
	return nil
}

// checkPackageCode refuses an unknown code to staff. An agent gets an empty list, and so cannot tell it from one that is kept from it.
func (l *list) checkPackageCode(ctx context.Context, tx bun.Tx, code string) error {
	if !l.scope.IsEveryone() {
		return nil
	}
	_, err := catalog.Find(ctx, tx, code)
	return pointAt("package", err)
}

// currentPackages is what follows "from" to select those of the card called "listed".
var currentPackages = sql("package_usages where holder_id = listed.holder_id and status <= ? and status <> ?", subscription.Exhausted, subscription.Pending)
