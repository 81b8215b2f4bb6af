package web

import (
	"net/http"
	"net/url"
	"path"
	"strconv"
)

// routeOf returns the route of the page at a path. It is blank where there is no page.
func (s *server) routeOf(pagePath string) string {
	if _, found := s.pages[pagePath]; found {
		return pagePath
	}
	route := s.echo.NewContext(nil, nil)
	s.echo.Router().Find(http.MethodGet, pagePath, route)
	if id := route.Param("id"); id != "" {
		if _, err := strconv.ParseInt(id, 10, 64); err != nil {
			return ""
		}
	}
	if _, found := s.pages[route.Path()]; !found {
		return ""
	}
	return route.Path()
}

// opens reports whether there is a page at a path, and the user may see it.
func (c *request) opens(pagePath string) bool {
	route := c.server.routeOf(pagePath)
	return c.mayUse(http.MethodGet, route, c.server.pages[route])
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
	for page.Path != "/" && c.server.routeOf(page.Path) == "" {
		page = &url.URL{Path: path.Dir(page.Path)}
	}
	return page
}
