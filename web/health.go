package web

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/platform/health"
	"simdesk/views/dashboard"
	"simdesk/views/ui"
)

// unhealthy is what /healthz says of each problem.
var unhealthy = map[health.Problem]string{
	health.DiskFull: "the database's disk is full",
	health.ReadOnly: "the database is read-only",
	health.Away:     "the database is away",
	health.Refusing: "the database refuses writes",
}

func (s *server) health(c echo.Context) error {
	if problem := s.DB.Health.Probe(c.Request().Context(), s.DB.DB); problem != health.NoProblem {
		return c.String(http.StatusServiceUnavailable, unhealthy[problem]+"\n")
	}
	return c.String(http.StatusOK, "ok\n")
}

func (s *server) unwritableBanners(ctx context.Context) ([]ui.Banner, error) {
	return dashboard.UnwritableBanners(ctx, s.DB.Health.Unwritable()), nil
}

// databaseFailureKeys returns the sentence and the title for a request that the database could not serve.
func (s *server) databaseFailureKeys(err error) (sentence, title string) {
	switch s.DB.Health.ProblemOf(err) {
	case health.DiskFull:
		return "error.disk_full", "failure.disk_full"
	case health.ReadOnly:
		return "error.database_read_only", "failure.database_read_only"
	default:
		return "error.database_away", "failure.database_away"
	}
}
