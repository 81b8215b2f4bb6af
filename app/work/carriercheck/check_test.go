package carriercheck_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/commission"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
	"simdesk/app/work/carriercheck"
)

// world has one paying card on an account that only observes, as a new one does.
type world struct {
	*apptest.World
	adapter, card string
}

func newWorld(t *testing.T, adapter string, adjust ...func(*carrieraccount.Draft)) *world {
	t.Helper()
	w := &world{World: apptest.New(t, "2026-03-10 10:00"), adapter: adapter}
	w.AddAccount("new", adapter, adjust...)
	w.Sell(apptest.Months("month", 1, 1000))
	w.card = w.AddCards("new", 1)[0]
	w.Order(w.card, "month")
	w.AtCarrier(w.card, simulator.Edit{UsageBytes: new(120 * volume.MB), DayEndBytes: new(100 * volume.MB), ClosingBytes: new(300 * volume.MB)})
	w.Checker.Pause = func(context.Context) error {
		w.Clock.Set(w.Clock.Now().Add(10 * time.Second))
		return nil
	}
	return w
}

func onEveryAdapter(t *testing.T, test func(*testing.T, *world)) {
	t.Parallel()
	for _, adapter := range simulator.Protocols() {
		t.Run(adapter, func(t *testing.T) {
			t.Parallel()
			test(t, newWorld(t, adapter))
		})
	}
}

func (w *world) request(stopAndResume bool) carriercheck.Request {
	return carriercheck.Request{Actor: apptest.Staff, Account: "new", ICCID: w.card, StopAndResume: stopAndResume}
}

// check returns the check as it was stored.
func (w *world) check(stopAndResume bool) *commission.Check {
	w.T.Helper()
	check, err := w.Checker.Run(w.Ctx, w.request(stopAndResume))
	require.NoError(w.T, err)
	stored, err := commission.FindCheck(w.Ctx, w.DB, check.AccountID, check.ID)
	require.NoError(w.T, err)
	return stored
}

func (w *world) account() *carrieraccount.Account {
	a, err := carrieraccount.Find(w.Ctx, w.DB, "new")
	require.NoError(w.T, err)
	return a
}

func (w *world) proved() (abilities []carrier.Ability) {
	records, err := commission.Records(w.Ctx, w.DB, w.account())
	require.NoError(w.T, err)
	for _, r := range records {
		if !r.ProvedAt.IsZero() {
			abilities = append(abilities, r.Ability)
		}
	}
	return abilities
}

func (w *world) misbehave(faults simulator.Faults) {
	require.NoError(w.T, w.Carrier.SetFaults(w.Ctx, w.adapter, faults))
}

func TestACheckReadsEverythingAndChangesNothing(t *testing.T) {
	wanted := map[string][]carrier.Ability{
		"onelink": {"sign_in", "usage", "status", "real_name", "day_end", "closing", "groups", "binding", "data_service", "power", "session"},
		"unicom":  {"sign_in", "usage", "status", "real_name", "closing"},
		"telecom": {"sign_in", "usage", "status", "real_name", "day_end", "closing", "batch_status", "data_service"},
		"cisco":   {"sign_in", "usage", "status", "closing", "session"},
	}
	onEveryAdapter(t, func(t *testing.T, w *world) {
		w.Group("G7001", "Water meters", 1000, w.card)
		check := w.check(false)
		assert.True(t, check.Passed(), "%+v", check.Findings)
		assert.Equal(t, wanted[w.adapter], w.proved())
		figures := map[commission.Call]int64{commission.Usage: 120, commission.DayEnd: 100, commission.Closing: 300}
		for _, f := range check.Findings {
			if mb, isFigure := figures[f.Call]; isFigure {
				assert.Equal(t, mb*volume.MB, f.Bytes, f.Call)
			}
		}
		assert.Contains(t, commission.Compare(check.Findings), commission.Comparison{Earlier: commission.Closing, Later: commission.Usage, Verdict: commission.Plausible})
		at := w.Simulated(w.card)
		assert.Zero(t, at.StopCalls+at.ResumeCalls+at.ActivateCalls)
		assert.Len(t, w.Entries(oplog.CarrierChecked), 1)

		login := apptest.Credentials
		for _, private := range []string{login.AppID, login.Secret, login.Tenant, w.card, w.Card(w.card).MSISDN, "G7001", "Water", "Basic "} {
			assert.NotContains(t, check.Exchange, private)
		}
		assert.Contains(t, check.Exchange, "< HTTP 200")
	})
}

func TestATrialMeasuresTheCoolDownAndLeavesTheCardRunning(t *testing.T) {
	onEveryAdapter(t, func(t *testing.T, w *world) {
		trial := w.check(true).Trial
		require.Equal(t, commission.Resumed, trial.Stage, trial.Error)
		if w.adapter == "onelink" {
			assert.Equal(t, 170*time.Second, trial.RefusedAfter)
			assert.Equal(t, 180*time.Second, trial.AcceptedAfter)
			assert.True(t, trial.SettingTooShort())
		} else {
			assert.Zero(t, trial.Refusals)
		}
		w.Wait(time.Hour)
		assert.False(t, w.Simulated(w.card).Stopped)
		assert.Equal(t, 1, w.Simulated(w.card).StopCalls)
		assert.Equal(t, hold.Running, w.Card(w.card).State)
		assert.Subset(t, w.proved(), []carrier.Ability{carrier.AbilityStop, carrier.AbilityResume})
		assert.Empty(t, w.Entries(oplog.FoundStopped))
		assert.Empty(t, w.Alerts(alert.CommandFailed))
	})
}

