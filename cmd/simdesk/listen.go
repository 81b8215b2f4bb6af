package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"simdesk/docs"
	"simdesk/web"
)

const (
	defaultAddress = "127.0.0.1:8080"
	// transferTimeout leaves room for a large upload or export on a slow line.
	transferTimeout = 15 * time.Minute
	drainTimeout    = 10 * time.Second
)

// consoleFlags say how the console is reached.
type consoleFlags struct {
	Listen         string         `placeholder:"ADDR" help:"The address to listen on. The default is 127.0.0.1:8080, or every interface at PORT if that is set."`
	TrustedProxies []netip.Prefix `placeholder:"CIDR" help:"Reverse proxies whose X-Forwarded-For and X-Forwarded-Proto are believed."`
}

// listen takes the console's address. With PORT alone, that is on portHost.
func (f consoleFlags) listen(portHost string, log *slog.Logger) (*site, error) {
	port := os.Getenv("PORT")
	if f.Listen != "" || port == "" {
		return listen(cmp.Or(f.Listen, defaultAddress), log)
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fmt.Errorf("PORT is %q, and must be a number up to 65535", port)
	}
	return listen(net.JoinHostPort(portHost, port), log)
}

// console returns the pages and the API.
func (f consoleFlags) console(p *process) http.Handler {
	return web.New(web.Config{App: p.App, CookieKey: p.cookieKey, Proxies: f.TrustedProxies, Sandbox: p.sandbox, Docs: docs.Files})
}

// site is an HTTP server. It takes its address before a slow start, so that a
// taken port is named at once, and answers 503 until it is given a handler.
type site struct {
	server  *http.Server
	address *net.TCPAddr
	handler atomic.Pointer[http.Handler]
	failed  chan error
}

func listen(address string, log *slog.Logger) (*site, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address with --listen (SIMDESK_LISTEN), such as 127.0.0.1:8081", err)
	}
	s := &site{address: listener.Addr().(*net.TCPAddr), failed: make(chan error, 1)}
	s.server = &http.Server{
		Handler: s, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: transferTimeout, WriteTimeout: transferTimeout, IdleTimeout: 2 * time.Minute,
	}
	go func() { s.failed <- s.server.Serve(listener) }()
	return s, nil
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if handler := s.handler.Load(); handler != nil {
		(*handler).ServeHTTP(w, r)
		return
	}
	w.Header().Set("Refresh", "2")
	http.Error(w, "SimDesk 正在启动。SimDesk is starting.", http.StatusServiceUnavailable)
}

// url is where a browser on this host finds the site.
func (s *site) url() string {
	if s.address.IP.IsUnspecified() {
		return "http://localhost:" + strconv.Itoa(s.address.Port)
	}
	return "http://" + s.address.String()
}

// serve returns a task that answers with handler until its context ends, and
// then lets the requests under way finish.
func (s *site) serve(handler http.Handler) func(context.Context) error {
	return func(ctx context.Context) error {
		s.handler.Store(&handler)
		select {
		case err := <-s.failed:
			return err
		case <-ctx.Done():
		}
		drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
		defer cancel()
		_ = s.server.Shutdown(drain) // What has not finished by then is cut off.
		return s.server.Close()
	}
}
