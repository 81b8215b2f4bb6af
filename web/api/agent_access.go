package api

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/overview"
)

// leastRoles are what a call asks of our own tokens, and of an agent's. A blank role lets nobody in.
type leastRoles struct{ staff, agent staff.Role }

func (s *server) checkAccess(c echo.Context, token *staff.Token, least leastRoles) error {
	switch {
	case !token.IsAgent():
		return token.Role.Require(least.staff)
	case token.Role.AtLeast(least.agent):
		return nil
	default:
		return RefuseAgent(c, s.DB, token.Scope())
	}
}

// RefuseAgent answers an agent on a route of the API or the console that it may not use.
// What it may not read does not exist. A change is forbidden, unless its path names something that the agent cannot see.
func RefuseAgent(c echo.Context, db *store.DB, scope customer.Scope) error {
	if c.Request().Method == http.MethodGet {
		return echo.ErrNotFound
	}
	var unseen error
	target := engine.Target{ICCID: c.Param("iccid"), DeviceNo: c.Param("device_no"), PoolNo: c.Param("pool_no")}
	id, _ := strconv.ParseInt(c.Param("id"), 10, 64) // Nothing has the id zero.
	switch {
	case len(c.ParamNames()) == 0:
	case target != engine.Target{}:
		if target.DeviceNo != "" || target.PoolNo != "" {
			target.ICCID = "" // It is one of their cards.
		}
		_, unseen = target.Find(ctxOf(c), db, scope)
	case strings.Contains(c.Path(), "usages/:id"):
		_, _, unseen = overview.OfUsage(ctxOf(c), db, scope, id)
	case !strings.Contains(c.Path(), "/customers/:id") || !scope.Sees(id):
		unseen = echo.ErrNotFound
	}
	if unseen != nil {
		return unseen
	}
	return customer.ErrStaffOnly
}
