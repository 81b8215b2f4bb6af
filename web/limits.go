package web

import (
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"simdesk/app/platform/fault"
	"simdesk/static"
)

// The most bytes in a request's body.
const (
	maxAnonymousBody = 16 << 10
	// maxBody has room for a pasted list of 100,000 ICCIDs.
	maxBody = 4 << 20
	// smallBody is a size of which any number may be read at once.
	smallBody = 64 << 10
)

// The requests that one process takes from one address.
const (
	requestsPerSecond = 1000
	requestBurst      = 10_000
)

// limitRate leaves out health checks and assets, which cost next to nothing.
func limitRate() echo.MiddlewareFunc {
	return middleware.RateLimiterWithConfig(middleware.RateLimiterConfig{
		Skipper: func(c echo.Context) bool {
			path := c.Request().URL.Path
			return path == "/healthz" || strings.HasPrefix(path, static.Prefix)
		},
		Store:       middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{Rate: requestsPerSecond, Burst: requestBurst}),
		DenyHandler: func(echo.Context, string, error) error { return fault.ErrTooMany },
	})
}
