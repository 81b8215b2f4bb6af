package web

import (
	"net/http"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"simdesk/app/domain/staff"
	"simdesk/app/platform/health"
	"simdesk/views/i18n"
	"simdesk/views/ui"
)

// Each cookie holds one signed string.
const (
	signInCookie   = "simdesk"
	flashCookie    = "simdesk_flash"
	languageCookie = "simdesk_language"
)

const (
	yearInSeconds = 365 * 24 * 60 * 60
	requestKey    = "request"
	valueKey      = "v"
)

func newCookieStore(key []byte) *sessions.CookieStore {
	cookies := sessions.NewCookieStore(key)
	cookies.MaxAge(yearInSeconds)
	return cookies
}

// identify finds who is signed in, and their language. It returns a request
// even with an error, so that the error can be shown.
func (s *server) identify(ec echo.Context) (*request, error) {
	if c, ok := ec.Get(requestKey).(*request); ok {
		return c, nil
	}
	r := ec.Request()
	c := &request{Context: ec, server: s}
	c.Set(requestKey, c)
	defer c.addFrame() // By then the user and the language are known.
	c.chooseLanguage("")
	secret := c.cookie(signInCookie)
	if secret == "" {
		return c, nil
	}
	user, err := staff.SignedIn(c.ctx, s.DB, secret)
	if user == nil || err != nil {
		return c, err
	}
	c.user = user
	c.scope = user.Scope()
	c.chooseLanguage(user.Language)
	if r.Header.Get(ui.BackgroundHeader) != "" {
		return c, nil
	}
	s.Engine(c.scope).Visited()
	// A database that takes no writes must still show its pages, which say so.
	if err := staff.KeepAlive(c.ctx, s.DB, secret); health.IsInternal(err) {
		s.logFailure(c, err)
	}
	return c, nil
}

func (c *request) chooseLanguage(chosen string) {
	r := c.Request()
	c.ctx = i18n.With(r.Context(), i18n.Choose(chosen, c.cookie(languageCookie), r.Header.Get("Accept-Language")))
}

// cookie is blank for one that is absent, forged or signed with another key.
func (c *request) cookie(name string) string {
	session, _ := c.server.cookies.New(c.Request(), name)
	value, _ := session.Values[valueKey].(string)
	return value
}

// setCookie keeps value for maxAge seconds, or with zero until the browser closes. A blank value deletes.
func (c *request) setCookie(name, value string, maxAge int) error {
	if value == "" {
		maxAge = -1
	}
	session := sessions.NewSession(c.server.cookies, name)
	session.Values[valueKey] = value
	session.Options = &sessions.Options{
		Path: "/", MaxAge: maxAge, HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: c.server.overTLS(c.Request()),
	}
	return session.Save(c.Request(), c.Response())
}
