package web

import (
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/query/stats"
	"simdesk/views/dashboard"
)

func (s *server) dashboardRoutes() {
	shared := new(stats.Shared)
	s.get("/dashboard", staff.Reviewer, func(c *request) error { return s.showDashboard(c, shared) })
	s.echo.GET("/metrics", s.serveMetrics)
	s.banner(s.unwritableBanners)
}

// showDashboard gives a person who opens the page fresh figures, and lets the refreshes share theirs.
func (s *server) showDashboard(c *request, shared *stats.Shared) error {
	take := stats.Take
	if c.partial() {
		take = shared.Take
	} else {
		s.DB.Health.Probe(c.ctx, s.DB.DB)
	}
	snapshot, err := take(c.ctx, s.DB)
	if err != nil {
		return err
	}
	scope := stats.Scope{Account: c.QueryParam("account"), Day: c.QueryParam("window") == "day"}
	if scope.Account != "" && snapshot.Account(scope.Account) == nil {
		return fault.NotFound("error.account_unknown", scope.Account)
	}
	lists, err := stats.CountLists(c.ctx, s.DB, snapshot, scope)
	if err != nil {
		return err
	}
	view := dashboard.NewView(snapshot, scope, lists)
	return c.render(c.pageOr(dashboard.Page(view), dashboard.Widgets(view)))
}
