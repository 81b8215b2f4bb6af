// Package web is the HTTP side of SimDesk. Its handlers parse a request, call
// app and render a view.
package web

import (
	"io/fs"
	"net/http"
	"net/netip"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"simdesk/app"
	"simdesk/app/dev/sandbox"
	"simdesk/app/domain/staff"
	"simdesk/static"
	"simdesk/views/manual"
	"simdesk/web/api"
)

// Config is what the server needs.
type Config struct {
	*app.App
	// CookieKey signs the cookies.
	CookieKey []byte
	// Proxies are the only peers whose X-Forwarded-For and X-Forwarded-Proto count.
	Proxies []netip.Prefix
	// Sandbox is nil in a real installation.
	Sandbox *sandbox.Sandbox
	// Docs has the files of the manual.
	Docs fs.FS
}

type server struct {
	Config
	echo    *echo.Echo
	cookies *sessions.CookieStore
	// pages and forms hold the least role of each GET and POST route, for the navigation and the buttons.
	pages, forms map[string]staff.Role
	// agentRoles holds the least role of an agent on each route that is open to agents.
	agentRoles map[string]staff.Role
	banners    []bannerSource
	admission  admission
	manual     manual.Manual
}

// New returns the console and the API. Under /api/, errors are answered as JSON.
func New(config Config) *echo.Echo {
	s := &server{
		Config: config, echo: echo.New(), cookies: newCookieStore(config.CookieKey), admission: newAdmission(), manual: manual.New(config.Docs),
		pages: map[string]staff.Role{}, forms: map[string]staff.Role{}, agentRoles: map[string]staff.Role{},
	}
	s.echo.IPExtractor = clientAddress(config.Proxies)
	s.echo.HTTPErrorHandler = s.answerError
	s.echo.Pre(s.prepare, s.logRequest, middleware.RecoverWithConfig(recovery), limitRate(), s.refuseBadRequests)
	s.echo.GET("/healthz", s.health)
	s.echo.GET(static.Prefix+"*", echo.WrapHandler(http.HandlerFunc(static.Serve)))
	api.Mount(s.echo, s.App, s.Sandbox)
	s.routes()
	return s.echo
}
