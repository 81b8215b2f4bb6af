package engine

import (
	"cmp"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// catchUpPools is catchUp for the pools that were only read. The others are among the holders.
func (c *Change) catchUpPools() {
	for _, h := range c.pools.all {
		if h.pool.unlocked {
			c.catchUp(h)
		}
	}
}

// settlePools goes before the settling of members, which follow what it leaves.
func (c *Change) settlePools() {
	if len(c.pools.all) == 0 {
		return
	}
	for _, card := range c.lockedMembers() {
		if card.IsRetired() {
			c.leavePool(card)
		} else {
			c.tally(card)
		}
	}
	for _, h := range c.pools.all {
		if h.pool.row.Was.Verified == 0 && h.verified() {
			c.startNext(h)
		}
		c.settle(h)
	}
}

// lockedMembers returns the loaded cards that are in pools, but for those on the short path.
func (c *Change) lockedMembers() (members []*card) {
	for _, h := range c.holders {
		if len(h.cards) == 1 && h.cards[0].InPool() {
			members = append(members, h.cards[0])
		}
	}
	return members
}

// sharesOf is how many times a holder gets, and pays for, a package.
func (c *Change) sharesOf(h *holder, terms *catalog.Terms) int64 {
	if h.pool == nil || !terms.PerCard {
		return 1
	}
	return h.pool.Members
}

// countShares keeps a share for each member in a pool's per-card packages that have yet to start.
func (h *holder) countShares() {
	if h.pool == nil {
		return
	}
	for _, u := range h.packages {
		if u.Terms.PerCard && (u.Status == subscription.Pending || !u.IsShared()) {
			u.SetShares(h.pool.Members)
		}
	}
}

// presentPeriod is the allowance period that a holder's traffic counts against now.
func (c *Change) presentPeriod(h *holder) fleet.AllowancePeriod {
	main, _ := h.packages.InForce(c.Now)
	if main == nil {
		return fleet.AllowancePeriod{}
	}
	return fleet.AllowancePeriod{UsageID: main.ID, PeriodStart: main.PeriodStart}
}

// settlePool keeps on a pool what its members go by, and has them all settled if that has changed.
func (c *Change) settlePool(h *holder, supply hold.Supply) {
	p := h.pool
	h.HasHeldCard = p.Members > 0 // It has not looked, and a refill may resume many.
	if supply != p.Supply {
		p.Supply = supply
		p.ChangedAt = c.Now
		if supply == hold.Spent && h.mostCharged != nil {
			c.countPoolStop(h.mostCharged, h.ID)
		}
	}
	p.CustomerID = h.CustomerID
	p.AllowancePeriod = c.presentPeriod(h)
	p.LatestStart = h.packages.LatestStart()

	was := p.row.Was
	samePackages := p.Supply == was.Supply && p.Is(was.AllowancePeriod) && p.LatestStart.Equal(was.LatestStart)
	sameLimit := p.CardLimitBytes == was.CardLimitBytes
	p.Unsettled = was.Unsettled || p.Members > 0 && (!samePackages || !sameLimit || c.boughtNeedingRealName(h))
}

// countPoolStop tells the brake that a card's reading has left a pool, or the card in it, with no data. A pool is one event, however many it stops.
func (c *Change) countPoolStop(read *card, poolID int64) {
	if read.riseIndex != nil {
		c.activityOn(read.AccountID).Rises[*read.riseIndex] = poolID
	}
}

// followPool does to a member what its pool's packages would have done to a device's card, and returns
// the supply that it goes by. A card in no pool goes by its holder's.
func (c *Change) followPool(card *card, own hold.Supply) hold.Supply {
	if !card.InPool() {
		card.Holds = card.Holds.With(hold.CardLimit, false)
		return own
	}
	h := c.holderOf(card.Card)
	if h.pool.Supply == hold.NoSupply {
		card.LapsedAt = cmp.Or(card.LapsedAt, h.LapsedAt)
	} else if card.Supply == hold.NoSupply {
		c.noteDormant(c.holdersByID[card.ID])
	}
	left, hasCap := h.pool.Allows(c.memberOf(card.Card))
	capped := hasCap && left == 0
	if capped && !card.Holds.Has(hold.CardLimit) {
		c.countPoolStop(card, h.ID)
	}
	card.Holds = card.Holds.With(hold.CardLimit, capped)
	return h.pool.Supply
}

// tally brings what a member counts for in its pool's sums up to date.
func (c *Change) tally(card *card) {
	if !card.InPool() {
		return
	}
	member := c.memberOf(card.Card)
	now := fleet.Tally{PerHour: member.PerHour}
	if card.Network == hold.NetworkStopped {
		now = fleet.Tally{Stopped: 1}
	} else if m := card.meter.Now; m != nil {
		now.PerHour = m.RecentPerHour
	}
	if card.Holds.Has(hold.CardLimit) {
		now.Capped = 1
	}
	if card.Holds.Has(hold.Manual) {
		now.StoppedByHand = 1
	}
	if !card.VerifiedAt.IsZero() {
		now.Verified = 1
	}
	c.holderOf(card.Card).pool.Move(member.Tally, now)
	member.Tally = now
}

// addHoldEvidence puts on the entry of a hold that was set the figures and the reading behind it.
func (c *Change) addHoldEvidence(entry *oplog.Entry, card *card) {
	h := c.holderOf(card.Card)
	if entry.Reason == string(hold.CardLimit) {
		c.addCardEvidence(entry, card)
		return
	}
	h.addEvidence(entry, h.mostCharged)
}

// addCardEvidence is addEvidence with the card's own last reading, and its own usage where the cap is what stops it.
func (c *Change) addCardEvidence(entry *oplog.Entry, card *card) {
	h := c.holderOf(card.Card)
	read := card
	if card.meter.Now == nil {
		read = nil
	}
	h.addEvidence(entry, read)
	if entry.Reason == string(hold.CardLimit) && card.InPool() {
		entry.UsedBytes = new(c.memberOf(card.Card).UsedIn(h.pool.AllowancePeriod))
		entry.LimitBytes = h.pool.CardLimitBytes
	}
}
