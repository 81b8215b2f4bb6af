package figures_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/subscription"
)

func newBoxedCard(t *testing.T, now string) (world, string) {
	t.Parallel()
	w := newWorld(t, now)
	w.Sell(apptest.FirstUse(apptest.Months("boxed", 3, 500), 1, 90))
	card := w.card("boxed")
	w.keepOwnFigures(card)
	return w, card
}

func TestDayEndFigureStartsAWaitingPackageOnTheDayThatItIsSeen(t *testing.T) {
	w, card := newBoxedCard(t, "2026-03-29 15:00")
	w.Use(card, 0.5)
	w.GoTo("2026-03-30 09:00")
	require.True(t, w.Packages(card)[0].AwaitsFirstUse())
	assert.Equal(t, mb/2, w.Packages(card)[0].TestUsedBytes)

	w.GoTo("2026-03-31 20:00")
	w.Use(card, 21)
	w.beginCycle("2026-04-01 09:00", card)
	w.Settle()
	started := w.Packages(card)[0]
	assert.Equal(t, apptest.Time("2026-07-01"), started.EndsAt, "April is its first month")
	assert.Equal(t, 20*mb, started.UsedBytes)
	assert.InDelta(t, 20.5, w.ledgerMB(card, "2026-03-31", "2026-04-01"), 0)
	w.requireSound()
}

func TestClosingFigureStartsAWaitingPackage(t *testing.T) {
	w, card := newBoxedCard(t, "2026-03-30 09:00")
	w.Read(card, 0.75)
	w.beginCycle("2026-04-04 00:00", card)
	w.setClosing(1.25, card)
	w.Settle()
	assert.Equal(t, []subscription.Status{subscription.Active}, w.Statuses(card))
	assert.Equal(t, []float64{0.25}, w.UsedMB(card))
	w.requireSound()
}

func TestClosingFigureOfTheCycleBeforeTheOrderStartsNothing(t *testing.T) {
	w, _ := newBoxedCard(t, "2026-03-30 09:00")
	card := w.card()
	w.keepOwnFigures(card)
	w.Read(card, 40)
	w.beginCycle("2026-04-02 09:00", card)
	w.Order(card, "boxed")
	w.setClosing(60, card)
	w.GoTo("2026-04-04")
	assert.InDelta(t, 60, w.ledgerMB(card, "2026-03-01", "2026-04-01"), 0)
	assert.True(t, w.Packages(card)[0].AwaitsFirstUse())
	w.requireSound()
}

func TestClosingFigureThatWouldStartAndEmptyAPackageIsWithheld(t *testing.T) {
	w, card := newBoxedCard(t, "2026-03-30 09:00")
	w.beginCycle("2026-04-04 00:00", card)
	w.setClosing(0.75*1024, card)
	w.Settle()
	assert.True(t, w.Packages(card)[0].AwaitsFirstUse())
	assert.NotEmpty(t, w.openDoubts())
}

func TestClosingCreditUndoesAFalseStartAcrossARefill(t *testing.T) {
	w, card := newBoxedCard(t, "2026-03-30 09:00")
	w.Read(card, 1.5)
	w.Wait(time.Hour)
	require.Equal(t, []subscription.Status{subscription.Active}, w.Statuses(card))
	w.beginCycle("2026-04-04 00:00", card)
	w.setClosing(1, card)
	w.Settle()
	assert.True(t, w.Packages(card)[0].AwaitsFirstUse())
	w.requireSound()
}
