package adapters_test

import (
	"context"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/adapters"
	"simdesk/app/carrier/carriertest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/platform/clock"
)

var (
	login = carrier.Credentials{AppID: "marked-app", Secret: "marked-secret", Tenant: "marked-tenant"}
	card  = carrier.Card{ICCID: "898604A0000000000001", MSISDN: "1410000000001"}
	other = carrier.Card{ICCID: "89860625000000000014", MSISDN: "1410000000002"}
)

// rig is one adapter, opened on a simulator of its own.
type rig struct {
	*testing.T
	carrier.Gateway
	adapter carrier.Adapter
	config  carrier.Config
	sim     *simulator.Simulator
	server  *httptest.Server
	clock   *clock.Manual
	permits atomic.Int64
}

func forEachAdapter(t *testing.T, test func(*rig)) {
	for _, adapter := range adapters.All() {
		t.Run(adapter.Name, func(t *testing.T) { test(newRig(t, adapter)) })
	}
}

func newRig(t *testing.T, adapter carrier.Adapter) *rig {
	r := &rig{T: t, adapter: adapter, clock: clock.NewManual(time.Date(2026, 3, 10, 10, 0, 0, 0, time.UTC))}
	r.sim = simulator.New(simulator.Config{
		Clock: r.clock, Credentials: login, Cards: simulator.NewMemory(),
		ICCIDOf: func(_ context.Context, msisdn string) (string, error) {
			return map[string]string{card.MSISDN: card.ICCID, other.MSISDN: other.ICCID}[msisdn], nil
		},
	})
	r.server = httptest.NewServer(r.sim)
	t.Cleanup(r.server.Close)
	r.config = carrier.Config{
		BaseURL: r.server.URL + "/" + adapter.Name, Credentials: login, Timeout: time.Minute,
		Permit: func(ctx context.Context) error { r.permits.Add(1); return ctx.Err() },
	}
	r.reopen()
	return r
}

func (r *rig) reopen() { r.Gateway = r.adapter.Open(r.config) }

func (r *rig) set(edit simulator.Edit) {
	_, err := r.sim.Set(r.Context(), card.ICCID, edit)
	require.NoError(r, err)
}

func (r *rig) setFaults(faults simulator.Faults) {
	require.NoError(r, r.sim.SetFaults(r.Context(), r.adapter.Name, faults))
}

func (r *rig) simulated() simulator.Card {
	simulated, err := r.sim.Card(r.Context(), card.ICCID)
	require.NoError(r, err)
	return simulated
}

func (r *rig) counter() carrier.Counter {
	counters := r.Counters(r.Context(), []carrier.Card{card})
	require.Len(r, counters, 1)
	return carriertest.UsageOnly(counters[0])
}

func (r *rig) state() carrier.State {
	status, err := r.Status(r.Context(), card)
	require.NoError(r, err)
	return status.State
}

// changed runs a command that must succeed, and lets any cool-down pass.
func (r *rig) changed(command func(context.Context, carrier.Card) (carrier.Change, error)) carrier.Change {
	change, err := command(r.Context(), card)
	require.NoError(r, err)
	r.clock.Set(r.clock.Now().Add(time.Hour))
	return change
}

// everyCallFails checks the failure of each call about the card.
func (r *rig) everyCallFails(remedy carrier.Remedy) {
	_, status := r.Status(r.Context(), card)
	_, stop := r.Stop(r.Context(), card)
	_, resume := r.Resume(r.Context(), card)
	for _, err := range []error{r.counter().Err, status, stop, resume} {
		assert.Equal(r, remedy, r.failure(err).Remedy, err)
	}
}

func (r *rig) failure(err error) *carrier.Error {
	var failure *carrier.Error
	require.ErrorAs(r, err, &failure)
	assert.NotContains(r, failure.Message, "marked-")
	return failure
}

func TestEveryAdapterIsNamedAndSimulated(t *testing.T) {
	var names []string
	for _, adapter := range adapters.All() {
		named, found := adapters.Named(adapter.Name)
		require.True(t, found)
		assert.Equal(t, adapter.Name, named.Name)
		assert.Positive(t, adapter.CountersPerCall)
		assert.Positive(t, adapter.CallsPerSecond)
		assert.True(t, adapter.BaseURL == "" || strings.HasPrefix(adapter.BaseURL, "https://"))
		names = append(names, adapter.Name)
	}
	assert.Equal(t, simulator.Protocols(), names)
	_, found := adapters.Named("other")
	assert.False(t, found)
}

