package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestEveryRouteAdmitsExactlyItsRoles(t *testing.T) {
	t.Parallel()
	site, table := webtest.New(t), webtest.WhoMay(t, "testdata/access/*.txt")
	clients := map[staff.Role]*webtest.Client{"stranger": site.Stranger()}
	for _, role := range staff.Roles {
		clients[role] = site.As(role)
	}
	parameter := regexp.MustCompile(`:\w+|\*`)

	for _, route := range site.Echo.Routes() {
		if strings.HasPrefix(route.Path, "/api/") {
			continue // Those take tokens, and have a table of their own.
		}
		name := route.Method + " " + route.Path
		least, listed := table[name]
		if !assert.True(t, listed, "%s is missing from testdata/access", name) {
			continue
		}
		delete(table, name)
		for role, client := range clients {
			reply := client.Do(route.Method, parameter.ReplaceAllString(route.Path, "0"), "", nil)
			sentToSignIn := strings.HasPrefix(reply.Location, "/sign-in?")
			switch {
			case least == "anyone" || role.AtLeast(least):
				assert.False(t, sentToSignIn || reply.Status == http.StatusForbidden, "%s refuses %s", name, role)
				assert.Less(t, reply.Status, http.StatusInternalServerError, "%s as %s", name, role)
			case role == "stranger":
				assert.True(t, sentToSignIn, "%s admits a stranger", name)
			default:
				assert.Equal(t, http.StatusForbidden, reply.Status, "%s as %s", name, role)
			}
			if route.Path == "/sign-out" && role != "stranger" {
				clients[role] = site.As(role)
			}
		}
	}
	assert.Empty(t, table, "these routes do not exist")
}
