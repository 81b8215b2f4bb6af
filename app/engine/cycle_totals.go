package engine

import (
	"simdesk/app/domain/meter"
)

// closeCycles keeps the totals of the cycles that a card's meter has left, given the meter as it was before.
func (c *Change) closeCycles(card *card, before *meter.Meter) {
	if cycle := card.meter.Now.CycleStart; cycle.After(before.CycleStart) {
		c.keepTotals(card, before.TotalsBefore(cycle, card.AccountID, c.accountOf(card.Card).Billing()))
	}
}

// leaveCycle keeps the totals of a card whose counter is about to give way to another.
func (c *Change) leaveCycle(card *card) {
	m := card.meter.Now
	billing := c.accountOf(card.Card).Billing()
	if present := billing.CycleDate(c.Now); present.After(m.CycleStart) {
		c.keepTotals(card, m.TotalsBefore(present, card.AccountID, billing))
	} else if total := m.Total(card.AccountID); total != nil {
		total.LeftEarly = true
		c.keepTotals(card, []*meter.CycleTotal{total})
	}
}

func (c *Change) keepTotals(card *card, totals []*meter.CycleTotal) {
	for _, total := range totals {
		if c.accountOf(card.Card).Protocol().NeedsMSISDN {
			total.MSISDN = card.MSISDN
		}
		c.writes.cycleTotals = append(c.writes.cycleTotals, total)
	}
}
