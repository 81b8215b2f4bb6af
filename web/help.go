package web

import (
	"mime"
	"net/http"
	"path"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/staff"
	"simdesk/views/i18n"
	"simdesk/views/manual"
)

func (s *server) helpRoutes() {
	s.get(manual.Path, staff.Reviewer, s.showManualIndex)
	s.get(manual.Path+"/*", staff.Reviewer, s.showManualPage)
	s.openToAgents(staff.Reviewer, "GET "+manual.Path, "GET "+manual.Path+"/*")
}

// edition is as much of the manual as the user may read.
func (c *request) edition() (*manual.Edition, error) {
	if c.user.IsAgent() {
		return c.server.manual.ForAgents()
	}
	return c.server.manual.ForStaff()
}

func (s *server) showManualIndex(c *request) error {
	edition, err := c.edition()
	if err != nil {
		return err
	}
	return c.render(manual.Index(edition))
}

func (s *server) showManualPage(c *request) error {
	edition, err := c.edition()
	if err != nil {
		return err
	}
	name := c.Param("*")
	if page := edition.Page(name, i18n.From(c.ctx)); page != nil {
		return c.render(manual.Article(page))
	}
	if !edition.HasFile(name) {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	header.Set("Cache-Control", "private, max-age=3600")
	if path.Ext(name) != ".png" {
		header.Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(name)}))
	}
	http.ServeFileFS(c.Response(), c.Request(), s.Docs, name)
	return nil
}

// helpURL leads to the manual's section on the page at a path.
func (c *request) helpURL(pagePath string) string {
	if c.user == nil {
		return ""
	}
	return manual.SectionOn(c.server.routeOf(pagePath), c.user.IsAgent())
}
