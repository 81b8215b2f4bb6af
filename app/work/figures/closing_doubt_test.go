package figures_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/oplog"
)

func TestWrongUnitIsDoubtedInACycleWithNoMark(t *testing.T) {
	t.Parallel()
	for name, readInApril := range map[string]bool{"idle": true, "never read": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, "2026-03-30 09:00")
			cards := w.cardsOn("mobile", 3, "small")
			w.readAll(cards, 100)
			if readInApril {
				w.beginCycle("2026-04-10", cards...)
				w.readAll(cards, 0)
			}
			w.beginCycle("2026-05-05", cards...)
			w.setClosing(100*1024, cards...)
			w.Settle()
			assert.Equal(t, []string{"closing"}, w.openDoubts())
			assert.Empty(t, w.Entries(oplog.CycleSettled))

			w.setClosing(100, cards...)
			w.Wait(5 * time.Minute)
			assert.Empty(t, w.openDoubts())
			assert.Equal(t, []float64{200}, w.UsedMB(cards[0]))
		})
	}
}

func TestSingleLeapIsWithheldAndHoldsUpNoOtherCard(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-31 09:00")
	cards := w.cardsOn("mobile", 4, "small")
	leapt, sound, late, neverUsed := cards[0], cards[1], cards[2], cards[3]
	w.readAll(cards[:3], 400)
	w.beginCycle("2026-04-04", cards...)
	w.setClosing(460*1024, leapt)
	w.setClosing(460, sound)
	w.setClosing(900, neverUsed)
	w.Settle()
	assert.Equal(t, []float64{400}, w.UsedMB(leapt))
	assert.Equal(t, []float64{0}, w.UsedMB(neverUsed))
	assert.Equal(t, []float64{460}, w.UsedMB(sound))
	assert.Equal(t, []string{"closing"}, w.openDoubts())
	assert.EqualValues(t, 3, w.status().Closing.Missing)
	assert.EqualValues(t, 3, w.marchReport().Unsettled())

	w.setClosing(450, late)
	w.Wait(24 * time.Hour)
	assert.Equal(t, []float64{450}, w.UsedMB(late))
	w.setClosing(460, leapt)
	w.Wait(5 * time.Minute)
	assert.Equal(t, []float64{460}, w.UsedMB(leapt))
	assert.Equal(t, []string{"closing"}, w.openDoubts())
	assert.False(t, w.Simulated(neverUsed).Stopped)

	w.accept(brake.ClosingsInDoubt)
	assert.Empty(t, w.openDoubts())
	assert.True(t, w.Simulated(neverUsed).Stopped)
	assert.Zero(t, w.status().Closing.Missing)
	w.requireSound()
}

func TestClosingsAreJudgedAcrossRoundsAndStayWithheldWhileFar(t *testing.T) {
	t.Parallel()
	w, cards := farFleet(t, 24, 0)
	w.setClosing(37, cards[:12]...)
	w.Settle()
	assert.Empty(t, w.openDoubts())
	w.setClosing(37, cards[12:]...)
	w.Wait(24 * time.Hour)
	assert.Equal(t, []string{"closing"}, w.openDoubts())
	assert.Equal(t, []float64{10}, w.UsedMB(cards[12]))

	w.setClosing(12, cards[12:23]...)
	w.Wait(5 * time.Minute)
	assert.Equal(t, []float64{10}, w.UsedMB(cards[23]), "its figure has not returned")
	assert.Equal(t, []string{"closing"}, w.openDoubts())
	w.setClosing(12, cards[23])
	w.Wait(5 * time.Minute)
	assert.Empty(t, w.openDoubts())
	assert.EqualValues(t, 24, w.marchReport().Settled)
}

func TestCardWithNoMarkIsAskedAgainWhenItsCallFails(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-25 09:00")
	w.AddAccount("unicom", "unicom")
	cards := w.cardsOn("unicom", 2, "quarter")
	w.beginCycle("2026-03-28", cards...)
	w.readAll(cards, 20)
	w.setClosing(200, cards...)
	w.AtCarrier(cards[0], simulator.Edit{Failing: new(true)})
	w.GoTo("2026-03-30")
	assert.Equal(t, []float64{20}, w.UsedMB(cards[0]))
	assert.Equal(t, []float64{220}, w.UsedMB(cards[1]))
	assert.EqualValues(t, 1, w.Number("select sum(missing) from closing_passes"))

	w.AtCarrier(cards[0], simulator.Edit{Failing: new(false)})
	w.Wait(24 * time.Hour)
	assert.Equal(t, []float64{220}, w.UsedMB(cards[0]))
}
