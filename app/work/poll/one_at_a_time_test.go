package poll_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/engine"
	"simdesk/app/work/poll"
)

func TestCiscoGetsOneCallAtATimeFromAllProcesses(t *testing.T) {
	w, _ := start(t, 0)
	cisco := w.AddAccount("cisco", "cisco")
	cards := w.AddCards("cisco", 10)
	require.NoError(t, w.Carrier.SetFaults(w.Ctx, "cisco", simulator.Faults{LatencyMS: 10}))
	w.Clock.Set(apptest.Time("2026-03-11 10:00"))
	for _, card := range cards[:3] {
		require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, card, engine.Stop("stolen")))
	}

	var processes sync.WaitGroup
	for range 3 {
		process := &poll.Poller{DB: w.DB, Engine: w.Engine, Log: w.Log, Gateways: &carrieraccount.Directory{DB: w.DB, Box: w.Accounts.Box}}
		processes.Go(func() { assert.NoError(t, process.TestAccount(w.Ctx, "cisco")) })
		processes.Go(func() {
			for !t.Failed() && w.Number("select count(*) from calls where due_at <= ?", w.Clock.Now()) > 0 {
				_, err := process.Step(w.Ctx, cisco.ID)
				assert.NoError(t, err)
			}
		})
	}
	processes.Wait()

	assert.Equal(t, 1, w.Carrier.Peaks("cisco")[simulator.KindAll].Concurrent)
	assert.True(t, w.Simulated(cards[2]).Stopped)
	assert.Equal(t, w.Clock.Now(), w.Card(cards[9]).Meter.ReadAt)
}
