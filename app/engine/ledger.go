package engine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
)

// bill is a verdict on its way to the ledger.
type bill struct {
	meter.Verdict
	card *card
	// payer is whose packages the charge goes to. It is nil when the traffic is nobody's.
	payer *holder
	// day is the ledger's day for the charge. Zero stands for that of the card's last reading.
	day time.Time
	// refund is the parts of the credit.
	refund []meter.Entry
	// withdrawn shrinks the corrections of a pool that the refund repeats.
	withdrawn []meter.Entry
	// note is the reason for a credit that a person asked for.
	note string
	// falseFigure is set on a credit for traffic that is known never to have flowed, so that nobody need pay for it.
	falseFigure bool
}

// post puts credits and charges on the ledger and on the packages' balances.
func (c *Change) post(bills []bill) error {
	if err := c.chooseRefunds(bills); err != nil {
		return err
	}
	if err := c.loadPast(bills); err != nil {
		return err
	}
	for _, b := range bills {
		if unmetered := c.refund(b) + c.charge(b); !b.falseFigure {
			c.noteUnmetered(b.card, unmetered)
		}
	}
	return c.undoFalseStarts(bills)
}

// noteUnmetered counts traffic that no customer can be asked to pay for, and alerts once a day's is too much.
func (c *Change) noteUnmetered(card *card, bytes int64) {
	if bytes == 0 || c.holderOf(card.Card).packages.AwaitingFirstUse() != nil {
		return // What a waiting card used before its order is the factory's.
	}
	m := card.meter.Now
	tolerated := c.alertRules[alert.UnmeteredUsage].Threshold * volume.MB
	if crossesThreshold := m.UnmeteredBytes <= tolerated && m.UnmeteredBytes+bytes > tolerated; crossesThreshold {
		c.fire(&alert.Alert{
			Cause: alert.Cause{Kind: alert.UnmeteredUsage, SubjectID: card.ID, Topic: cmp.Or(m.ReadAt, c.Now).Format(time.DateOnly)},
			Value: m.UnmeteredBytes + bytes, Threshold: tolerated,
		})
	}
	m.UnmeteredBytes += bytes
}

// chooseRefunds finds the charges that each credit takes back.
func (c *Change) chooseRefunds(bills []bill) error {
	var ids []int64
	var since time.Time
	for _, b := range bills {
		if b.Credit > 0 {
			ids = append(ids, b.card.ID, b.card.PayerID())
			since = clock.Earliest(since, c.firstLedgerDay(b.card))
		}
	}
	if len(ids) == 0 {
		return nil
	}
	var entries []meter.Entry
	if err := c.Tx.NewSelect().Model(&entries).Where("card_id = any(?) and day >= ?", store.IDs(ids), since).Scan(c.ctx); err != nil {
		return fmt.Errorf("load the charges that credits take back: %w", err)
	}
	byCard := make(map[int64][]meter.Entry)
	for _, e := range entries {
		byCard[e.CardID] = append(byCard[e.CardID], e)
	}
	poolCorrections := make(map[int64]meter.Corrections)
	for _, h := range c.pools.all {
		poolCorrections[h.ID] = correctionsAmong(byCard[h.ID])
	}
	for i, b := range bills {
		if b.Credit == 0 {
			continue
		}
		cycle := slices.Clone(byCard[b.card.ID])
		if b.card.InDevice() {
			cycle = append(cycle, byCard[b.card.HolderID]...) // The device's corrections.
		}
		firstDay := c.firstLedgerDay(b.card)
		cycle = slices.DeleteFunc(cycle, func(e meter.Entry) bool { return e.Day.Before(firstDay) })
		bills[i].refund = meter.TakeBack(b.Credit, cycle)
		if err := c.withdrawPoolCorrections(&bills[i], poolCorrections[b.card.PoolID].Since(firstDay)); err != nil {
			return err
		}
	}
	return nil
}

// firstLedgerDay is the first day on which the ledger can hold charges of the card's billing cycle.
func (c *Change) firstLedgerDay(card *card) time.Time {
	cycle := card.meter.Now.CycleStart
	return clock.Earliest(cycle, clock.Day(c.accountOf(card.Card).Billing().StartOf(cycle), 0))
}

