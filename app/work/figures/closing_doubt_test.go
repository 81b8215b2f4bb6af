package figures_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/store"
	"simdesk/app/query/report"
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

func TestFarClosingsThatComeFewToARoundAreNeverApplied(t *testing.T) {
	t.Parallel()
	w, cards := farFleet(t, 24, 0)
	for day := range 3 {
		w.setClosing(37, cards[2*day:2*day+2]...)
		w.Wait(24 * time.Hour)
		assert.Equal(t, []string{"closing"}, w.openDoubts())
		assert.Empty(t, w.Entries(oplog.CycleSettled))
	}

	w.setClosing(12, cards[:23]...)
	w.setClosing(37, cards[23])
	w.Wait(24 * time.Hour)
	assert.Empty(t, w.openDoubts())
	assert.Equal(t, []float64{12}, w.UsedMB(cards[0]))
	assert.Equal(t, []float64{37}, w.UsedMB(cards[23]), "among enough sound ones it is believed")
	assert.EqualValues(t, 24, w.marchReport().Settled)
}

func TestAFarCreditDoesNotWaitForTheOtherCardsFigures(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-31 09:00")
	cards := w.cardsOn("mobile", 25, "small")
	falselyStopped, wrongUnit := cards[0], cards[1]
	w.readAll(cards, 10)
	w.Read(falselyStopped, 900)
	require.True(t, w.Simulated(falselyStopped).Stopped)

	w.beginCycle("2026-04-04", cards...)
	w.setClosing(300, falselyStopped)
	w.setClosing(10.0/1024, wrongUnit)
	w.Settle()
	assert.Equal(t, []float64{300}, w.UsedMB(falselyStopped))
	assert.False(t, w.Simulated(falselyStopped).Stopped)
	assert.Equal(t, []float64{10}, w.UsedMB(wrongUnit))
}

func TestClosingsStayWithheldWhileFarOnceTheyWereInDoubt(t *testing.T) {
	t.Parallel()
	w, cards := farFleet(t, 24, 37)
	w.Settle()
	w.setClosing(12, cards[:23]...)
	w.Wait(5 * time.Minute)
	assert.Equal(t, []float64{10}, w.UsedMB(cards[23]), "its figure has not returned")
	assert.Equal(t, []string{"closing"}, w.openDoubts())
	w.setClosing(12, cards[23])
	w.Wait(5 * time.Minute)
	assert.Empty(t, w.openDoubts())
	assert.EqualValues(t, 24, w.marchReport().Settled)
}

func TestAFarClosingWithTooFewToJudgeItByStopsNoCard(t *testing.T) {
	t.Parallel()
	w, cards := farFleet(t, 1, 900)
	w.Settle()
	assert.False(t, w.Simulated(cards[0]).Stopped)
	assert.Equal(t, []string{"closing"}, w.openDoubts())
	w.accept(brake.ClosingsInDoubt)
	assert.True(t, w.Simulated(cards[0]).Stopped)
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
	assert.Equal(t, cards[:1], w.unsettledInMarch("unicom"))

	w.AtCarrier(cards[0], simulator.Edit{Failing: new(false)})
	w.Wait(24 * time.Hour)
	assert.Equal(t, []float64{220}, w.UsedMB(cards[0]))
	assert.Empty(t, w.unsettledInMarch("unicom"))
}

func TestCardWithNoMarkIsUnsettledOnlyWhileItsCallFails(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-31 09:00")
	w.AddAccount("telecom", "telecom")
	cards := w.cardsOn("telecom", 3, "quarter")
	marked, idle := cards[1], cards[2]
	w.readAll(cards[:2], 10)
	assert.Empty(t, w.unsettledInMarch("telecom"), "no figure is due yet")

	w.beginCycle("2026-04-02", cards...)
	w.readAll(cards, 1)
	w.setClosing(12, cards[0])
	w.AtCarrier(idle, simulator.Edit{Failing: new(true)})
	w.GoTo("2026-04-04")
	assert.ElementsMatch(t, []string{marked, idle}, w.unsettledInMarch("telecom"))

	w.AtCarrier(idle, simulator.Edit{Failing: new(false)})
	w.Wait(24 * time.Hour)
	assert.Equal(t, []string{marked}, w.unsettledInMarch("telecom"))
	w.requireSound()
}

// unsettledInMarch lists the cards behind the report's count.
func (w world) unsettledInMarch(accountCode string) (iccids []string) {
	status, err := report.Open(w.Ctx, w.DB, apptest.Time("2026-03-01"))
	require.NoError(w.T, err)
	cycles, err := status.Ready.Cycles(w.Ctx, w.DB)
	require.NoError(w.T, err)
	cycle := cycles[slices.IndexFunc(cycles, func(c *report.Cycle) bool { return c.AccountCode == accountCode })]
	page, err := status.Ready.UnsettledCards(w.Ctx, w.DB, cycle, store.PageRequest{})
	require.NoError(w.T, err)
	for _, card := range page.Items {
		iccids = append(iccids, card.ICCID)
	}
	if cycle.ListsUnsettled() {
		assert.Len(w.T, iccids, int(cycle.Unsettled()))
	}
	return iccids
}
