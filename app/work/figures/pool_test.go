package figures_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/hold"
)

func TestDayEndsChargeAPoolAndCapItsMember(t *testing.T) {
	t.Parallel()
	w, _ := newSweptWorld(t, 1)
	cards := w.AddCards("mobile", 2)
	w.AddPool("P", cards...)
	w.OrderForPool("P", "quarter")
	w.CapPool("P", 60)
	w.keepOwnFigures(cards...)
	w.readAll(cards, 10)
	w.Use(cards[0], 70)
	w.Use(cards[1], 30)
	w.endDay("2026-03-11")
	w.GoTo("2026-03-12 03:00")
	assert.Equal(t, []float64{100}, w.UsedMB(cards[1]))
	assert.Equal(t, hold.CardLimit, w.Card(cards[0]).Cause())
	assert.Empty(t, w.Card(cards[1]).Cause())
	w.requireSound()
}

func TestClosingsChargeAndCreditAPoolForMembersPastAndPresent(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-30 09:00")
	cards := w.AddCards("mobile", 3)
	w.AddPool("P", cards...)
	w.OrderForPool("P", "quarter")
	w.CapPool("P", 500)
	w.readAll(cards, 100)
	w.Read(cards[0], 600)
	require.True(t, w.Simulated(cards[0]).Stopped)
	w.beginCycle("2026-04-02 09:00", cards...)
	w.LeavePool("P", cards[2])
	w.AtCarrier(cards[0], simulator.Edit{ClosingBytes: new(400 * mb)})
	w.setClosing(130, cards[1], cards[2])
	w.GoTo("2026-04-04")
	assert.Equal(t, []float64{660}, w.UsedMB(cards[0]))
	assert.False(t, w.Simulated(cards[0]).Stopped)
	w.requireSound()
}
