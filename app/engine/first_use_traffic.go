package engine

import (
	"slices"
	"time"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// waited returns the package that waited for first use when the bill's time began, or nil.
func (b bill) waited() *subscription.PackageUsage {
	if b.payer == nil {
		return nil
	}
	if u := b.payer.packages.WaitingAt(b.From); u != nil || !b.fromDormantCycle() {
		return u
	}
	if ran, _ := b.payer.packages.InForce(b.From); ran != nil {
		return nil
	}
	return b.payer.packages.FirstWaitingSince(b.From)
}

// chargeTestData puts what it can of a charge on the test data, and returns the excess. That starts a package which still waits.
func (c *Change) chargeTestData(b bill, day time.Time) (excess int64) {
	u := b.waited()
	if u == nil {
		return b.Charge
	}
	excess = b.Charge
	if free := min(excess, u.TestDataLeft()); free > 0 {
		excess -= c.book(meter.Entry{CardID: b.card.ID, CustomerID: c.customerAt(b.card, b.From), Day: day, UsageID: u.ID, PeriodStart: u.TestPeriod(), Bytes: free})
	}
	if excess > 0 && u.AwaitsFirstUse() {
		c.startByUse(u, b.card, excess)
	}
	return excess
}

func (c *Change) startByUse(u *subscription.PackageUsage, used *card, excess int64) {
	entry := c.record(oplog.FirstUsed, u.HolderID)
	entry.UsageID = u.ID
	entry.AmountBytes = u.TestUsedBytes + excess
	entry.Target = used.ICCID
	u.StartedByUse = true
	c.startWaiting(c.holdersByID[u.HolderID], u, c.Now)
}

// redoFirstUse returns the part of a credit that is undone, as it goes back on the ledger.
// If the credit had made its package wait again, that starts anew, and its first period takes the part.
func (c *Change) redoFirstUse(part meter.Entry, used *card) meter.Entry {
	u := c.usages[part.UsageID].Now
	if u == nil || u.WaitingSince.IsZero() || u.IsTestPeriod(part.PeriodStart) {
		return part
	}
	if u.AwaitsFirstUse() {
		c.startByUse(u, used, part.Bytes)
	}
	switch {
	case u.StartsAt.IsZero(): // It was cancelled meanwhile.
		return meter.Entry{CardID: part.CardID, CustomerID: part.CustomerID, Day: part.Day, PeriodStart: part.Day, Bytes: part.Bytes}
	case part.PeriodStart.Before(u.StartsAt):
		part.PeriodStart = u.StartsAt
	}
	return part
}

// undoFalseStarts lets a package wait again if credits have taken back all the traffic that started it.
func (c *Change) undoFalseStarts(bills []bill) error {
	var emptied subscription.Queue
	for _, b := range bills {
		for _, part := range b.refund {
			if u := c.usages[part.UsageID].Now; u != nil && c.mayWaitAgain(u) && !slices.Contains(emptied, u) {
				emptied = append(emptied, u)
			}
		}
	}
	if len(emptied) == 0 {
		return nil
	}
	if err := c.loadPeriods(emptied.IDs(), time.Time{}); err != nil {
		return err
	}
	usedEarlier := make(map[int64]int64)
	for _, period := range c.periods {
		usedEarlier[period.UsageID] += period.UsedBytes
	}
	for _, u := range emptied {
		if usedEarlier[u.ID] == 0 {
			u.AwaitFirstUseAgain()
			c.holdersByID[u.HolderID].Queued = true // Its other pending packages may not be loaded.
			c.recordWaiting(oplog.FirstUseUndone, u)
		}
	}
	return nil
}

// mayWaitAgain is false of a package with an add-on, which needs it to be current.
func (c *Change) mayWaitAgain(u *subscription.PackageUsage) bool {
	unused := u.StartedByUse && u.Current() && u.UsedBytes == 0
	return unused && c.Now.Before(u.StartsBy) && len(c.holdersByID[u.HolderID].packages.Current()) == 1
}

// effectOnWaiting is effectOf for a package that waits for first use. A leap that would start it needs witnesses as one that
// warns does, unless the card had no traffic to leap from: every true first use looks like that, and a doubt undoes the start.
func (c *Change) effectOnWaiting(u *subscription.PackageUsage, card *card, verdict meter.Verdict, holderAdds int64) brake.Effect {
	effect := brake.Effect{AddsBytes: verdict.Adds()}
	excess := holderAdds - u.TestDataLeft()
	counts := bill{card: card, payer: c.holderOf(card.Card), Verdict: verdict}.waited() == u
	if !counts || effect.AddsBytes == 0 || excess <= 0 {
		return effect
	}
	m := card.meter.Now
	limited := !u.Terms.Unlimited()
	hadTraffic := m.MarkBytes > 0 || m.LastCycleMarkBytes > 0
	effect.Warns = hadTraffic || limited && excess >= u.Terms.LimitBytes/100*c.settings.WarningPercent
	effect.Stops = limited && excess >= u.Terms.LimitBytes
	return effect
}

// isUnused reports whether a card that has just been read may be read slowly: its package waits, its test data counts, and it showed no traffic.
func (c *Change) isUnused(card *card) bool {
	u := c.holderOf(card.Card).packages.AwaitingFirstUse()
	if u == nil || !u.MayBeReadSlowly() || card.charged > 0 {
		return false
	}
	return !card.meter.Now.ChargedUntil(c.accountOf(card.Card).Billing()).Before(u.WaitingSince)
}
