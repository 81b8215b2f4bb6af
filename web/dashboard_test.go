package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/query/stats"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

func withWorker(t *testing.T) *webtest.Site {
	t.Helper()
	site := webtest.New(t)
	site.Exec("insert into workers values ('w', 'host', 7, now(), now() + interval '1 hour')")
	return site
}

func TestDashboardTellsNoDataFromZero(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	reviewer := site.As(staff.Reviewer)
	page := reviewer.Get("/dashboard")
	assert.Contains(t, page.Text("#health"), "No worker is running")
	assert.Equal(t, "Usage 0 0 0 — — — 0 — — — 0 / 30", page.Text("#work-usage td"))

	site.AddCards("mobile", 3)
	page = reviewer.Htmx("/dashboard").Get("/dashboard?window=day&account=mobile")
	assert.Zero(t, page.Find("main").Length())
	assert.Equal(t, "3 0 100%", page.Text("#work-usage td:nth-child(n+3):nth-child(-n+5)"))
	assert.Equal(t, "3", page.Text(`#state-running a[href="/cards?state=running"]`))
	assert.Equal(t, http.StatusNotFound, reviewer.Get("/dashboard?account=nobody").Status)
	assert.Empty(t, i18n.Undefined("kind.", stats.Kinds...))
}

func TestDashboardShowsACarrierInTroubleAndItsRecovery(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		faults simulator.Faults
		says   string
	}{
		"outage":     {simulator.Faults{Outage: true}, "mobile is backing off"},
		"throttling": {simulator.Faults{CallsPerSecond: 1}, "mobile is backing off"},
		"errors":     {simulator.Faults{ErrorRate: 1}, "Failed in the last hour on mobile: Usage 100%"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := withWorker(t)
			reviewer := site.As(staff.Reviewer)
			cards := site.AddCards("mobile", 10)
			assert.Contains(t, reviewer.Get("/dashboard").Text("#health"), "All is well")

			site.Misbehave(c.faults)
			site.Wait(time.Hour)
			page := reviewer.Get("/dashboard")
			assert.Contains(t, page.Text("#health"), c.says)
			// The cards have failed, or wait in the backlog if a call for the whole account met the trouble first.
			var listed string
			for _, link := range page.Find(`#work-usage a[href^="/polling/calls"]`).EachIter() {
				listed += reviewer.Get(link.AttrOr("href", "")).Text("tbody")
			}
			assert.True(t, slices.ContainsFunc(cards, func(card string) bool { return strings.Contains(listed, card) }), listed)
			assert.Contains(t, page.Text("#health")+listed, "HTTP")

			site.Misbehave(simulator.Faults{})
			site.Exec("update call_budgets set backoff_until = null") // It runs on real time.
			site.Wait(2 * time.Hour)
			assert.Contains(t, reviewer.Get("/dashboard").Text("#health"), "All is well")
		})
	}
}

func TestASlowCarrierShowsInTheDurations(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	site.AddCard()
	site.Misbehave(simulator.Faults{LatencyMS: 300})
	site.Wait(time.Hour)

	snapshot, err := stats.Take(site.Ctx, site.DB)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, *snapshot.Of(stats.Usage).Hour.MeanSeconds, 0.3)
	assert.Contains(t, site.As(staff.Reviewer).Get("/dashboard").Text("#health"), "All is well")
}

func TestEveryFigureLeadsToAPage(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	site.TripBrake(3)
	site.AddAccount("unicom", "unicom")
	operator, seen := site.As(staff.Operator), map[string]bool{}
	for _, page := range []string{"/dashboard", "/brake", "/accounts/unicom", "/polling"} {
		for _, link := range operator.Get(page).Find("main a").EachIter() {
			if path := link.AttrOr("href", ""); !seen[path] {
				seen[path] = true
				assert.Equal(t, http.StatusOK, operator.Get(path).Status, "%s on %s", path, page)
			}
		}
	}
	assert.Greater(t, len(seen), 30)
}

func TestMetricsTakeAToken(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	site.AddCards("mobile", 2)
	secret, err := staff.CreateToken(site.Ctx, site.DB, apptest.Staff, "prometheus", staff.Reviewer)
	require.NoError(t, err)
	assert.Equal(t, http.StatusUnauthorized, site.As(staff.Admin).Get("/metrics").Status)
	assert.Equal(t, http.StatusUnauthorized, site.Stranger().With("Authorization", "Bearer wrong").Get("/metrics").Status)

	body := site.Stranger().With("Authorization", "Bearer "+secret).Get("/metrics").Body
	assert.Contains(t, body, `simdesk_cards{account="mobile",state="running"} 2`)
	assert.Contains(t, body, `simdesk_work_success_ratio{account="mobile",kind="usage",window="1h"} 1`)
	assert.Contains(t, body, `simdesk_backlog{account="",kind="activation"} 0`)
	assert.Contains(t, body, "simdesk_workers_alive 1")
	assert.NotContains(t, body, `simdesk_work_success_ratio{account="mobile",kind="command"`, "no data is no sample")
}

func TestATokenThatExpiresEarlyCostsNoCheck(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	card := site.AddCard()
	site.Misbehave(simulator.Faults{TokenLifeMS: 500})
	time.Sleep(500 * time.Millisecond) // Tokens age in real time.
	site.Wait(time.Hour)

	assert.Equal(t, site.Clock.Now(), site.Card(card).Meter.ReadAt)
	assert.Greater(t, site.Carrier.Peaks("onelink")[simulator.KindSignIn].Calls, 1)
	assert.Contains(t, site.As(staff.Reviewer).Get("/dashboard").Text("#health"), "All is well")
}

func TestALateMonthlyResetStopsNobodyAndMendsItself(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	site.Sell(apptest.Months("M", 1, 1000))
	card := site.AddCard()
	site.Order(card, "M", "M")
	site.Read(card, 900)
	site.Misbehave(simulator.Faults{LateReset: true})
	site.Use(card, 0)
	site.GoTo("2026-04-01 00:00:10")
	site.Use(card, 200)
	site.Wait(time.Hour)
	reviewer := site.As(staff.Reviewer)
	assert.Contains(t, reviewer.Get("/cards/"+card).Text("#remaining"), "Carrier's counter: 1,100 MB")
	assert.Equal(t, []float64{900, 200}, site.UsedMB(card))

	site.Misbehave(simulator.Faults{})
	site.Wait(time.Hour)
	assert.Contains(t, reviewer.Get("/cards/"+card).Text("#remaining"), "Carrier's counter: 200 MB")
	assert.Equal(t, []float64{900, 200}, site.UsedMB(card))
	assert.Zero(t, site.Simulated(card).StopCalls)
}
