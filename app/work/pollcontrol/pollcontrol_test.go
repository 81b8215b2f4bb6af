package pollcontrol_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/shown"
	"simdesk/app/query/find"
	"simdesk/app/query/stats"
	"simdesk/app/work/pollcontrol"
)

func every(name string, usageMinutes int64) pollcontrol.PolicyDraft {
	return pollcontrol.PolicyDraft{Name: name, UsageMinutes: usageMinutes, StatusMinutes: 1440, RealNameMinutes: 1440}
}

func plan(t *testing.T, w *apptest.World) *pollcontrol.Plan {
	t.Helper()
	p, err := pollcontrol.LoadPlan(w.Ctx, w.DB)
	require.NoError(t, err)
	return p
}

func TestTheFirstPolicyThatMatchesTakesTheCard(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("unicom", "unicom")
	w.AddCards("unicom", 2)
	w.Do(w.AddCards("mobile", 5)[0], engine.Stop("unpaid"))
	matched := func() (cards []int64) {
		for _, rule := range plan(t, w).Rules {
			cards = append(cards, rule.Cards)
		}
		return cards
	}
	mobile, stopped := every("mobile", 120), every("stopped", 600)
	mobile.AccountCode, stopped.State = "mobile", hold.Stopped
	require.NoError(t, pollcontrol.AddPolicy(w.Ctx, w.DB, apptest.Staff, mobile))
	require.NoError(t, pollcontrol.AddPolicy(w.Ctx, w.DB, apptest.Staff, stopped))
	assert.Equal(t, []int64{5, 0, 2}, matched())

	require.NoError(t, pollcontrol.MovePolicy(w.Ctx, w.DB, apptest.Staff, 2, 1))
	assert.Equal(t, []int64{1, 4, 2}, matched())
	assert.False(t, plan(t, w).Rescheduling, "longer intervals pull nothing forward")

	require.NoError(t, pollcontrol.DeletePolicy(w.Ctx, w.DB, apptest.Staff, 1))
	assert.Equal(t, []int64{1, 6}, matched())
	assert.True(t, plan(t, w).Rescheduling)
	assert.Equal(t, "mobile", w.Entries(oplog.PolicyDeleted)[0].Target)
	apptest.Refused(t, pollcontrol.DeletePolicy(w.Ctx, w.DB, apptest.Staff, 1), "error.policy_unknown")
	apptest.Refused(t, pollcontrol.MovePolicy(w.Ctx, w.DB, apptest.Staff, 2, 2), "error.out_of_range")
}

func TestAShorterIntervalPullsChecksForwardEvenly(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("unicom", "unicom")
	w.AddCards("mobile", 100)
	w.AddCards("unicom", 1)
	policy := every("fast", 10)
	policy.AccountCode = "mobile"
	require.NoError(t, pollcontrol.AddPolicy(w.Ctx, w.DB, apptest.Staff, policy))
	w.Settle()

	now := w.Clock.Now()
	for from := now; from.Before(now.Add(10 * time.Minute)); from = from.Add(time.Minute) {
		due := w.Number("select count(*) from calls where kind = 'usage' and due_at >= ? and due_at < ?", from, from.Add(time.Minute))
		assert.InDelta(t, 10, due, 2, "the minute from %s", from)
	}
	assert.EqualValues(t, 100, w.Number("select count(*) from calls where stale_at = ?", now.Add(20*time.Minute)))
	assert.EqualValues(t, 1, w.Number("select count(*) from calls where kind = 'usage' and due_at = ?", now.Add(time.Hour)))
	assert.EqualValues(t, 101, w.Number("select count(*) from calls where kind = 'status' and due_at = ? and stale_at is null", now.Add(24*time.Hour)))
	assert.False(t, plan(t, w).Rescheduling)

	w.Wait(10 * time.Minute)
	assert.EqualValues(t, 100, w.Number("select count(*) from meters where read_at > ?", now))
}

