package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/volume"
	"simdesk/web/webtest"
)

func TestAnAdminKeepsTheCatalogue(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin := site.As(staff.Admin)
	// A browser sends the fields that the choices hide too. The first value of a name counts.
	post := func(path string, fields ...string) *webtest.Reply {
		return admin.Post(path, append(fields, "name", "Basic", "package_type", "formal", "calendar_type", "by_day",
			"duration_months", "junk", "duration_days", "30", "unlimited", "false", "real_data_mb", "1,024", "price_fen", "9.9")...)
	}
	terms := func(code string) *catalog.Terms {
		p, err := catalog.Find(site.Ctx, site.DB, code)
		require.NoError(t, err)
		return p.Terms
	}

	refused := post("/packages", "code", "basic", "virtual_data_mb", "2000")
	assert.NotEmpty(t, refused.FieldError("virtual_data_mb"))
	assert.Equal(t, "1,024", refused.Value("real_data_mb"))
	assert.Regexp(t, `30 days ?1 GB ?1,000 MB ?¥9.90`, post("/packages", "code", "basic", "virtual_data_mb", "1000").Follow().Text("tbody"))
	assert.NotEmpty(t, post("/packages", "code", "basic").FieldError("code"))
	post("/packages", "code", "加油包", "package_type", "addon", "unlimited", "true").Follow()
	assert.True(t, terms("加油包").Unlimited())
	assert.Equal(t, "addon", admin.Get("/packages/加油包/edit").Value("package_type"))

	form := admin.Get("/packages/basic/edit")
	assert.Equal(t, []string{"30", "1024", "1000", "9.90"},
		[]string{form.Value("duration_days"), form.Value("real_data_mb"), form.Value("virtual_data_mb"), form.Value("price_fen")})
	post("/packages/basic/edit", "real_data_mb", "2048").Follow()
	assert.Equal(t, 2048*volume.MB, terms("basic").LimitBytes)

	assert.Contains(t, admin.Post("/packages/basic/withdraw").Follow().Text("tbody tr:last-child"), "Withdrawn")
	assert.NotContains(t, admin.Post("/packages/basic/restore").Follow().Text("tbody"), "Withdrawn")
	assert.Zero(t, site.As(staff.Operator).Get("/packages").Find(`main .btn:not([href^="/exports/"])`).Length())
}
