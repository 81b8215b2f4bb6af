package stats_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/query/stats"
)

func TestBudgetCountsTheRequestsThatTheCarrierGot(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	w.AddCards("mobile", 3)
	got := w.Carrier.Peaks("onelink")[simulator.KindAll].Calls
	w.Clock.Set(w.Clock.Now().Add(time.Minute))
	budget := take(t, w).Accounts[0].Budget
	assert.InDelta(t, float64(got)/60, budget.InUse, 1e-9)
	assert.EqualValues(t, got, budget.LastDay())

	w.GoTo("2026-03-11 10:00")
	assert.Contains(t, take(t, w).Accounts[0].Budget.Spent, stats.Spent{Kind: stats.Status, LastDay: 3}, "yesterday's have left the ring")
}
