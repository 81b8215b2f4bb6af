package web_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/staff"
	"simdesk/views/ui"
	"simdesk/web"
	"simdesk/web/webtest"
)

func TestSignInReturnsOnlyToThisSite(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	c := site.Stranger()
	next := c.Get("/users?x=1").Follow().Value("next")
	assert.Equal(t, "/users?x=1", c.Post("/sign-in", "name", site.User(staff.Admin), "password", webtest.Password, "next", next).Location)

	for next, want := range map[string]string{
		"https://example.test": "/", "//example.test": "/", "///example.test": "/", "/\t/example.test": "/", "javascript:1": "/",
		`/\example.test`: "/%5Cexample.test", "/%2Fexample.test/a b": "/", "/%2Fexample.test": "/",
	} {
		assert.Equal(t, want, c.Post("/language", "language", "en", "next", next).Location, next)
	}
}

func TestSigningOutKillsACopiedCookie(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	c := site.Stranger()
	cookie, err := http.ParseSetCookie(c.Post("/sign-in", "name", site.User(staff.Reviewer), "password", webtest.Password).Header.Get("Set-Cookie"))
	require.NoError(t, err)
	assert.True(t, cookie.HttpOnly)
	assert.Equal(t, http.SameSiteLaxMode, cookie.SameSite)

	copied := site.Stranger().With("Cookie", cookie.Name+"="+cookie.Value)
	assert.Equal(t, http.StatusOK, copied.Get("/password").Status)
	c.Post("/sign-out")
	reply := copied.Htmx("/users?x=1").Get("/password")
	assert.Equal(t, http.StatusUnauthorized, reply.Status)
	assert.Equal(t, "/sign-in?next=%2Fusers%3Fx%3D1", reply.Header.Get("HX-Redirect"))
}

func TestPollsDoNotKeepASignInAlive(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	c := site.As(staff.Reviewer)
	wait := func() {
		_, err := site.DB.ExecContext(t.Context(), "update sign_ins set active_at = active_at - make_interval(secs => ?)", staff.IdleTimeout.Seconds()*0.6)
		require.NoError(t, err)
	}
	for _, client := range []*webtest.Client{c, c, c.With(ui.BackgroundHeader, "true")} {
		wait()
		assert.Equal(t, http.StatusOK, client.Get("/password").Status)
	}
	wait()
	assert.Equal(t, http.StatusSeeOther, c.Get("/password").Status)
}

func TestChangingAPasswordKeepsOnlyThisSignIn(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	here, elsewhere := site.As(staff.Reviewer), site.As(staff.Reviewer)
	reply := here.Post("/password", "current_password", webtest.Password, "password", "another password", "password_again", "another password")
	assert.Equal(t, "Your password is changed.", reply.Follow().Flash())
	assert.Equal(t, http.StatusSeeOther, elsewhere.Get("/password").Status)
}

func TestForwardedHeadersCountOnlyFromAProxy(t *testing.T) {
	t.Parallel()
	for proxy, trusted := range map[string]bool{"127.0.0.0/8": true, "192.0.2.0/24": false} {
		site := webtest.New(t, func(c *web.Config) { c.Proxies = []netip.Prefix{netip.MustParsePrefix(proxy)} })
		c := site.Stranger().With("X-Forwarded-Proto", "https")
		cookie, err := http.ParseSetCookie(c.Post("/language", "language", "en").Header.Get("Set-Cookie"))
		require.NoError(t, err)
		assert.Equal(t, trusted, cookie.Secure)

		var last int
		for i := range 6 {
			last = c.With("X-Forwarded-For", fmt.Sprint("198.51.100.", i)).Post("/sign-in", "name", "mei", "password", "guess").Status
		}
		assert.Equal(t, !trusted, last == http.StatusTooManyRequests)
	}
}

func TestCookiesAreSecureBehindAProxyThatWasNeverListed(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	browser := site.Stranger().With("Origin", "https://simdesk.example").With("Sec-Fetch-Site", "same-origin")
	cookie, err := http.ParseSetCookie(browser.Post("/sign-in", "name", site.User(staff.Support), "password", webtest.Password).Header.Get("Set-Cookie"))
	require.NoError(t, err)
	assert.True(t, cookie.Secure && cookie.HttpOnly)
	assert.Equal(t, http.SameSiteLaxMode, cookie.SameSite)
}

func TestLanguageFollowsTheUserThenTheBrowser(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	assert.Equal(t, "登录", site.Stranger().With("Accept-Language", "fr").Get("/sign-in").Text("h1"))
	assert.Equal(t, "Sign in", site.Stranger().Get("/sign-in").Text("h1"))
	assert.Equal(t, "登录", site.Stranger().Post("/language", "language", "zh", "next", "/sign-in").Follow().Text("h1"))
	site.As(staff.Reviewer).Post("/language", "language", "zh")
	assert.Equal(t, "我的密码", site.As(staff.Reviewer).Get("/password").Text("h1"))
}
