package adapters_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/adapters"
	"simdesk/app/carrier/onelink"
	"simdesk/app/dev/sandbox/simulator"
)

var both = []carrier.Card{card, other}

// forEachThat runs a test on the adapters whose gateways have an ability.
func forEachThat[Ability any](t *testing.T, test func(*rig, Ability)) {
	for _, adapter := range adapters.All() {
		if implements[Ability](adapter) {
			t.Run(adapter.Name, func(t *testing.T) {
				r := newRig(t, adapter)
				test(r, r.Gateway.(Ability))
			})
		}
	}
}

func implements[Ability any](adapter carrier.Adapter) bool {
	_, ok := adapter.Open(carrier.Config{}).(Ability)
	return ok
}

func (r *rig) calls(kind simulator.Kind) int { return r.sim.Peaks(r.adapter.Name)[kind].Calls }

func TestAnAdapterStatesExactlyWhatItsGatewayCanDo(t *testing.T) {
	for _, a := range adapters.All() {
		assert.Equal(t, a.DayEndsPerCall > 0, implements[carrier.DayEndReader](a), a.Name)
		assert.Equal(t, a.ClosingsPerCall > 0, implements[carrier.ClosingReader](a), a.Name)
		assert.Equal(t, a.StatusesPerCall > 0, implements[carrier.StatusBatchReader](a), a.Name)
		assert.Equal(t, a.ChangesPerCall > 0, implements[carrier.BatchChanger](a), a.Name)
		assert.Equal(t, a.IdentitiesPerCall > 0, implements[carrier.Identifier](a), a.Name)
		assert.Equal(t, a.MembersPerCall > 0, implements[carrier.GroupReader](a), a.Name)
		assert.Equal(t, a.Activates, implements[carrier.Activator](a), a.Name)
		assert.Equal(t, a.ReadsBinding, implements[carrier.BindingReader](a), a.Name)
		assert.Equal(t, a.ReadsDataService, implements[carrier.DataServiceReader](a), a.Name)
		assert.Equal(t, a.ReadsPower, implements[carrier.PowerReader](a), a.Name)
		assert.Equal(t, a.ReadsSession, implements[carrier.SessionReader](a), a.Name)
		assert.Equal(t, a.ResetsNetwork, implements[carrier.NetworkResetter](a), a.Name)
		assert.Equal(t, a.Unbinds, implements[carrier.Unbinder](a), a.Name)
	}
}

func TestFiguresByMonthServeNoOtherCycle(t *testing.T) {
	assert.Equal(t, onelink.Adapter.Abilities, onelink.Adapter.ForCycle(1, carrier.ChinaZone).Abilities)
	for _, shifted := range []carrier.Adapter{onelink.Adapter.ForCycle(15, carrier.ChinaZone), onelink.Adapter.ForCycle(1, "UTC")} {
		assert.Zero(t, shifted.DayEndsPerCall)
		assert.Zero(t, shifted.ClosingsPerCall)
		assert.Positive(t, shifted.ChangesPerCall)
	}
}

func TestACounterBringsTheStatusAndRealNameThatItsAdapterPromises(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.set(simulator.Edit{UsageBytes: new(int64(7)), Stopped: new(true), RealName: new(false)})
		want := carrier.Counter{Bytes: 7}
		if r.adapter.CounterHasStatus {
			want.Status = &carrier.Status{State: carrier.Stopped}
		}
		if r.adapter.CounterHasRealName {
			want.RealName = new(false)
		}
		assert.Equal(r, []carrier.Counter{want}, r.Counters(r.Context(), []carrier.Card{card}))
		assert.Equal(r, 1, r.calls(simulator.KindAll)-r.calls(simulator.KindSignIn))
	})
}

func TestStatusesComeInOneCall(t *testing.T) {
	forEachThat(t, func(r *rig, reader carrier.StatusBatchReader) {
		r.set(simulator.Edit{Stopped: new(true)})
		answers := reader.Statuses(r.Context(), []carrier.Card{other, {ICCID: "1"}, card, {MSISDN: "999"}})
		assert.Equal(r, carrier.CardStatus{Status: carrier.Status{State: carrier.Running}}, answers[0])
		assert.Equal(r, carrier.GiveUp, r.failure(answers[1].Err).Remedy)
		assert.Equal(r, carrier.CardStatus{Status: carrier.Status{State: carrier.Stopped}}, answers[2])
		assert.Equal(r, carrier.KindUnknownCard, r.failure(answers[3].Err).Kind)
		assert.Equal(r, 1, r.calls(simulator.KindAll))
	})
}

func (r *rig) finishedJob(changer carrier.BatchChanger, jobID string) []error {
	result, err := changer.ChangeResult(r.Context(), jobID, both)
	require.NoError(r, err)
	require.True(r, result.Finished)
	return result.Errs
}

