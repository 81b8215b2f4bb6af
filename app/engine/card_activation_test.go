package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
)

func makeInactive(w *apptest.World, stage simulator.Stage, cards ...string) {
	w.T.Helper()
	for _, card := range cards {
		w.AtCarrier(card, simulator.Edit{Inactive: new(true), Stage: &stage})
	}
	w.Exec("update calls set due_at = ? where kind = ?", w.Clock.Now(), schedule.Status)
	w.Settle()
}

func TestAPackageActivatesItsCardAtEveryCarrier(t *testing.T) {
	w, _ := start(t, "2026-03-10 10:00")
	for _, adapter := range []string{"onelink", "unicom", "telecom", "cisco"} {
		w.AddAccount(adapter, adapter)
		require.NoError(t, carrieraccount.Enforce(w.Ctx, w.DB, apptest.Staff, adapter))
		card := w.AddCards(adapter, 1)[0]
		makeInactive(w, simulator.InTest, card)
		require.Zero(t, w.Simulated(card).ActivateCalls, "%s: it has no package", adapter)

		order := func(e *engine.Engine) error {
			_, err := e.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(card), PackageCode: "M1000"})
			return err
		}
		preview, err := w.Engine.Preview(order)
		require.NoError(t, err)
		assert.Equal(t, engine.Activates, preview.Cards[0].Effect, adapter)

		w.Order(card, "M1000")
		assert.Equal(t, hold.Running, w.Card(card).State, adapter)
		assert.Equal(t, 1, w.Simulated(card).ActivateCalls, adapter)
	}
	assert.Len(t, w.Entries(oplog.CardActivated), 4)
}

func TestAHeldCardIsActivatedOnlyOnceTheHoldIsLifted(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	makeInactive(w, simulator.InStock, card)
	w.Do(card, engine.Stop("not shipped"))
	w.Order(card, "M1000")
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, card, engine.ActivateCard), "error.activation_not_paid_for")
	assert.Zero(t, w.Simulated(card).ActivateCalls)

	w.Do(card, engine.Resume("shipped", time.Time{}))
	assert.False(t, w.Simulated(card).Inactive)
}

func TestAnObservingAccountActivatesOnlyOnRequest(t *testing.T) {
	w, _ := start(t, "2026-03-10 10:00")
	w.AddAccount("new", "unicom")
	cards := w.AddCards("new", 3)
	makeInactive(w, simulator.InStock, cards...)
	asked, waiting := cards[0], cards[1]
	w.Order(asked, "M1000")
	w.Order(waiting, "M1000")
	require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, w.Order(cards[2], "M1000"), "a mistake"))
	assert.Zero(t, w.Simulated(asked).ActivateCalls)

	w.Do(asked, engine.ActivateCard)
	assert.Equal(t, apptest.Staff, w.Entries(oplog.CardActivated)[0].Actor)
	assert.True(t, w.Simulated(waiting).Inactive)

	require.NoError(t, carrieraccount.Enforce(w.Ctx, w.DB, apptest.Staff, "new"))
	w.Settle()
	assert.False(t, w.Simulated(waiting).Inactive)
	assert.Zero(t, w.Simulated(cards[2]).ActivateCalls, "its package was voided meanwhile")
}

func TestAFailingActivationIsRetriedAndAlerted(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	makeInactive(w, simulator.Awaiting, card)
	w.AtCarrier(card, simulator.Edit{Failing: new(true)})
	w.Order(card, "M1000")
	w.Wait(30 * time.Second)
	w.Wait(time.Minute)
	require.Equal(t, hold.Activate, w.Card(card).Failing)
	require.Len(t, w.Alerts(alert.CommandFailed), 1)

	w.AtCarrier(card, simulator.Edit{Failing: new(false)})
	w.Wait(2 * time.Minute)
	assert.Equal(t, hold.Running, w.Card(card).State)
	assert.NotZero(t, w.Alerts(alert.CommandFailed)[0].ResolvedAt)
}

func TestACardThatSomebodyElseActivatedAndStoppedIsLeftStopped(t *testing.T) {
	w, card := startOn(t, "cisco")
	makeInactive(w, simulator.InStock, card)
	w.AtCarrier(card, simulator.Edit{Inactive: new(false), Stopped: new(true)})
	w.Order(card, "M1000")

	assert.Equal(t, hold.FoundStopped, w.Card(card).State)
	assert.True(t, w.Simulated(card).Stopped)
	assert.Empty(t, w.Entries(oplog.CardActivated))
}

func TestAMassOfActivationsGoesOneByOneAndAfterStops(t *testing.T) {
	w, _ := start(t, "2026-03-10 10:00")
	cards := w.AddCards("mobile", 105)
	makeInactive(w, simulator.InStock, cards...)
	w.OrderForAll(cards, "M1000")
	assert.EqualValues(t, len(cards), w.Number("select count(*) from calls where kind = 'command' and class = ?", schedule.ActivateInBulk))
	assert.Positive(t, schedule.ActivateInBulk.Compare(schedule.StopForNoPackage))

	w.Settle()
	assert.Len(t, w.Entries(oplog.CardActivated), len(cards))
	assert.Zero(t, w.Carrier.Peaks("onelink")[simulator.KindCommandBatch].Calls)
}

func TestAFirstUsePackageActivatesOnlyACardThatCannotActivateItself(t *testing.T) {
	w, inStock := startOn(t, "unicom")
	ready := w.AddCards("unicom", 1)[0]
	makeInactive(w, simulator.InStock, inStock)
	makeInactive(w, simulator.Awaiting, ready)
	silent := apptest.Days("SILENT", 30, 1000)
	silent.StartOnFirstUse = true
	w.Sell(silent)
	w.Order(inStock, "SILENT")
	waiting := w.Order(ready, "SILENT")
	assert.False(t, w.Simulated(inStock).Inactive)
	assert.Zero(t, w.Simulated(ready).ActivateCalls)
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, ready, engine.ActivateCard), "error.activates_itself")

	w.Wait(181 * 24 * time.Hour)
	require.True(t, w.Packages(ready).Find(waiting).Current())
	assert.Equal(t, 1, w.Simulated(ready).ActivateCalls, "its package has started")
}

func TestAPoolsMembersAreActivatedWithItsPackageOrAsTheyJoin(t *testing.T) {
	w, first := start(t, "2026-03-10 10:00")
	later := w.AddCard()
	makeInactive(w, simulator.InStock, first, later)
	w.AddPool("P", first)
	require.Zero(t, w.Simulated(first).ActivateCalls)

	w.OrderForPool("P", "M1000")
	assert.Equal(t, hold.Running, w.Card(first).State)
	require.NoError(t, w.Engine.JoinPool(w.Ctx, apptest.Staff, "P", later))
	w.Settle()
	assert.Equal(t, hold.Running, w.Card(later).State)

	w.Do(later, engine.Retire("scrapped"))
	w.Do(later, engine.Unretire("a mistake"))
	assert.True(t, w.Card(later).Holds.Has(hold.Manual), "it has left the pool, so nobody pays for it")
}
