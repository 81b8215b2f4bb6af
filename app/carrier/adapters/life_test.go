package adapters_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
	"simdesk/app/carrier/cisco"
	"simdesk/app/dev/sandbox/simulator"
)

var running = carrier.Status{State: carrier.Running}

func TestACardIsActivatedFromEveryStage(t *testing.T) {
	forEachThat(t, func(r *rig, gateway carrier.Activator) {
		for i, stage := range simulator.Stages {
			r.set(simulator.Edit{Inactive: new(true), Stage: &stage})
			status, err := r.Status(r.Context(), card)
			require.NoError(r, err)
			byItself := stage == simulator.Awaiting && (r.adapter.Name == "unicom" || r.adapter.Name == "cisco")
			assert.Equal(r, carrier.Status{State: carrier.Inactive, ActivatesItself: byItself}, status)

			assert.Equal(r, carrier.Change{Status: running}, r.changed(gateway.Activate))
			assert.Equal(r, carrier.Running, r.state())
			assert.Equal(r, i+1, r.simulated().ActivateCalls)
		}
		assert.Zero(r, r.simulated().ResumeCalls)
	})
}

func TestAnActivationNeverLiftsAStop(t *testing.T) {
	forEachThat(t, func(r *rig, gateway carrier.Activator) {
		r.set(simulator.Edit{Stopped: new(true)})
		change := r.changed(gateway.Activate)
		assert.True(r, change.Already)
		assert.Equal(r, carrier.Stopped, change.Status.State)
		assert.Zero(r, r.calls(simulator.KindCommand))
	})
}

func TestAnActivationWhoseReplyIsLostIsSentOnce(t *testing.T) {
	forEachThat(t, func(r *rig, gateway carrier.Activator) {
		r.set(simulator.Edit{Inactive: new(true)})
		r.setFaults(simulator.Faults{DropReplies: true})
		assert.Equal(r, carrier.Change{Status: running}, r.changed(gateway.Activate))
		assert.Equal(r, 1, r.simulated().ActivateCalls)
	})
}

func TestAnActivationThatCannotReadTheStatusHasNoEffect(t *testing.T) {
	forEachThat(t, func(r *rig, gateway carrier.Activator) {
		r.set(simulator.Edit{Inactive: new(true), Failing: new(true)})
		_, err := gateway.Activate(r.Context(), card)
		assert.True(r, r.failure(err).NoEffect)
		assert.Zero(r, r.simulated().ActivateCalls)
	})
}

func TestASessionNeedsPowerAndARunningCard(t *testing.T) {
	forEachThat(t, func(r *rig, gateway carrier.SessionReader) {
		session, err := gateway.Session(r.Context(), card)
		require.NoError(r, err)
		assert.True(r, session.Online)
		assert.Regexp(r, `^10\.`, session.IP)
		for _, edit := range []simulator.Edit{
			{Offline: new(true)}, {Offline: new(false), PoweredOff: new(true)}, {PoweredOff: new(false), Stopped: new(true)},
		} {
			r.set(edit)
			session, err := gateway.Session(r.Context(), card)
			require.NoError(r, err)
			assert.Zero(r, session)
		}
	})
}

func TestPowerAndDataServiceFollowTheCarrier(t *testing.T) {
	for _, off := range []bool{false, true} {
		forEachThat(t, func(r *rig, gateway carrier.PowerReader) {
			r.set(simulator.Edit{PoweredOff: &off})
			powered, err := gateway.Powered(r.Context(), card)
			require.NoError(r, err)
			assert.Equal(r, !off, powered)
		})
		forEachThat(t, func(r *rig, gateway carrier.DataServiceReader) {
			r.set(simulator.Edit{DataOff: &off})
			service, err := gateway.DataService(r.Context(), card)
			require.NoError(r, err)
			assert.Equal(r, !off, service.On)
		})
	}
}

func TestTheBindingIsReadUnderTheCarriersOwnNumber(t *testing.T) {
	forEachThat(t, func(r *rig, gateway carrier.BindingReader) {
		r.set(simulator.Edit{Stopped: new(true), StopReason: new(carrier.ReasonDeviceChanged)})
		misnumbered := carrier.Card{ICCID: card.ICCID, MSISDN: other.MSISDN}
		separated, err := gateway.Separated(r.Context(), misnumbered)
		require.NoError(r, err)
		assert.True(r, separated)

		require.NoError(r, r.Gateway.(carrier.Unbinder).Unbind(r.Context(), card))
		separated, err = gateway.Separated(r.Context(), card)
		require.NoError(r, err)
		assert.False(r, separated)
	})
}

func TestANetworkResetIsRefusedTwiceInThreeMinutes(t *testing.T) {
	forEachThat(t, func(r *rig, gateway carrier.NetworkResetter) {
		require.NoError(r, gateway.ResetNetwork(r.Context(), card))
		assert.True(r, r.failure(gateway.ResetNetwork(r.Context(), card)).NoEffect)
		r.clock.Set(r.clock.Now().Add(3 * time.Minute))
		require.NoError(r, gateway.ResetNetwork(r.Context(), card))
	})
}

func TestCiscosSessionIsReadFromItsTwoTimes(t *testing.T) {
	const early, late = `"2026-03-10 08:00:00.000+0000"`, `"2026-03-10 09:00:00.000+0000"`
	read := func(fields string) (carrier.Session, error) {
		gateway := cisco.Adapter.Open(carriertest.Config(t, carriertest.OK(`{"iccid":"`+card.ICCID+`",`+fields+`}`)))
		return gateway.(carrier.SessionReader).Session(t.Context(), card)
	}
	for fields, want := range map[string]carrier.Session{
		`"ipAddress":"10.0.0.1","dateSessionStarted":` + early + `,"dateSessionEnded":null`:    {Online: true, IP: "10.0.0.1"},
		`"ipAddress":"<none>","dateSessionStarted":` + late + `,"dateSessionEnded":` + early:   {Online: true},
		`"ipAddress":"10.0.0.1","dateSessionStarted":` + early + `,"dateSessionEnded":` + late: {},
		`"dateSessionStarted":null,"dateSessionEnded":null`:                                    {},
	} {
		session, err := read(fields)
		require.NoError(t, err, fields)
		assert.Equal(t, want, session, fields)
	}
	for _, fields := range []string{`"status":"ACTIVATED"`, `"dateSessionStarted":"today","dateSessionEnded":"now"`} {
		_, err := read(fields)
		assert.Equal(t, carrier.KindUnreadable, carriertest.Failure(t, carrier.Retry, err).Kind, fields)
	}
}
