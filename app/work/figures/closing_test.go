package figures_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
)

func TestClosingChargesTheEndOfTheCycleOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-30 09:00")
	readInApril := w.card("quarter")
	unread := w.card("quarter")
	w.readAll([]string{readInApril, unread}, 400)
	w.beginCycle("2026-04-02 09:00", readInApril, unread)
	w.setClosing(460, readInApril, unread)
	w.Read(readInApril, 100)
	w.GoTo("2026-04-03 23:59")
	assert.Equal(t, []float64{500}, w.UsedMB(readInApril), "not before 72 hours")

	w.GoTo("2026-04-04")
	assert.Equal(t, []float64{560}, w.UsedMB(readInApril))
	w.Read(unread, 100)
	assert.Equal(t, []float64{560}, w.UsedMB(unread))
	assert.InDelta(t, 60, w.ledgerMB(unread, "2026-03-31", "2026-04-01"), 0, "on the cycle's last day")

	w.setClosing(999, readInApril)
	w.askAgain()
	assert.Equal(t, []float64{560}, w.UsedMB(readInApril), "once")
	require.Len(t, w.Entries(oplog.CycleSettled), 2)
	march := w.marchReport()
	assert.Equal(t, []int64{920 * mb, 920 * mb, 2, 0, 0}, []int64{march.CounterBytes, march.ChargedBytes, march.Settled, march.Unsettled(), march.Unsplit})
	w.requireSound()
}

func TestClosingCreditsAFalseMarkAndResumes(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-30 09:00")
	card := w.card("small")
	w.Read(card, 900)
	require.True(t, w.Simulated(card).Stopped)
	w.beginCycle("2026-04-04", card)
	w.setClosing(300, card)
	w.Settle()
	assert.Equal(t, []float64{300}, w.UsedMB(card))
	assert.False(t, w.Simulated(card).Stopped)
	assert.Equal(t, -600*mb, w.Entries(oplog.CycleSettled)[0].AmountBytes)
	w.requireSound()
}

func TestClosingMendsAResetThatWasNeverSeen(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-06-30 09:00")
	card := w.card("quarter")
	named := w.card("quarter")
	both := []string{card, named}
	w.readAll(both, 100)
	w.Clock.Set(apptest.Time("2026-07-02 09:00"))
	w.setClosing(100, both...)
	w.readAll(both, 150)
	w.GoTo("2026-07-10")
	w.readAll(both, 300)
	w.GoTo("2026-07-20")
	w.readAll(both, 600)
	w.setDayEnd(600, named)
	w.GoTo("2026-07-21 04:00")
	assert.InDelta(t, 500, w.ledgerMB(card, "2026-07-01", "2026-08-01"), 0)
	assert.InDelta(t, 600, w.ledgerMB(named, "2026-07-01", "2026-08-01"), 0, "a figure that names its month settles it sooner")

	w.beginCycle("2026-08-04", both...)
	w.setClosing(600, both...)
	w.Settle()
	for _, each := range both {
		assert.InDelta(t, 600, w.ledgerMB(each, "2026-07-01", "2026-08-01"), 0)
		assert.Equal(t, []float64{700}, w.UsedMB(each))
	}
}

func TestCardWithoutAClosingFigureIsUnsettledUntilItHasOne(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-30 09:00")
	cards := w.cardsOn("mobile", 4, "quarter")
	w.readAll(cards[:3], 400)
	w.beginCycle("2026-04-04", cards...)
	w.setClosing(400, cards[0])
	w.setClosing(0, cards[1], cards[3])
	w.Settle()
	for _, card := range cards[:3] {
		assert.Equal(t, []float64{400}, w.UsedMB(card))
	}
	march := w.marchReport()
	assert.Equal(t, []int64{3, 1, 2}, []int64{march.Cards, march.Settled, march.Unsettled()})

	w.setClosing(450, cards[2])
	w.Wait(24 * time.Hour)
	assert.Equal(t, []float64{450}, w.UsedMB(cards[2]))
	assert.EqualValues(t, 1, w.marchReport().Unsettled())
}

