package engine

import (
	"fmt"
	"slices"
	"time"

	"simdesk/app/domain/meter"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// cycleLedger is some cards' charges in one cycle, and their holders' corrections since it began.
type cycleLedger struct {
	charges     map[int64][]meter.Entry
	corrections map[int64]meter.Corrections
}

func (c *Change) loadCycleLedger(adjustments []adjustment, billing meter.Billing, cycle time.Time) (*cycleLedger, error) {
	var holderIDs []int64
	for _, a := range adjustments {
		holderIDs = append(holderIDs, a.holderIDs()...)
	}
	firstDay := clock.Earliest(cycle, clock.Day(billing.StartOf(cycle), 0))
	rows, err := store.LoadAll[meter.Entry](c.ctx, c.bulk, "where card_id = any($1) and day >= $2 and layer = $3 order by day", holderIDs, firstDay, meter.Correction)
	if err != nil {
		return nil, fmt.Errorf("load the corrections since a cycle began: %w", err)
	}
	ledger := &cycleLedger{charges: make(map[int64][]meter.Entry), corrections: make(map[int64]meter.Corrections)}
	for _, row := range rows {
		ledger.corrections[row.Now.CardID] = append(ledger.corrections[row.Now.CardID], row.Now)
	}

	var cardIDs []int64
	for _, a := range adjustments {
		if a.bytes < 0 || a.moved > 0 || len(ledger.correctionsOf(a)) > 0 {
			cardIDs = append(cardIDs, a.CardID)
		}
	}
	rows, err = store.LoadAll[meter.Entry](c.ctx, c.bulk, "where card_id = any($1) and day >= $2 and day < $3 and layer >= $4 order by day",
		cardIDs, firstDay, billing.EndOf(cycle), meter.Included)
	if err != nil {
		return nil, fmt.Errorf("load a cycle's charges: %w", err)
	}
	for _, row := range rows {
		ledger.charges[row.Now.CardID] = append(ledger.charges[row.Now.CardID], *row.Now)
	}
	return ledger, nil
}

// holderIDs are the holders under which a correction of the card's packages can stand.
func (f lockedFigure) holderIDs() []int64 {
	ids := []int64{f.CardID, f.card.PayerID()}
	for _, membership := range f.past {
		ids = append(ids, membership.HolderID)
	}
	if f.card.ReplacesID != 0 {
		ids = append(ids, f.card.ReplacesID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (l *cycleLedger) correctionsOf(a adjustment) (corrections meter.Corrections) {
	for _, id := range a.holderIDs() {
		corrections = append(corrections, l.corrections[id]...)
	}
	return corrections
}

// repeatedBy withdraws the corrections by which staff have added a charge's traffic already. One from before
// the cycle's last charge was about something else, unless the mark had lacked that traffic all along.
func (l *cycleLedger) repeatedBy(a adjustment, b bill) []meter.Entry {
	corrections := l.correctionsOf(a)
	if b.Charge == 0 || len(corrections) == 0 {
		return nil
	}
	main, addOns, from := b.packages()
	if main == nil {
		return nil
	}
	if charges := l.charges[a.CardID]; len(charges) > 0 && !a.carried {
		corrections = corrections.Since(charges[len(charges)-1].Day)
	}
	period := main.Terms.PeriodAt(main.StartsAt, from)
	corrections = slices.DeleteFunc(corrections, func(e *meter.Entry) bool {
		ofAddOn := slices.ContainsFunc(addOns, func(u *subscription.PackageUsage) bool { return u.ID == e.UsageID })
		return !ofAddOn && (e.UsageID != main.ID || !e.PeriodStart.Equal(period))
	})
	parts, _ := corrections.Withdraw(b.Charge)
	return parts
}