func TestANewCardIsRunningVerifiedAndUnused(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		require.NoError(r, r.Test(r.Context()))
		assert.Equal(r, carrier.Counter{}, r.counter())
		assert.Equal(r, carrier.Running, r.state())
		verified, err := r.RealName(r.Context(), card)
		require.NoError(r, err)
		assert.True(r, verified)
	})
}

func TestUsageComesBackToTheByte(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		for _, used := range []int64{1, 1023, 104857, 950 << 20, 950<<20 + 1, 3<<30 - 1, 1e9<<20 + 7, 5, 0} {
			r.set(simulator.Edit{UsageBytes: &used})
			assert.Equal(r, carrier.Counter{Bytes: used}, r.counter())
		}
	})
}

func TestRealNameFollowsTheCarrierWhereItHasOne(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.set(simulator.Edit{RealName: new(false)})
		verified, err := r.RealName(r.Context(), card)
		require.NoError(r, err)
		assert.Equal(r, r.adapter.Name == "cisco", verified)
	})
}

func TestStopAndResumeAndTheirRepeats(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		assert.Equal(r, carrier.Change{Status: carrier.Status{State: carrier.Stopped}}, r.changed(r.Stop))
		assert.Equal(r, carrier.Stopped, r.state())
		again := r.changed(r.Stop)
		assert.True(r, again.Already)
		assert.Equal(r, carrier.Stopped, again.Status.State)

		running := carrier.Status{State: carrier.Running}
		assert.Equal(r, carrier.Change{Status: running}, r.changed(r.Resume))
		assert.Equal(r, carrier.Change{Status: running, Already: true}, r.changed(r.Resume))
		assert.Equal(r, 2, r.simulated().StopCalls)
		assert.Equal(r, 2, r.simulated().ResumeCalls)
	})
}

func TestACommandWhoseReplyIsLostIsOursAndSentOnce(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.state() // Leaves a connection to reuse, on which net/http would repeat a GET.
		r.setFaults(simulator.Faults{DropReplies: true})
		stop := r.changed(r.Stop)
		assert.Equal(r, carrier.Stopped, stop.Status.State)
		assert.False(r, stop.Already)
		assert.Equal(r, carrier.Change{Status: carrier.Status{State: carrier.Running}}, r.changed(r.Resume))
		assert.Equal(r, 1, r.simulated().StopCalls)
		assert.Equal(r, 1, r.simulated().ResumeCalls)
	})
}

func TestALostReplyWithNoStatusMayHaveTakenEffect(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.setFaults(simulator.Faults{DropReplies: true})
		r.set(simulator.Edit{Failing: new(true)})
		_, err := r.Stop(r.Context(), card)
		assert.False(r, r.failure(err).NoEffect)
	})
}

func TestACancelledCardIsStoppedForGood(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.set(simulator.Edit{Cancelled: new(true)})
		assert.Equal(r, carrier.Change{Status: carrier.Status{State: carrier.Cancelled}, Already: true}, r.changed(r.Stop))
		_, err := r.Resume(r.Context(), card)
		assert.Equal(r, carrier.GiveUp, r.failure(err).Remedy)
		assert.True(r, r.failure(err).NoEffect)
	})
}

func TestAFailingCardHoldsBackNoOther(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.set(simulator.Edit{Failing: new(true)})
		r.everyCallFails(carrier.Retry)
		assert.Equal(r, 1, r.simulated().StopCalls)
		assert.Equal(r, 1, r.simulated().ResumeCalls)
		assert.False(r, r.simulated().Stopped)

		_, err := r.sim.Set(r.Context(), other.ICCID, simulator.Edit{UsageBytes: new(int64(7))})
		require.NoError(r, err)
		counters := r.Counters(r.Context(), []carrier.Card{card, other})
		require.Error(r, counters[0].Err)
		assert.Equal(r, carrier.Counter{Bytes: 7}, carriertest.UsageOnly(counters[1]))
	})
}

