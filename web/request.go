package web

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
	"simdesk/views/ui"
)

// request is what a console handler works with.
type request struct {
	echo.Context
	server *server
	// ctx carries the language, and ends with the request.
	ctx context.Context
	// user is nil only on a route that is open to anyone.
	user *staff.User
	// scope is whose things the user may see. With no user it sees nothing.
	scope customer.Scope
	// frame is what the views know of the request. ctx carries it too.
	frame *ui.Frame
}

// actor is the user, for the operation log.
func (c *request) actor() oplog.Actor { return c.user.Actor() }

// t translates into the user's language.
func (c *request) t(key string, args ...any) string { return ui.T(c.ctx, key, args...) }

// id reads the path's :id. There is no page at anything but a number.
func (c *request) id() (int64, error) {
	id, err := strconv.ParseInt(c.Param("id"), 10, 64)
	if err != nil {
		return 0, echo.ErrNotFound
	}
	return id, nil
}

// page is the page of a list that the address asks for.
func (c *request) page() store.PageRequest { return store.PageRequest{Cursor: c.QueryParam("cursor")} }

// form returns what was posted, or the query of a GET.
func (c *request) form() *ui.Form {
	if c.Request().Method == http.MethodPost {
		return &ui.Form{Values: c.Request().PostForm}
	}
	return &ui.Form{Values: c.QueryParams()}
}

// carryShown puts the values that a posted form was drawn from into the context, for its action to check.
func (c *request) carryShown() error {
	if !c.Request().PostForm.Has(ui.ShownField) {
		return nil
	}
	values, err := shown.Decode(c.Request().PostForm.Get(ui.ShownField))
	c.ctx = shown.With(c.ctx, values)
	return err
}

// submit runs act, unless reading f has already found a fault. After a fault
// from either it draws view again, with the input kept and the error beside its field.
// A form that is out of date also shows what has changed.
func (c *request) submit(f *ui.Form, view templ.Component, act func() error) error {
	err := f.Err()
	if err == nil {
		err = act()
	}
	problem := fault.As(err)
	if problem == nil || problem.Code == fault.CodeUnauthorized || problem.Code == fault.CodeForbidden {
		return err
	}
	f.Problem = problem
	if stale, ok := errors.AsType[*shown.StaleError](err); ok {
		f.Refresh(stale)
	}
	sayWhenToRetry(c, problem)
	if problem.Code == fault.CodeTooMany {
		return c.respond(http.StatusTooManyRequests, view)
	}
	return c.respond(http.StatusUnprocessableEntity, view)
}

// render answers with a page or a fragment.
func (c *request) render(view templ.Component) error { return c.respond(http.StatusOK, view) }

// pageOr picks the fragment when htmx asks for a part of the page.
func (c *request) pageOr(page, fragment templ.Component) templ.Component {
	if c.partial() {
		return fragment
	}
	return page
}

// redirect sends the browser to a local path, where it sees message unless that is blank.
func (c *request) redirect(path, message string) error {
	return c.redirectWithTone(path, ui.Good, message)
}

// redirectWithTone is redirect for a message that reports no success.
func (c *request) redirectWithTone(path string, tone ui.Tone, message string) error {
	if message != "" {
		if err := c.addFlash(tone, message); err != nil {
			return err
		}
	}
	if c.fromHtmx() {
		c.Response().Header().Set("HX-Redirect", localPath(path))
		return c.NoContent(http.StatusNoContent)
	}
	return c.Redirect(http.StatusSeeOther, localPath(path))
}

// respond buffers, so that a view that fails sends nothing.
func (c *request) respond(status int, view templ.Component) error {
	c.frame.Now = c.server.DB.Clock.Now() // What the handler did must not seem to lie in the future.
	c.frame.Refused = status == http.StatusUnprocessableEntity
	c.frame.Posted = c.Request().Method == http.MethodPost
	var page bytes.Buffer
	if err := view.Render(c.ctx, &page); err != nil {
		return err
	}
	c.Response().Header().Add("Vary", "HX-Request-Type")
	return c.HTMLBlob(status, ui.KeepFiguresWhole(page.Bytes()))
}

// addFrame comes before any handler, since downloads and messages use the views' words too.
func (c *request) addFrame() {
	c.frame = &ui.Frame{
		User:        c.user,
		URL:         c.pageURL(),
		Now:         c.server.DB.Clock.Now(),
		Opens:       c.opens,
		Posts:       c.posts,
		Banners:     c.banners,
		TakeFlashes: c.takeFlashes,
	}
	c.frame.HelpURL = c.helpURL(c.frame.URL.Path)
	c.ctx = ui.With(c.ctx, c.frame)
}

// banners passes over a source that fails, so that the error page can be drawn too.
func (c *request) banners() []ui.Banner {
	var all []ui.Banner
	if c.server.Sandbox != nil {
		all = append(all, ui.SandboxBanner(c.ctx))
	}
	if !c.scope.IsEveryone() {
		return all
	}
	for _, source := range c.server.banners {
		banners, err := source(c.ctx)
		if err != nil {
			c.server.logFailure(c, err)
		}
		all = append(all, banners...)
	}
	return all
}

func (c *request) fromHtmx() bool { return c.Request().Header.Get("HX-Request") == "true" }

func (c *request) partial() bool { return c.Request().Header.Get("HX-Request-Type") == "partial" }

// localPath returns target if it is a path on this site, and otherwise the home page.
func localPath(target string) string {
	parsed, err := url.Parse(target)
	if err != nil || !strings.HasPrefix(target, "/") || strings.HasPrefix(target, "//") || strings.HasPrefix(parsed.Path, "//") {
		return "/"
	}
	return parsed.String() // It escapes a backslash, which browsers would take for a slash.
}
