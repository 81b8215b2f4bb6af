package adapters_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/cisco"
	"simdesk/app/carrier/onelink"
	"simdesk/app/carrier/telecom"
	"simdesk/app/carrier/unicom"
	"simdesk/app/dev/sandbox/simulator"
)

func TestOneLinkCoolsDownAfterAcceptedCommandsOnly(t *testing.T) {
	r := newRig(t, onelink.Adapter)
	start := r.clock.Now()
	r.set(simulator.Edit{Stopped: new(true)})
	_, err := r.Resume(t.Context(), card)
	require.NoError(t, err)

	r.clock.Set(start.Add(3*time.Minute - time.Second))
	_, err = r.Stop(t.Context(), card)
	assert.Equal(t, carrier.Retry, r.failure(err).Remedy)
	assert.True(t, r.failure(err).NoEffect)

	r.clock.Set(start.Add(3 * time.Minute))
	assert.False(t, r.changed(r.Stop).Already)
	assert.Equal(t, start.Add(3*time.Minute), r.simulated().ChangedAt)
}

func TestOneLinkReplacesATokenThatEndsEarly(t *testing.T) {
	r := newRig(t, onelink.Adapter)
	r.state()
	r.setFaults(simulator.Faults{TokenLifeMS: 1, LatencyMS: 2})
	assert.Contains(t, r.failure(r.counter().Err).Message, "12021")
	r.setFaults(simulator.Faults{})
	assert.Equal(t, carrier.Running, r.state())
	assert.Equal(t, 3, r.sim.Peaks("onelink")[simulator.KindSignIn].Calls)
}

func TestAStopThatTheCarrierImposedNeedsAPerson(t *testing.T) {
	for reason, adapter := range map[carrier.StopReason]carrier.Adapter{
		carrier.ReasonDeviceChanged: onelink.Adapter,
		carrier.ReasonManagement:    telecom.Adapter,
	} {
		r := newRig(t, adapter)
		r.set(simulator.Edit{Stopped: new(true), StopReason: &reason})
		assert.Equal(t, []carrier.StopReason{reason}, r.changed(r.Stop).Status.Reasons)
		_, err := r.Resume(t.Context(), card)
		assert.Equal(t, carrier.GiveUp, r.failure(err).Remedy)
		assert.ErrorContains(t, err, string(reason))
	}
}

func TestUnicomReadsABatchInOneCallAndCornersABadCard(t *testing.T) {
	r := newRig(t, unicom.Adapter)
	cards := make([]carrier.Card, unicom.Adapter.CountersPerCall)
	want := make([]carrier.Counter, len(cards))
	for i := range cards {
		cards[i].ICCID = fmt.Sprintf("898606250000000001%02d", i)
		want[i] = carrier.Counter{Bytes: int64(i), Status: &carrier.Status{State: carrier.Running}, RealName: new(true)}
		_, err := r.sim.Set(t.Context(), cards[i].ICCID, simulator.Edit{UsageBytes: &want[i].Bytes})
		require.NoError(t, err)
	}
	assert.Equal(t, want, r.Counters(t.Context(), cards))
	assert.EqualValues(t, 1, r.permits.Swap(0))

	r.set(simulator.Edit{Failing: new(true)})
	cards[49] = card
	counters := r.Counters(t.Context(), cards)
	assert.Equal(t, want[:49], counters[:49])
	assert.Equal(t, carrier.Retry, r.failure(counters[49].Err).Remedy)
	assert.EqualValues(t, 13, r.permits.Load())
}

func TestTelecomRefusesAnUnknownNumberAlone(t *testing.T) {
	r := newRig(t, telecom.Adapter)
	_, err := r.Status(t.Context(), carrier.Card{ICCID: card.ICCID, MSISDN: "1419999999999"})
	assert.Equal(t, carrier.Retry, r.failure(err).Remedy)
}

func TestRetiredAtCiscoOrUnicomIsAStopThatCanEnd(t *testing.T) {
	for _, adapter := range []carrier.Adapter{cisco.Adapter, unicom.Adapter} {
		r := newRig(t, adapter)
		r.set(simulator.Edit{Stopped: new(true), StopReason: new(carrier.ReasonRetired)})
		status, err := r.Status(t.Context(), card)
		require.NoError(t, err)
		assert.Equal(t, carrier.Status{State: carrier.Stopped, Reasons: []carrier.StopReason{carrier.ReasonRetired}}, status)
	}
}

func TestAnotherCustomersCardAtOneLinkNeedsAPerson(t *testing.T) {
	r := newRig(t, onelink.Adapter)
	r.set(simulator.Edit{Transferred: new(true)})
	r.everyCallFails(carrier.GiveUp)
	assert.ErrorContains(t, r.counter().Err, "12007")
}
