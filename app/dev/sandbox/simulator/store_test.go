package simulator_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store/storetest"
)

const iccid = "898604A0000000000001"

var now = time.Date(2026, 3, 10, 10, 0, 0, 0, time.UTC)

var china = time.FixedZone("UTC+8", 8*60*60)

func monthAt(at time.Time) time.Time { return clock.Month(at.In(china), 0) }

func newSimulator(store simulator.Store) *simulator.Simulator {
	return simulator.New(simulator.Config{
		Clock: clock.NewManual(now), Cards: store, Credentials: carrier.Credentials{AppID: "app", Secret: "secret", Tenant: "tenant"},
	})
}

func newTable(t *testing.T) *simulator.Table {
	return simulator.NewTable(storetest.Open(t, clock.NewManual(now)))
}

func forEachStore(t *testing.T, test func(*testing.T, simulator.Store)) {
	t.Run("memory", func(t *testing.T) { test(t, simulator.NewMemory()) })
	t.Run("table", func(t *testing.T) { test(t, newTable(t)) })
}

func usages(t *testing.T, store simulator.Store, iccids ...string) []int64 {
	cards, err := store.Get(t.Context(), iccids)
	require.NoError(t, err)
	used := make([]int64, len(cards))
	for i, card := range cards {
		used[i] = card.UsageBytes
	}
	return used
}

func TestAnEditChangesOnlyItsFieldsAndIsSeenByAnotherSimulator(t *testing.T) {
	forEachStore(t, func(t *testing.T, store simulator.Store) {
		first, second := newSimulator(store), newSimulator(store)
		card, err := second.Card(t.Context(), iccid)
		require.NoError(t, err)
		assert.Equal(t, simulator.Card{ICCID: iccid, RealName: true}, card)

		for _, edit := range []simulator.Edit{
			{UsageBytes: new(int64(42)), RealName: new(false)},
			{Stopped: new(true), StopReason: new(carrier.ReasonCredit)},
			{Failing: new(true)},
		} {
			_, err = first.Set(t.Context(), iccid, edit)
			require.NoError(t, err)
		}
		card, err = second.Card(t.Context(), iccid)
		require.NoError(t, err)
		card.ChangedAt = card.ChangedAt.UTC()
		assert.Equal(t, simulator.Card{
			ICCID: iccid, UsageBytes: 42, Stopped: true, StopReason: carrier.ReasonCredit, Failing: true, ChangedAt: now,
		}, card)

		card, err = first.Set(t.Context(), iccid, simulator.Edit{Stopped: new(false)})
		require.NoError(t, err)
		assert.Empty(t, card.StopReason)
	})
}

func TestConcurrentUpdatesOfANewCardLoseNothing(t *testing.T) {
	forEachStore(t, func(t *testing.T, store simulator.Store) {
		var updates sync.WaitGroup
		for range 20 {
			updates.Go(func() {
				_, err := store.Update(t.Context(), iccid, func(card *simulator.Card) { card.UsageBytes++ })
				assert.NoError(t, err)
			})
		}
		updates.Wait()
		assert.Equal(t, []int64{0, 20}, usages(t, store, "1", iccid))
	})
}

func TestFaultsAreSharedAndKeptPerProtocol(t *testing.T) {
	forEachStore(t, func(t *testing.T, store simulator.Store) {
		first, second := newSimulator(store), newSimulator(store)
		want := simulator.Faults{LatencyMS: 5, ErrorRate: 0.25}
		require.NoError(t, first.SetFaults(t.Context(), "unicom", simulator.Faults{Outage: true}))
		require.NoError(t, first.SetFaults(t.Context(), "unicom", want))
		for protocol, want := range map[string]simulator.Faults{"unicom": want, "cisco": {}} {
			got, err := second.Faults(t.Context(), protocol)
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
	})
}

func TestRunningCardsUseDataAtTheirPaceUntilTheReset(t *testing.T) {
	table := newTable(t)
	require.NoError(t, table.Seed(t.Context(), []simulator.Card{
		{ICCID: "running", UsageBytes: 1, BytesPerHour: 1000},
		{ICCID: "idle", UsageBytes: 2},
		{ICCID: "stopped", UsageBytes: 3, BytesPerHour: 1000, Stopped: true},
		{ICCID: "cancelled", UsageBytes: 4, BytesPerHour: 1000, Cancelled: true},
	}))
	require.NoError(t, table.Live(t.Context(), simulator.NewSpan(now, now.Add(90*time.Minute), monthAt), 1))
	assert.Equal(t, []int64{1501, 2, 3, 4}, usages(t, table, "running", "idle", "stopped", "cancelled"))

	require.NoError(t, table.ResetCounters(t.Context()))
	assert.Equal(t, []int64{0, 0, 0, 0}, usages(t, table, "running", "idle", "stopped", "cancelled"))
	cards, err := table.Get(t.Context(), []string{"running"})
	require.NoError(t, err)
	assert.EqualValues(t, 1501, cards[0].BeforeResetBytes)
}

func TestSeedingSpansBatchesAndReplaces(t *testing.T) {
	table := newTable(t)
	cards := make([]simulator.Card, 5001)
	for i := range cards {
		cards[i] = simulator.Card{ICCID: fmt.Sprint(i), UsageBytes: int64(i)}
	}
	require.NoError(t, table.Seed(t.Context(), cards))
	require.NoError(t, table.Seed(t.Context(), []simulator.Card{{ICCID: "1", UsageBytes: 9}}))
	require.NoError(t, table.Seed(t.Context(), nil))
	assert.Equal(t, []int64{9, 2, 5000}, usages(t, table, "1", "2", "5000"))
}
