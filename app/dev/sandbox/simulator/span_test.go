package simulator_test

import (
	"context"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/onelink"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/platform/clock"
)

func date(month time.Month, day, hour int) time.Time {
	return time.Date(2026, month, day, hour, 0, 0, 0, china)
}

func openOneLink(t *testing.T, sim *simulator.Simulator) carrier.Gateway {
	server := httptest.NewServer(sim)
	t.Cleanup(server.Close)
	return onelink.Adapter.Open(carrier.Config{BaseURL: server.URL + "/onelink", Credentials: sim.Credentials, Permit: context.Context.Err})
}

func TestFiguresAgreeWithTrafficHoweverTheClockJumps(t *testing.T) {
	t.Parallel()
	table := newTable(t)
	sim := newSimulator(table)
	gateway := openOneLink(t, sim)
	cards := []carrier.Card{{ICCID: iccid}}
	end := date(7, 10, 5)
	sim.Clock = clock.NewManual(end)
	closing := func(month time.Month) carrier.Figure {
		return gateway.(carrier.ClosingReader).Closings(t.Context(), cards, carrier.Period{Start: date(month, 1, 0), End: date(month+1, 1, 0)})[0]
	}
	dayEnd := func(delayHours int) int64 {
		require.NoError(t, sim.SetFaults(t.Context(), "onelink", simulator.Faults{DayEndDelayHours: delayHours}))
		return gateway.(carrier.DayEndReader).DayEnds(t.Context(), cards, end)[0].Bytes
	}

	for _, step := range []time.Duration{43 * time.Hour, 20 * 24 * time.Hour, 365 * 24 * time.Hour} {
		require.NoError(t, table.Seed(t.Context(), []simulator.Card{{ICCID: iccid, BytesPerHour: 1}}))
		for from := date(3, 10, 18); from.Before(end); from = from.Add(step) {
			require.NoError(t, table.Live(t.Context(), simulator.NewSpan(from, clock.Earliest(from.Add(step), end), monthAt), 1))
		}
		assert.Equal(t, []int64{9*24 + 5}, usages(t, table, iccid), step)
		assert.EqualValues(t, 7*24, dayEnd(simulator.MaxDayEndDelayHours), step)
		assert.EqualValues(t, 9*24, dayEnd(0), step)
		assert.EqualValues(t, 30*24, closing(6).Bytes, step)
		assert.EqualValues(t, 31*24, closing(5).Bytes, step)
		assert.False(t, closing(4).Found, "it is forgotten, and not made up")
	}
}

func TestGroupsNumbersAndJobsAreKeptInEitherStore(t *testing.T) {
	forEachStore(t, func(t *testing.T, store simulator.Store) {
		ctx := t.Context()
		sim := newSimulator(store)
		for card, group := range map[string]string{"A": "1", "B": "1", "C": "2"} {
			_, err := sim.Set(ctx, card, simulator.Edit{Group: &group})
			require.NoError(t, err)
		}
		_, err := sim.Set(ctx, "A", simulator.Edit{Group: new("")})
		require.NoError(t, err)

		gateway := openOneLink(t, sim)
		members, err := gateway.(carrier.GroupReader).Members(ctx, "1", 1)
		require.NoError(t, err)
		require.Len(t, members.Cards, 1)
		jobID, err := gateway.(carrier.BatchChanger).StartChange(ctx, members.Cards, carrier.Stopped)
		require.NoError(t, err)

		another := openOneLink(t, newSimulator(store))
		result, err := another.(carrier.BatchChanger).ChangeResult(ctx, jobID, members.Cards)
		require.NoError(t, err)
		assert.Equal(t, carrier.JobResult{Finished: true, Errs: []error{nil}}, result)
		stopped, err := sim.Card(ctx, "B")
		require.NoError(t, err)
		assert.True(t, stopped.Stopped)
	})
}
