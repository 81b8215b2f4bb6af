package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestACodeThatDiffersOnlyInCaseIsRefused(t *testing.T) {
	t.Parallel()
	site, receiver := withChannel(t)
	site.Sell(apptest.Months("M1", 1, 100))
	admin := site.As(staff.Admin)
	admin.Post("/devices", "device_no", "gate").Follow()
	const same = "Upper and lower case count as the same."

	assert.Contains(t, admin.Post("/devices", "device_no", "GATE").FieldError("device_no"), same)
	assert.Contains(t, admin.Get("/packages/new").Submit("/packages", "code", "m1", "name", "x", "real_data_mb", "1").FieldError("code"), same)
	assert.Contains(t, admin.Post("/accounts", accountFields(site, "code", "Mobile", "app_id", "a", "secret", "b", "tenant", "c")...).FieldError("code"), same)
	assert.NotEmpty(t, admin.Get("/channels/new?service=wecom").Submit("/channels", "name", "WeCom", "url", receiver.URL).FieldError("name"))
}

func TestAChangeOfLanguageEndsOnAPage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin := site.As(staff.Admin)
	for posted, page := range map[string]string{
		"/accounts/mobile/budget": "/accounts/mobile",
		"/users/admin/password":   "/users/admin",
		"/polling/policies":       "/polling",
		"/imports/kept/1":         "/imports",
		"/batches/preview":        "/batches",
	} {
		// The second refusal in a row comes from the address that the form posts to.
		refused := admin.With("Referer", site.URL+posted).Post("/accounts/mobile/budget", "calls_per_second", "")
		switched := refused.Submit("/language", "language", "en")
		assert.Equal(t, page, switched.Location)
		assert.Equal(t, http.StatusOK, switched.Follow().Status, posted)
	}

	token := admin.Post("/tokens", "name", "shop", "role", "reviewer")
	assert.NotEmpty(t, token.Text("#secret"))
	assert.Zero(t, token.Find(`form[action="/language"]`).Length(), "switching would lose the token")
}
