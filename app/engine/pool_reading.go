package engine

import (
	"cmp"
	"slices"
	"time"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
)

// chargeMember keeps a card's own part of what has been booked on a package, if that is a pool's and in its present period.
func (c *Change) chargeMember(u *subscription.PackageUsage, amount meter.Entry) {
	member := c.pools.members[memberKey{u.HolderID, amount.CardID}].Now
	if member == nil {
		return
	}
	period := fleet.AllowancePeriod{UsageID: cmp.Or(u.MasterID, u.ID), PeriodStart: amount.PeriodStart}
	if period.Is(c.presentPeriod(c.holdersByID[u.HolderID])) {
		member.Charge(period, amount.Bytes)
	}
}

// withdrawPoolCorrections shrinks the corrections of a pool by as much as a member's credit repeats them. A correction names
// no card, so unlike a device's it spares no credit: it would be allowed for again by each of the members.
func (c *Change) withdrawPoolCorrections(b *bill, corrections meter.Corrections) error {
	for _, part := range b.refund {
		withdrawn, _ := corrections.Of(part).Withdraw(-part.Bytes)
		b.withdrawn = append(b.withdrawn, withdrawn...)
	}
	if len(b.withdrawn) > 0 && c.holderOf(b.card.Card).pool.unlocked {
		return errNeedsPoolLock
	}
	return nil
}

func correctionsAmong(entries []meter.Entry) (corrections meter.Corrections) {
	slices.SortStableFunc(entries, func(a, b meter.Entry) int { return a.Day.Compare(b.Day) })
	for i := range entries {
		if entries[i].Layer == meter.Correction {
			corrections = append(corrections, &entries[i])
		}
	}
	return corrections
}

// withCap adds to a figure's effect what it would do to a member under its pool's cap.
func (c *Change) withCap(effect brake.Effect, card *card) brake.Effect {
	if !card.InPool() || effect.AddsBytes <= 0 {
		return effect
	}
	p := c.holderOf(card.Card).pool
	if left, hasCap := p.Allows(c.memberOf(card.Card)); hasCap && left > 0 && left <= effect.AddsBytes {
		effect.Warns = true
		effect.Stops = true
	}
	return effect
}

// riskOf is how near a card whose meter is loaded is to being stopped.
func (c *Change) riskOf(card *card) schedule.Risk {
	h := c.holderOf(card.Card)
	if h.pool == nil {
		return h.risk()
	}
	var own schedule.Risk
	if card.Network != hold.NetworkStopped {
		own.Add(card.meter.Now.Pace)
	}
	shared := own
	shared.LeftBytes, shared.Unlimited = h.packages.Left()
	shared = shared.InPool(h.pool.PerHour)
	left, hasCap := h.pool.Allows(c.memberOf(card.Card))
	if !hasCap {
		return shared
	}
	own.LeftBytes = left
	return shared.Worse(own)
}

// soonerInPool brings forward the reading of an active member whose pool is nearly empty. Any other card keeps its turn.
func (c *Change) soonerInPool(card *card, turn schedule.Turn) schedule.Turn {
	h := c.holderOf(card.Card)
	if h.pool == nil || h.pool.Supply != hold.Low || card.Network == hold.NetworkStopped {
		return turn
	}
	m := card.meter.Now
	active := m.RecentPerHour > 0 || !m.PaceKnown && c.memberOf(card.Card).UsedIn(h.pool.AllowancePeriod) > 0
	if !active {
		return turn
	}
	return turn.Sooner(schedule.InNearlyEmptyPool(c.intervalsOf(card.Card).Usage, c.Now))
}

// commandWaitsSince is the time by which a card's command takes its place among those that are due.
// The stops of an empty pool all date from when it ran out, the fastest users' a little earlier.
func (c *Change) commandWaitsSince(card *fleet.Card) time.Time {
	if !card.InPool() || card.Cause() != hold.Quota {
		return card.WaitingSince(c.Now)
	}
	ranOutAt := clock.Latest(c.holderOf(card).pool.ChangedAt, c.Now.Add(-time.Minute)) // A stop that arises much later has not been waiting.
	return card.WaitingSince(ranOutAt.Add(-c.memberOf(card).HeadStart()))
}
