package web

import (
	"simdesk/app/domain/staff"
	"simdesk/views/access"
)

func (s *server) tokenRoutes() {
	s.get("/tokens", staff.Admin, s.listTokens)
	s.get("/tokens/new", staff.Admin, s.newToken)
	s.post("/tokens", staff.Admin, s.createToken)
	s.post("/tokens/:name/revoke", staff.Admin, s.revokeToken)
}

func (s *server) listTokens(c *request) error {
	tokens, err := staff.Tokens(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(access.Tokens(tokens))
}

func (s *server) newToken(c *request) error {
	return c.render(access.NewToken(newAccessForm(c)))
}

// createToken does not redirect, which would have to keep the secret somewhere.
func (s *server) createToken(c *request) error {
	f := c.form()
	return c.submit(f, access.NewToken(f), func() (err error) {
		var secret string
		if customerName := f.Get("customer"); customerName == "" {
			secret, err = staff.CreateToken(c.ctx, s.DB, c.actor(), f.Get("name"), staff.Role(f.Get("role")))
		} else {
			secret, err = staff.CreateAgentToken(c.ctx, s.DB, c.actor(), f.Get("name"), staff.Role(f.Get("role")), customerName)
		}
		if err != nil {
			return err
		}
		return c.render(access.TokenSecret(secret))
	})
}

func (s *server) revokeToken(c *request) error {
	if err := staff.RevokeToken(c.ctx, s.DB, c.actor(), c.Param("name")); err != nil {
		return err
	}
	return c.redirect("/tokens", c.t("tokens.was_revoked", c.Param("name")))
}
