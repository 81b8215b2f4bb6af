package engine

import (
	"time"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
)

// settle derives everything that follows from a holder's packages: levels,
// alerts, its cards' holds, and when it is next due. Running it again changes nothing.
func (c *Change) settle(h *holder) {
	h.countShares()
	h.DueAt = h.packages.AwaitedDate(c.Now)
	for _, u := range h.packages {
		u.Check(c.settings.WarningPercent)
		h.DueAt = clock.Earliest(h.DueAt, u.DueAt())
	}
	supply := supplyOf(h.packages)
	for _, u := range h.packages {
		c.alertOnLevel(u, supply)
	}
	if supply != hold.NoSupply {
		h.LapsedAt = time.Time{}
	}
	c.settleCards(h, supply)
	c.settleRenewal(h)
	h.noteEnding()
	h.noteHeldCard()
	if h.pool != nil {
		c.settlePool(h, supply)
	}
}

// settleCards sets and lifts the holds of a holder's cards.
func (c *Change) settleCards(h *holder, supply hold.Supply) {
	ranOut := false
	for _, card := range h.cards {
		before := card.Holds
		c.applyStockLimit(card)
		card.NoteFirstUse(c.holderOf(card.Card).packages.AwaitingFirstUse() != nil)
		h.DueAt = clock.Earliest(h.DueAt, card.Settle(c.followPool(card, supply), c.accountOf(card.Card).Grace(), c.Now))
		for _, kind := range []hold.Hold{hold.Quota, hold.NoPackage, hold.CardLimit} {
			if before.Has(kind) != card.Holds.Has(kind) {
				c.recordHold(card, kind)
			}
		}
		if !before.Has(hold.Quota) && card.Holds.Has(hold.Quota) {
			ranOut = true
		}
		c.alertOnCommand(card)
		c.tally(card)
	}
	byReading := h.mostCharged != nil && h.mostCharged.riseIndex != nil
	if ranOut && byReading {
		c.countQuotaStop(h)
	}
}

// countQuotaStop tells the brake that a reading has left a holder with no data. A device's cards at other
// carriers are stopped by the same figure, so it counts on their accounts too.
func (c *Change) countQuotaStop(h *holder) {
	c.activityOn(h.mostCharged.AccountID).Rises[*h.mostCharged.riseIndex] = h.ID
	for _, card := range h.cards {
		if activity := c.activityOn(card.AccountID); card.AccountID != h.mostCharged.AccountID {
			activity.Rises = append(activity.Rises, h.ID)
		}
	}
}

func supplyOf(packages subscription.Queue) hold.Supply {
	if packages.Main() == nil {
		if packages.Paid() {
			return hold.Ample
		}
		return hold.NoSupply
	}
	switch packages.SumCurrent().Level {
	case subscription.Normal:
		return hold.Ample
	case subscription.Warning:
		return hold.Low
	default:
		return hold.Spent
	}
}

func (c *Change) recordHold(card *card, kind hold.Hold) {
	if !card.Holds.Has(kind) {
		c.record(oplog.HoldLifted, card.ID).Reason = string(kind)
		return
	}
	entry := c.record(oplog.HoldSet, card.ID)
	entry.Reason = string(kind)
	c.addHoldEvidence(entry, card)
	if kind == hold.NoPackage && !card.IsRetired() && !card.InPool() {
		c.activityOn(card.AccountID).Lapsed++
	}
}
