package install_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"simdesk/app"
	"simdesk/app/admin/install"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/postgres"
	"simdesk/app/platform/secret"
	"simdesk/views/alerting"
)

// lastRelease is the dump that the next one is made from. After a release, name its
// dump here, and leave in useWhatIsNew and under-way.sql only what fills the tables that are then empty.
const lastRelease = "testdata/schema-15.sql"

// dumpMajor is the oldest supported PostgreSQL, whose dumps all the others can load.
const dumpMajor = 15

// It upgrades the last release's data, uses what is new, and writes the result in place of any dump that is not released:
//
//	SIMDESK_WRITE_DUMP=1 go test -count=1 ./app/admin/install -run WriteTheDump
func TestWriteTheDumpOfThisSchema(t *testing.T) {
	if os.Getenv("SIMDESK_WRITE_DUMP") == "" {
		t.Skip("it is run by hand, before a release")
	}
	url, _ := load(t, lastRelease)
	beforeUpgrade(t, url)
	w := upgradedWorld(t, url)
	useWhatIsNew(w)
	underWay, err := os.ReadFile("testdata/under-way.sql")
	require.NoError(t, err)
	w.Exec("update sandbox set frozen_at = ?0, used_until = ?0", w.Clock.Now())
	w.Exec(string(underWay))
	require.Empty(t, emptyTables(w), "tables to fill in useWhatIsNew or under-way.sql")

	dump := dumpOf(t, url)
	dumps, err := filepath.Glob("testdata/schema-*.sql")
	require.NoError(t, err)
	for _, path := range dumps {
		if path > lastRelease {
			require.NoError(t, os.Remove(path))
		}
	}
	path := fmt.Sprintf("testdata/schema-%d.sql", w.Number("select max(version_id) from goose_db_version"))
	require.Greater(t, path, lastRelease, "there is no migration since the last release")
	require.NoError(t, os.WriteFile(path, dump, 0o644))
}

// beforeUpgrade gives a device another customer than its card's, which only the upgrade records.
func beforeUpgrade(t *testing.T, url string) {
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	_, err = conn.Exec(t.Context(), "update devices set customer = '示例网关'")
	require.NoError(t, err)
	require.NoError(t, conn.Close(t.Context()))
}

// upgradedWorld carries on from where a dump's sandbox stood.
func upgradedWorld(t *testing.T, url string) *apptest.World {
	box, err := secret.NewBox(bytes.Repeat([]byte{7}, secret.KeySize))
	require.NoError(t, err)
	db, _, err := install.Open(t.Context(), url, install.Claim{Migrate: true})
	require.NoError(t, err)
	t.Cleanup(db.Close)
	stood, err := sandbox.ReadTime(t.Context(), db)
	require.NoError(t, err)

	w := &apptest.World{T: t, Ctx: t.Context(), Clock: clock.NewManual(stood.Now)}
	db.Clock = w.Clock
	w.App = app.New(db, box, slog.New(slog.DiscardHandler))
	w.Notifier.Word = alerting.Word
	carriers, err := sandbox.StartCarriers(w.App, simulator.NewTable(db))
	require.NoError(t, err)
	t.Cleanup(carriers.Close)
	w.Carrier = carriers.Simulator
	for range w.Number("select count(*) from cards") {
		w.NextICCID() // The dump's cards may have these.
	}
	return w
}

func emptyTables(w *apptest.World) (empty []string) {
	var tables []string
	require.NoError(w.T, w.DB.NewRaw("select tablename from pg_tables where schemaname = 'public' and tablename !~ '^river_' order by 1").Scan(w.Ctx, &tables))
	for _, table := range tables {
		if w.Number("select count(*) from "+table) == 0 {
			empty = append(empty, table)
		}
	}
	return empty
}

// notStatements matches pg_dump's headings, and the commands that only psql knows.
var notStatements = regexp.MustCompile(`(?m)^\n*(--\n-- .*\n--|-- Dumped .*|\\(un)?restrict .*)\n+`)

func dumpOf(t *testing.T, url string) []byte {
	dumpers := postgres.Clients(t.Context(), "pg_dump")
	require.NotEmpty(t, dumpers, "pg_dump is not installed")
	require.Equal(t, dumpMajor, dumpers[0].Major, "the version of pg_dump")
	pgDump := exec.Command(dumpers[0].Path, "--rows-per-insert=1000", "--no-owner", "--no-privileges", "--dbname", url)
	pgDump.Stderr = t.Output()
	dump, err := pgDump.Output()
	require.NoError(t, err)
	const heading = "-- Written by TestWriteTheDumpOfThisSchema. Its encryption key is 32 bytes of 7. Never edit it.\n"
	return append([]byte(heading), notStatements.ReplaceAll(dump, nil)...)
}
