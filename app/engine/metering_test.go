package engine_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

// start returns a world with one card, first read at 0 MB, and a small catalogue.
// When the test ends, every balance must equal its ledger entries.
func start(t *testing.T, now string) (*apptest.World, string) {
	t.Helper()
	t.Parallel()
	w := apptest.New(t, now)
	w.Sell(apptest.Months("M1000", 1, 1000), apptest.Months("M2000", 1, 2000), apptest.Months("Q1000", 3, 1000),
		apptest.Days("D15", 15, 1000), apptest.Days("D30", 30, 1000), apptest.Days("D500", 30, 500), apptest.AddOn("A500", 500))
	t.Cleanup(func() {
		w.Ctx = context.WithoutCancel(w.Ctx)
		assert.Zero(t, w.Number(`select count(*) from package_usages u
			where used_bytes + (select coalesce(sum(used_bytes), 0) from past_periods where usage_id = u.id)
				<> (select coalesce(sum(bytes), 0) from usage_entries where usage_id = u.id)`), "balances that differ from the ledger")
	})
	return w, w.AddCard()
}

func unpackagedMB(w *apptest.World) float64 {
	return volume.ToMB(w.Number("select coalesce(sum(bytes), 0) from usage_entries where usage_id = 0"))
}

func TestDeviceIsChargedByAllItsCardsAndOneNeverReadAddsNothing(t *testing.T) {
	w, first := start(t, "2026-03-10")
	second, unread := w.AddCard(), "89860400000000000003"
	w.AtCarrier(unread, simulator.Edit{Failing: new(true), UsageBytes: new(900 * volume.MB)})
	require.Equal(t, unread, w.AddCard())
	w.AddDevice("D1", first, second, unread)
	w.Order("D1", "M1000")

	w.Read(first, 300)
	w.Read(second, 400)

	assert.Equal(t, []float64{700}, w.UsedMB(first))
	assert.Zero(t, w.Card(unread).Meter.ReadAt)
}

func TestUsageUnderThePredecessorDoesNotCountAgainstTheSuccessor(t *testing.T) {
	w, card := start(t, "2026-03-01 09:00")
	w.Order(card, "D15", "D500")
	w.Read(card, 900)
	w.GoTo("2026-03-16 00:00:10")
	w.Read(card, 950)

	assert.Equal(t, []float64{900, 50}, w.UsedMB(card))
	assert.Zero(t, w.Simulated(card).StopCalls)
}

func TestChargesAcrossAHandOverAddUpToTheCounter(t *testing.T) {
	w, card := start(t, "2026-03-01 09:00")
	w.Order(card, "D15", "D500")
	w.Read(card, 500)
	w.Use(card, 501)
	w.GoTo("2026-03-16 00:00:10")

	assert.Equal(t, []float64{501, 0}, w.UsedMB(card))
}

func TestPackageByDaysAddsUpAcrossTheCarriersReset(t *testing.T) {
	w, card := start(t, "2026-03-20")
	w.Order(card, "D30")
	w.GoTo("2026-03-31 12:00")
	w.Read(card, 400)
	w.GoTo("2026-04-01 12:00")
	w.Read(card, 100)

	assert.Equal(t, []float64{500}, w.UsedMB(card))
	assert.Equal(t, 400*volume.MB, w.Number("select counter_bytes from cycle_totals"))
}

func TestUnicomsResetOnThe27thDoesNotRefillThePackage(t *testing.T) {
	w, _ := start(t, "2026-03-01 09:00")
	w.AddAccount("unicom", "unicom")
	card := w.AddCards("unicom", 1)[0]
	w.Order(card, "M1000")
	w.GoTo("2026-03-26 12:00")
	w.Read(card, 900)
	w.GoTo("2026-03-27 12:00")
	w.Read(card, 50)

	assert.Equal(t, []float64{950}, w.UsedMB(card))
}

// january leaves a card at a figure on 31 January, with February's package queued.
func january(t *testing.T, mb float64) (*apptest.World, string) {
	t.Helper()
	w, card := start(t, "2026-01-10")
	w.Order(card, "M1000", "M1000")
	w.GoTo("2026-01-31 12:00")
	w.Read(card, mb)
	w.GoTo("2026-02-01 00:00:10")
	return w, card
}

func TestCounterThatResetsLateIsNotChargedTwice(t *testing.T) {
	w, card := january(t, 1200)
	w.GoTo("2026-02-02 08:00")
	w.Read(card, 5)

	assert.Equal(t, []float64{1200, 5}, w.UsedMB(card))
	assert.Equal(t, 1, w.Simulated(card).StopCalls, "only January's stop")
	assert.False(t, w.Simulated(card).Stopped)
}

func TestStaleEchoAfterAResetIsIgnored(t *testing.T) {
	w, card := january(t, 1200)
	w.Read(card, 0, 1200, 5)
	w.Wait(time.Hour)

	assert.Equal(t, []float64{1200, 5}, w.UsedMB(card))
	assert.Equal(t, 1, w.Simulated(card).StopCalls, "only January's stop")
}

