package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/sync/semaphore"

	"simdesk/app/fault"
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

var errTooMany = fault.New(fault.CodeTooMany, "error.too_many_requests")

// limitRate leaves out health checks and assets, which cost next to nothing.
func limitRate() echo.MiddlewareFunc {
	return middleware.RateLimiterWithConfig(middleware.RateLimiterConfig{
		Skipper: func(c echo.Context) bool {
			path := c.Request().URL.Path
			return path == "/healthz" || strings.HasPrefix(path, static.Prefix)
		},
		Store:       middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{Rate: requestsPerSecond, Burst: requestBurst}),
		DenyHandler: func(echo.Context, string, error) error { return errTooMany },
	})
}

// room bounds how many requests that take much memory one process works on at once.
type room struct{ uploads, bodies, exports *semaphore.Weighted }

func newRoom() room {
	return room{uploads: semaphore.NewWeighted(2), bodies: semaphore.NewWeighted(4), exports: semaphore.NewWeighted(4)}
}

// admit runs work once the request's body is limited and it has a place, or refuses it at once.
func (m room) admit(c echo.Context, bodyLimit int64, work func() error) error {
	r := c.Request()
	if r.ContentLength > bodyLimit {
		return &http.MaxBytesError{Limit: bodyLimit}
	}
	r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, bodyLimit)

	var places *semaphore.Weighted
	switch {
	case bodyLimit > maxBody:
		places = m.uploads
	case bodyLimit > smallBody && (r.ContentLength > smallBody || r.ContentLength < 0):
		places = m.bodies
	case strings.HasPrefix(r.URL.Path, "/exports/"):
		places = m.exports
	default:
		return work()
	}
	if !places.TryAcquire(1) {
		return errTooMany
	}
	defer places.Release(1)
	return work()
}
