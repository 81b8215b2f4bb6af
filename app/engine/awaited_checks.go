package engine

import (
	"fmt"
	"slices"

	"simdesk/app/carrier"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
)

// checkNow asks for a check at once: in one class if the change is to a few
// cards, for which somebody is then waiting, and in another if it is bulk work.
func (c *Change) checkNow(card *fleet.Card, kind schedule.Kind, few, bulk schedule.Class) {
	class := few
	if len(c.cards) > schedule.FewCards {
		class = bulk
	}
	c.hasten(card, kind, schedule.Turn{At: c.Now, Class: class})
}

// hastenFirstChecks takes the cards of a holder that was just sold a package out
// of the queue of a bulk import. Its traffic counts only from their first readings.
func (c *Change) hastenFirstChecks(h *holder) error {
	if len(c.cards) > schedule.FewCards {
		return nil
	}
	unchecked := slices.DeleteFunc(slices.Clone(h.cards), func(card *card) bool { return card.CarrierState != "" })
	if err := c.loadMeters(unchecked); err != nil {
		return err
	}
	now := schedule.Turn{At: c.Now, Class: schedule.Awaited}
	for _, card := range unchecked {
		c.hasten(card.Card, schedule.Status, now)
		if card.meter.Now.ReadAt.IsZero() {
			c.hasten(card.Card, schedule.Usage, now)
		}
	}
	return nil
}

// hastenAwaitedChecks asks for the checks on which the change has made a card's service depend.
func (c *Change) hastenAwaitedChecks(card *card) {
	was := card.row.Was
	h := c.holderOf(card.Card)
	if card.CarrierState == carrier.Inactive && was.Cause() == "" && card.Cause() != "" {
		// It gets no stop while inactive, but may have become active since its last check.
		c.checkNow(card.Card, schedule.Status, schedule.Awaited, schedule.Fresh)
	}
	if !h.packages.NeedsRealName() || h.verified() {
		return
	}
	lapsed := was.LapsedAt.IsZero() && !card.LapsedAt.IsZero()
	if c.boughtNeedingRealName(h) || lapsed {
		c.checkNow(card.Card, schedule.RealName, schedule.Awaited, schedule.Fresh)
	}
}

// boughtNeedingRealName reports whether the change has given a holder a pending package that requires real-name registration.
func (c *Change) boughtNeedingRealName(h *holder) bool {
	return slices.ContainsFunc(h.packages, func(u *subscription.PackageUsage) bool {
		return c.usages[u.ID].Was == nil && u.Status == subscription.Pending && u.Terms.RequiresRealName
	})
}

// orderedLately reports whether a holder's customer is still taken to be waiting for an order.
func (c *Change) orderedLately(h *holder) (bool, error) {
	lately, err := c.Tx.NewSelect().Model((*subscription.Order)(nil)).
		Where("holder_id = ? and created_at > ?", h.ID, c.Now.Add(-schedule.RealNameAwaitedFor)).Exists(c.ctx)
	if err != nil {
		return false, fmt.Errorf("look for a recent order: %w", err)
	}
	return lately, nil
}
