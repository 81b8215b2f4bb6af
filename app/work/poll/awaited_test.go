package poll_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
)

// importCards adds cards as an import does, with none of their checks made, on a budget of 20 calls to a batch.
func importCards(w *apptest.World, n int) (iccids []string) {
	w.T.Helper()
	cards := make([]*fleet.Card, n)
	for i := range cards {
		cards[i] = &fleet.Card{ICCID: w.NextICCID(), AccountID: 1}
		iccids = append(iccids, cards[i].ICCID)
	}
	require.NoError(w.T, w.DB.Tx(w.Ctx, func(tx bun.Tx) error { return fleet.InsertCards(w.Ctx, tx, apptest.Staff, w.Clock.Now(), cards) }))
	w.Exec("update accounts set calls_per_second = 20; update call_budgets set shares = '{}'")
	w.Clock.Set(w.Clock.Now().Add(time.Minute))
	return iccids
}

// steps makes so many batches.
func steps(w *apptest.World, n int) {
	w.T.Helper()
	for range n {
		step(w)
	}
}

func orderNeedingRealName(w *apptest.World, card string) {
	w.T.Helper()
	draft := apptest.Months("REAL", 1, 1000)
	draft.RequiresRealName = true
	w.Sell(draft)
	_, err := w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(card), PackageCode: "REAL"})
	require.NoError(w.T, err)
}

func TestOrderGoesBeforeTheImportThatItsCardCameWith(t *testing.T) {
	w, _ := start(t, 0)
	card := importCards(w, 200)[199]
	orderNeedingRealName(w, card)
	steps(w, 3)

	assert.Equal(t, []subscription.Status{subscription.Active}, w.Statuses(card))
	assert.Equal(t, w.Clock.Now(), w.Card(card).Meter.ReadAt)
}

func TestNewCardGoesBeforeAnImportAndUrgentReadings(t *testing.T) {
	w, _ := start(t, 0)
	importCards(w, 200)
	w.Exec("update calls set class = ? where kind = 'usage'", schedule.Urgent)
	card, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: w.NextICCID(), Account: "mobile"})
	require.NoError(t, err)
	steps(w, 2)

	assert.Equal(t, w.Clock.Now(), w.Card(card.ICCID).Meter.ReadAt)
}

func TestRegistrationIsAwaitedForThreeDaysAfterTheOrder(t *testing.T) {
	w, _ := start(t, 0)
	card := w.NextICCID()
	w.AtCarrier(card, simulator.Edit{RealName: new(false)})
	_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: card, Account: "mobile"})
	require.NoError(t, err)
	w.Settle()
	class := func() schedule.Class {
		return schedule.Class(w.Number("select class from calls where kind = 'real_name'"))
	}
	require.Equal(t, schedule.Routine, class())

	orderNeedingRealName(w, card)
	w.Wait(70 * time.Hour)
	assert.Equal(t, schedule.Awaited, class())
	w.Wait(2 * time.Hour)
	assert.Equal(t, schedule.Routine, class())
}

func TestFirstStatusAndRealNameChecksOfAnImportYieldToRoutineReadings(t *testing.T) {
	w, old := start(t, 1)
	importCards(w, 40)
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	w.Carrier.ResetPeaks()
	steps(w, 3)

	assert.Equal(t, w.Clock.Now(), w.Card(old[0]).Meter.ReadAt)
	assert.Zero(t, calls(w, simulator.KindStatus)+calls(w, simulator.KindRealName))
}

func TestHastenMergesTurnsAsSoonerDoes(t *testing.T) {
	w, cards := start(t, 1)
	now, id := w.Clock.Now(), w.Card(cards[0]).ID
	row := func(turn schedule.Turn) []*schedule.Call {
		return []*schedule.Call{{CardID: id, Kind: schedule.Usage, AccountID: 1, Class: turn.Class, DueAt: turn.At, Why: turn.Why}}
	}
	require.NoError(t, w.DB.Tx(w.Ctx, func(tx bun.Tx) error {
		for _, was := range schedule.ClassesOf(schedule.Usage) {
			for _, class := range schedule.ClassesOf(schedule.Usage) {
				for _, later := range []time.Duration{-time.Minute, 0, time.Minute} {
					first := schedule.Turn{At: now, Class: was, Why: schedule.FirstReading}
					second := schedule.Turn{At: now.Add(later), Class: class, Why: schedule.NewPeriod}
					require.NoError(t, schedule.Put(w.Ctx, tx, row(first)))
					require.NoError(t, schedule.Hasten(w.Ctx, tx, row(second)))
					stored := row(first)[0]
					require.NoError(t, tx.NewSelect().Model(stored).WherePK().Scan(w.Ctx))
					stored.DueAt = stored.DueAt.In(now.Location())
					assert.Equal(t, first.Sooner(second), stored.Turn())
				}
			}
		}
		return nil
	}))
}

func TestFailedCallDoesNotPutOffANewerCommand(t *testing.T) {
	w, cards := start(t, 1)
	w.Order(cards[0], "M1000")
	w.Exec("update accounts set enforcing = false")
	w.Read(cards[0], 1200)
	w.Exec("update accounts set enforcing = true")
	w.Poller.Gateways = meanwhile{w.Accounts, func() {
		require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, cards[0], engine.Stop("stolen")))
		w.Exec("alter table cards add constraint broken check (sent is null)")
	}}
	require.True(t, step(w))

	assert.Contains(t, w.Logged(), "a card's call was set aside")
	assert.EqualValues(t, schedule.OneCard, w.Number("select class from calls where kind = 'command' and due_at <= ?", w.Clock.Now()))
}

func TestFailedCheckKeepsTheTurnThatAPersonGaveItMeanwhile(t *testing.T) {
	w, cards := start(t, 1)
	w.AtCarrier(cards[0], simulator.Edit{Failing: new(true)})
	w.Exec("update calls set due_at = ? where kind = 'status'", w.Clock.Now())
	w.Poller.Gateways = meanwhile{w.Accounts, func() {
		require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, cards[0], engine.Resume("asked", time.Time{})))
	}}
	require.True(t, step(w))

	assert.EqualValues(t, schedule.OneCard, w.Number("select class from calls where kind = 'status' and due_at <= ?", w.Clock.Now()))
}

func TestOutageDoesNotCostAnAwaitedCheckItsRank(t *testing.T) {
	w, cards := start(t, 1)
	w.Misbehave(simulator.Faults{Outage: true})
	w.Do(cards[0], engine.Resume("asked", time.Time{}))
	for range 3 {
		w.Exec("update call_budgets set backoff_until = null")
		w.Wait(5 * time.Minute)
	}

	assert.EqualValues(t, schedule.OneCard, w.Number("select class from calls where kind = 'status' and failures >= 3"))
}
