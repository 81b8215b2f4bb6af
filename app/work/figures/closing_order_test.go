package figures_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/platform/clock"
)

func TestClosingAndTheNextCyclesReadingsMayComeInAnyOrder(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ mark, closing, april float64 }{
		"charge": {400, 460, 100}, "credit": {900, 300, 50}, "exact": {400, 400, 100},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, "2026-03-30 09:00")
			cards := w.cardsOn("mobile", 3, "quarter")
			closedFirst, readFirst, believedFirst := cards[0], cards[1], cards[2]
			w.readAll(cards, c.mark)
			w.GoTo("2026-04-05 10:00")
			w.readAll(cards, c.mark) // The counter is still March's.
			w.Read(readFirst, c.april)
			w.Read(believedFirst, c.april, c.april, c.april)
			w.setClosing(c.closing, cards...)
			w.askAgain()
			w.Read(closedFirst, c.mark)
			assert.Equal(t, []float64{c.closing}, w.UsedMB(closedFirst))
			w.Read(closedFirst, c.april)
			for _, card := range cards {
				assert.Equal(t, []float64{c.closing + c.april}, w.UsedMB(card), card)
			}
			w.readAll(cards, c.april+10)
			for _, card := range cards {
				assert.Equal(t, []float64{c.closing + c.april + 10}, w.UsedMB(card), card)
			}
			w.requireSound()
		})
	}
}

// periodMB is what a card was charged on the allowance period that began in a month.
func (w world) periodMB(card, month string) int64 {
	middle := apptest.Time(month + "-15")
	return w.Number("select coalesce(sum(bytes), 0) from usage_entries where card_id = ? and usage_id > 0 and period_start >= ? and period_start < ?",
		w.Card(card).ID, clock.Month(middle, 0), clock.Month(middle, 1)) / mb
}

func TestAResetThatWasNeverSeenLeavesEachMonthItsOwnTraffic(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-06-30 09:00")
	w.Sell(apptest.Months("month", 1, 1000), apptest.Months("year", 12, 1000))
	handedOver := w.card("month", "month")
	refilled := w.card("year")
	named := w.card("year")
	juneUnsettled := w.card("year")
	cards := []string{handedOver, refilled, named, juneUnsettled}
	w.readAll(cards, 100)
	w.Clock.Set(apptest.Time("2026-07-02 09:00"))
	w.setClosing(100, handedOver, refilled)
	w.readAll(cards, 150)
	w.GoTo("2026-07-10 10:00")
	assert.EqualValues(t, 100, w.periodMB(refilled, "2026-06"), "once June has closed")
	w.readAll(cards, 300)
	w.setDayEnd(300, named)
	w.GoTo("2026-07-11 10:00")
	assert.Equal(t, []float64{300}, w.UsedMB(named))
	w.readAll(cards, 600)

	w.beginCycle("2026-08-04", cards...)
	w.setClosing(600, cards...)
	w.Settle()
	for _, card := range cards {
		assert.Equal(t, []int64{100, 600}, []int64{w.periodMB(card, "2026-06"), w.periodMB(card, "2026-07")}, card)
	}
	w.requireSound()
}

func TestALateResetLeavesEachMonthItsOwnTraffic(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-30 09:00")
	cards := w.cardsOn("mobile", 2, "monthly")
	named, ranOn := cards[0], cards[1]
	w.readAll(cards, 400)
	w.Clock.Set(apptest.Time("2026-04-01 01:00"))
	w.readAll(cards, 460)
	w.GoTo("2026-04-02 04:00")
	w.setDayEnd(80, named)
	w.askAgain()
	w.Read(named, 100)
	w.Read(ranOn, 480)
	w.setClosing(460, cards...)
	w.GoTo("2026-04-04 04:00")
	assert.Equal(t, []int64{460, 100}, []int64{w.periodMB(named, "2026-03"), w.periodMB(named, "2026-04")})
	assert.Equal(t, []int64{460, 20}, []int64{w.periodMB(ranOn, "2026-03"), w.periodMB(ranOn, "2026-04")})
	w.requireSound()
}
