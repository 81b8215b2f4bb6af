package engine

import (
	"cmp"
	"slices"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// CardEvents are the types of log entry that a CardOutcome lists. Of holds it lists only the manual one, since the others follow from the packages.
var CardEvents = []oplog.Type{
	oplog.HoldSet, oplog.HoldLifted, oplog.Exempted, oplog.ExemptionEnded, oplog.Adopted, oplog.CommandRetried, oplog.Retired,
	oplog.JoinedDevice, oplog.LeftDevice, oplog.Moved, oplog.ReplacedBy, oplog.Edited, oplog.Credited, oplog.Unretired, oplog.CardCancelled,
	oplog.JoinedPool, oplog.LeftPool,
}

// baseline is the loaded rows once they have caught up with the clock, and before the event.
type baseline struct {
	services map[int64]hold.Service
	accounts map[int64]int64
	usages   map[int64]subscription.PackageUsage
	// slots has the pending packages' estimates, by package.
	slots map[int64]subscription.Slot
	// served has the holders with a card in service.
	served map[int64]bool
	pools  map[int64]fleet.Pool
	// entries counts the log entries so far, and the others the orders and their entries in the customers' ledgers.
	entries, orders, balanceEntries int
}

func (c *Change) takeBaseline() *baseline {
	b := &baseline{
		services: make(map[int64]hold.Service), accounts: make(map[int64]int64), usages: make(map[int64]subscription.PackageUsage),
		slots: make(map[int64]subscription.Slot), served: make(map[int64]bool), entries: len(c.writes.entries),
		orders: len(c.writes.orders), balanceEntries: len(c.sales.entries),
		pools: c.poolsBefore(),
	}
	for _, h := range c.holders {
		b.served[h.ID] = h.served()
		for _, card := range h.cards {
			b.services[card.ID] = card.Service
			b.accounts[card.ID] = card.AccountID
		}
		slots := h.packages.Estimates(c.Now, h.verified())
		for _, u := range h.packages {
			b.usages[u.ID] = *u
			b.slots[u.ID] = slots[u.ID]
		}
	}
	return b
}

func (h *holder) served() bool {
	return slices.ContainsFunc(h.cards, func(card *card) bool { return !card.IsRetired() })
}

// describe compares the settled change with its baseline.
func (c *Change) describe() (*Outcome, error) {
	brakes, err := brake.Holding(c.ctx, c.Tx)
	if err != nil {
		return nil, err
	}
	o := new(Outcome)
	if o.Pools, err = c.describePools(); err != nil {
		return nil, err
	}
	entries := make(map[int64][]*oplog.Entry)
	for _, entry := range c.writes.entries[c.baseline.entries:] {
		entries[entry.SubjectID] = append(entries[entry.SubjectID], entry)
		o.ReasonLogged = o.ReasonLogged || entry.Note != "" && entry.Actor != oplog.System
	}
	for _, h := range c.holders {
		packages := c.describePackages(h, entries[h.ID])
		o.Packages = append(o.Packages, packages...)
		for _, card := range h.cards {
			described := c.describeCard(card, brakes, entries[card.ID])
			concerned := card.named || described.Changed() || len(packages) > 0 && !card.IsRetired()
			if concerned && c.Scope().Sees(card.CustomerID) {
				o.Cards = append(o.Cards, described)
			}
		}
		if c.cards[h.ID] == nil {
			o.DeviceEdits = append(o.DeviceEdits, slices.DeleteFunc(entries[h.ID], func(e *oplog.Entry) bool { return e.Type != oplog.Edited })...)
		}
	}
	slices.SortStableFunc(o.Packages, func(a, b PackageOutcome) int {
		return cmp.Compare(slices.Index(PackageEffects, a.Effect), slices.Index(PackageEffects, b.Effect))
	})
	c.describeSales(o)
	return o, nil
}

func (c *Change) describeCard(card *card, brakes []*brake.Brake, entries []*oplog.Entry) CardOutcome {
	was, known := c.baseline.services[card.ID]
	wasOn := c.accounts.ByID(c.baseline.accounts[card.ID])
	if !known { // The change has added it.
		was = card.row.Was.Service
		wasOn = c.accountOf(card.Card)
	}
	course := CourseOf(&card.Service, c.accountOf(card.Card), brakes, c.Now)
	described := CardOutcome{
		ID: card.ID, HolderID: card.HolderID, ICCID: card.ICCID, Course: course, Effect: course.effectSince(CourseOf(&was, wasOn, brakes, c.Now)),
		Retired: card.IsRetired(), StatusChecked: card.ResumeIfStopped,
	}
	manualChanged := was.Holds.Has(hold.Manual) != card.Holds.Has(hold.Manual)
	for _, entry := range entries {
		ofHold := entry.Type == oplog.HoldSet || entry.Type == oplog.HoldLifted
		if ofHold && (entry.Reason != string(hold.Manual) || !manualChanged) {
			continue
		}
		if slices.Contains(CardEvents, entry.Type) {
			described.Entries = append(described.Entries, entry)
		}
	}
	return described
}

func (c *Change) describePackages(h *holder, entries []*oplog.Entry) (all []PackageOutcome) {
	slots := h.packages.Estimates(c.Now, h.verified())
	next := h.packages.Next()
	stranded := c.baseline.served[h.ID] && !h.served()
	mainEnded := false
	for _, u := range h.packages {
		was := c.usageBefore(u)
		p := PackageOutcome{
			HolderID: h.ID, Terms: u.Terms, Ordered: c.orderedByEvent(u), Slot: slots[u.ID],
			UsageID: u.ID, PeriodStart: u.PeriodStart, UsedBytes: u.UsedBytes, UsedBytesBefore: was.UsedBytes,
		}
		pending := u.Status == subscription.Pending
		corrected := slices.ContainsFunc(entries, func(e *oplog.Entry) bool { return e.Type == oplog.Corrected && e.UsageID == u.ID })
		switch {
		case corrected:
			p.Effect = Corrected
		case u.AwaitsFirstUse() && !was.AwaitsFirstUse():
			p.Effect = AwaitsFirstUse
		case was.Current() && !u.Current():
			p.Effect = Ends
			p.Slot = subscription.Slot{Start: was.StartsAt, End: was.EndsAt}
			mainEnded = mainEnded || u.IsMain()
		case was.Status == subscription.Pending && u.Status == subscription.Cancelled:
			p.Effect = Dequeued
		case u.Current() && !was.Current():
			p.Effect = Starts
			p.Slot = subscription.Slot{Start: c.Now, End: u.EndsAt}
		case !u.Current() && !pending:
			continue
		case was.HolderID != u.HolderID:
			p.Effect = Transferred
		case stranded:
			p.Effect = Stranded
		case p.Ordered, u == next && (mainEnded && !h.packages.Paid() || !p.Slot.End.Equal(c.baseline.slots[u.ID].End)):
			p.Effect = Queued
			p.GapFrom = h.packages.GapBefore(u, slots, c.Now)
			p.GapFromNow = p.GapFrom.Equal(c.Now)
			if p.Slot.Start.IsZero() {
				p.Effect = AwaitsRealName
			}
		default:
			continue
		}
		if was.Current() && (p.Effect == Ends || p.Effect == Stranded) {
			p.LostBytes = max(0, u.Terms.LimitBytes-u.UsedBytes)
		}
		all = append(all, p)
	}
	return all
}

// orderedByEvent is false of an automatic renewal that had come due.
func (c *Change) orderedByEvent(u *subscription.PackageUsage) bool {
	_, beforeEvent := c.baseline.usages[u.ID]
	return c.usages[u.ID].Was == nil && !beforeEvent
}

// usageBefore is a package as the event found it. One that the event has bought counts as pending.
func (c *Change) usageBefore(u *subscription.PackageUsage) *subscription.PackageUsage {
	if was, known := c.baseline.usages[u.ID]; known {
		return &was
	}
	return cmp.Or(c.usages[u.ID].Was, &subscription.PackageUsage{HolderID: u.HolderID})
}