func TestWrongCredentialsConcernTheAccount(t *testing.T) {
	for _, wrong := range []carrier.Credentials{
		{AppID: login.AppID, Secret: "marked-wrong", Tenant: login.Tenant},
		{AppID: "marked-wrong", Secret: login.Secret, Tenant: login.Tenant},
	} {
		forEachAdapter(t, func(r *rig) {
			r.config.Credentials = wrong
			r.reopen()
			assert.Equal(r, carrier.Wait, r.failure(r.Test(r.Context())).Remedy)
			r.everyCallFails(carrier.Wait)
			assert.Zero(r, r.simulated().StopCalls)
		})
	}
}

func TestAWrongAddressFailsTheTest(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.config.BaseURL += "/wrong"
		r.reopen()
		assert.Contains(r, r.failure(r.Test(r.Context())).Message, "404")
	})
}

func TestAnOutageConcernsTheAccountAndPasses(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.state()
		r.setFaults(simulator.Faults{Outage: true})
		r.everyCallFails(carrier.Wait)
		require.Error(r, r.Test(r.Context()))
		r.setFaults(simulator.Faults{})
		assert.Equal(r, carrier.Running, r.state())
	})
}

func TestThrottlingConcernsTheAccount(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.setFaults(simulator.Faults{CallsPerSecond: 1})
		var err error
		for i := 0; i < 100 && err == nil; i++ {
			err = r.counter().Err
		}
		assert.Equal(r, carrier.Wait, r.failure(err).Remedy)
	})
}

func TestAServerErrorIsWorthARetry(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.state()
		r.setFaults(simulator.Faults{ErrorRate: 1})
		r.everyCallFails(carrier.Retry)
	})
}

func TestAHangEndsAtTheTimeOut(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.config.Timeout = 50 * time.Millisecond
		r.reopen()
		r.setFaults(simulator.Faults{Hang: true})
		assert.Contains(r, r.failure(r.counter().Err).Message, "deadline exceeded")
	})
}

func TestEveryRequestWaitsForTheBudget(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		require.NoError(r, r.Test(r.Context()))
		r.counter()
		r.changed(r.Stop)
		r.changed(r.Stop)
		calls := r.sim.Peaks(r.adapter.Name)[simulator.KindAll].Calls
		assert.EqualValues(r, calls, r.permits.Load())

		ctx, cancel := context.WithCancel(r.Context())
		cancel()
		_, err := r.Resume(ctx, card)
		assert.Equal(r, carrier.Retry, r.failure(err).Remedy)
		assert.True(r, r.failure(err).NoEffect)
		assert.Equal(r, calls, r.sim.Peaks(r.adapter.Name)[simulator.KindAll].Calls)
	})
}

func TestAUnitErrorMultipliesTheCounter(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.set(simulator.Edit{UsageBytes: new(int64(100 << 20))})
		r.setFaults(simulator.Faults{UnitError: true})
		assert.Equal(r, carrier.Counter{Bytes: 100 << 30}, r.counter())
	})
}

func TestALateResetHidesOnlyTheResetsThatFollow(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.set(simulator.Edit{UsageBytes: new(int64(9000))})
		r.set(simulator.Edit{UsageBytes: new(int64(1200))})
		r.setFaults(simulator.Faults{LateReset: true})
		assert.Equal(r, carrier.Counter{Bytes: 1200}, r.counter())
		r.set(simulator.Edit{UsageBytes: new(int64(5))})
		r.setFaults(simulator.Faults{LateReset: true, LatencyMS: 1})
		assert.Equal(r, carrier.Counter{Bytes: 1205}, r.counter())
		r.setFaults(simulator.Faults{})
		assert.Equal(r, carrier.Counter{Bytes: 5}, r.counter())
	})
}

func TestACardThatIsNotYetActiveNeedsNoStop(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.set(simulator.Edit{Inactive: new(true), Stage: new(simulator.InStock)})
		spared := carrier.Change{Status: carrier.Status{State: carrier.Inactive}, Already: true}
		change, err := carrier.StopIfRunning(r.Context(), r, card)
		require.NoError(r, err)
		assert.Equal(r, spared, change)
		assert.Zero(r, r.simulated().StopCalls)
		assert.Equal(r, spared, r.changed(r.Stop))
	})
}
