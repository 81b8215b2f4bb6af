package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/shown"
	"simdesk/web/webtest"
)

func accountFields(site *webtest.Site, more ...string) []string {
	return append(more, "code", "联通", "name", "Unicom", "adapter", "unicom", "base_url", site.CarrierURL+"/unicom",
		"cycle_start_day", "27", "lag_seconds", "15", "cool_down_seconds", "0", "grace_seconds", "0", "calls_per_second", "100")
}

func TestAdminAddsAndTestsAnAccountWhoseCredentialsNeverShow(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin, login := site.As(staff.Admin), apptest.Credentials
	assert.Equal(t, "27", admin.Get("/accounts/-/new?adapter=unicom").Value("cycle_start_day"))
	assert.Zero(t, admin.Get("/accounts/-/new").Find("[name=tenant]").Length())

	refused := admin.Post("/accounts", accountFields(site, "app_id", login.AppID, "secret", login.Secret)...)
	assert.Equal(t, "This is required.", refused.FieldError("tenant"))
	assert.Equal(t, "Unicom", refused.Value("name"))

	added := admin.Post("/accounts", accountFields(site, "app_id", login.AppID, "secret", "marked-wrong", "tenant", login.Tenant)...)
	path := added.Location
	failed := admin.Post(path + "/test")
	assert.Contains(t, failed.Text("main [role=alert]"), "The connection test failed")

	admin.Post(path+"/edit", accountFields(site, "app_id", login.AppID, "secret", login.Secret, "tenant", login.Tenant)...).Follow()
	admin.Post(path+"/edit", accountFields(site, "name", "Renamed")...).Follow()
	passed := admin.Post(path + "/test").Follow()
	assert.Equal(t, "The carrier accepted the credentials.", passed.Flash())
	assert.Equal(t, "Renamed", passed.Text("h1"))

	for _, body := range []string{refused.Body, failed.Body, passed.Body, admin.Get(path + "/edit").Body, site.Logged()} {
		assert.NotContains(t, body, "marked-")
		assert.NotContains(t, body, `"`+login.AppID+`"`)
	}
	assert.Equal(t, http.StatusNotFound, admin.Get("/accounts/nobody").Status)
}

func TestASandboxExplainsWhyItTakesNoAccount(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Accounts.Simulator = site.CarrierURL
	admin := site.As(staff.Admin)
	refused := admin.Post("/accounts", accountFields(site, "app_id", "a", "secret", "b", "tenant", "c")...)
	assert.Equal(t, http.StatusUnprocessableEntity, refused.Status)
	assert.Contains(t, refused.Text("main"), "its clock can be moved")
	assert.EqualValues(t, 1, site.Number("select count(*) from accounts"))
}

func TestOperatorSeesTheCountBeforeEnforcing(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("M", 1, 100))
	cards := site.AddCards("mobile", 2)
	site.OrderForAll(cards, "M")
	operator := site.As(staff.Operator)
	operator.Post("/accounts/mobile/observe")
	site.Read(cards[0], 200)
	assert.Contains(t, operator.Get("/failures").Text(".banner"), "mobile only observes")
	page := operator.With("Referer", site.URL+"/accounts/mobile").Get("/accounts/mobile")

	site.Read(cards[1], 200)
	again := page.Submit("/accounts/mobile/enforce").Follow()
	assert.Contains(t, again.Flash(), "Cards that will be stopped: 1 → 2")
	assert.Equal(t, "2 0 0 0", again.Text("#waiting strong"))
	assert.False(t, site.Simulated(cards[0]).Stopped)

	assert.Empty(t, again.Submit("/accounts/mobile/enforce").Follow().Text(".banner"))
	site.Settle()
	assert.True(t, site.Simulated(cards[0]).Stopped)
	assert.EqualValues(t, 50_500, carrieraccount.Stops{Quota: 50_000}.Ceiling(1_000_000))
	assert.EqualValues(t, 130, carrieraccount.Stops{Quota: 30}.Ceiling(1_000_000))
	seen := carrieraccount.Stops{Quota: 50_000}.Shown(1_000_000)
	assert.Empty(t, shown.Diff(seen, carrieraccount.Stops{Quota: 50_500}.Shown(1_000_000)))
	assert.NotEmpty(t, shown.Diff(seen, carrieraccount.Stops{Quota: 50_501}.Shown(1_000_000)))
}

func TestOperatorSteersAnAccount(t *testing.T) {
	t.Parallel()
	operator := webtest.New(t).As(staff.Operator)
	refused := operator.Post("/accounts/mobile/budget", "calls_per_second", "fast")
	assert.Equal(t, "Enter a whole number, such as 30.", refused.FieldError("calls_per_second"))
	assert.Equal(t, "25", operator.Post("/accounts/mobile/budget", "calls_per_second", "25").Follow().Value("calls_per_second"))
	assert.Equal(t, "Paused", operator.Post("/accounts/mobile/pause").Follow().Text("#account-mobile .pill"))
	assert.Equal(t, "Running", operator.Post("/accounts/mobile/continue").Follow().Text("#account-mobile .pill"))
}