func TestOneZeroInMidMonthIsAnAnomaly(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Read(card, 800, 0, 810)

	assert.Equal(t, []float64{810}, w.UsedMB(card))
	assert.Len(t, w.Entries(oplog.Anomaly), 1)
}

func TestResetReplacesWhatTheCycleHadCharged(t *testing.T) {
	w, card := january(t, 10)
	w.Read(card, 800, 0, 810)

	assert.Equal(t, []float64{10, 810}, w.UsedMB(card))
}

func TestResetAfterTheFirst72HoursIsBelievedOnTheThirdReading(t *testing.T) {
	w, card := january(t, 1200)
	w.GoTo("2026-02-05 12:00")
	w.Read(card, 5, 5, 5, 300)

	assert.Equal(t, []float64{1200, 295}, w.UsedMB(card))
}

func TestCounterThatRecoversUndoesTheCredit(t *testing.T) {
	w, card := start(t, "2026-03-01 09:00")
	w.Order(card, "D15", "D500")
	w.Read(card, 900)
	w.GoTo("2026-03-16 00:00:10")
	w.Read(card, 1, 2, 3)
	require.Equal(t, []float64{3, 0}, w.UsedMB(card))
	w.Read(card, 950)

	assert.Equal(t, []float64{900, 50}, w.UsedMB(card))
	assert.Zero(t, w.Simulated(card).StopCalls)
}

func TestUnitErrorIsCreditedBackAndTheCardResumed(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Read(card, 100, 102400, 102500)
	require.True(t, w.Simulated(card).Stopped)

	// Nobody asks: the re-read after a stop, and two more below the mark, come by themselves.
	w.Use(card, 101)
	w.Check(card, schedule.Usage)
	w.Wait(5 * time.Minute)
	w.Wait(5 * time.Minute)

	assert.Equal(t, []float64{101}, w.UsedMB(card))
	assert.False(t, w.Simulated(card).Stopped)
	assert.Equal(t, []subscription.Status{subscription.Active}, w.Statuses(card))
}

func TestLargeCreditRaisesUnmeteredUsageUntilTheDayEnds(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Read(card, 800, 10, 10, 10, 110)

	assert.Equal(t, []float64{110}, w.UsedMB(card))
	require.Len(t, w.Alerts(alert.UnmeteredUsage), 1)
	assert.Zero(t, w.Alerts(alert.UnmeteredUsage)[0].ResolvedAt)
	w.GoTo("2026-03-11 00:01")
	assert.NotZero(t, w.Alerts(alert.UnmeteredUsage)[0].ResolvedAt)
}

func TestSameReadingTwiceIsChargedOnce(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Read(card, 300, 300)

	assert.Equal(t, []float64{300}, w.UsedMB(card))
}

// readingOf applies a figure that no carrier gave.
func readingOf(w *apptest.World, mb int64) func(*engine.Change, []*fleet.Card) error {
	reading := meter.Reading{Bytes: mb * volume.MB, At: w.Clock.Now()}
	return func(c *engine.Change, cards []*fleet.Card) error {
		return c.ApplyReadings([]engine.Reading{{Card: cards[0], Reading: reading, RequestedAt: reading.At}})
	}
}

func TestAReadingLocksOnlyTheFormerHoldersThatItCanReach(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.AddDevice("D1", card)
	w.Order("D1", "Q1000")
	device := w.Card(card).HolderID
	w.Use(card, 30)
	require.NoError(t, w.Engine.Leave(w.Ctx, apptest.Staff, card))
	w.Clock.Set(apptest.Time("2026-03-10 00:10"))
	w.Order(card, "Q1000")
	w.Use(card, 0)
	w.GoTo("2026-04-02")

	other, err := w.DB.BeginTx(w.Ctx, nil)
	require.NoError(t, err)
	defer func() { require.NoError(t, other.Rollback()) }()
	_, err = other.ExecContext(w.Ctx, "select from holders where id = ? for update", device)
	require.NoError(t, err)
	left, err := w.Engine.OnCards(w.Ctx, oplog.System, []int64{w.Card(card).ID}, readingOf(w, 70))
	require.NoError(t, err)
	assert.Empty(t, left)
	assert.Equal(t, []float64{70}, w.UsedMB(card))
}

func TestTwoPollsAtOnceChargeOnce(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	id := w.Card(card).ID

	together(t, 2, func(int) error {
		_, err := w.Engine.OnCards(w.Ctx, oplog.System, []int64{id}, readingOf(w, 300))
		return err
	})

	assert.Equal(t, []float64{300}, w.UsedMB(card))
}

func TestFirstReadingOnlySetsTheMark(t *testing.T) {
	w, _ := start(t, "2026-03-10")
	w.Use("89860400000000000002", 5000)
	card := w.AddCard()
	w.Order(card, "M1000")
	w.Read(card, 5010)

	assert.Equal(t, []float64{10}, w.UsedMB(card))
}

