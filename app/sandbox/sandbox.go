// Package sandbox runs the product against simulated carriers, on a clock that
// can be moved. Both live in the database, so every process sees the same.
package sandbox

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"simdesk/app"
	"simdesk/app/carrier"
	"simdesk/app/fleet"
	"simdesk/app/sandbox/simulator"
)

// ErrUnfinished means that the sandbox is still being created, or that its creation was interrupted.
var ErrUnfinished = errors.New("the sandbox is not ready: start `simdesk demo` on it first")

// Credentials are those that the simulated carriers accept. They open nothing real.
var Credentials = carrier.Credentials{AppID: "100001", Secret: "simulated-secret", Tenant: "simulated-tenant"}

// Sandbox is one process's part of a sandbox.
type Sandbox struct {
	app     *app.App
	clock   *sharedClock
	carrier *simulator.Simulator
	server  *http.Server
	// Patience is how long Settle waits.
	Patience time.Duration
}

// Join puts a on the clock and the carriers of the sandbox in its database.
// Call it before a does any work.
func Join(ctx context.Context, a *app.App) (*Sandbox, error) {
	ready, err := isReady(ctx, a.DB)
	if err != nil {
		return nil, err
	}
	if !ready {
		return nil, ErrUnfinished
	}
	return attach(ctx, a)
}

// attach gives the process a simulator of its own, so that none depends on another.
func attach(ctx context.Context, a *app.App) (*Sandbox, error) {
	shared, err := openClock(ctx, a.DB)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		shared.close()
		return nil, err
	}
	s := &Sandbox{app: a, clock: shared, Patience: 90 * time.Second}
	s.carrier = simulator.New(simulator.Config{
		Clock: shared, Credentials: Credentials, Cards: simulator.NewTable(a.DB),
		ICCIDOf: func(ctx context.Context, msisdn string) (string, error) { return fleet.ICCIDOf(ctx, a.DB, msisdn) },
	})
	s.server = &http.Server{
		Handler: s.carrier, ReadHeaderTimeout: 10 * time.Second, ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := s.server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			a.Log.Error("the simulator stopped", "error", err)
		}
	}()
	a.DB.Clock, a.Accounts.Simulator = shared, "http://"+listener.Addr().String()
	return s, nil
}

// Close stops this process's simulator.
func (s *Sandbox) Close() {
	_ = s.server.Close() // Its only error is that of a listener which is closed already.
	s.clock.close()
}
