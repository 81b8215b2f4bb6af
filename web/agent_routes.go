package web

import "simdesk/app/domain/staff"

// agentRoutes opens the desk to agents. Each handler keeps to the request's scope.
func (s *server) agentRoutes() {
	s.openToAgents(staff.Reviewer,
		"GET /", "GET /search", "GET /cards", "GET /devices", "GET /orders", "GET /orders/:no", "GET /alerts", "GET /operations",
		"GET "+cardPath+"/diagnoses/:id", "GET "+usagePath, "GET /batches", "GET /batches/:id", "GET /password", "POST /password")
	s.openToAgents(staff.Support,
		"POST "+cardPath+"/diagnose",
		"GET /batches/new", "POST /batches/new", "POST /batches/preview", "POST /batches", "POST /batches/:id/cancel", "POST /batches/:id/retry",
		"GET /exports/cards", "GET /exports/devices", "GET /exports/orders", "GET /exports/alerts", "GET /exports/operations",
		"GET /exports/batches", "GET /exports/batches/:id", "GET /exports"+usagePath)
	for _, page := range []string{cardPath, devicePath} {
		s.openToAgents(staff.Reviewer, "GET "+page, "GET "+page+"/live")
		s.openToAgents(staff.Support,
			"GET "+page+"/order", "POST "+page+"/order", "POST "+page+"/auto-renew", "POST "+page+"/poll", "POST "+page+"/tags", "POST "+page+"/untag")
	}
	for _, prompt := range []string{cardPath + "/stop", cardPath + "/resume", usagePath + "/cancel"} {
		s.openToAgents(staff.Support, "GET "+prompt, "POST "+prompt)
	}
}
