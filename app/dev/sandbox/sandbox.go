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
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/fleet"
	"simdesk/app/work/notify"
)

// ErrUnfinished means that the sandbox is still being created, or that its creation was interrupted.
var ErrUnfinished = errors.New("the sandbox is not ready: start `simdesk demo` on it first")

// Credentials are those that the simulated carriers accept. They open nothing real.
var Credentials = carrier.Credentials{AppID: "100001", Secret: "simulated-secret", Tenant: "simulated-tenant"}

// Sandbox is one process's part of a sandbox.
type Sandbox struct {
	app     *app.App
	clock   *sharedClock
	carrier *Carriers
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
	a.DB.Clock = shared
	a.Notifier.Reach = notify.Loopback
	carriers, err := StartCarriers(a, simulator.NewTable(a.DB))
	if err != nil {
		shared.close()
		return nil, err
	}
	return &Sandbox{app: a, clock: shared, carrier: carriers, Patience: 90 * time.Second}, nil
}

// Close stops this process's simulator.
func (s *Sandbox) Close() {
	s.carrier.Close()
	s.clock.close()
}

// Carriers is a simulator that listens on loopback.
type Carriers struct {
	*simulator.Simulator
	server *http.Server
}

// StartCarriers starts a simulator on an app's clock, and sends all of the app's carrier calls to it.
func StartCarriers(a *app.App, cards simulator.Store) (*Carriers, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	c := &Carriers{Simulator: simulator.New(simulator.Config{
		Clock: a.DB.Clock, Credentials: Credentials, Cards: cards,
		ICCIDOf:       func(ctx context.Context, msisdn string) (string, error) { return fleet.ICCIDOf(ctx, a.DB, msisdn) },
		MSISDNOf:      func(ctx context.Context, iccid string) (string, error) { return fleet.MSISDNOf(ctx, a.DB, iccid) },
		PredecessorOf: func(ctx context.Context, iccid string) (string, error) { return fleet.NumberGivenBy(ctx, a.DB, iccid) },
	})}
	c.server = &http.Server{
		Handler: c.Simulator, ReadHeaderTimeout: 10 * time.Second, ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := c.server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			a.Log.Error("the simulator stopped", "error", err)
		}
	}()
	a.Accounts.Simulator = "http://" + listener.Addr().String()
	return c, nil
}

// Close stops the simulator.
func (c *Carriers) Close() {
	_ = c.server.Close() // Its only error is that of a listener which is closed already.
}
