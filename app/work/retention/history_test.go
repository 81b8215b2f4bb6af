package retention_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/platform/volume"
	"simdesk/app/query/report"
	"simdesk/app/work/retention"
	"simdesk/app/work/verify"
)

func TestOldAllowancePeriodsGoAndLateTrafficStillFindsThem(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-01-10")
	p := setPolicy(w, func(p *retention.Policy) { p.Nightly, p.UsageDays = false, 90 })
	w.Sell(apptest.Months("year", 12, 1000))
	card := w.AddCard()
	usage := w.Order(card, "year")
	w.Read(card, 900)
	w.Exec("update accounts set paused = true")
	w.GoTo("2026-07-01 12:00")
	total := func() int64 {
		totals, err := w.Packages(card).Totals(w.Ctx, w.DB)
		require.NoError(t, err)
		_, err = verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { t.Error(f) })
		require.NoError(t, err)
		return totals[usage]
	}

	assert.Equal(t, int64(1), cleanUp(w, p)[retention.Usage])
	assert.Zero(t, w.Number("select count(*) from past_periods"))
	assert.Equal(t, 900*volume.MB, total())

	w.Use(card, 1150)
	w.Exec("update accounts set paused = false")
	w.Settle()
	assert.Equal(t, 1150*volume.MB, total())
	assert.Equal(t, 150*volume.MB, w.Number("select sum(bytes) from usage_entries where layer = 1"), "January had 100 MB left")
}

func TestTheWalkOverAllowancePeriodsCrossesBatches(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	p := setPolicy(w, byHandOnly)
	w.Sell(apptest.Months("month", 1, 1000))
	w.Order(w.AddCard(), "month", "month")
	w.Exec(`insert into past_periods select id, '2025-02-01'::timestamptz + n * interval '1 hour', 1
		from package_usages, generate_series(-1500, 2499) n`)

	assert.Equal(t, int64(3000), cleanUp(w, p)[retention.Usage])
	assert.Equal(t, int64(5000), w.Number("select count(*) from past_periods where period_start >= '2025-02-01'"))
}

func TestOldCyclesLeaveTheReportWhole(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-01-10")
	p := setPolicy(w, func(p *retention.Policy) { p.Nightly, p.CyclesDays = false, 180 })
	w.AddAccount("other", "onelink")
	card, unreadSince := w.AddCard(), w.AddCards("other", 1)[0]
	w.Read(card, 300)
	w.Read(unreadSince, 40)
	w.Exec("update accounts set paused = true where code = 'other'")
	w.Use(card, 200)
	w.GoTo("2026-02-10")
	w.GoTo("2026-08-10")
	w.Exec(`insert into cycle_totals select id, start, n, 1, 1
		from accounts, unnest('{2025-11-01, 2025-12-01}'::timestamptz[]) start, generate_series(1, 1300) n`)
	counters := func(month string) (counted []int64) {
		status, err := report.Open(w.Ctx, w.DB, apptest.Time(month))
		require.NoError(t, err)
		cycles, err := status.Ready.Cycles(w.Ctx, w.DB)
		require.NoError(t, err)
		for _, cycle := range cycles {
			counted = append(counted, cycle.CounterBytes/volume.MB)
		}
		return counted
	}
	require.Equal(t, []int64{300, 40}, counters("2026-01-01"))

	assert.Equal(t, int64(5201), cleanUp(w, p)[retention.Cycles])
	assert.Zero(t, w.Number("select count(*) from report_differences"))
	setPolicy(w, func(p *retention.Policy) { p.CyclesDays = retention.MaxDays })
	w.Wait(time.Hour)
	assert.Empty(t, counters("2026-01-01"), "a cycle is shown whole or not at all")
	assert.Equal(t, []int64{200}, counters("2026-02-01"))
}