func TestClosingLeavesOutAFirstReadingAndStopsNobodyForAnEndedPeriod(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-30 09:00")
	w.Use("89860400000000000001", 300)
	known := w.card("quarter")
	refilled := w.card("monthly")
	idle := w.card("quarter")
	w.readAll([]string{known, refilled}, 400)
	w.beginCycle("2026-04-04", known, refilled)
	w.setClosing(460, known, idle)
	w.setClosing(900, refilled)
	w.Settle()
	assert.Equal(t, []float64{160}, w.UsedMB(known))
	assert.Equal(t, []float64{460}, w.UsedMB(idle))
	assert.Equal(t, []float64{0}, w.UsedMB(refilled))
	assert.Zero(t, w.Simulated(refilled).StopCalls)
	assert.Equal(t, 400*mb, w.marchReport().OverageBytes)
	assert.Len(t, w.Alerts(alert.UnmeteredUsage), 1, "nobody pays for it, so somebody is told")
	w.requireSound()
}

func TestClosingDoesNotRepeatACorrection(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-28 09:00")
	cards := w.cardsOn("mobile", 5, "quarter")
	correct := func(card string, used float64) {
		require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, w.Packages(card)[0].ID, used, "from the portal"))
	}
	correct(cards[4], 50)
	w.GoTo("2026-03-30 09:00")
	w.readAll(cards, 900)
	correct(cards[0], 300)
	correct(cards[1], 500)
	w.beginCycle("2026-04-02", cards...)
	correct(cards[2], 960)
	correct(cards[3], 920)
	w.setClosing(300, cards[:2]...)
	w.setClosing(960, cards[2:]...)
	w.GoTo("2026-04-04")
	for i, want := range []float64{300, 300, 960, 960, 1010} {
		assert.Equal(t, []float64{want}, w.UsedMB(cards[i]), "card %d", i)
	}
	assert.Zero(t, w.marchReport().Unsplit)

	w.beginCycle("2026-05-04", cards...)
	w.setClosing(40, cards[2])
	w.Settle()
	assert.Equal(t, []float64{1000}, w.UsedMB(cards[2]), "a correction is allowed for once")
	w.requireSound()
}

func TestDevicesCorrectionIsAllowedForOnceAmongItsCards(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-30 09:00")
	cards := w.AddCards("mobile", 2)
	w.AddDevice("gate", cards...)
	usageID := w.Order("gate", "quarter")
	w.readAll(cards, 400)
	require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, usageID, 700, "one card was wrong"))
	w.beginCycle("2026-04-04", cards...)
	w.setClosing(300, cards...)
	w.Settle()
	assert.Equal(t, []float64{600}, w.UsedMB(cards[0]))
	w.requireSound()
}

func TestClosingDoesNotChargeTwiceWhatALateResetCarriedOver(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-30 09:00")
	card := w.card("quarter")
	w.Read(card, 400)
	w.Clock.Set(apptest.Time("2026-04-01 00:05"))
	w.Read(card, 460)
	w.setClosing(460, card)
	w.GoTo("2026-04-04 01:00")
	assert.Equal(t, []float64{460}, w.UsedMB(card))
	w.Read(card, 30)
	assert.Equal(t, []float64{490}, w.UsedMB(card))
	w.requireSound()
}

func TestClosingFollowsCardsThatMovedOrWereReplaced(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-28 09:00")
	w.AddAccount("other", "onelink")
	cards := w.cardsOn("mobile", 4, "quarter")
	movedWithin, movedAfter, replaced, retired := cards[0], cards[1], cards[2], cards[3]
	leaver := w.AddCard()
	w.AddDevice("gate", leaver)
	usageID := w.Order("gate", "quarter")
	cards = append(cards, leaver)
	w.Wait(time.Minute)
	w.readAll(cards, 400)

	w.Do(movedWithin, engine.Move("other"))
	w.Do(retired, engine.Retire("lost"))
	successor := w.NextICCID()
	require.NoError(t, w.Engine.Replace(w.Ctx, apptest.Staff, engine.Replacement{OldICCID: replaced, New: fleet.Draft{ICCID: successor}, Reason: "broken"}))
	w.Settle()
	w.beginCycle("2026-04-02", cards...)
	w.Do(movedAfter, engine.Move("other"))
	require.NoError(t, w.Engine.Leave(w.Ctx, apptest.Staff, leaver))
	w.setClosing(460, cards...)
	w.GoTo("2026-04-10")
	for _, card := range []string{movedWithin, movedAfter, successor, retired} {
		assert.Equal(t, []float64{460}, w.UsedMB(card), card)
	}
	assert.Equal(t, 460*mb, w.Number("select used_bytes from package_usages where id = ?", usageID))
	w.requireSound()
}

