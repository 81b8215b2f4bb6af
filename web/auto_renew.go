package web

import (
	"strconv"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/query/overview"
	"simdesk/views/desk"
)

func (s *server) autoRenewRoutes() {
	for _, page := range []string{cardPath, devicePath, poolPath} {
		s.post(page+"/auto-renew", staff.Support, s.withSubject(s.switchAutoRenew))
	}
}

func (s *server) switchAutoRenew(c *request, subject overview.Subject) error {
	return c.switchAutoRenew(desk.URL(subject), func(on bool) error {
		if subject.Card != nil {
			return s.Engine(c.scope).Do(c.ctx, c.actor(), subject.Card.ICCID, engine.AutoRenew(on))
		}
		return s.Engine(c.scope).SetAutoRenew(c.ctx, c.actor(), subject.ID, on)
	})
}

// switchAutoRenew sets the position that the button names, and goes back to a page.
func (c *request) switchAutoRenew(page string, set func(on bool) error) error {
	on, err := strconv.ParseBool(c.form().Get("auto_renew"))
	if err != nil {
		return echo.ErrBadRequest
	}
	if err := set(on); err != nil {
		return c.warnAt(page, err)
	}
	return c.redirect(page, c.t("renewal_switched."+strconv.FormatBool(on)))
}
