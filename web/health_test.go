package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/health"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

func withToken(site *webtest.Site) *webtest.Client {
	secret, err := staff.CreateToken(site.Ctx, site.DB, apptest.Staff, "shop", staff.Admin)
	require.NoError(site.T, err)
	return site.Stranger().With("Authorization", "Bearer "+secret)
}

func postOrder(shop *webtest.Client, iccid string) *webtest.Reply {
	return shop.Do(http.MethodPost, "/api/admin/orders", "application/json", strings.NewReader(`{"iccid": "`+iccid+`", "package_code": "M"}`))
}

func TestOwnFailuresHaveWords(t *testing.T) {
	assert.Empty(t, i18n.Undefined("error_source.", alert.ErrorSources...))
	assert.Empty(t, i18n.Undefined("alert_says.internal_errors.", alert.ErrorSources...))
	assert.Empty(t, i18n.Undefined("alert_says.database_unwritable.", health.Problems...))
}

func TestReadingsThatCannotBeStoredAreFailures(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	reviewer := site.As(staff.Reviewer)
	site.AddCards("mobile", 3)
	mend := site.FailWrites("meters", apptest.AnyError)
	site.Wait(time.Hour)

	page := reviewer.Get("/dashboard")
	assert.Contains(t, page.Text("#health"), "In the last hour: 3 answers from carriers could not be stored.")
	assert.Contains(t, page.Text("#self"), "no writes to meters")
	assert.Equal(t, "0 3 0%", page.Text("#work-usage td:nth-child(n+3):nth-child(-n+5)"))
	alerts := site.Alerts(alert.InternalErrors)
	require.Len(t, alerts, 1)
	assert.Equal(t, alert.Critical, alerts[0].Severity)
	assert.Contains(t, withToken(site).Get("/metrics").Body, `simdesk_internal_errors{source="answer"} 3`)

	mend()
	site.Wait(2 * time.Hour)
	assert.Contains(t, reviewer.Get("/dashboard").Text("#health"), "All is well")
	assert.NotZero(t, site.Alerts(alert.InternalErrors)[0].ResolvedAt)
}

func TestAHandOverThatFailsIsCounted(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	site.Sell(apptest.Days("M", 1, 1000))
	site.Order(site.AddCard(), "M", "M")
	site.Exec("update accounts set paused = true")
	site.FailWrites("package_usages", apptest.AnyError)
	site.Wait(24 * time.Hour)

	assert.Contains(t, site.As(staff.Reviewer).Get("/dashboard").Text("#health"), "to start, end or refill a package failed")
	assert.Equal(t, string(alert.SourceHandOver), site.Alerts(alert.InternalErrors)[0].Topic)
}

func TestAFullDiskIsNamedEverywhere(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	reviewer, shop := site.As(staff.Reviewer), withToken(site)
	site.Sell(apptest.Months("M", 1, 1000))
	card := site.AddCard()
	mend := site.FailWrites("package_usages", apptest.DiskFull)

	refused := postOrder(shop, card)
	assert.Equal(t, http.StatusServiceUnavailable, refused.Status)
	assert.Contains(t, refused.Body, "disk is full")
	probe := shop.Get("/healthz")
	assert.Equal(t, http.StatusServiceUnavailable, probe.Status)
	assert.Equal(t, "the database's disk is full\n", probe.Body)
	assert.Contains(t, reviewer.Get("/cards").Text("body"), "The database's disk is full")
	page := reviewer.Get("/dashboard")
	assert.Contains(t, page.Text("#health"), "The database's disk is full")
	assert.Contains(t, page.Text("#health"), "1 page or API call failed")
	assert.Contains(t, page.Text("#widgets"), "Failures cannot be recorded")
	site.Settle()
	assert.Equal(t, string(health.DiskFull), site.Alerts(alert.DatabaseUnwritable)[0].Topic)

	mend()
	site.Exec("update database_health set disk_full_at = disk_full_at - interval '1 minute'") // It runs on real time.
	assert.Equal(t, http.StatusOK, shop.Get("/healthz").Status)
	assert.Equal(t, http.StatusCreated, postOrder(shop, card).Status)
	site.Settle()
	assert.NotZero(t, site.Alerts(alert.DatabaseUnwritable)[0].ResolvedAt)
}

func TestAReadOnlyDatabaseStillShowsItsPagesAndFigures(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	reviewer, shop := site.As(staff.Reviewer), withToken(site)
	site.Sell(apptest.Months("M", 1, 1000))
	card := site.AddCard()
	site.Exec("update sign_ins set active_at = now() - interval '2 minutes'")
	site.MakeReadOnly()

	probe := shop.Get("/healthz")
	assert.Equal(t, http.StatusServiceUnavailable, probe.Status)
	assert.Equal(t, "the database is read-only\n", probe.Body)
	refused := postOrder(shop, card)
	assert.Equal(t, http.StatusServiceUnavailable, refused.Status)
	assert.Contains(t, refused.Body, "read-only")
	assert.Contains(t, reviewer.Get("/dashboard").Text("#health"), "The database is read-only")
	assert.Contains(t, shop.Get("/metrics").Body, "simdesk_database_unwritable 1")
	assert.Contains(t, shop.Get("/api/admin/stats").Body, `"unwritable":"read_only"`)
}

func TestADiskIsWarnedOfBeforeItIsFull(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	reviewer := site.As(staff.Reviewer)
	assert.Contains(t, reviewer.Get("/dashboard").Text("#self"), "Not known for an external PostgreSQL")
	fill := func(gigabytes int64) string {
		site.Exec("update database_health set disk_measured_at = now(), disk_used_bytes = ?, disk_free_bytes = ?", gigabytes<<30, (100-gigabytes)<<30)
		site.Settle()
		return reviewer.Get("/dashboard").Text("#health")
	}
	assert.Contains(t, fill(90), "All is well")
	assert.Empty(t, site.Alerts(alert.DiskSpace))
	assert.Contains(t, fill(91), "The database's disk is 91% full, with 9 GB left.")
	require.Len(t, site.Alerts(alert.DiskSpace), 1)
	assert.Contains(t, fill(50), "All is well")
	assert.NotZero(t, site.Alerts(alert.DiskSpace)[0].ResolvedAt)
}
