package verify_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
)

// life is one card that arrives inactive, and whatever staff and its carrier then do to it.
type life struct {
	*apptest.World
	iccid       string
	activations int
}

func newLife(w *apptest.World) *life {
	l := &life{World: w, iccid: w.AddCard()}
	l.AtCarrier(l.iccid, simulator.Edit{Inactive: new(true), Stage: new(simulator.InStock)})
	l.Check(l.iccid, schedule.Status)
	return l
}

// try does an action unless the card's state refuses it.
func (l *life) try(action engine.Action) func(*rapid.T) {
	return func(t *rapid.T) {
		if err := l.Engine.Do(l.Ctx, apptest.Staff, l.iccid, action); fault.As(err) == nil {
			require.NoError(t, err)
		}
		l.Settle()
	}
}

func (l *life) wait(t *rapid.T) {
	l.Wait(pick(t, "wait", []time.Duration{time.Minute, time.Hour, schedule.RetiredStatusEvery}))
}

func (l *life) changeAtCarrier(t *rapid.T) {
	l.AtCarrier(l.iccid, pick(t, "edit", []simulator.Edit{
		{Stopped: new(false)}, {Failing: new(true)}, {Failing: new(false)}, {Inactive: new(true), Stopped: new(false)}, {Inactive: new(false)},
	}))
}

func (l *life) holds(t *rapid.T) {
	card := l.Card(l.iccid)
	activations := l.Simulated(l.iccid).ActivateCalls
	paidFor := card.Holds == 0 && card.Holder.Packages.Paid()
	require.False(t, activations > l.activations && !paidFor, "it was activated with a hold, or with no package")
	l.activations = activations
	require.Empty(t, findings(l.World))
}

func TestRandomLivesEndAsTheHoldsSay(t *testing.T) {
	t.Parallel()
	historytest.Check(t, func(trial historytest.Trial) {
		rt := trial.Rapid
		l := newLife(newShop(trial))
		rt.Repeat(map[string]func(*rapid.T){
			"order": l.try(engine.OrderPackage("ten-days")), "stop": l.try(engine.Stop("asked")), "resume": l.try(engine.Resume("asked", time.Time{})),
			"retire": l.try(engine.Retire("scrapped")), "unretire": l.try(engine.Unretire("a mistake")),
			"wait": l.wait, "carrier": l.changeAtCarrier, "": l.holds,
		})
		l.AtCarrier(l.iccid, simulator.Edit{Failing: new(false)})
		for _, wait := range []time.Duration{schedule.RetiredStatusEvery, time.Hour, time.Hour} {
			l.Wait(wait)
			l.holds(rt)
		}
		card, simulated := l.Card(l.iccid), l.Simulated(l.iccid)
		require.False(rt, card.Cause() != "" && !simulated.Stopped && !simulated.Inactive, "it is held, and runs")
		require.False(rt, card.Holds == 0 && card.Supply != hold.NoSupply && simulated.Inactive, "it is paid for, and inactive")
		trial.CountLogged(l.World, oplog.CardActivated, oplog.Retired, oplog.Unretired)
	})
}

func TestALostActivationOrWeeklyCheckIsFound(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	w.Sell(apptest.Months("month", 1, 100))
	w.Do(w.AddCard(), engine.Retire("scrapped"))
	w.Exec("update accounts set enforcing = false")
	w.Order(newLife(w).iccid, "month")
	require.Empty(t, findings(w))

	w.Exec("delete from calls where kind = 'command' or card_id in (select id from cards where state = 'retired')")
	assert.Len(t, findings(w), 2)
}
