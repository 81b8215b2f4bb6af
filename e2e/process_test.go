package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/store/storetest"
	"simdesk/e2e/program"
)

const (
	frozen      = "--now=2026-03-10T10:00:00+08:00"
	processCard = "89860400000000000001"
)

// production is the Procfile's environment, on an empty database.
func production(t *testing.T) (env program.Env, url string) {
	url = storetest.URL(t)
	return program.Env{
		"DATABASE_URL=" + url, "SIMDESK_ENCRYPTION_KEY=" + strings.Repeat("a1", 32), "SIMDESK_COOKIE_KEY=" + strings.Repeat("b2", 32),
	}, url
}

func execute(t *testing.T, url, statement string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	_, err = conn.Exec(t.Context(), statement)
	require.NoError(t, err)
	require.NoError(t, conn.Close(t.Context()))
}

// runOut gives a card two months, and has it use more than the first allows.
func runOut(api program.API) {
	api.Call(http.MethodPost, "/api/admin/packages",
		`{"code": "M", "name": "Month", "package_type": "formal", "calendar_type": "natural_month", "duration_months": 1, "real_data_mb": 100}`)
	api.Call(http.MethodPost, "/api/admin/cards", `{"iccid": "`+processCard+`", "carrier_account": "mobile"}`)
	for range 2 {
		api.Call(http.MethodPost, "/api/admin/orders", `{"iccid": "`+processCard+`", "package_code": "M"}`)
	}
	api.Settle()
	api.Call(http.MethodPut, "/api/sandbox/cards/"+processCard, `{"usage_mb": 150}`)
	api.GoTo("2026-03-11T10:00:00+08:00")
}

// atCarrier is whether the card is stopped, and how many stops and resumes have arrived.
func atCarrier(api program.API) []string {
	card := api.Call(http.MethodGet, "/api/sandbox/cards/"+processCard, "")
	return []string{card["stopped"], card["stop_calls"], card["resume_calls"]}
}

