package engine

import (
	"slices"
	"time"

	"simdesk/app/domain/meter"
)

// moveBackdated takes what a cycle charged to the packages before it off them, and charges as much
// to those in force at its start. Each amount keeps its day, so the cycle's sum stays as it is.
func (c *Change) moveBackdated(billing meter.Billing, cycle time.Time, all []adjustment) error {
	moves := slices.DeleteFunc(slices.Clone(all), func(a adjustment) bool { return a.moved == 0 })
	if len(moves) == 0 {
		return nil
	}
	ledger, err := c.loadCycleLedger(moves, billing, cycle)
	if err != nil {
		return err
	}
	start := billing.StartOf(cycle)
	var bills []bill
	for _, a := range moves {
		for _, part := range meter.TakeOldest(a.moved, ledger.charges[a.CardID], ledger.correctionsOf(a)) {
			bills = append(bills, bill{
				card: a.card, payer: c.holderAt(a.card, start, a.past), day: part.Day, refund: []meter.Entry{part},
				Verdict: meter.Verdict{Charge: part.Bytes, From: start, Reset: true},
			})
		}
	}
	if err := c.loadPast(bills); err != nil {
		return err
	}
	for _, b := range bills {
		part := b.refund[0]
		part.Bytes = -part.Bytes
		b.Charge = -c.book(part)
		c.noteUnmetered(b.card, c.charge(b))
	}
	return nil
}
