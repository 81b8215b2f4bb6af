package web_test

import (
	"errors"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/web"
	"simdesk/web/webtest"
)

func TestBadRequestsAreRefused(t *testing.T) {
	t.Parallel()
	admin := webtest.New(t).As(staff.Admin)
	for _, path := range []string{"/users/%00", "/users/%ff", "/users?q=%00", "/users?%ff=1", "/users?q=%zz"} {
		assert.Equal(t, http.StatusBadRequest, admin.Get(path).Status, path)
	}
	assert.Equal(t, http.StatusBadRequest, admin.Post("/tokens", "name", "a\x00").Status)
	assert.Equal(t, http.StatusBadRequest, admin.Do(http.MethodPost, "/tokens", "multipart/form-data; boundary=x", strings.NewReader("torn")).Status)
	assert.Equal(t, http.StatusForbidden, admin.With("Sec-Fetch-Site", "cross-site").Post("/tokens", "name", "a", "role", "admin").Status)

	large := "name=" + strings.Repeat("a", 20_000)
	for _, body := range []io.Reader{strings.NewReader(large), io.MultiReader(strings.NewReader(large))} { // With and without a stated length.
		reply := admin.Do(http.MethodPost, "/sign-in", echo.MIMEApplicationForm, body)
		assert.Equal(t, http.StatusRequestEntityTooLarge, reply.Status)
		assert.Contains(t, reply.Text("main"), "limit of 16 KB")
	}
	assert.Equal(t, "Not found", admin.Get("/nowhere").Text("h1"))
}

func TestInternalsAndSecretsStayHidden(t *testing.T) {
	t.Parallel()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer log.Close()
	site := webtest.New(t, func(c *web.Config) {
		c.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	site.Echo.GET("/fails", func(echo.Context) error { return errors.New("inner detail") })
	site.Echo.GET("/api/panics", func(echo.Context) error { panic("inner detail") })
	link, err := staff.OfferSetup(t.Context(), site.DB)
	require.NoError(t, err)
	c := site.Stranger()
	assert.Equal(t, "/", c.Post(web.SetupPath(link), "name", "mei", "password", webtest.Password, "password_again", webtest.Password).Location)
	assert.Equal(t, http.StatusNotFound, c.Get(web.SetupPath(link)).Status)

	for _, reply := range []*webtest.Reply{c.Get("/fails"), c.Htmx("/").Get("/fails"), c.Get("/api/panics")} {
		id := reply.Header.Get("X-Request-Id")
		assert.Equal(t, http.StatusInternalServerError, reply.Status)
		assert.Contains(t, reply.Body, id)
		assert.NotContains(t, reply.Body, "inner detail")
		logged, err := os.ReadFile(log.Name())
		require.NoError(t, err)
		assert.Regexp(t, id+".*inner detail", string(logged))
		assert.NotContains(t, string(logged), link)
		assert.NotContains(t, string(logged), webtest.Password)
	}
}

func TestFaultsUnderAPIAreJSON(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Echo.GET("/api/refuses", func(echo.Context) error { return fault.Invalid("iccid", "error.required") })
	reply := site.Stranger().Get("/api/refuses")
	assert.Equal(t, http.StatusBadRequest, reply.Status)
	assert.JSONEq(t, `{"code": "CodeInvalid", "message": "iccid: This is required."}`, reply.Body)
	assert.JSONEq(t, `{"code": "CodeNotFound", "message": "此地址不存在。"}`, site.Stranger().With("Accept-Language", "").Get("/api/nowhere").Body)
}

func TestPagesSayWhenTheDatabaseIsAway(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin := site.As(staff.Admin)
	assert.Equal(t, http.StatusOK, admin.Get("/healthz").Status)

	// A database cannot close itself, so another one on its server does.
	other, name := webtest.New(t).DB, site.DB.Pool.Config().ConnConfig.Database
	allow := func(allowed string) {
		_, err := other.ExecContext(t.Context(), "alter database "+name+" allow_connections "+allowed)
		require.NoError(t, err)
	}
	allow("false")
	_, err := other.ExecContext(t.Context(), "select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = ?", name)
	require.NoError(t, err)
	reply := admin.Get("/users")
	assert.Equal(t, http.StatusServiceUnavailable, reply.Status)
	assert.Equal(t, "The database is away", reply.Text("h1"))
	assert.Equal(t, http.StatusServiceUnavailable, admin.Get("/healthz").Status)

	allow("true")
	site.DB.Pool.Reset()
	assert.Equal(t, http.StatusOK, admin.Get("/users").Status)
}

func TestAssetsAreCachedAndPagesAreNot(t *testing.T) {
	t.Parallel()
	c := webtest.New(t).Stranger()
	page := c.Get("/sign-in")
	assert.Equal(t, "no-store", page.Header.Get("Cache-Control"))
	assert.NotContains(t, page.Header.Get("Content-Security-Policy"), "unsafe")

	asset := c.With("Accept-Encoding", "gzip").Get(page.Find("script").AttrOr("src", ""))
	assert.Contains(t, asset.Header.Get("Cache-Control"), "immutable")
	assert.Equal(t, "gzip", asset.Header.Get("Content-Encoding"))
	assert.Equal(t, "no-store", c.Get("/static/stale/console.js").Header.Get("Cache-Control"))
	assert.Equal(t, http.StatusNotFound, c.Get("/static/0/../static.go").Status)
}
