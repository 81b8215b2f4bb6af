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

func selectText(t *testing.T, url, query string) (text string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	require.NoError(t, conn.QueryRow(t.Context(), query).Scan(&text))
	require.NoError(t, conn.Close(t.Context()))
	return text
}

// books is what a shop can see of the card that runOut uses.
func books(api program.API) []map[string]string {
	return []map[string]string{
		api.Call(http.MethodGet, "/api/admin/cards/"+processCard, ""),
		api.Call(http.MethodGet, "/api/admin/orders", ""),
		api.Call(http.MethodGet, "/api/admin/alerts?iccid="+processCard, ""),
		api.Call(http.MethodGet, "/api/admin/packages", ""),
	}
}

func TestABackupOfARunningInstallRestoresWholeAndOnlyObserves(t *testing.T) {
	t.Parallel()
	env, file, restored := program.Env{}, filepath.Join(t.TempDir(), "backup"), filepath.Join(t.TempDir(), "new")
	demo := env.Demo(t, t.TempDir(), frozen)
	runOut(demo.API)
	before := books(demo.API)
	env.Run(t, "backup", file, "--data", demo.Dir)
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	assert.Contains(t, env.Refusal(t, "backup", file, "--data", demo.Dir), "overwrites nothing")
	const order = `{"iccid": "` + processCard + `", "package_code": "M"}`
	lost := demo.Call(http.MethodPost, "/api/admin/orders", order)["order_no"]
	demo.Signal(syscall.SIGTERM)
	assert.Contains(t, env.Refusal(t, "restore", file, "--data", demo.Dir), "overwrites nothing")

	said := env.Run(t, "restore", file, "--data", restored)
	assert.Contains(t, said, "Restored 1 cards")
	assert.Regexp(t, "fingerprint [0-9a-f]{16}, which is not here", said)
	env.Run(t, "verify", "--data", restored)
	assert.Contains(t, env.Refusal(t, "demo", "--data", restored, program.AnyPort), "needs the encryption key")
	assert.NoFileExists(t, filepath.Join(restored, "encryption.key"))

	key, err := os.ReadFile(filepath.Join(demo.Dir, "encryption.key"))
	require.NoError(t, err)
	url := storetest.URL(t)
	external := program.Env{"DATABASE_URL=" + url + "&pool_max_conns=10", "SIMDESK_ENCRYPTION_KEY=" + string(key)}
	assert.Contains(t, external.Run(t, "restore", file), "which is the one here")
	external.Run(t, "verify")

	for _, again := range []*program.Demo{external.Demo(t, t.TempDir()), external[1:].Demo(t, restored)} {
		assert.Equal(t, before, books(again.API))
		assert.NotEqual(t, lost, again.Call(http.MethodPost, "/api/admin/orders", order)["order_no"])
		again.GoTo("2026-04-01T00:00:00+08:00")
		assert.Equal(t, []string{"true", "1", "0"}, atCarrier(again.API), "no command goes out by itself")
	}
}

func TestADamagedBackupRestoresNothing(t *testing.T) {
	t.Parallel()
	env, _ := production(t)
	file := filepath.Join(t.TempDir(), "backup")
	assert.Contains(t, env.Refusal(t, "backup", file), "not SimDesk's")
	env.Run(t, "migrate")
	env.Run(t, "backup", file)
	whole, err := os.ReadFile(file)
	require.NoError(t, err)

	empty, url := production(t)
	for _, damaged := range [][]byte{whole[:len(whole)-300], []byte("iccid\n")} {
		require.NoError(t, os.WriteFile(file, damaged, 0o600))
		assert.Contains(t, empty.Refusal(t, "restore", file), "nothing was restored")
		assert.Equal(t, "0", selectText(t, url, "select count(*)::text from pg_tables where schemaname = 'public'"))
	}
}

func TestTheKeyOfADataFolderIsRotated(t *testing.T) {
	t.Parallel()
	env, dir := program.Env{"DATABASE_URL=" + storetest.URL(t)}, t.TempDir()
	demo := env.Demo(t, dir, frozen)
	old, err := os.ReadFile(filepath.Join(dir, "encryption.key"))
	require.NoError(t, err)
	assert.Contains(t, env.Refusal(t, "key", "rotate", "--data", dir), "stop every process")
	demo.Signal(syscall.SIGTERM)

	env.Run(t, "key", "rotate", "--data", dir)
	kept, err := filepath.Glob(filepath.Join(dir, "encryption.key.*"))
	require.NoError(t, err)
	require.Len(t, kept, 1)
	keptKey, err := os.ReadFile(kept[0])
	require.NoError(t, err)
	assert.Equal(t, old, keptKey)
	assert.Contains(t, env.With("SIMDESK_ENCRYPTION_KEY="+string(old)).Refusal(t, "worker", "--data", dir), "another key")

	demo = env.Demo(t, dir)
	runOut(demo.API)
	assert.Equal(t, []string{"true", "1", "0"}, atCarrier(demo.API), "the carrier's credentials still open")
}

func TestAGivenKeyIsRotatedAndALostOneReset(t *testing.T) {
	t.Parallel()
	env, _ := production(t)
	starts := func(env program.Env) {
		serve := env.Start(t, "serve", program.AnyPort)
		serve.URL()
		serve.Signal(syscall.SIGTERM)
	}
	starts(env)
	second, third := strings.Repeat("c3", 32), strings.Repeat("d4", 32)
	assert.Contains(t, env.Refusal(t, "key", "rotate"), "SIMDESK_NEW_ENCRYPTION_KEY is not set")
	for range 2 {
		env.With("SIMDESK_NEW_ENCRYPTION_KEY="+second).Run(t, "key", "rotate")
	}
	assert.Contains(t, env.With("SIMDESK_NEW_ENCRYPTION_KEY="+third).Refusal(t, "key", "rotate"), "another key")
	starts(env.With("SIMDESK_ENCRYPTION_KEY=" + second))

	env.With("SIMDESK_ENCRYPTION_KEY="+third).Run(t, "key", "reset")
	starts(env.With("SIMDESK_ENCRYPTION_KEY=" + third))
}
