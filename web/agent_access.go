package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/staff"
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

// refusal answers a user who may not use the request's route. To an agent, what it may not read does not exist.
func (c *request) refusal() error {
	if !c.scope.IsEveryone() && c.Request().Method == http.MethodGet {
		return echo.ErrNotFound
	}
	return customer.ErrStaffOnly
}