func TestABatchChangeAnswersForEachCard(t *testing.T) {
	forEachThat(t, func(r *rig, changer carrier.BatchChanger) {
		r.setFaults(simulator.Faults{JobDelayMS: 1000})
		jobID, err := changer.StartChange(r.Context(), both, carrier.Stopped)
		require.NoError(r, err)
		running, err := changer.ChangeResult(r.Context(), jobID, both)
		require.NoError(r, err)
		assert.False(r, running.Finished)
		r.clock.Set(r.clock.Now().Add(time.Hour))
		assert.Equal(r, []error{nil, nil}, r.finishedJob(changer, jobID))
		assert.True(r, r.simulated().Stopped)

		r.setFaults(simulator.Faults{})
		r.set(simulator.Edit{StopReason: new(carrier.ReasonCredit)})
		jobID, err = changer.StartChange(r.Context(), both, carrier.Running)
		require.NoError(r, err)
		errs := r.finishedJob(changer, jobID)
		assert.Equal(r, carrier.GiveUp, r.failure(errs[0]).Remedy)
		require.NoError(r, errs[1])
		assert.True(r, r.simulated().Stopped)
		assert.Equal(r, 2, r.calls(simulator.KindCommandBatch))
	})
}

func TestOneCardInItsCoolDownFailsAWholeBatch(t *testing.T) {
	forEachThat(t, func(r *rig, changer carrier.BatchChanger) {
		_, err := r.Stop(r.Context(), other)
		require.NoError(r, err)
		_, err = changer.StartChange(r.Context(), both, carrier.Stopped)
		assert.True(r, r.failure(err).NoEffect)
		assert.False(r, r.simulated().Stopped)
		_, err = r.Stop(r.Context(), card)
		require.NoError(r, err, "the other cards start no cool-down")
	})
}

func TestABatchWhoseReplyIsLostMayHaveTakenEffect(t *testing.T) {
	forEachThat(t, func(r *rig, changer carrier.BatchChanger) {
		r.setFaults(simulator.Faults{DropReplies: true})
		_, err := changer.StartChange(r.Context(), both, carrier.Stopped)
		assert.False(r, r.failure(err).NoEffect)
		assert.True(r, r.simulated().Stopped)
		assert.Equal(r, 1, r.simulated().StopCalls)
	})
}

func TestCardsAreIdentifiedByEitherKey(t *testing.T) {
	forEachThat(t, func(r *rig, identifier carrier.Identifier) {
		byNumber := identifier.Identify(r.Context(), []carrier.Card{{MSISDN: other.MSISDN}, {MSISDN: "999"}})
		assert.Equal(r, carrier.Identity{Card: other}, byNumber[0])
		assert.Equal(r, carrier.KindUnknownCard, r.failure(byNumber[1].Err).Kind)

		byICCID := identifier.Identify(r.Context(), []carrier.Card{{ICCID: "898604B1"}})
		require.NoError(r, byICCID[0].Err)
		assert.Equal(r, byICCID, identifier.Identify(r.Context(), []carrier.Card{{MSISDN: byICCID[0].Card.MSISDN}}))
	})
}

func TestGroupsAreListedWithTheirMembersTotalsAndAllowances(t *testing.T) {
	forEachThat(t, func(r *rig, reader carrier.GroupReader) {
		ctx := r.Context()
		none, err := reader.Groups(ctx, 1)
		require.NoError(r, err)
		assert.Zero(r, none)

		require.NoError(r, r.sim.SetGroup(ctx, simulator.Group{ID: "7", Name: "售货机", AllowanceBytes: 5000}))
		size := r.adapter.MembersPerCall + 1
		for i := range size {
			_, err := r.sim.Set(ctx, fmt.Sprintf("898604%03d", i), simulator.Edit{Group: new("7"), UsageBytes: new(int64(100))})
			require.NoError(r, err)
		}
		r.set(simulator.Edit{Group: new("8"), UsageBytes: new(int64(1))})

		groups, err := reader.Groups(ctx, 1)
		require.NoError(r, err)
		assert.Equal(r, carrier.GroupPage{Groups: []carrier.Group{{ID: "7", Name: "售货机"}, {ID: "8", Name: "8"}}}, groups)
		for page, want := range map[int]int{1: size - 1, 2: 1, 3: 0} {
			members, err := reader.Members(ctx, "7", page)
			require.NoError(r, err)
			assert.Len(r, members.Cards, want)
			assert.Equal(r, size, members.Total)
			assert.Equal(r, page == 1, members.More)
		}

		used, err := reader.GroupUsage(ctx, "7")
		require.NoError(r, err)
		assert.EqualValues(r, 100*size, used, "it has run over")
		for id, want := range map[string]carrier.Allowance{"7": {Bytes: 5000, UsedBytes: 5000}, "8": {}} {
			allowance, err := reader.GroupAllowance(ctx, id)
			require.NoError(r, err)
			assert.Equal(r, want, allowance)
		}
		_, err = reader.GroupUsage(ctx, "9")
		assert.Equal(r, carrier.Retry, r.failure(err).Remedy)
	})
}

func TestFailuresNameTheirKind(t *testing.T) {
	forEachAdapter(t, func(r *rig) {
		r.setFaults(simulator.Faults{Outage: true})
		assert.Equal(r, carrier.KindUnavailable, r.failure(r.counter().Err).Kind)
		r.setFaults(simulator.Faults{})
		r.server.Close()
		assert.Contains(r, []carrier.Kind{carrier.KindUnreachable, carrier.KindNoReply}, r.failure(r.counter().Err).Kind)
	})
}