func TestAShortBudgetStretchesUsageLast(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	// 36,000 cards need 10 calls a second for usage, and 0.42 for status.
	w.Exec("insert into card_counts values (1, 'running', 36000)")
	realWith := func(callsPerSecond int64) schedule.Intervals {
		require.NoError(t, pollcontrol.SetBudget(w.Ctx, w.DB, apptest.Staff, "mobile", callsPerSecond))
		rule := plan(t, w).Rules[0]
		if len(rule.Stretched) == 0 {
			return rule.Asked
		}
		return rule.Stretched[0].Real
	}
	assert.Equal(t, schedule.DefaultIntervals, realWith(12))

	// A budget of 2 lets 1.85 through. The daily and monthly sweeps take a little, and an eighth of the rest is kept for the others.
	const sweeps = 360.0/86400 + 360.0/(30*86400)
	short := realWith(2)
	assert.InDelta(t, 36000/((2/1.08-sweeps)*7/8), short.Usage.Seconds(), 1)
	assert.InDelta(t, 36000/((2/1.08-sweeps)/8), short.Status.Seconds(), 1)

	hourly := every("hourly status", 60)
	hourly.StatusMinutes = 60
	require.NoError(t, pollcontrol.AddPolicy(w.Ctx, w.DB, apptest.Staff, hourly))
	enoughForUsage := realWith(15)
	assert.Equal(t, time.Hour, enoughForUsage.Usage)
	assert.InDelta(t, 36000/(15/1.08-sweeps-10), enoughForUsage.Status.Seconds(), 1)
}

func TestAPauseHoldsChecksButNotCommands(t *testing.T) {
	t.Parallel()
	for name, pause := range map[string]func(*apptest.World, bool) error{
		"account": func(w *apptest.World, on bool) error {
			return pollcontrol.PauseAccount(w.Ctx, w.DB, apptest.Staff, "mobile", on)
		},
		"kind": func(w *apptest.World, on bool) error {
			return pollcontrol.PauseKind(w.Ctx, w.DB, apptest.Staff, stats.Usage, on)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := apptest.New(t, "2026-03-10")
			card := w.AddCard()
			due := func() []*find.Call {
				owed, err := find.Calls(w.Ctx, w.DB, customer.Everyone, find.CallFilter{State: find.CallsKeptBack, Kind: schedule.Usage, Account: "mobile"})
				require.NoError(t, err)
				return owed
			}
			require.NoError(t, pause(w, true))
			w.Wait(2 * time.Hour)
			w.Do(card, engine.Stop("unpaid"))
			assert.True(t, w.Simulated(card).Stopped)
			require.Len(t, due(), 1)

			require.NoError(t, pause(w, false))
			w.Settle()
			assert.Empty(t, due())
			assert.Len(t, w.Entries(oplog.PollingPaused), 1)
			assert.Len(t, w.Entries(oplog.PollingContinued), 1)
		})
	}
}

func TestConcurrencyChangesWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	err := pollcontrol.SetConcurrency(w.Ctx, w.DB, apptest.Staff, map[schedule.Kind]int64{schedule.Status: 5, schedule.Usage: 0})
	assert.Equal(t, "usage_slots", apptest.Refused(t, err, "error.out_of_range").Field)
	require.NoError(t, pollcontrol.SetConcurrency(w.Ctx, w.DB, apptest.Staff, map[schedule.Kind]int64{schedule.Status: 30, schedule.Usage: 50}))

	entries := w.Entries(oplog.ConcurrencyChanged)
	require.Len(t, entries, 1)
	assert.Equal(t, []shown.Change{{Field: shown.Field{Name: "usage_slots", Kind: shown.KindNumber}, Old: "30", New: "50"}}, entries[0].Changes)
	apptest.Refused(t, pollcontrol.PauseKind(w.Ctx, w.DB, apptest.Staff, stats.Command, true), "error.one_of")
}
