package poll_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/work/poll"
)

// doAll applies an action to many cards at once, and does not settle.
func doAll(w *apptest.World, iccids []string, action engine.Action) {
	w.T.Helper()
	var ids []int64
	require.NoError(w.T, w.DB.NewRaw("select id from cards where iccid = any(?)", pgdialect.Array(iccids)).Scan(w.Ctx, &ids))
	left, err := w.Engine.OnCards(w.Ctx, apptest.Staff, ids, func(c *engine.Change, cards []*fleet.Card) error {
		for _, card := range cards {
			require.NoError(w.T, action(c, card))
		}
		return nil
	})
	require.NoError(w.T, err)
	require.Empty(w.T, left)
	w.Carrier.ResetPeaks()
}

func inState(w *apptest.World, state hold.State) int {
	return int(w.Number("select count(*) from cards where state = ?", state))
}

func TestHundredsOfCommandsTakeThreeCallsAHundredAndLeaveOutCardsInTheirCoolDown(t *testing.T) {
	w, cards := start(t, 201)
	doAll(w, cards[:200], engine.Stop("unpaid"))
	w.Settle()
	assert.Equal(t, 200, inState(w, hold.Stopped))
	assert.Len(t, w.Entries(oplog.Stopped), 200)
	assert.Equal(t, 2, calls(w, simulator.KindCommandBatch))
	assert.Equal(t, 6, calls(w, simulator.KindAll))

	w.Wait(3 * time.Minute)
	cooling := cards[200]
	w.Do(cooling, engine.Stop("unpaid"))
	doAll(w, cards, engine.Resume("paid", time.Time{}))
	w.Settle()
	assert.Equal(t, 200, inState(w, hold.Running))
	assert.Equal(t, 6, calls(w, simulator.KindAll))
	assert.Zero(t, w.Simulated(cooling).ResumeCalls)
	assert.False(t, w.Simulated(cards[0]).Stopped)
	assert.Equal(t, apptest.Staff, w.Entries(oplog.Resumed)[0].Actor)
	assert.Zero(t, w.Number("select count(*) from command_jobs"))
}

func TestRefusedBatchGoesOneByOneAtOnceAndCountsAsNoFailure(t *testing.T) {
	w, cards := start(t, 100)
	w.Do(cards[0], engine.Stop("unpaid"))
	w.Wait(3 * time.Minute)
	w.Do(cards[0], engine.Resume("paid", time.Time{}))
	w.Exec("update accounts set cool_down_seconds = 0") // The carrier's is still three minutes.
	doAll(w, cards, engine.Stop("unpaid"))
	w.Settle()

	assert.Equal(t, 1, calls(w, simulator.KindCommandBatch))
	assert.Equal(t, 99, inState(w, hold.Stopped))
	assert.EqualValues(t, 1, w.Number("select count(*) from cards where failures > 0"))
}

func TestBatchDoesNotMakeAnothersStopOurs(t *testing.T) {
	w, cards := start(t, 100)
	w.AtCarrier(cards[7], simulator.Edit{Stopped: new(true)})
	doAll(w, cards, engine.Stop("unpaid"))
	w.Settle()

	assert.Equal(t, 1, calls(w, simulator.KindCommand))
	assert.Equal(t, 100, inState(w, hold.Stopped))
	assert.Empty(t, w.Card(cards[7]).StopOwner)
	assert.Equal(t, hold.Us, w.Card(cards[8]).StopOwner)
}

func TestBatchGoesByTheCarriersNumbersAndNotByOurs(t *testing.T) {
	w, cards := start(t, 101)
	mistyped, bystander := cards[0], cards[100]
	w.AtCarrier(mistyped, simulator.Edit{MSISDN: new("1449999999999")})
	w.AtCarrier(bystander, simulator.Edit{MSISDN: new(w.Card(mistyped).MSISDN)})
	doAll(w, cards[:100], engine.Stop("unpaid"))
	w.Settle()

	assert.True(t, w.Simulated(mistyped).Stopped)
	assert.False(t, w.Simulated(bystander).Stopped)
}