func TestClosingCatchesUpAfterDowntime(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-30 09:00")
	card := w.card("quarter")
	w.Read(card, 400)
	w.beginCycle("2026-04-10", card)
	w.setClosing(460, card)
	w.beginCycle("2026-05-10", card)
	w.setClosing(200, card)
	w.Read(card, 30)
	assert.Equal(t, []float64{690}, w.UsedMB(card))
	assert.InDelta(t, 200, w.ledgerMB(card, "2026-04-01", "2026-05-01"), 0, "a cycle with no reading at all")
	w.requireSound()
}

func TestCallForEachCardSkipsThoseWithNoSignOfTraffic(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-25 09:00")
	w.AddAccount("unicom", "unicom")
	cards := w.cardsOn("unicom", 5, "quarter")
	w.Read(cards[0], 400)
	w.beginCycle("2026-03-28", cards...)
	w.Read(cards[1], 5)
	w.setClosing(460, cards...)
	w.GoTo("2026-03-30")
	assert.Equal(t, 2, w.calls("unicom", simulator.KindClosing))
	assert.Equal(t, []float64{460}, w.UsedMB(cards[0]))
	assert.Equal(t, []float64{465}, w.UsedMB(cards[1]))
}

// farFleet has read 10 MB on each card at the end of March, which closes at another figure.
func farFleet(t *testing.T, n int, closing float64) (world, []string) {
	w := newWorld(t, "2026-03-31 09:00")
	cards := w.cardsOn("mobile", n, "small")
	w.readAll(cards, 10)
	w.beginCycle("2026-04-04", cards...)
	w.setClosing(closing, cards...)
	return w, cards
}

func TestClosingsFarFromTheirMarksAreInDoubtUntilTheyReturn(t *testing.T) {
	t.Parallel()
	w, cards := farFleet(t, 20, 12)
	w.setClosing(900, cards[:11]...)
	w.Settle()
	w.Wait(time.Hour)
	assert.Equal(t, []string{"closing"}, w.openDoubts())
	assert.Zero(t, w.Number("select count(*) from package_usages where used_bytes <> ?", 10*mb))
	examined, err := brake.Examine(w.Ctx, w.DB, w.account(), brake.ClosingsInDoubt)
	require.NoError(t, err)
	assert.InDelta(t, 90, examined.Witnesses[0].Jump(), 0)
	w.Read(cards[0], 5)
	assert.Equal(t, []float64{15}, w.UsedMB(cards[0]), "live readings go on")

	w.setClosing(12, cards...)
	w.Wait(5 * time.Minute)
	assert.Empty(t, w.openDoubts())
	assert.EqualValues(t, 20, w.marchReport().Settled)
	assert.Equal(t, []float64{12}, w.UsedMB(cards[1]))
}

func TestLowClosingsCreditNothingUntilAccepted(t *testing.T) {
	t.Parallel()
	w, cards := farFleet(t, 20, 2)
	w.Settle()
	assert.Equal(t, []float64{10}, w.UsedMB(cards[19]))
	w.accept(brake.ClosingsInDoubt)
	assert.Empty(t, w.openDoubts())
	assert.Equal(t, []float64{2}, w.UsedMB(cards[19]))
}

func TestFewClosingsAreDoubtedOnlyInAWrongUnit(t *testing.T) {
	t.Parallel()
	for closing, want := range map[float64]float64{100: 100, 10 * 1024: 10} {
		w, cards := farFleet(t, 3, closing)
		w.Settle()
		assert.Equal(t, []float64{want}, w.UsedMB(cards[0]))
	}
}

func TestClosingsOneByOneWaitForEnoughToJudgeBy(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "2026-03-26 09:00")
	w.AddAccount("unicom", "unicom")
	cards := w.cardsOn("unicom", 21, "small")
	w.readAll(cards, 10)
	w.Exec("update accounts set calls_per_second = 8 where code = 'unicom'") // A turn then has 16 calls.
	w.beginCycle("2026-03-30", cards...)
	w.setClosing(900, cards...)
	w.Settle()
	assert.Equal(t, []string{"closing"}, w.openDoubts())
	assert.Empty(t, w.Entries(oplog.CycleSettled))

	w.Exec("update accounts set calls_per_second = 1000 where code = 'unicom'")
	w.GoTo("2026-04-30")
	assert.Empty(t, w.openDoubts(), "the next cycle is not held up")
	assert.Empty(t, w.Entries(oplog.CycleSettled))
}