func TestTrafficFromBeforeAPackageIsUnpackaged(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Use(card, 1500)
	w.Clock.Set(apptest.Time("2026-03-10 00:30"))
	w.Order(card, "M1000")

	assert.Equal(t, []float64{0}, w.UsedMB(card))
	assert.InDelta(t, 1500, unpackagedMB(w), 0)
	assert.Len(t, w.Alerts(alert.UnmeteredUsage), 1)
}

func TestTrafficPostedWithinTheLagGoesToThePredecessor(t *testing.T) {
	w, _ := start(t, "2026-03-01 09:00")
	w.AddAccount("late", "onelink", func(d *carrieraccount.Draft) { d.LagSeconds = 900 })
	card := w.AddCards("late", 1)[0]
	w.Order(card, "D15", "D500")
	w.GoTo("2026-03-15 23:30")
	w.GoTo("2026-03-16 00:00:10")
	w.Read(card, 600)
	w.Use(card, 700)

	w.GoTo("2026-03-16 00:15")
	assert.Equal(t, apptest.Time("2026-03-16 00:15"), w.Card(card).Meter.ReadAt, "read once the lag has passed")
	w.Read(card, 710)
	assert.Equal(t, []float64{700, 10}, w.UsedMB(card))
}

func TestResetCounterOfALapsedCardGoesToTheCyclesFirstPackage(t *testing.T) {
	w, card := start(t, "2026-01-10")
	w.Order(card, "M1000")
	w.Read(card, 900)
	w.GoTo("2026-02-01 09:00")
	require.True(t, w.Card(card).Holds.Has(hold.NoPackage))
	w.Order(card, "M1000")
	w.GoTo("2026-02-01 10:00")
	w.Read(card, 40)

	assert.Equal(t, []float64{900, 40}, w.UsedMB(card))
	assert.Zero(t, unpackagedMB(w))
}

func TestChargeFillsTheMainPackageThenAddOnsAndLeavesOverageOnTheMain(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000", "A500", "A500")
	w.Read(card, 1600)
	assert.Equal(t, []float64{1000, 500, 100}, w.UsedMB(card))

	w.Read(card, 2200)
	w.Order(card, "A500")
	assert.Equal(t, []float64{1200, 500, 500, 0}, w.UsedMB(card), "a new add-on starts at zero")
}

func TestCreditComesOffTheNewestChargeFirst(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Read(card, 1200)
	w.Order(card, "A500")
	w.Read(card, 90000, 1300, 1300, 1300)

	assert.Equal(t, []float64{1200, 100}, w.UsedMB(card))
}

func TestCreditDoesNotRepeatACorrection(t *testing.T) {
	w, card := start(t, "2026-03-10")
	usage := w.Order(card, "M1000")
	w.Read(card, 100, 102400)
	require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, usage, 100, "carrier's unit error"))
	w.Read(card, 100, 100, 100, 150)

	assert.Equal(t, []float64{150}, w.UsedMB(card))
}

func TestLateTrafficGoesToThePeriodThatARefillClosed(t *testing.T) {
	w, card := start(t, "2026-03-10 08:00")
	daily := apptest.Days("DAILY", 30, 100)
	daily.Reset = catalog.Daily
	w.Sell(daily)
	w.Order(card, "DAILY")
	w.Read(card, 60)
	w.Use(card, 400)
	w.GoTo("2026-03-13 00:00:10")

	assert.Equal(t, []float64{0}, w.UsedMB(card))
	assert.Equal(t, 400*volume.MB, w.Number("select used_bytes from past_periods"))
	assert.Zero(t, w.Simulated(card).StopCalls)
	assert.Len(t, w.Alerts(alert.UnmeteredUsage), 1, "300 MB of overage on a period that had ended")
}

func TestAVoidedAddOnTakesNoLateTraffic(t *testing.T) {
	for name, readAt := range map[string]string{"in the same period": "2026-03-10 10:00", "after its main package has ended": "2026-04-01 00:00:10"} {
		t.Run(name, func(t *testing.T) {
			w, card := start(t, "2026-03-10 08:00")
			w.Sell(apptest.AddOn("EXTRA", 40))
			w.Order(card, "M1000")
			voided := w.Order(card, "EXTRA")
			w.Order(card, "EXTRA")
			w.GoTo("2026-03-10 08:30")
			w.Read(card, 990)
			w.Clock.Set(w.Clock.Now().Add(time.Minute))
			require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, voided, "a mistake"))
			w.Use(card, 1030)
			w.GoTo(readAt)

			assert.Equal(t, []float64{1000, 0, 30}, w.UsedMB(card))
		})
	}
}

// together runs n calls at the same instant.
func together(t *testing.T, n int, call func(i int) error) {
	t.Helper()
	var group errgroup.Group
	gate := make(chan struct{})
	for i := range n {
		group.Go(func() error {
			<-gate
			return call(i)
		})
	}
	close(gate)
	require.NoError(t, group.Wait())
}