func TestSlowJobIsAskedAboutUntilItFinishes(t *testing.T) {
	w, cards := start(t, 100)
	w.Misbehave(simulator.Faults{JobDelayMS: 90_000})
	doAll(w, cards, engine.Stop("unpaid"))
	w.Settle()
	w.Wait(time.Minute)
	require.Equal(t, 100, inState(w, hold.Stopping))

	w.Wait(time.Minute)
	assert.Equal(t, 100, inState(w, hold.Stopped))
	assert.Zero(t, calls(w, simulator.KindCommand)+calls(w, simulator.KindStatus))
}

func TestNoBatchStartsWhileConfirmationsAreBehind(t *testing.T) {
	w, cards := start(t, 100)
	doAll(w, cards, engine.Stop("unpaid"))
	w.Exec(`update accounts set calls_per_second = 1;
		insert into command_jobs (account_id, carrier_id, started_at, took_micros, ask_at, cards) select 1, n, ?0, 0, ?0, '[]' from generate_series(1, 2) n`,
		w.Clock.Now())
	require.False(t, step(w))

	w.Exec("delete from command_jobs where carrier_id = '1'; update accounts set calls_per_second = 100")
	step(w)
	assert.Equal(t, 1, calls(w, simulator.KindCommandBatch))
}

func TestCardsOfAJobThatNeverFinishesAreVerified(t *testing.T) {
	w, cards := start(t, 100)
	w.Misbehave(simulator.Faults{JobDelayMS: 3_600_000})
	doAll(w, cards, engine.Stop("unpaid"))
	w.Settle()
	w.Wait(hold.JobPatience)

	assert.Equal(t, 100, inState(w, hold.Stopped))
	assert.Zero(t, calls(w, simulator.KindCommand))
	assert.Zero(t, w.Number("select count(*) from command_jobs"))
}

func TestLostAnswerToABatchLeavesTheStopsOurs(t *testing.T) {
	w, cards := start(t, 100)
	w.Misbehave(simulator.Faults{DropReplies: true})
	doAll(w, cards, engine.Stop("unpaid"))
	w.Settle()
	w.Misbehave(simulator.Faults{})
	w.Wait(30 * time.Second)

	assert.Equal(t, 1, calls(w, simulator.KindCommandBatch))
	assert.EqualValues(t, 100, w.Number("select count(*) from cards where state = 'stopped' and stop_owner = 'us'"))
}

// dying is a carrier after whose batch change the process dies.
type dying struct {
	poll.Gateways
	die func()
}

type dyingGateway struct {
	carrier.Gateway
	carrier.Identifier
	carrier.BatchChanger
	die func()
}

func (d dying) Gateway(a *carrieraccount.Account) (carrier.Gateway, error) {
	gateway, err := d.Gateways.Gateway(a)
	return dyingGateway{gateway, gateway.(carrier.Identifier), gateway.(carrier.BatchChanger), d.die}, err
}

func (g dyingGateway) StartChange(ctx context.Context, cards []carrier.Card, want carrier.State) (string, error) {
	defer g.die()
	return g.BatchChanger.StartChange(ctx, cards, want)
}

func TestBatchSurvivesACrashAfterItWasSent(t *testing.T) {
	w, cards := start(t, 100)
	doAll(w, cards, engine.Stop("unpaid"))
	alive, die := context.WithCancel(w.Ctx)
	defer die()
	w.Poller.Gateways = dying{w.Accounts, die}
	_, err := w.Poller.Step(alive, 1)
	require.Error(t, err)

	w.Poller.Gateways = w.Accounts
	w.Settle()
	assert.EqualValues(t, 100, w.Number("select count(*) from cards where state = 'stopped' and stop_owner = 'us'"))
	assert.Equal(t, 1, w.Simulated(cards[0]).StopCalls)
}

func TestCommandOnOneCardAndAPaidResumeGoBeforeALargeBatch(t *testing.T) {
	w, cards := start(t, 62)
	stolen, paying := cards[60], cards[61]
	w.Order(paying, "M1000")
	w.Read(paying, 1000)
	w.Wait(3 * time.Minute)
	doAll(w, cards[:60], engine.Stop("unpaid"))
	w.Clock.Set(w.Clock.Now().Add(time.Second))
	step(w)
	require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, stolen, engine.Stop("stolen")))
	require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, paying, engine.OrderPackage("A500")))

	step(w)
	assert.False(t, w.Simulated(paying).Stopped)
	step(w)
	assert.True(t, w.Simulated(stolen).Stopped)
	assert.Equal(t, 52, inState(w, hold.Stopping))
}
