package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"simdesk/app/platform/postgres"
	"simdesk/app/platform/store/storetest"
	"simdesk/e2e/program"
)

// released is what the first release left behind. testdata/make-release.sh says what it holds.
const released = "testdata/release-15"

func TestABackupOfAReleaseRestoresWhole(t *testing.T) {
	t.Parallel()
	env, dir := program.Env{"DATABASE_URL=" + storetest.URL(t)}, releasedFiles(t)
	file, err := filepath.Abs(filepath.Join(released, "backup.dump"))
	require.NoError(t, err)

	said := env.Run(t, "restore", file, "--data", dir)
	assert.Contains(t, said, "Restored 31 cards")
	assert.Contains(t, said, "which is the one here")
	assert.Contains(t, said, "Run `simdesk migrate`")
	env.Run(t, "migrate")
	assert.Contains(t, env.Run(t, "verify"), "found nothing wrong")
	assertAnswersAsReleased(t, env, dir)
}

func TestADataFolderOfAReleaseOpensWholeAndCarriesOn(t *testing.T) {
	t.Parallel()
	env, dir := program.Env{}, releasedFolder(t)
	env.Run(t, "migrate", "--data", dir)
	assert.Contains(t, env.Run(t, "verify", "--data", dir), "found nothing wrong")

	demo := env.Demo(t, dir)
	assertAnswersAsReleased(t, env, dir)
	assert.NotContains(t, demo.Output(), "not admin's any more", "the password still signs in")
	assert.Equal(t, releasedFile(t, "folder/api-token"), demo.Token, "the shop's token still works")

	assert.Equal(t, []string{"true", "1", "0"}, atCarrier(demo.API))
	demo.GoTo("2026-04-01T00:00:00+08:00")
	assert.Equal(t, []string{"false", "1", "1"}, atCarrier(demo.API), "the queued package lifts the release's stop")
	assert.Contains(t, env.Run(t, "verify", "--data", dir), "found nothing wrong")
}

func releasedFile(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(released, name))
	require.NoError(t, err)
	return strings.TrimSpace(string(text))
}

// releasedFiles returns a data folder that has all but the database.
func releasedFiles(t *testing.T) (dir string) {
	dir = t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join(released, "folder"))))
	return dir
}

// releasedFolder returns the release's data folder. Its cluster is too large to keep, and would need
// one major version of PostgreSQL, so a new one is given its password and, by pg_restore alone, its rows.
func releasedFolder(t *testing.T) (dir string) {
	dir = releasedFiles(t)
	server, err := postgres.Start(t.Context(), postgres.Options{Dir: dir, Throwaway: true})
	require.NoError(t, err)
	defer func() {
		server.Stop()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "postgres.json"), []byte(releasedFile(t, "folder/postgres.json")), 0o600))
	}()

	restorers := postgres.Clients(t.Context(), "pg_restore")
	require.NotEmpty(t, restorers, "pg_restore is not installed")
	output, err := exec.Command(restorers[0].Path, "--single-transaction", "--dbname", server.URL(), filepath.Join(released, "backup.dump")).CombinedOutput()
	require.NoError(t, err, "%s", output)
	execute(t, server.URL(), "alter role simdesk password '"+gjson.Get(releasedFile(t, "folder/postgres.json"), "password").Str+"'")
	return dir
}

// assertAnswersAsReleased asks a web process, which does no work of its own.
func assertAnswersAsReleased(t *testing.T, env program.Env, dir string) {
	web := env.Start(t, "web", "--data", dir, program.AnyPort)
	api := program.API{T: t, Base: web.URL(), Token: releasedFile(t, "folder/api-token")}
	for line := range strings.Lines(releasedFile(t, "answers.tsv")) {
		path, then, _ := strings.Cut(line, "\t")
		status, now := api.Try(http.MethodGet, path, "")
		require.Equal(t, http.StatusOK, status, path)
		assertKeeps(t, path, gjson.Parse(then), gjson.Parse(now))
	}
	web.Signal(syscall.SIGTERM)
}

// assertKeeps allows an object more fields than it had, and other words in those that are written for people.
func assertKeeps(t *testing.T, where string, then, now gjson.Result) {
	if !then.IsObject() && !then.IsArray() {
		assert.Equal(t, then.Raw, now.Raw, where)
		return
	}
	if then.IsArray() {
		assert.Len(t, now.Array(), len(then.Array()), where)
	}
	for name, value := range then.ForEach {
		if name.Str != "message" && name.Str != "title" {
			assertKeeps(t, where+" "+name.String(), value, now.Get(name.String()))
		}
	}
}
