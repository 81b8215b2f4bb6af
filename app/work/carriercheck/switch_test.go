package carriercheck_test

import (
	"errors"
	"slices"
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
	"simdesk/app/domain/customer"
	"simdesk/app/domain/diagnosis"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
)

// assertOffAlone also holds that the refusals never backed the account off.
func (w *world) assertOffAlone(ability carrier.Ability) {
	w.T.Helper()
	assert.Equal(w.T, []carrier.Ability{ability}, w.account().SwitchedOff)
	assert.Len(w.T, w.Alerts(alert.AbilityOff), 1)
	assert.Len(w.T, w.Entries(oplog.AbilitySwitchedOff), 1)
	assert.Zero(w.T, w.Number("select count(*) from call_budgets where backoff_reason is not null"))
	assert.Empty(w.T, w.Alerts(alert.CommandFailed))
}

func (w *world) switchOn(ability carrier.Ability) {
	w.T.Helper()
	w.misbehave(simulator.Faults{})
	for range 2 {
		require.NoError(w.T, commission.SwitchOn(w.Ctx, w.DB, apptest.Staff, w.account(), ability))
	}
	w.Settle()
	assert.Empty(w.T, w.account().SwitchedOff)
	assert.NotZero(w.T, w.Alerts(alert.AbilityOff)[0].ResolvedAt)
	assert.Len(w.T, w.Entries(oplog.AbilitySwitchedOn), 1)
}

func (w *world) enforce() {
	require.NoError(w.T, carrieraccount.Enforce(w.Ctx, w.DB, apptest.Staff, "new"))
}

func TestACheckSwitchesAnUnreadableAbilityOffAndAProofOnAgain(t *testing.T) {
	onEveryAdapter(t, func(t *testing.T, w *world) {
		ability, kind := carrier.AbilityClosing, simulator.KindClosing
		if w.adapter == "onelink" {
			ability, kind = carrier.AbilityPower, simulator.KindPower
		}
		w.misbehave(simulator.Faults{Garbles: kind})
		for range 2 {
			check := w.check(false)
			assert.False(t, check.Passed())
			assert.Contains(t, check.Exchange, "! "+string(ability)+": unreadable reply")
		}
		w.assertOffAlone(ability)
		w.misbehave(simulator.Faults{})
		assert.True(t, w.check(false).Passed())
		assert.Empty(t, w.account().SwitchedOff)
	})
}

func TestWorkOnAWholeAccountIsSwitchedOffWhenItIsRefused(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		adapter string
		faults  simulator.Faults
		ability carrier.Ability
	}{
		"forbidden day-end":  {"telecom", simulator.Faults{Forbids: simulator.KindDayEnd}, carrier.AbilityDayEnd},
		"refused day-end":    {"onelink", simulator.Faults{Refuses: simulator.KindDayEnd}, carrier.AbilityDayEnd},
		"forbidden closing":  {"cisco", simulator.Faults{Forbids: simulator.KindClosing}, carrier.AbilityClosing},
		"unreadable closing": {"unicom", simulator.Faults{Garbles: simulator.KindClosing}, carrier.AbilityClosing},
		"forbidden groups":   {"onelink", simulator.Faults{Forbids: simulator.KindGroupList}, carrier.AbilityGroups},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, c.adapter)
			w.Exec("update accounts set paused = true where code = 'mobile'; delete from account_abilities")
			w.misbehave(c.faults)
			w.Read(w.card, 150)
			w.GoTo("2026-04-05 12:00")
			for range 4 {
				w.Wait(6 * time.Hour)
			}
			w.assertOffAlone(c.ability)
			w.switchOn(c.ability)
			w.Wait(24 * time.Hour)
			assert.NotZero(t, w.Number("select count(*) from account_abilities where ability = ? and answered_at is not null", c.ability))
		})
	}
}

func TestAnAccountThatFailsAsAWholeLosesNoAbility(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "onelink")
	w.Exec("delete from account_abilities")
	w.misbehave(simulator.Faults{Refuses: simulator.KindGroupList, Garbles: simulator.KindStatus})
	for range 4 {
		w.Wait(6 * time.Hour)
	}
	w.check(false)
	assert.Empty(t, w.account().SwitchedOff)
}

