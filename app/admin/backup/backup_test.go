package backup

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/postgres"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
)

// versions maps a program's name to what is installed of it.
type versions map[string][]postgres.Client

func (v versions) programs() programs {
	return func(_ context.Context, name string) []postgres.Client { return v[name] }
}

// onThisHost has the newest real version of each program, which suits any server of the tests.
var onThisHost = sync.OnceValue(func() versions {
	newest := versions{}
	for _, name := range []string{"pg_dump", "pg_restore", "psql"} {
		all := postgres.Clients(context.Background(), name)
		newest[name] = all[max(0, len(all)-1):]
	}
	return newest
})

// fromTheFuture stands for the programs of a version 99, which wrap the real ones. As with each real
// version so far, older ones cannot read its files, and its scripts name a setting that older servers lack.
func fromTheFuture(t *testing.T) versions {
	return versions{
		"pg_dump":    wrap(t, "pg_dump", `"$real" "$@" && cp "$2" "$0.real" && { echo 99; cat "$0.real"; } > "$2"`),
		"pg_restore": wrap(t, "pg_restore", `read version; echo 'SET future_timeout = 0;'; exec "$real" "$@"`),
		"psql":       wrap(t, "psql", `exec "$real" "$@"`),
	}
}

func wrap(t *testing.T, name, script string) []postgres.Client {
	require.NotEmpty(t, onThisHost()[name], "%s is not installed", name)
	path := filepath.Join(t.TempDir(), name)
	// Written by another process, the file is never open in one that this forks, which would make it busy.
	text := fmt.Sprintf("#!/bin/sh\nreal='%s'\n%s\n", onThisHost()[name][0].Path, script)
	require.NoError(t, exec.Command("sh", "-c", `printf %s "$1" > "$0" && chmod +x "$0"`, path, text).Run())
	return []postgres.Client{{Path: path, Major: 99}}
}

// ask runs SQL, and returns the first value of its last statement, if it has one.
func ask(t *testing.T, url, sql string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	require.NoError(t, err)
	require.NoError(t, conn.Close(t.Context()))
	if rows := results[len(results)-1].Rows; len(rows) > 0 {
		return string(rows[0][0])
	}
	return ""
}

const fingerprint = "0123456789abcdef"

// installed marks a migrated database, so that its copy can be recognised.
func installed(t *testing.T, url string) string {
	ask(t, url, "insert into installation (sandbox, key_fingerprint) values (false, '"+fingerprint+"')")
	return url
}

func backUp(t *testing.T, with versions, url string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "backup")
	require.NoError(t, with.programs().write(t.Context(), url, path))
	return path
}

func restoreFile(t *testing.T, with versions, url, path string) (Restored, error) {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	return with.programs().restore(t.Context(), url, file)
}

func assertRestores(t *testing.T, with versions, url, path string) {
	t.Helper()
	restored, err := restoreFile(t, with, url, path)
	require.NoError(t, err)
	assert.Equal(t, fingerprint, restored.KeyFingerprint)
	assert.NoError(t, store.CheckSchema(t.Context(), url))
}

func TestABackupByNewerProgramsRestoresOnAnOlderServer(t *testing.T) {
	t.Parallel()
	future, both := fromTheFuture(t), versions{}
	for name, host := range onThisHost() {
		both[name] = slices.Concat(host, future[name])
	}
	path := backUp(t, future, installed(t, storetest.MigratedURL(t)))

	empty := storetest.URL(t)
	_, err := restoreFile(t, onThisHost(), empty, path)
	require.ErrorContains(t, err, "a newer version of PostgreSQL's client programs")
	assertRestores(t, future, empty, path)
	assertRestores(t, both, storetest.URL(t), path)
}

func TestTheOldestProgramThatSuitsTheServerMakesTheBackup(t *testing.T) {
	t.Parallel()
	pgDump := versions{"pg_dump": {{Major: 14}, {Major: 16}, {Major: 17}}}.programs()
	chosen, err := pgDump.atLeast(t.Context(), "pg_dump", 15)
	require.NoError(t, err)
	assert.Equal(t, 16, chosen.Major)
	_, err = pgDump.atLeast(t.Context(), "pg_dump", 18)
	require.ErrorContains(t, err, "pg_dump is of version 17, which is too old")
	require.ErrorContains(t, err, "apt-get install postgresql-client-18")
}

