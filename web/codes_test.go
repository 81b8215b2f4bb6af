package web_test

import (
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

func TestAThingNamedNewOpens(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("new", 1, 100))
	site.AddAccount("new", "unicom")
	admin := site.As(staff.Admin)
	admin.Post("/devices", "device_no", "new")
	admin.Post("/users", "name", "new", "role", "support", "password", webtest.Password, "password_again", webtest.Password)
	for _, path := range []string{"/devices/new", "/accounts/new", "/users/new", "/packages/new/edit"} {
		assert.Contains(t, admin.Get(path).Text("h1"), "new", path)
	}
	assert.Equal(t, 1, admin.Get("/devices/new").Find("#order").Length())
}
