package engine

import (
	"fmt"
	"maps"
	"slices"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// saveError is a failure to write a change whose event had been applied.
type saveError struct {
	cause   error
	holders int
	// withActivation is set when the change started a package, which may then be the cause.
	withActivation bool
}

func (e *saveError) Error() string {
	return fmt.Sprintf("write the changes to %d holders: %v", e.holders, e.cause)
}
func (e *saveError) Unwrap() error { return e.cause }

// save writes what the change did. Rows that other transactions share come
// last, so that those are locked for the shortest time.
func (c *Change) save() error {
	if err := store.InOrder(c.checkUnlockedPools, c.attachEvidence); err != nil {
		return err
	}
	ctx := c.ctx
	tx := c.Tx
	var (
		holders          []store.Edit[fleet.Holder]
		cards            []store.Edit[fleet.Card]
		meters           []store.Edit[meter.Meter]
		others, starting []store.Edit[subscription.PackageUsage]
		bought           []*subscription.PackageUsage
	)
	for _, h := range c.holders {
		holders = append(holders, h.row)
		for _, card := range h.cards {
			c.scheduleFor(card)
			cards = append(cards, card.row)
			if card.meter.Now != nil {
				meters = append(meters, card.meter)
			}
		}
		for _, u := range h.packages {
			switch edit := c.usages[u.ID]; {
			case edit.Was == nil:
				bought = append(bought, u)
			case u.Current() && !edit.Was.Current():
				starting = append(starting, edit)
			default:
				others = append(others, edit)
			}
		}
	}

	return store.InOrder(
		// The index that allows one current main package is checked row by row,
		// so a predecessor must end in a statement before its successor's.
		func() error { return store.UpdateAll(ctx, tx, others) },
		func() error { return store.UpdateAll(ctx, tx, starting) },
		func() error { return store.InsertAll(ctx, tx, bought, "") },
		func() error { return store.InsertAll(ctx, tx, c.writes.orders, "") },
		c.savePeriods,
		func() error { return store.UpdateAll(ctx, tx, holders) },
		func() error { return store.UpdateAll(ctx, tx, cards) },
		func() error { return store.InsertAll(ctx, tx, c.writes.memberships, "") },
		func() error { return store.UpdateAll(ctx, tx, meters) },
		c.saveMarksBeforeWaiting,
		func() error { return meter.Post(ctx, tx, c.writes.charges) },
		func() error { return meter.CloseCycles(ctx, tx, c.writes.cycleTotals) },
		c.saveUnchanged,
		c.saveCalls,
		func() error { return oplog.Write(ctx, tx, c.writes.entries...) },
		c.savePools,
		func() error { return alert.Resolve(ctx, tx, c.Now, c.writes.resolvedAlerts...) },
		func() error { return c.alertRules.Fire(ctx, tx, c.Now, c.writes.firedAlerts...) },
		c.saveAssignments,
		c.saveSales,
		func() error { return meter.SaveProbes(ctx, tx, c.writes.probes) },
		c.saveBrakes,
		func() error { return c.Timings.Save(ctx, tx, c.Now) },
	)
}

func (c *Change) savePeriods() error {
	return store.InsertAll(c.ctx, c.Tx, slices.Collect(maps.Values(c.periods)),
		`on conflict (usage_id, period_start) do update set used_bytes = excluded.used_bytes
		where past_periods.used_bytes <> excluded.used_bytes`)
}

func (c *Change) saveBrakes() error {
	for _, accountID := range slices.Sorted(maps.Keys(c.writes.activity)) {
		if err := brake.Record(c.ctx, c.Tx, c.accounts.ByID(accountID), *c.writes.activity[accountID], c.settings, c.Now); err != nil {
			return err
		}
	}
	return nil
}
