package api_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestEveryCallAdmitsExactlyItsRoles(t *testing.T) {
	t.Parallel()
	site, table := newSandbox(t), webtest.WhoMay(t, "testdata/access.txt")
	clients := map[staff.Role]client{staff.Admin: site.client, "stranger": site.with("Authorization", "")}
	for _, role := range staff.Roles[:3] {
		clients[role] = newClient(t, site.db, site.url, role)
	}
	parameter := regexp.MustCompile(`:\w+`)

	for _, route := range site.echo.Routes() {
		path, ours := strings.CutPrefix(route.Path, "/api")
		if !ours {
			continue
		}
		name := route.Method + " " + path
		least, listed := table[name]
		require.True(t, listed, "%s is missing from testdata/access.txt", name)
		delete(table, name)
		for role, c := range clients {
			switch status := c.call("%s", parameter.ReplaceAllString(name, "0")).status; {
			case least == "anyone" || role.AtLeast(least):
				assert.Contains(t, []int{http.StatusOK, http.StatusBadRequest, http.StatusNotFound}, status, "%s as %s", name, role)
			case role == "stranger":
				assert.Equal(t, http.StatusUnauthorized, status, name)
			default:
				assert.Equal(t, http.StatusForbidden, status, "%s as %s", name, role)
			}
		}
	}
	assert.Empty(t, table, "these routes do not exist")
}

func TestOnlyAWorkingTokenIsAdmitted(t *testing.T) {
	site, api := newShop(t)
	api.with("Authorization", "Bearer simdesk_wrong").call("GET /admin/cards").is(401, `{"code": "CodeUnauthorized"}`)
	assert.Equal(t, http.StatusUnauthorized, site.As(staff.Admin).Get("/api/admin/cards").Status, "a sign-in is no token")
	api.call("GET /admin/cards").is(200, `{"items": [], "next": null}`)
	require.NoError(t, staff.RevokeToken(t.Context(), site.DB, oplog.System, "admin"))
	api.call("GET /admin/cards").is(401, `{"code": "CodeUnauthorized"}`)
}

func TestWhatIsNotThereAnswersAsAnError(t *testing.T) {
	_, api := newShop(t)
	for _, request := range []string{"GET /admin/nothing", "PUT /admin/cards", "POST /sandbox/clock {}", "GET /admin/polls/first"} {
		api.call("%s", request).is(404, `{"code": "CodeNotFound"}`)
	}
	api.with("Authorization", "").call("GET /sandbox/cards/89860400000000000001").is(404, `{"code": "CodeNotFound"}`)

	document, err := openapi3.NewLoader().LoadFromData([]byte(api.call("GET /openapi.json").Raw))
	require.NoError(t, err)
	require.NoError(t, document.Validate(t.Context()))
	assert.NotNil(t, document.Paths.Value("/admin/orders"))
	assert.Nil(t, document.Paths.Value("/sandbox/clock"))
}
