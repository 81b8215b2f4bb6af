package web

import (
	"net/http"
	"net/url"
	"path"
	"strconv"

	"simdesk/app/domain/staff"
)

// leastRoleOf returns who may open a path. It is blank where there is no page.
func (s *server) leastRoleOf(pagePath string) staff.Role {
	if least, found := s.pages[pagePath]; found {
		return least
	}
	route := s.echo.NewContext(nil, nil)
	s.echo.Router().Find(http.MethodGet, pagePath, route)
	if id := route.Param("id"); id != "" {
		if _, err := strconv.ParseInt(id, 10, 64); err != nil {
			return ""
		}
	}
	return s.pages[route.Path()]
}

// opens reports whether there is a page at a path, and the user may see it.
func (c *request) opens(pagePath string) bool {
	least := c.server.leastRoleOf(pagePath)
	return least == anyone || c.user != nil && c.user.Role.AtLeast(least)
}

// pageURL is the page that the person is on, which a GET can return to.
func (c *request) pageURL() *url.URL {
	r := c.Request()
	var from string
	switch {
	case c.fromHtmx():
		from = r.Header.Get("HX-Current-URL")
	case r.Method == http.MethodGet:
		return r.URL
	default:
		from = r.Referer()
	}
	parsed, err := url.Parse(from)
	if err != nil {
		return &url.URL{Path: "/"}
	}
	// A form that came back stands at the address that it posts to. Its page is the nearest one above that.
	page := &url.URL{Path: path.Clean("/" + parsed.Path), RawQuery: parsed.RawQuery}
	for page.Path != "/" && c.server.leastRoleOf(page.Path) == "" {
		page = &url.URL{Path: path.Dir(page.Path)}
	}
	return page
}
