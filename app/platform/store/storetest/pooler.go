package storetest

import (
	"bufio"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"
)

// poolerSettings leave PgBouncer as it comes, but for the size of the pool, which is the manual's for one process and a command.
const poolerSettings = `
[databases]
pooled = host=%s port=%d dbname=%s user=%s %s
[pgbouncer]
pool_mode = session
default_pool_size = 50
auth_type = any
unix_socket_dir = %s
`

// ThroughPgBouncer starts a PgBouncer in session mode before a database, until the
// test ends, and returns the URL that leads through it. It listens on a private socket.
func ThroughPgBouncer(t testing.TB, databaseURL string) string {
	t.Helper()
	database, err := pgconn.ParseConfig(databaseURL)
	require.NoError(t, err)
	dir, err := os.MkdirTemp("", "pgbouncer-") //nolint:usetesting // The name of a test's own folder may be too long for a socket.
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })

	password := ""
	if database.Password != "" {
		password = "password='" + strings.ReplaceAll(database.Password, "'", "''") + "'"
	}
	settings := fmt.Sprintf(poolerSettings, database.Host, database.Port, database.Database, database.User, password, dir)
	if os.Geteuid() == 0 {
		settings += "user = nobody\n" // PgBouncer does not run as root.
		giveToNobody(t, dir)
	}
	path := filepath.Join(dir, "pgbouncer.ini")
	require.NoError(t, os.WriteFile(path, []byte(settings), 0o600))
	startPgBouncer(t, path)
	return "postgres:///pooled?" + url.Values{"host": {dir}, "port": {"6432"}, "user": {database.User}}.Encode()
}

func giveToNobody(t testing.TB, dir string) {
	nobody, err := user.Lookup("nobody")
	require.NoError(t, err)
	uid, err := strconv.Atoi(nobody.Uid)
	require.NoError(t, err)
	require.NoError(t, os.Chown(dir, uid, -1))
}

func startPgBouncer(t testing.TB, settingsPath string) {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program = "/usr/sbin/pgbouncer" // Debian's, which is not on an ordinary user's PATH.
	}
	cmd := exec.CommandContext(t.Context(), program, settingsPath)
	log, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start(), "run `make pgbouncer` to install it")
	t.Cleanup(func() { _ = cmd.Wait() }) // The end of the test's context has killed it.

	var said strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if strings.Contains(lines.Text(), "process up") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return
		}
		said.WriteString(lines.Text() + "\n")
	}
	require.FailNow(t, "PgBouncer did not start", said.String())
}