func TestStatusesGoCardByCardOnceTheirBatchCallIsForbidden(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "telecom")
	w.misbehave(simulator.Faults{Forbids: simulator.KindStatusBatch})
	cards := w.AddCards("new", 3)
	w.AtCarrier(cards[0], simulator.Edit{Stopped: new(true)})
	for range 3 {
		w.Exec("update calls set due_at = ? where kind = 'status'", w.Clock.Now())
		w.Wait(time.Minute)
		assert.Equal(t, carrier.Stopped, w.Card(cards[0]).CarrierState)
	}
	w.assertOffAlone(carrier.AbilityBatchStatus)
}

func TestCommandsGoCardByCardOnceTheirBatchCallIsForbidden(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "onelink")
	w.Exec("update accounts set paused = true where code = 'mobile'")
	w.AddCards("new", 320)
	w.misbehave(simulator.Faults{Forbids: simulator.KindCommandBatch})
	var ids []int64
	require.NoError(t, w.DB.NewRaw("select id from cards").Scan(w.Ctx, &ids))
	_, err := w.Engine.OnCards(w.Ctx, apptest.Staff, ids, func(c *engine.Change, cards []*fleet.Card) (err error) {
		for _, card := range cards {
			err = errors.Join(err, engine.Stop("project ended")(c, card))
		}
		return err
	})
	require.NoError(t, err)
	w.Settle()
	assert.EqualValues(t, len(ids), w.Number("select count(*) from cards where state = 'stopped'"))
	w.assertOffAlone(carrier.AbilityBatchCommands)
}

func TestActivationsWaitUnderOneAlertWhileTheyAreSwitchedOff(t *testing.T) {
	onEveryAdapter(t, func(t *testing.T, w *world) {
		w.enforce()
		cards := w.AddCards("new", 4)
		for _, iccid := range cards {
			w.AtCarrier(iccid, simulator.Edit{Inactive: new(true), Stage: new(simulator.InStock)})
			w.Check(iccid, "status")
		}
		w.misbehave(simulator.Faults{Forbids: simulator.KindCommand})
		for _, iccid := range cards {
			w.Order(iccid, "month")
		}
		for range 3 {
			w.Wait(20 * time.Minute)
		}
		w.assertOffAlone(carrier.AbilityActivation)
		assert.Empty(t, w.Alerts(alert.Backlog))
		apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, cards[0], engine.ActivateCard), "error.activation_off")
		w.switchOn(carrier.AbilityActivation)
		for _, iccid := range cards {
			assert.False(t, w.Simulated(iccid).Inactive)
		}
	})
}

func TestADiagnosisCheckGoesOffForThreeCardsButNotForOne(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "cisco")
	w.misbehave(simulator.Faults{Forbids: simulator.KindSession})
	session := func(iccid string) diagnosis.Finding {
		run, err := w.Diagnoser.Diagnose(w.Ctx, customer.Everyone, apptest.Staff, iccid)
		require.NoError(t, err)
		return run.Arrived[slices.IndexFunc(run.Arrived, func(c diagnosis.Check) bool { return c.Name == diagnosis.Session })].Finding
	}
	for _, iccid := range append(slices.Repeat([]string{w.card}, 4), w.AddCards("new", 2)...) {
		assert.Equal(t, diagnosis.NoAnswer, session(iccid))
	}
	assert.Equal(t, diagnosis.SwitchedOff, session(w.card))
	w.assertOffAlone(carrier.AbilitySession)
	w.switchOn(carrier.AbilitySession)
	assert.Equal(t, diagnosis.Online, session(w.card))
}

func TestRefusalsThatMayBeTheCardsOwnSwitchACheckOffOnlyAtTheTenthCard(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "onelink")
	cards := w.AddCards("new", 10)
	w.misbehave(simulator.Faults{Refuses: simulator.KindPower})
	for _, iccid := range cards {
		assert.Empty(t, w.account().SwitchedOff)
		_, err := w.Diagnoser.Diagnose(w.Ctx, customer.Everyone, apptest.Staff, iccid)
		require.NoError(t, err)
	}
	w.assertOffAlone(carrier.AbilityPower)
}
