package drill

import (
	"bytes"
	"log/slog"
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app"
	"simdesk/app/admin/install"
	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/platform/postgres"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/store"
	"simdesk/e2e/program"
)

var (
	monthEnd = time.Date(2026, time.April, 1, 0, 0, 0, 0, time.FixedZone("", 8*3600))
	// closingsDue is when the carriers have March's closing figures.
	closingsDue = monthEnd.AddDate(0, 0, 3)
)

// site is a sandbox on a PostgreSQL of its own, with its processes.
type site struct {
	*testing.T
	dice   *rand.Rand
	dir    string
	env    program.Env
	server *postgres.Server
	// db and sandbox are the drill's own way in, for the clock and the carriers.
	db      *store.DB
	sandbox *sandbox.Sandbox
	workers []*program.Process
	webs    []*program.Process

	mu   sync.Mutex
	apis []program.API
}

func startSite(t *testing.T, dice *rand.Rand) *site {
	s := &site{T: t, dice: dice, dir: t.TempDir()}
	s.startDatabase()
	t.Cleanup(func() { s.server.Stop() })
	s.env = program.Env{"DATABASE_URL=" + s.server.URL(), "SIMDESK_DATA=" + s.dir, "SIMDESK_LOG_LEVEL=error"}

	demo := s.env.Demo(t, s.dir, "--now=2026-03-27T00:00:00+08:00")
	stock(demo.API)
	demo.Signal(syscall.SIGTERM)

	var err error
	s.db, _, err = install.Open(t.Context(), s.server.URL(), install.Claim{})
	require.NoError(t, err)
	t.Cleanup(s.db.Close)
	box, err := secret.NewBox(bytes.Repeat([]byte{1}, secret.KeySize))
	require.NoError(t, err)
	s.sandbox, err = sandbox.Join(t.Context(), app.New(s.db, box, slog.New(slog.DiscardHandler)))
	require.NoError(t, err)
	t.Cleanup(s.sandbox.Close)
	_, err = s.db.ExecContext(t.Context(), `update calls set due_at = (select frozen_at from sandbox);
		insert into polling_policies (position, name, usage_seconds, status_seconds, real_name_seconds) values (1, 'drill', 120, 3600, 3600)`)
	require.NoError(t, err)
	s.setUpCarriers()

	for range 3 {
		s.workers = append(s.workers, s.env.Start(t, "worker"))
	}
	for range 2 {
		web := s.env.Start(t, "web", program.AnyPort)
		s.webs, s.apis = append(s.webs, web), append(s.apis, program.API{T: t, Base: web.URL(), Token: demo.Token})
	}
	return s
}

func (s *site) web(i int) program.API {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.apis[i]
}

// replaceWorker ends one with a signal, starts another, and returns the first one's exit status.
func (s *site) replaceWorker(signal syscall.Signal) (status int) {
	i := s.dice.IntN(len(s.workers))
	status, s.workers[i] = s.workers[i].Signal(signal), s.env.Start(s.T, "worker")
	return status
}

func (s *site) replaceWeb(signal syscall.Signal) (status int) {
	i := s.dice.IntN(len(s.webs))
	status, s.webs[i] = s.webs[i].Signal(signal), s.env.Start(s.T, "web", program.AnyPort)
	url := s.webs[i].URL()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.apis[i].Base = url
	return status
}

func (s *site) startDatabase() {
	var err error
	s.server, err = postgres.Start(s.Context(), postgres.Options{Dir: s.dir})
	require.NoError(s, err)
}

// crashDatabase ends PostgreSQL with no checkpoint, so that it must recover from its log.
func (s *site) crashDatabase() {
	pid := program.Postmaster(s, s.dir)
	require.NoError(s, syscall.Kill(pid, syscall.SIGQUIT))
	for syscall.Kill(pid, 0) == nil {
		time.Sleep(10 * time.Millisecond)
	}
	s.server.Stop()
}

// misbehave sets the faults in the simulator's own table, since the sandbox's control would also end a back-off.
func (s *site) misbehave(faults simulator.Faults) {
	set := func(faults simulator.Faults) {
		for _, protocol := range simulator.Protocols() {
			s.until(func() error { return simulator.NewTable(s.db).SetFaults(s.Context(), protocol, faults) })
		}
	}
	set(faults)
	time.Sleep(2 * time.Second)
	set(simulator.Faults{})
}

// skipToJustBefore moves the clock so near to an instant that this falls among the next fault.
func (s *site) skipToJustBefore(instant time.Time) {
	s.until(func() error { return s.sandbox.MoveClock(s.Context(), instant.Add(-30*time.Second)) })
}

// settleAfter moves the clock on by each wait in turn, and lets the workers do all that is then due.
func (s *site) settleAfter(waits ...time.Duration) {
	for _, wait := range waits {
		s.until(func() error { return s.sandbox.Advance(s.Context(), wait) })
		require.NoError(s, s.sandbox.Settle(s.Context()))
	}
}

// until repeats a step until it succeeds. The time-out only ends a drill that would hang.
func (s *site) until(step func() error) {
	s.Helper()
	for giveUp := time.Now().Add(3 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		err := step()
		if err == nil {
			return
		}
		require.True(s, time.Now().Before(giveUp), "%v", err)
	}
}

func (s *site) count(query string, args ...any) (n int) {
	s.Helper()
	require.NoError(s, s.db.NewRaw(query, args...).Scan(s.Context(), &n))
	return n
}

// exercised reports how often something happened. A run in which it never did has proved nothing about it, and fails.
func (s *site) exercised(what string, times int) {
	s.Helper()
	s.Logf("%6d  %s", times, what)
	assert.Positive(s, times, what)
}
