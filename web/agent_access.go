package web

import (
	"net/http"

	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/web/api"
)

// openToAgents lets agents of the least role or above use routes, each named as in "GET /cards/:iccid".
// Every other route is closed to them, unless it is open to anyone.
func (s *server) openToAgents(least staff.Role, routes ...string) {
	for _, route := range routes {
		s.agentRoles[route] = least
	}
}

// mayUse reports whether the user may use a route, for which our own staff need the least role.
func (c *request) mayUse(method, route string, least staff.Role) bool {
	switch {
	case least == anyone:
		return true
	case c.user == nil:
		return false
	case c.scope.IsEveryone():
		return c.user.Role.AtLeast(least)
	default:
		return c.user.Role.AtLeast(c.server.agentRoles[method+" "+route])
	}
}

// refusal answers a user who may not use the request's route.
func (c *request) refusal() error {
	if c.user.IsAgent() {
		return api.RefuseAgent(c, c.server.DB, c.scope)
	}
	return fault.New(fault.CodeForbidden, "error.forbidden")
}

// posts reports whether the user may send a form to a path.
func (c *request) posts(path string) bool {
	route := c.server.echo.NewContext(nil, nil)
	c.server.echo.Router().Find(http.MethodPost, path, route)
	return c.mayUse(http.MethodPost, route.Path(), c.server.forms[route.Path()])
}