// loadPast loads the ended packages and closed periods that the bills reach back to.
func (c *Change) loadPast(bills []bill) error {
	var (
		late     []*holder
		lateIDs  []int64
		usageIDs []int64
		since    time.Time
	)
	for _, b := range bills {
		for _, part := range slices.Concat(b.refund, b.Undo) {
			usageIDs = append(usageIDs, part.UsageID)
			since = clock.Earliest(since, part.PeriodStart)
		}
		if b.Charge == 0 || b.payer == nil {
			continue
		}
		if main := b.payer.packages.Main(); main == nil || b.From.Before(main.PeriodStart) {
			late = append(late, b.payer)
			lateIDs = append(lateIDs, b.payer.ID)
			since = clock.Earliest(since, b.From)
		}
	}
	if err := c.loadPastPlaces(bills); err != nil {
		return err
	}
	if err := c.loadPastCustomers(bills); err != nil {
		return err
	}
	if err := c.loadEnded(lateIDs, since, usageIDs); err != nil {
		return err
	}
	for _, h := range late {
		for _, u := range h.packages {
			if u.PeriodStart.After(u.StartsAt) {
				usageIDs = append(usageIDs, u.ID)
			}
		}
	}
	return c.loadPeriods(usageIDs, clock.Month(since, 0))
}

// refund takes a credit off the ledger, puts back what is undone, and returns the credit's size.
func (c *Change) refund(b bill) (credited int64) {
	for _, part := range b.withdrawn {
		c.book(part)
	}
	for i, part := range b.refund {
		part.Bytes = -part.Bytes
		b.refund[i].Bytes = -c.book(part)
		credited += b.refund[i].Bytes
	}
	if b.Undoable {
		b.card.meter.Now.Remember(b.refund)
	}
	if credited > 0 || b.Undoable {
		entry := c.recordReading(oplog.Credited, b.card, credited)
		entry.Actor = c.request.actor
		entry.Note = b.note
	}

	var undone int64
	for _, part := range b.Undo {
		undone += c.book(c.redoFirstUse(part, b.card))
	}
	if undone > 0 {
		c.recordReading(oplog.CreditUndone, b.card, undone)
	}
	return credited
}

// charge spreads a charge over the packages in force when its time began, and
// returns how much of it no customer can be asked to pay for.
func (c *Change) charge(b bill) (unmetered int64) {
	if b.Charge == 0 {
		return 0
	}
	day := cmp.Or(b.day, clock.Day(b.card.meter.Now.ReadAt, 0))
	whole := meter.Entry{CardID: b.card.ID, Day: day, PeriodStart: day, Bytes: c.chargeTestData(b, day)}
	if whole.Bytes == 0 {
		return 0
	}
	main, addOns, from := b.packages()
	whole.CustomerID = c.customerAt(b.card, from)
	if main == nil {
		return c.book(whole)
	}

	whole.PeriodStart = main.Terms.PeriodAt(main.StartsAt, from)
	bucket := func(u *subscription.PackageUsage) meter.Bucket {
		return meter.Bucket{UsageID: u.ID, LimitBytes: u.LimitFrom(whole.PeriodStart), UsedBytes: *c.balance(u, whole.PeriodStart)}
	}
	buckets := make([]meter.Bucket, len(addOns))
	for i, u := range addOns {
		buckets[i] = bucket(u)
	}
	ended := main.Status >= subscription.Expired || whole.PeriodStart.Before(main.PeriodStart)
	for _, part := range meter.Spread(whole, bucket(main), buckets) {
		c.book(part)
		if ended && part.Layer.Overage() {
			unmetered += part.Bytes
		}
	}
	return unmetered
}

// packages returns what the bill's charge goes to, and the instant at which they were in force.
func (b bill) packages() (main *subscription.PackageUsage, addOns subscription.Queue, at time.Time) {
	if b.payer == nil {
		return nil, nil, b.From
	}
	at = b.From
	if waited := b.waited(); waited != nil {
		at = cmp.Or(waited.StartsAt, at)
	}
	main, addOns = b.payer.packages.InForce(at)
	if main == nil && b.fromDormantCycle() {
		if first := b.payer.packages.FirstSince(b.From); first != nil {
			at = first.StartsAt
			main, addOns = b.payer.packages.InForce(at)
		}
	}
	return main, addOns, at
}

// fromDormantCycle reports whether the bill is the reset counter of a card that began its cycle stopped for lack of a package.
// The account's cycle zone may have changed since it was found so.
func (b bill) fromDormantCycle() bool {
	return b.Reset && b.card.DormantCycle.Sub(b.From).Abs() <= 24*time.Hour
}

// book moves an entry and its package's balance together, and returns by how
// much: a balance never goes below zero.
func (c *Change) book(amount meter.Entry) int64 {
	if amount.UsageID != 0 {
		u := c.usages[amount.UsageID].Now
		if u == nil {
			return 0 // The package has moved on with a SIM that was itself replaced.
		}
		balance := c.balance(u, amount.PeriodStart)
		amount.Bytes = max(amount.Bytes, -*balance)
		*balance += amount.Bytes
		c.chargeMember(u, amount)
	}
	c.writes.charges = append(c.writes.charges, amount)
	return amount.Bytes
}
