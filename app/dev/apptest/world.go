// Package apptest runs the whole product for a test: a real database, the real
// adapters, and a simulated carrier and clock.
package apptest

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"simdesk/app"
	"simdesk/app/carrier"
	"simdesk/app/carrier/adapters"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/store/storetest"
	"simdesk/app/work/monitor"
)

// Staff is the actor of whatever a test does by hand.
const Staff oplog.Actor = "tester"

// Zone is the business zone of tests.
var Zone = func() *time.Location {
	zone, err := time.LoadLocation("Asia/Shanghai")
	if err != nil {
		panic(err)
	}
	return zone
}()

// Credentials are those that the simulator accepts.
var Credentials = carrier.Credentials{AppID: "100001", Secret: "marked-carrier-secret", Tenant: "marked-tenant"}

// World is one installation. It starts with the account "mobile": on OneLink,
// enforcing, with no lag and the carrier's three-minute cool-down.
type World struct {
	*app.App
	T       testing.TB
	Ctx     context.Context
	Clock   *clock.Manual
	Carrier *simulator.Simulator
	// CarrierURL is where the simulator listens.
	CarrierURL string

	log   lockedBuffer
	cards int
}

// Time reads "2026-03-01", or the same with " 15:04" or " 15:04:05", in the business zone.
func Time(text string) time.Time {
	t, err := time.ParseInLocation(time.DateTime[:len(text)], text, Zone)
	if err != nil {
		panic(err)
	}
	return t
}

// New starts a world whose clock stands at now.
func New(t testing.TB, now string) *World {
	t.Helper()
	w := &World{T: t, Ctx: t.Context(), Clock: clock.NewManual(Time(now))}
	db := storetest.Open(t, w.Clock)
	box, err := secret.NewBox(bytes.Repeat([]byte{7}, 32))
	require.NoError(t, err)
	w.App = app.New(db, box, slog.New(slog.NewJSONHandler(&w.log, nil)))

	w.Carrier = simulator.New(simulator.Config{
		Clock: w.Clock, Credentials: Credentials, Cards: simulator.NewMemory(),
		ICCIDOf:       func(ctx context.Context, msisdn string) (string, error) { return fleet.ICCIDOf(ctx, db, msisdn) },
		MSISDNOf:      func(ctx context.Context, iccid string) (string, error) { return fleet.MSISDNOf(ctx, db, iccid) },
		PredecessorOf: func(ctx context.Context, iccid string) (string, error) { return fleet.NumberGivenBy(ctx, db, iccid) },
	})
	server := httptest.NewServer(w.Carrier)
	t.Cleanup(server.Close)
	w.CarrierURL = server.URL

	w.AddAccount("mobile", "onelink", func(d *carrieraccount.Draft) { d.CoolDownSeconds = 180 })
	require.NoError(t, carrieraccount.Enforce(w.Ctx, db, Staff, "mobile"))
	return w
}

// AddAccount adds an observing account on the simulator, with no lag, no cool-down and a generous budget.
func (w *World) AddAccount(code, adapterName string, adjust ...func(*carrieraccount.Draft)) *carrieraccount.Account {
	w.T.Helper()
	adapter, _ := adapters.Named(adapterName)
	draft := carrieraccount.Defaults(adapter)
	draft.Code = code
	draft.Name = code
	draft.BaseURL = w.CarrierURL + "/" + adapterName
	draft.Credentials = Credentials
	draft.LagSeconds = 0
	draft.CoolDownSeconds = 0
	draft.CallsPerSecond = 100_000
	for _, edit := range adjust {
		edit(&draft)
	}
	added, err := w.Accounts.Add(w.Ctx, Staff, draft)
	require.NoError(w.T, err)
	return added
}

// Settle does all the work that is due, as workers would, and runs the monitor.
func (w *World) Settle() {
	w.T.Helper()
	for range 10_000 {
		due, err := w.Due(w.Ctx)
		require.NoError(w.T, err)
		if len(due) == 0 {
			require.NoError(w.T, monitor.Run(w.Ctx, w.DB))
			return
		}
		for _, job := range due {
			_, err := w.Step(w.Ctx, job)
			require.NoError(w.T, err)
		}
	}
	require.FailNow(w.T, "the work never ran out")
}

// GoTo moves the clock in one jump, and settles.
func (w *World) GoTo(now string) {
	w.T.Helper()
	w.Clock.Set(Time(now))
	w.Settle()
}

// Wait moves the clock on, and settles.
func (w *World) Wait(d time.Duration) {
	w.T.Helper()
	w.Clock.Set(w.Clock.Now().Add(d))
	w.Settle()
}

// Exec runs SQL, as somebody at the database would.
func (w *World) Exec(query string, args ...any) {
	w.T.Helper()
	_, err := w.DB.ExecContext(w.Ctx, query, args...)
	require.NoError(w.T, err)
}

// Number returns the one number that a query selects.
func (w *World) Number(query string, args ...any) (n int64) {
	w.T.Helper()
	require.NoError(w.T, w.DB.NewRaw(query, args...).Scan(w.Ctx, &n))
	return n
}

// Logged returns the process's log so far, one JSON object to a line, from level info up.
func (w *World) Logged() string {
	w.log.Lock()
	defer w.log.Unlock()
	return w.log.text.String()
}

// NextICCID returns an ICCID that the world has not used.
func (w *World) NextICCID() string {
	w.cards++
	return fmt.Sprintf("898604%014d", w.cards)
}

type lockedBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(p)
}