func TestDemoCarriesOnAfterAKillAndEndsWithCtrlC(t *testing.T) {
	t.Parallel()
	env, dir := program.Env{}, t.TempDir()
	first := env.Demo(t, dir, frozen)
	for _, name := range []string{"api-token", "password", "encryption.key", "cookie.key"} {
		info, err := os.Stat(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Equal(t, os.FileMode(0o600), info.Mode(), name)
	}
	assert.Contains(t, env.Refusal(t, "demo", "--data", dir, program.AnyPort), "another simdesk runs")
	runOut(first.API)
	first.Signal(syscall.SIGKILL)

	second := env.Demo(t, dir, frozen)
	assert.Equal(t, first.Token, second.Token)
	assert.Contains(t, second.Output(), first.Password)
	assert.Contains(t, second.Output(), "2026-03-11T10:00:00+08:00")
	assert.Equal(t, []string{"true", "1", "0"}, atCarrier(second.API))
	second.GoTo("2026-04-01T00:00:00+08:00")
	assert.Equal(t, []string{"false", "1", "1"}, atCarrier(second.API))

	pid := program.Postmaster(t, dir)
	assert.Zero(t, second.Signal(syscall.SIGINT))
	require.ErrorIs(t, syscall.Kill(pid, 0), syscall.ESRCH, "PostgreSQL has ended too")
	assert.NotContains(t, second.Log(), "ERROR")

	assert.Contains(t, env.Refusal(t, "serve", "--data", dir, program.AnyPort), "this database is a sandbox")
	assert.Contains(t, env.Refusal(t, "worker", "--data", dir), "no database is running")
	assert.Contains(t, env.Run(t, "user", "list", "--data", dir), "reviewer")
}

func TestDemoKilledWhileFillingStartsOver(t *testing.T) {
	t.Parallel()
	env, dir := program.Env{"DATABASE_URL=" + storetest.URL(t)}, t.TempDir()
	filling := env.Start(t, "demo", "--data", dir, program.AnyPort, "--cards", "500")
	filling.Await("10%")
	filling.Signal(syscall.SIGKILL)

	demo := env.Demo(t, dir, frozen)
	runOut(demo.API)
	assert.Equal(t, []string{"true", "1", "0"}, atCarrier(demo.API))
	status, _ := demo.Try(http.MethodPost, "/api/admin/orders", `{"iccid": "`+processCard+`", "package_code": "M-1G"}`)
	assert.Equal(t, http.StatusNotFound, status, "the first run's catalogue is gone")
}

func TestWebAndWorkerJoinASandboxByItsFolder(t *testing.T) {
	t.Parallel()
	demo := program.StartDemo(t, frozen)
	joined := program.API{T: t, Base: program.Env{}.Start(t, "web", "--data", demo.Dir, program.AnyPort).URL(), Token: demo.Token}
	worker := program.Env{}.Start(t, "worker", "--data", demo.Dir)
	runOut(joined)
	assert.Equal(t, []string{"true", "1", "0"}, atCarrier(demo.API))

	assert.Zero(t, demo.Signal(syscall.SIGTERM))
	joined.GoTo("2026-04-01T00:00:00+08:00")
	assert.Equal(t, []string{"false", "1", "1"}, atCarrier(joined))
	assert.Zero(t, worker.Signal(syscall.SIGTERM))
}

func TestTheProcfilesProcesses(t *testing.T) {
	t.Parallel()
	env, url := production(t)
	assert.Contains(t, env.Refusal(t, "web", program.AnyPort), "simdesk migrate")
	assert.Contains(t, env.Refusal(t, "worker"), "simdesk migrate")
	env[:1].Run(t, "migrate")
	assert.Contains(t, env.Refusal(t, "demo", "--data", t.TempDir(), program.AnyPort), "not a sandbox")

	web, worker := env.With("SIMDESK_LISTEN=127.0.0.1:0").Start(t, "web"), env.Start(t, "worker")
	api := program.API{T: t, Base: web.URL(), Token: env[:1].Run(t, "token", "create", "shop", "--role", "admin")}
	status, _ := api.Try(http.MethodGet, web.Await(`/setup\?token=\w+`), "")
	assert.Equal(t, http.StatusOK, status)
	api.Call(http.MethodGet, "/api/admin/stats", "")
	status, _ = api.Try(http.MethodPost, "/api/sandbox/clock", "{}")
	assert.Equal(t, http.StatusNotFound, status)
	env.Run(t, "token", "revoke", "shop")
	status, _ = api.Try(http.MethodGet, "/api/admin/stats", "")
	assert.Equal(t, http.StatusUnauthorized, status)

	assert.Contains(t, env.With("SIMDESK_ENCRYPTION_KEY="+strings.Repeat("c3", 32)).Refusal(t, "worker"), "SIMDESK_ENCRYPTION_KEY")
	assert.Contains(t, env.Refusal(t, "worker", "--zone", "Europe/Paris"), "business zone is Asia/Shanghai")
	assert.Zero(t, web.Signal(syscall.SIGTERM))
	assert.Zero(t, worker.Signal(syscall.SIGTERM))

	execute(t, url, "insert into goose_db_version (version_id, is_applied) values (99999, true)")
	assert.Contains(t, env.Refusal(t, "worker"), "upgrade the program")
}

func TestDemoLeavesAnotherProgramsDatabaseAlone(t *testing.T) {
	t.Parallel()
	env, url := production(t)
	execute(t, url, "create table invoices ()")
	assert.Contains(t, env.Refusal(t, "demo", "--data", t.TempDir(), program.AnyPort), "not a sandbox")
}

func TestUserCommands(t *testing.T) {
	t.Parallel()
	env, _ := production(t)
	env.Run(t, "migrate")
	password := env.Run(t, "user", "create", "mei", "--role", "admin")
	assert.NotEqual(t, password, env.Run(t, "user", "reset", "mei"))
	assert.Contains(t, env.Refusal(t, "user", "create", "Mei"), "There is already a user named mei.")
	assert.Contains(t, env.Refusal(t, "user", "create", "wu", "--password-stdin"), "password: ")
	env.Run(t, "user", "create", "wu")
	env.Run(t, "user", "revoke", "wu")
	assert.Equal(t, strings.Fields("NAME ROLE STATE CUSTOMER mei admin active wu reviewer revoked"), strings.Fields(env.Run(t, "user", "list")))

	serve := env.Start(t, "serve", program.AnyPort)
	serve.URL()
	assert.NotContains(t, serve.Output(), "/setup", "there is an admin")
}

func TestBadSettingsAreNamed(t *testing.T) {
	t.Parallel()
	env, _ := production(t)
	env = env.With("SIMDESK_DATA=" + t.TempDir())
	for _, c := range []struct {
		env           program.Env
		command, name string
	}{
		{env[:1], "serve " + program.AnyPort, "SIMDESK_ENCRYPTION_KEY is not set"},
		{env[:2], "worker", "SIMDESK_COOKIE_KEY is not set"},
		{env.With("SIMDESK_COOKIE_KEY=short"), "worker", "SIMDESK_COOKIE_KEY"},
		{env.With("DATABASE_URL=postgres://u:hunter2@127.0.0.1:port/d"), "migrate", "DATABASE_URL"},
		{env.With("PORT=http"), "web", "PORT"},
		{env, "web --listen 8080", "--listen"},
		{env.With("SIMDESK_ZONE=Mars/Olympus"), "worker", "SIMDESK_ZONE"},
		{env.With("SIMDESK_LOG_LEVEL=loud"), "worker", "SIMDESK_LOG_LEVEL"},
		{env.With("SIMDESK_TRUSTED_PROXIES=proxy"), "web", "SIMDESK_TRUSTED_PROXIES"},
		{env, "demo --cards=-1", "--cards"},
		{env, "demo --now=yesterday", "--now"},
		{env, "demo --now=1970-01-01T00:00:00Z", "--now"},
	} {
		refusal := c.env.Refusal(t, strings.Fields(c.command)...)
		assert.Contains(t, refusal, c.name)
		assert.NotContains(t, refusal, "hunter2")
	}
}

func TestSimulatorAlone(t *testing.T) {
	t.Parallel()
	api := program.API{T: t, Base: program.Env{}.Start(t, "simulator", program.AnyPort).URL()}
	api.Call(http.MethodPut, "/control/faults/cisco", `{"outage": true}`)
	assert.Equal(t, "true", api.Call(http.MethodGet, "/control/faults/cisco", "")["outage"])
}
