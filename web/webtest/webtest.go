// Package webtest runs the console on a real database, for testing handlers.
package webtest

import (
	"bytes"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/secret"
	"simdesk/docs"
	"simdesk/views/i18n"
	"simdesk/web"
)

// Password is that of every user whom a Site makes.
const Password = "correct horse battery"

// Site is a running console, on a world whose clock starts at 2026-03-10 10:00 in Shanghai.
type Site struct {
	*apptest.World
	URL  string
	Echo *echo.Echo
	t    *testing.T
}

// New starts a console. Each option may change its configuration.
func New(t *testing.T, options ...func(*web.Config)) *Site {
	t.Helper()
	world := apptest.New(t, "2026-03-10 10:00")
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(world.Logged())
		}
	})
	config := web.Config{App: world.App, CookieKey: make([]byte, secret.KeySize), Docs: docs.Files}
	for _, option := range options {
		option(&config)
	}
	e := web.New(config)
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	return &Site{World: world, URL: server.URL, Echo: e, t: t}
}

// User makes sure of a user who is named after their role, and returns the name.
func (s *Site) User(role staff.Role) string {
	s.t.Helper()
	_, err := staff.FindUser(s.t.Context(), s.DB, string(role))
	if fault.As(err) != nil {
		_, err = staff.AddUser(s.t.Context(), s.DB, oplog.System, string(role), role, Password)
	}
	require.NoError(s.t, err)
	return string(role)
}

// As returns a client that is signed in as User(role).
func (s *Site) As(role staff.Role) *Client {
	s.t.Helper()
	c := s.Stranger()
	require.Equal(s.t, "/", c.Post("/sign-in", "name", s.User(role), "password", Password).Location)
	return c
}

// Stranger returns a client that is not signed in.
func (s *Site) Stranger() *Client {
	jar, _ := cookiejar.New(nil) // It never fails.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{site: s, http: &http.Client{Jar: jar, CheckRedirect: stay}, header: http.Header{"Accept-Language": {"en"}}}
}

// Client is one browser. It asks for English, keeps cookies and follows no redirect.
type Client struct {
	site   *Site
	http   *http.Client
	header http.Header
}

// With returns the same browser, sending one more header.
func (c *Client) With(name, value string) *Client {
	with := *c
	with.header = c.header.Clone()
	with.header.Set(name, value)
	return &with
}

// Htmx returns the same browser, asking for fragments of the page at a path.
func (c *Client) Htmx(page string) *Client {
	return c.With("HX-Request", "true").With("HX-Request-Type", "partial").With("HX-Current-URL", c.site.URL+page)
}

// Get fetches a path.
func (c *Client) Get(path string) *Reply {
	c.site.t.Helper()
	return c.Do(http.MethodGet, path, "", nil)
}

// Post sends a form, given as names and values in turn.
func (c *Client) Post(path string, fields ...string) *Reply {
	c.site.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return c.Do(http.MethodPost, path, echo.MIMEApplicationForm, strings.NewReader(form.Encode()))
}

// Send sends any request, and leaves the answer unread.
func (c *Client) Send(method, path, contentType string, body io.Reader) *http.Response {
	t := c.site.t
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, c.site.URL+path, body)
	require.NoError(t, err)
	request.Header = c.header.Clone()
	request.Header.Set(echo.HeaderContentType, contentType)
	response, err := c.http.Do(request)
	require.NoError(t, err)
	return response
}

// Do sends any request. It fails the test if the answer lacks a translation.
func (c *Client) Do(method, path, contentType string, body io.Reader) *Reply {
	t := c.site.t
	t.Helper()
	response := c.Send(method, path, contentType, body)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	if _, key, found := bytes.Cut(text, []byte(i18n.Missing)); found {
		t.Errorf("%s %s lacks a translation: %.40s", method, path, key)
	}
	// A download may be no HTML, and then nothing is found in it.
	page, _ := goquery.NewDocumentFromReader(bytes.NewReader(text))
	return &Reply{
		Status: response.StatusCode, Header: response.Header, Body: string(text), Document: page,
		Location: response.Header.Get("Location") + response.Header.Get("HX-Redirect"), client: c,
	}
}

// Reply is an answer, with its HTML parsed.
type Reply struct {
	*goquery.Document
	Status int
	Header http.Header
	Body   string
	// Location is where a redirect leads, for htmx too.
	Location string
	client   *Client
}

// Follow fetches the page that the reply redirects to, and fails the test if there is none.
func (r *Reply) Follow() *Reply {
	r.client.site.t.Helper()
	require.NotEmpty(r.client.site.t, r.Location, "status %d: %s", r.Status, r.Text("[data-summary], main > p"))
	return r.client.Get(r.Location)
}

// Text returns the text of what a selector matches, with its spaces evened out.
func (r *Reply) Text(selector string) string {
	texts := r.Find(selector).Map(func(_ int, s *goquery.Selection) string { return s.Text() })
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}

// Flash returns the message that the page shows after a redirect.
func (r *Reply) Flash() string { return r.Text(".flash[role=status]") }

// Value returns what an input holds.
func (r *Reply) Value(name string) string {
	return r.Find(`input[name="`+name+`"]`).AttrOr("value", "")
}

// FieldError returns the error that stands beside a field.
func (r *Reply) FieldError(name string) string {
	return r.Text(`.field:has([name="` + name + `"]) .field-error`)
}
