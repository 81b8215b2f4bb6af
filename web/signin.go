package web

import (
	"net/netip"
	"net/url"

	"simdesk/app/domain/staff"
	"simdesk/views/access"
	"simdesk/views/i18n"
	"simdesk/views/ui"
)

// SetupPath is the address of the set-up link whose secret staff.OfferSetup returned.
func SetupPath(secret string) string { return "/setup?token=" + url.QueryEscape(secret) }

func (s *server) signInRoutes() {
	s.get("/sign-in", anyone, s.signInPage)
	s.post("/sign-in", anyone, s.signIn)
	s.post("/sign-out", anyone, s.signOut)
	s.get("/setup", anyone, s.setupPage)
	s.post("/setup", anyone, s.setUp)
	s.post("/language", anyone, s.chooseLanguage)
	s.get("/password", staff.Reviewer, s.passwordPage)
	s.post("/password", staff.Reviewer, s.changePassword)
	s.secondFactorRoutes()
}

func (s *server) signInPage(c *request) error {
	if c.user != nil {
		return c.redirect(c.QueryParam("next"), "")
	}
	return c.render(access.SignIn(c.form()))
}

func (s *server) signIn(c *request) error {
	f := c.form()
	for _, name := range []string{"name", "password"} {
		if f.Values.Get(name) == "" {
			f.Refuse(name, "error.required")
		}
	}
	return c.submit(f, access.SignIn(f), func() error {
		secret, err := staff.SignIn(c.ctx, s.DB, f.Get("name"), f.Values.Get("password"), c.address())
		if err != nil {
			return err
		}
		step, err := staff.AwaitedStep(c.ctx, s.DB, secret)
		if err != nil {
			return err
		}
		return c.enter(secret, access.StepURL(step, f.Get("next")), "")
	})
}

func (s *server) signOut(c *request) error {
	if err := staff.SignOut(c.ctx, s.DB, c.cookie(signInCookie)); err != nil {
		return err
	}
	return c.enter("", "/sign-in", c.t("access.signed_out"))
}

func (s *server) setupPage(c *request) error {
	link := c.QueryParam("token")
	if err := staff.CheckSetup(c.ctx, s.DB, link); err != nil {
		return err
	}
	return c.render(access.Setup(ui.NewForm(), SetupPath(link)))
}

func (s *server) setUp(c *request) error {
	link := c.QueryParam("token")
	if err := staff.CheckSetup(c.ctx, s.DB, link); err != nil {
		return err
	}
	f := c.form()
	password := newPassword(f)
	return c.submit(f, access.Setup(f, SetupPath(link)), func() error {
		secret, err := staff.SetUp(c.ctx, s.DB, link, f.Get("name"), password)
		if err != nil {
			return err
		}
		return c.enter(secret, "/", c.t("access.setup_done"))
	})
}

func (s *server) chooseLanguage(c *request) error {
	f := c.form()
	language := string(i18n.Choose(f.Get("language")))
	if c.user != nil {
		if err := staff.SetLanguage(c.ctx, s.DB, c.user, language); err != nil {
			return err
		}
	}
	if err := c.setCookie(languageCookie, language, yearInSeconds); err != nil {
		return err
	}
	return c.redirect(f.Get("next"), "")
}

func (s *server) passwordPage(c *request) error { return c.render(access.Password(ui.NewForm())) }

func (s *server) changePassword(c *request) error {
	f := c.form()
	password := newPassword(f)
	return c.submit(f, access.Password(f), func() error {
		secret, err := staff.ChangePassword(c.ctx, s.DB, c.user.Name, f.Values.Get("current_password"), password, c.address())
		if err != nil {
			return err
		}
		return c.enter(secret, "/password", c.t("access.password_changed"))
	})
}

// enter gives the browser a sign-in's secret, or takes it away with a blank, and redirects.
func (c *request) enter(secret, path, message string) error {
	if err := c.setCookie(signInCookie, secret, 0); err != nil {
		return err
	}
	return c.redirect(path, message)
}

func (c *request) address() netip.Addr {
	address, _ := netip.ParseAddr(c.RealIP()) // Peers with no address share one allowance.
	return address
}

func newPassword(f *ui.Form) string {
	password := f.Values.Get("password")
	if password != f.Values.Get("password_again") {
		f.Refuse("password_again", "error.passwords_differ")
	}
	return password
}