// The card is left as a process leaves it that dies with the stop on its way.
func TestWorkersResumeACardWhoseCheckDied(t *testing.T) {
	onEveryAdapter(t, func(t *testing.T, w *world) {
		for _, landsLate := range []bool{false, true} {
			w.Check(w.card, "status")
			require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, w.card, beginTrialStop(t)))
			if landsLate {
				w.Settle()
			}
			w.AtCarrier(w.card, simulator.Edit{Stopped: new(true)})
			w.Settle()
			w.Wait(31 * time.Minute)
			assert.False(t, w.Simulated(w.card).Stopped, "lands late: %v", landsLate)
			assert.Equal(t, hold.Running, w.Card(w.card).State)
		}
	})
}

func TestAnInterruptedTrialIsFinishedByTheWorkers(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "onelink", func(d *carrieraccount.Draft) { d.CoolDownSeconds = 180 })
	w.Checker.Pause = func(context.Context) error { return context.Canceled }
	check, err := w.Checker.Run(w.Ctx, w.request(true))
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, commission.Waiting, check.Trial.Stage)
	assert.Equal(t, hold.Resuming, w.Card(w.card).State)
	w.Wait(3 * time.Minute)
	assert.False(t, w.Simulated(w.card).Stopped)
	assert.True(t, w.check(false).Passed(), "another check can begin at once")
}

func TestATrialSurvivesLostReplies(t *testing.T) {
	onEveryAdapter(t, func(t *testing.T, w *world) {
		w.misbehave(simulator.Faults{DropReplies: true})
		assert.Equal(t, commission.Resumed, w.check(true).Trial.Stage)
		assert.False(t, w.Simulated(w.card).Stopped)
	})
}

func TestATrialNeitherActivatesNorLiftsAnotherStop(t *testing.T) {
	onEveryAdapter(t, func(t *testing.T, w *world) {
		for _, edit := range []simulator.Edit{{Stopped: new(true)}, {Stopped: new(false), Inactive: new(true)}} {
			w.AtCarrier(w.card, edit)
			assert.Equal(t, commission.Unfit, w.check(true).Trial.Stage)
		}
		at := w.Simulated(w.card)
		assert.Zero(t, at.StopCalls+at.ResumeCalls+at.ActivateCalls)
	})
}

func TestAHoldSetDuringATrialStands(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "onelink")
	w.Checker.Pause = func(context.Context) error {
		w.Clock.Set(w.Clock.Now().Add(5 * time.Minute))
		_, err := w.Checker.Run(w.Ctx, w.request(false))
		apptest.Refused(t, err, "error.check_under_way")
		return w.Engine.Do(w.Ctx, apptest.Staff, w.card, engine.Stop("stolen"))
	}
	assert.Equal(t, commission.Held, w.check(true).Trial.Stage)
	w.Wait(time.Hour)
	assert.True(t, w.Simulated(w.card).Stopped)
	_, err := w.Checker.Run(w.Ctx, w.request(true))
	apptest.Refused(t, err, "error.trial_of_held_card")
}

func TestACardThatRunsOutDuringATrialIsResumedByItsTopUpOnAnObservingAccount(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "onelink", func(d *carrieraccount.Draft) { d.CoolDownSeconds = 180 })
	w.Sell(apptest.AddOn("more", 1000))
	w.Checker.Pause = func(context.Context) error {
		w.Read(w.card, 1100)
		return nil
	}
	assert.Equal(t, commission.Held, w.check(true).Trial.Stage)
	w.Order(w.card, "more")
	w.Wait(3 * time.Minute)
	assert.False(t, w.Simulated(w.card).Stopped)
}

func TestWrongCredentialsEndACheckAndSwitchNothingOff(t *testing.T) {
	t.Parallel()
	for _, adapter := range simulator.Protocols() {
		w := newWorld(t, adapter, func(d *carrieraccount.Draft) { d.Credentials.Secret = "not-the-secret" })
		check := w.check(true)
		assert.False(t, check.Passed(), adapter)
		assert.True(t, check.Findings[0].Failed(), adapter)
		assert.Equal(t, commission.Unfit, check.Trial.Stage)
		assert.NotContains(t, check.Exchange, "not-the-secret")
		assert.Empty(t, w.proved())
		assert.Empty(t, w.account().SwitchedOff)
	}
}

func beginTrialStop(t *testing.T) engine.Action {
	return func(c *engine.Change, card *fleet.Card) error {
		_, begun := c.BeginTrialStop(card)
		assert.True(t, begun)
		return nil
	}
}
