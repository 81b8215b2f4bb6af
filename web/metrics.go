package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/query/stats"
)

// serveMetrics takes a token of any role, but not an agent's.
func (s *server) serveMetrics(c echo.Context) error {
	r := c.Request()
	token, err := staff.Authenticate(r.Context(), s.DB, strings.TrimPrefix(r.Header.Get(echo.HeaderAuthorization), "Bearer "))
	if problem := fault.As(err); problem != nil {
		return answerJSON(c, http.StatusUnauthorized, problem)
	}
	if err != nil {
		return err
	}
	if token.IsAgent() {
		return answerJSON(c, http.StatusNotFound, asFault(echo.ErrNotFound))
	}
	snapshot, err := stats.Take(r.Context(), s.DB)
	if err != nil {
		return err
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(prometheus.CollectorFunc(snapshot.Collect))
	promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(c.Response(), r)
	return nil
}
