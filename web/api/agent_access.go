package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/staff"
)

// leastRoles are what a call asks of our own tokens, and of an agent's. A blank role lets nobody in.
type leastRoles struct{ staff, agent staff.Role }

// checkAccess refuses a token that may not make the call. To an agent, what it may not read does not exist.
func (s *server) checkAccess(c echo.Context, token *staff.Token, least leastRoles) error {
	switch {
	case token.Scope().IsEveryone():
		return token.Role.Require(least.staff)
	case least.agent == "" && c.Request().Method == http.MethodGet:
		return echo.ErrNotFound
	default:
		return token.Role.Require(least.agent)
	}
}
