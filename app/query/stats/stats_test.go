package stats_test

import (
	"context"
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/timing"
	"simdesk/app/engine"
	"simdesk/app/query/stats"
)

func take(t *testing.T, w *apptest.World) *stats.Snapshot {
	t.Helper()
	s, err := stats.Take(w.Ctx, w.DB)
	require.NoError(t, err)
	return s
}

func TestNoDataIsNullAndNotZero(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	s := take(t, w)
	assert.Nil(t, s.Of(stats.Usage).Backlog)
	assert.Nil(t, s.Freshness)
	assert.Nil(t, s.Outlook)
	assert.Nil(t, s.PackagesCheckedAt)

	w.Settle()
	s = take(t, w)
	assert.Equal(t, &stats.Backlog{}, s.Of(stats.Usage).Backlog)
	assert.Nil(t, s.Freshness.MedianAgeSeconds)
	encoded, err := json.Marshal(s)
	require.NoError(t, err)
	assert.Contains(t, string(encoded), `"succeeded":0,"failed":0,"per_minute":0,"success_rate":null,"mean_seconds":null,"p95_seconds":null`)
	assert.Contains(t, string(encoded), `"workers":[]`)
	for _, source := range []string{"answer", "hand_over", "job", "request"} {
		assert.Contains(t, string(encoded), `{"source":"`+source+`","count":0,"detail":""}`, "every source has an entry")
	}
}

func TestWorkersAddUpToOneSetOfFigures(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	record := func(n int, took time.Duration, succeeded bool) {
		var tally timing.Tally
		for range n {
			tally.Add("usage", 1, took, succeeded)
		}
		require.NoError(t, w.DB.Tx(w.Ctx, func(tx bun.Tx) error { return tally.Save(w.Ctx, tx, w.Clock.Now()) }))
	}
	record(50, 100*time.Millisecond, true)
	record(40, 100*time.Millisecond, true)
	record(6, time.Second, true)
	record(4, 10*time.Second, false)

	w.Clock.Set(apptest.Time("2026-03-10 10:01"))
	mobile := take(t, w).Accounts[0]
	hour := mobile.Of(stats.Usage).Hour
	assert.Equal(t, []int64{96, 4}, []int64{hour.Succeeded, hour.Failed})
	assert.InDelta(t, 0.96, *hour.SuccessRate, 1e-9)
	assert.InDelta(t, 0.55, *hour.MeanSeconds, 1e-9)
	assert.InDelta(t, 1, *hour.P95Seconds, 1e-9)
	assert.InDelta(t, 10, *hour.MaxSeconds, 1e-9)
	assert.EqualValues(t, 96, hour.Series[58].Succeeded)
	assert.Nil(t, hour.Series[59].MeanSeconds)

	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	usage := take(t, w).Of(stats.Usage)
	assert.Zero(t, usage.Hour.Succeeded)
	assert.EqualValues(t, 96, usage.Day.Series[22].Succeeded)
}

func TestBacklogTellsDueFromHeld(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("unicom", "unicom")
	w.AddCards("mobile", 3)
	w.AddCards("unicom", 2)
	w.Exec("update accounts set paused = true where code = 'unicom'")

	w.Clock.Set(apptest.Time("2026-03-10 02:30"))
	require.NoError(t, stats.Count(w.Ctx, w.DB))
	s := take(t, w)
	assert.Equal(t, &stats.Backlog{Due: 3, Late: 3, Held: 2, OldestSeconds: new(5400.0)}, s.Of(stats.Usage).Backlog)
	assert.EqualValues(t, 5, s.Freshness.Stale)
	assert.InDelta(t, 9000, *s.Freshness.MedianAgeSeconds, 0)

	w.Settle()
	s = take(t, w)
	assert.Equal(t, &stats.Backlog{Held: 2}, s.Of(stats.Usage).Backlog)
	assert.Equal(t, []int64{0, 2}, []int64{*s.Accounts[0].StaleReadings, *s.Accounts[1].StaleReadings})
	assert.EqualValues(t, 5, s.Freshness.Sample)
	assert.True(t, s.Accounts[1].Of(stats.Usage).Paused)
	assert.False(t, s.Accounts[1].Of(stats.Command).Paused)
}

func TestMonthEndIsForeseenAndThenTimed(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("M", 1, 1000))
	cards := w.AddCards("mobile", 4)
	w.Order(cards[0], "M", "M")
	w.Order(cards[1], "M")
	w.Order(cards[2], "M")
	w.Do(cards[3], engine.Stop("unpaid"))

	s := take(t, w)
	require.Len(t, s.Outlook.Days, stats.OutlookDays)
	first := s.Outlook.Days[21]
	assert.True(t, first.Day.Equal(apptest.Time("2026-04-01")))
	assert.Equal(t, []int64{1, 2}, []int64{first.HandOvers, first.Lapses})
	assert.Contains(t, s.Cards, stats.StateCount{State: hold.Stopped, Cards: 1})
	assert.EqualValues(t, 1, s.Stops.Hour.Succeeded)

	w.Clock.Set(apptest.Time("2026-04-01 00:02"))
	require.NoError(t, stats.Count(w.Ctx, w.DB))
	assert.Equal(t, &stats.Backlog{Due: 1, Late: 1, OldestSeconds: new(120.0)}, take(t, w).Of(stats.Activation).Backlog)

	w.Settle()
	activation := take(t, w).Of(stats.Activation)
	assert.Equal(t, &stats.Backlog{}, activation.Backlog)
	assert.InDelta(t, 120, *activation.Hour.MaxSeconds, 0)
}

func TestALargeCensusRests(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Exec("insert into card_counts values (1, 'running', 6000000)")
	countedAt := func(now string) time.Time {
		w.Clock.Set(apptest.Time(now))
		require.NoError(t, stats.Count(w.Ctx, w.DB))
		return take(t, w).Outlook.AsOf
	}
	assert.WithinDuration(t, apptest.Time("2026-03-10 00:00"), countedAt("2026-03-10 00:00"), 0)
	assert.WithinDuration(t, apptest.Time("2026-03-10 00:00"), countedAt("2026-03-10 00:09"), 0)
	assert.WithinDuration(t, apptest.Time("2026-03-10 00:10"), countedAt("2026-03-10 00:10"), 0)
}

func TestWorkersComeAndGo(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Exec("insert into workers values ('x', '~killed', 7, now() - interval '1 hour', now() - interval '1 minute')")
	running, stop := context.WithCancel(w.Ctx)
	stopped := make(chan struct{})
	go func() { stats.Heartbeat(running, w.DB, w.Log); close(stopped) }()

	require.Eventually(t, func() bool { return take(t, w).WorkersAlive() == 1 }, time.Minute, 20*time.Millisecond)
	for _, worker := range take(t, w).Workers {
		assert.Equal(t, worker.PID == os.Getpid(), worker.Alive)
	}
	stop()
	<-stopped
	assert.Len(t, take(t, w).Workers, 1)
}