func TestABackupThatCannotBeRestoredIsRefused(t *testing.T) {
	t.Parallel()
	url, host := storetest.MigratedURL(t), onThisHost()
	cutShort := wrap(t, "pg_dump", `"$real" "$@" && cp "$2" "$0.real" && head -c $(($(wc -c < "$2") - 300)) "$0.real" > "$0.cut" && cp "$0.cut" "$2"`)
	for cause, with := range map[string]versions{
		"pg_restore is not installed": {"pg_dump": host["pg_dump"], "psql": host["psql"]},
		"psql is not installed":       {"pg_dump": host["pg_dump"], "pg_restore": host["pg_restore"]},
		"a newer version":             {"pg_dump": fromTheFuture(t)["pg_dump"], "pg_restore": host["pg_restore"], "psql": host["psql"]},
		"pg_restore: error":           {"pg_dump": cutShort, "pg_restore": host["pg_restore"], "psql": host["psql"]},
	} {
		dir := t.TempDir()
		err := with.programs().write(t.Context(), url, filepath.Join(dir, "backup"))
		require.ErrorIs(t, err, ErrNotRestorable, cause)
		require.ErrorContains(t, err, cause)
		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		assert.Empty(t, left, cause)
	}
}

func TestAnInstallationInASchemaOfItsOwnIsCopiedAlone(t *testing.T) {
	t.Parallel()
	const (
		byOptions   = "&options=-c%20search_path%3D%22SimDesk%22"
		byParameter = "&search_path=%22SimDesk%22"
		neighbour   = `create schema "SimDesk"; create table public.neighbour (id int)`
	)
	source := storetest.URL(t)
	ask(t, source, neighbour)
	require.NoError(t, store.Migrate(t.Context(), source+byParameter))
	path := backUp(t, onThisHost(), installed(t, source+byParameter))

	shared := storetest.URL(t)
	ask(t, shared, neighbour)
	assertRestores(t, onThisHost(), shared+byOptions, path)
	_, err := restoreFile(t, onThisHost(), shared+byOptions, path)
	require.ErrorIs(t, err, ErrNotEmpty)

	plain := storetest.URL(t)
	assertRestores(t, onThisHost(), plain, path)
	assert.Equal(t, "f", ask(t, plain, "select exists (select from pg_tables where tablename = 'neighbour')"))

	ask(t, source, `create view "SimDesk".joined as table public.neighbour`)
	err = onThisHost().programs().write(t.Context(), source+byOptions, path+"2")
	require.ErrorIs(t, err, ErrNotRestorable)
	require.ErrorContains(t, err, "joined depends on public.neighbour")
}

func TestABackupMovesToTheSchemaThatTheAddressNames(t *testing.T) {
	t.Parallel()
	path := backUp(t, onThisHost(), installed(t, storetest.MigratedURL(t))+"&options=-c%20statement_timeout%3D60000")
	url := storetest.URL(t)
	assertRestores(t, onThisHost(), url+"&search_path=sim", path)
	assert.Equal(t, fingerprint, ask(t, url, "select key_fingerprint from sim.installation"))
	assert.Equal(t, "public", ask(t, url, "select current_schema()"))
}

func TestABackupOfEachReleaseRestoresAndMigrates(t *testing.T) {
	t.Parallel()
	dumps, err := filepath.Glob("../install/testdata/schema-*.sql")
	require.NoError(t, err)
	require.NotEmpty(t, dumps)
	for _, dump := range dumps {
		text, err := os.ReadFile(dump)
		require.NoError(t, err)
		released, url, path := storetest.URL(t), storetest.URL(t), filepath.Join(t.TempDir(), "backup")
		ask(t, released, string(text))
		pgDump := exec.Command(onThisHost()["pg_dump"][0].Path, "--format=custom", "--compress=1", "--file", path, released)
		require.NoError(t, pgDump.Run())

		restored, err := restoreFile(t, onThisHost(), url, path)
		require.NoError(t, err)
		assert.Equal(t, ask(t, released, "select count(*) from cards"), fmt.Sprint(restored.Cards))
		require.NoError(t, store.Migrate(t.Context(), url))
		assert.Equal(t, "0", ask(t, url, "select count(*) from accounts where enforcing"))
	}
}
