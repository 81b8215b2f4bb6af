package jobs_test

import (
	"flag"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/platform/volume"
)

var doubtCards = flag.Int("doubt-cards", 2500, "how many cards the test of a wrong unit has")

// Batches overlap here, so some are ruled on just before another puts the account in doubt.
func TestAWrongUnitChangesNothingWhileWorkersOverlap(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Exec("update call_kinds set paused = true where kind in ('status', 'real_name')")
	w.Sell(apptest.Months("M", 1, 1000))
	var cards []string
	for len(cards) < *doubtCards {
		cards = append(cards, w.AddCards("mobile", min(5000, *doubtCards-len(cards)))...)
	}
	w.OrderForAll(cards, "M")
	// Those that are too small to be suspect are read first.
	var want int64
	for i, card := range cards {
		mb := 0.0625
		if i >= len(cards)*6/10 {
			mb = 10
		}
		w.Use(card, mb)
		want += int64(mb * float64(volume.MB))
	}
	w.Wait(time.Hour)
	startWorker(w)
	startWorker(w)
	pass := func(d time.Duration) {
		w.Clock.Set(w.Clock.Now().Add(d))
		await(w, 0, `select (select count(*) from (select from calls where kind = 'usage' and due_at <= ? limit 1) due)
			+ (select count(*) from brakes where reread_after_id is not null)`, w.Clock.Now())
		assert.Equal(t, want, w.Number("select sum(used_bytes) from package_usages"))
		assert.Zero(t, w.Number("select count(*) from cards where holds <> 0 or sent is not null"))
		require.Len(t, w.Alerts(alert.Brake), 1)
	}

	w.Misbehave(simulator.Faults{UnitError: true})
	pass(time.Hour)
	assert.Zero(t, w.Alerts(alert.Brake)[0].ResolvedAt)
	w.Misbehave(simulator.Faults{})
	pass(5 * time.Minute)
	assert.NotZero(t, w.Alerts(alert.Brake)[0].ResolvedAt)
	assert.Zero(t, w.Number("select count(*) from meters where set_aside_at is not null"))
}
