package web

import (
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/views/i18n"
)

// Tabler's stylesheet draws its controls with data: images.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// recovery turns a panic into an internal error that carries its stack.
var recovery = middleware.RecoverConfig{
	DisableStackAll:     true,
	DisableErrorHandler: true,
	LogErrorFunc: func(_ echo.Context, err error, stack []byte) error {
		return errors.New("panic: " + err.Error() + "\n" + string(stack))
	},
}

var crossOrigin = http.NewCrossOriginProtection()

// prepare gives a request its id and language, and its answer the security headers.
func (s *server) prepare(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		header := c.Response().Header()
		header.Set(echo.HeaderXRequestID, rand.Text()[:12])
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		if s.overTLS(r) {
			header.Set("Strict-Transport-Security", "max-age=31536000")
		}
		// Echo would route by the raw path where there is one, and leave its parameters escaped.
		r.URL.RawPath = ""
		c.SetRequest(r.WithContext(i18n.With(r.Context(), i18n.Choose(r.Header.Get("Accept-Language")))))
		return next(c)
	}
}

// logRequest leaves the query out: it may hold the set-up link's secret, or a customer's name.
func (s *server) logRequest(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		r := c.Request()
		if err := next(c); err != nil {
			c.Error(err)
		}
		level := slog.LevelInfo
		status := c.Response().Status
		if r.Method == http.MethodGet && status < http.StatusBadRequest {
			level = slog.LevelDebug
		}
		s.Log.Log(r.Context(), level, "request", "method", r.Method, "path", r.URL.Path, "status", status,
			"took", time.Since(start), "from", c.RealIP(), "request_id", requestID(c))
		return nil
	}
}

func requestID(c echo.Context) string { return c.Response().Header().Get(echo.HeaderXRequestID) }

func (s *server) refuseBadRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if crossOrigin.Check(r) != nil {
			return fault.New(fault.CodeForbidden, "error.cross_site")
		}
		query, err := url.ParseQuery(r.URL.RawQuery)
		if err != nil || !storable(r.URL.Path) {
			return echo.ErrBadRequest
		}
		if err := checkValues(query); err != nil {
			return err
		}
		if isAPI(r) {
			c.SetRequest(r.WithContext(store.WithShare(r.Context(), store.ShareAPI)))
			return s.admission.admit(c, maxBody, func() error { return next(c) })
		}
		return next(c)
	}
}

func isAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/api/") }

func readForm(r *http.Request) error {
	err := r.ParseForm()
	if err == nil {
		err = r.ParseMultipartForm(uploadInMemory)
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return echo.ErrBadRequest.WithInternal(err)
	}
	return checkValues(r.PostForm)
}

func checkValues(values url.Values) error {
	for name, texts := range values {
		if !storable(name) {
			return echo.ErrBadRequest
		}
		if slices.ContainsFunc(texts, func(text string) bool { return !storable(text) }) {
			return fault.Invalid(name, "error.control_characters")
		}
	}
	return nil
}

// storable reports whether PostgreSQL can take text.
func storable(text string) bool { return utf8.ValidString(text) && !strings.ContainsRune(text, 0) }

func clientAddress(proxies []netip.Prefix) echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		mask := net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen())
		trust = append(trust, echo.TrustIPRange(&net.IPNet{IP: proxy.Addr().AsSlice(), Mask: mask}))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

func (s *server) overTLS(r *http.Request) bool {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // A peer with no address is no proxy.
	proxied := slices.ContainsFunc(s.Proxies, func(proxy netip.Prefix) bool { return proxy.Contains(peer.Addr().Unmap()) })
	// A browser's own word for it affects nobody else, and keeps its cookies safe behind a proxy that was never listed.
	return r.TLS != nil || proxied && r.Header.Get(echo.HeaderXForwardedProto) == "https" || strings.HasPrefix(r.Header.Get(echo.HeaderOrigin), "https://")
}
