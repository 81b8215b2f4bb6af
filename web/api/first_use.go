package api

import (
	"time"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/subscription"
)

func (s *server) StartUsage(c echo.Context, id ID) error {
	return withBody(c, func(body Reason) error {
		return s.usageAfter(c, id, func(id int64) error { return s.Engine(scopeOf(c)).Start(ctxOf(c), actorOf(c), id, body.Reason) })
	})
}

func startOn(u *subscription.PackageUsage) *string {
	if u.NotBefore.IsZero() {
		return nil
	}
	return new(u.NotBefore.Format(time.DateOnly))
}

func silentUntil(u *subscription.PackageUsage) *time.Time {
	if !u.AwaitsFirstUse() {
		return nil
	}
	return new(u.SilentUntil())
}
