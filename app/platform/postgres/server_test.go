package postgres

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const ownerVariable = "SIMDESK_TEST_OWN_FOLDER"

// TestMain doubles as an owner that a test can kill.
func TestMain(m *testing.M) {
	dir := os.Getenv(ownerVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	server, err := Start(context.Background(), Options{Dir: dir})
	if err != nil {
		panic(err)
	}
	fmt.Println(server.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
	server.Stop()
}

func startOwner(t *testing.T, dir string) (owner *os.Process, url string) {
	t.Helper()
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), ownerVariable+"="+dir, "LC_ALL=zh_CN.GBK", "PGDATA=/nowhere")
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		stdin.Close()
		_ = cmd.Wait()
	})
	url, err = bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	return cmd.Process, strings.TrimSpace(url)
}

func start(t *testing.T, dir string) *Server {
	t.Helper()
	server, err := Start(t.Context(), Options{Dir: dir, Throwaway: true})
	require.NoError(t, err)
	t.Cleanup(server.Stop)
	return server
}

// startWhenFree starts as soon as a killed owner has let go of the folder.
func startWhenFree(t *testing.T, dir string) *Server {
	t.Helper()
	eventually(t, func() bool {
		owner, err := folder(dir).own()
		return err == nil && owner.Close() == nil
	})
	return start(t, dir)
}

func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, pollEvery)
}

// ask runs SQL, and returns the first value of its last statement.
func ask(url, sql string) (string, error) {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer func() { _ = conn.Close(ctx) }()
	results, err := conn.PgConn().Exec(ctx, sql).ReadAll()
	if err != nil {
		return "", err
	}
	return string(results[len(results)-1].Rows[0][0]), nil
}

func mustAsk(t *testing.T, url, sql string) string {
	t.Helper()
	answer, err := ask(url, sql)
	require.NoError(t, err)
	return answer
}

const (
	writeNote = "create table notes as select '物联网卡' note; table notes"
	readNote  = "table notes"
	note      = "物联网卡"
)

func TestANewServerIsPrivateDurableAndUTF8(t *testing.T) {
	t.Parallel()
	closed := t.TempDir()
	require.NoError(t, os.Chmod(closed, 0o700))
	dir := filepath.Join(closed, "it's 数据", "data")
	_, url := startOwner(t, dir)

	for setting, want := range map[string]string{
		"server_encoding": "UTF8", "listen_addresses": "127.0.0.1", "unix_socket_directories": "",
		"fsync": "on", "synchronous_commit": "on", "data_checksums": "on",
	} {
		assert.Equal(t, want, mustAsk(t, url, "show "+setting), setting)
	}
	for path, want := range map[string]os.FileMode{closed: 0o700, dir: 0o700, folder(dir).statePath(): 0o600} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, want, info.Mode().Perm(), path)
	}
	saved, err := folder(dir).readState()
	require.NoError(t, err)
	saved.Password = "wrong"
	_, err = ask(saved.url(), "select 1")
	assert.ErrorContains(t, err, "password authentication failed")
}

func TestASecondRunCarriesOn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := start(t, dir)
	mustAsk(t, first.URL(), writeNote)
	first.Stop()
	_, err := ask(first.URL(), readNote)
	require.Error(t, err)

	saved, err := folder(dir).readState()
	require.NoError(t, err)
	squatter, err := net.Listen("tcp", loopback(saved.Port))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, squatter.Close()) })
	assert.Equal(t, note, mustAsk(t, start(t, dir).URL(), readNote), "on another port, since its own is taken")
}

func TestOneOwnerAndManyJoiners(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, err := Join(dir)
	require.ErrorIs(t, err, ErrNotRunning)

	server := start(t, dir)
	_, err = Start(t.Context(), Options{Dir: dir})
	require.ErrorIs(t, err, ErrInUse)
	url, err := Join(dir)
	require.NoError(t, err)
	assert.Equal(t, "1", mustAsk(t, url, "select 1"))

	server.Stop()
	_, err = Join(dir)
	require.ErrorIs(t, err, ErrNotRunning)
}

func TestAKilledOwnerLosesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	owner, url := startOwner(t, dir)
	mustAsk(t, url, writeNote)
	require.NoError(t, owner.Kill())
	assert.Equal(t, note, mustAsk(t, startWhenFree(t, dir).URL(), readNote))
}

func TestKillingEverythingLosesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	owner, url := startOwner(t, dir)
	mustAsk(t, url, writeNote)
	require.NoError(t, syscall.Kill(folder(dir).readPostmaster().pid, syscall.SIGKILL))
	require.NoError(t, owner.Kill())
	eventually(t, func() bool {
		_, err := Join(dir)
		return err != nil
	})
	assert.Equal(t, note, mustAsk(t, startWhenFree(t, dir).URL(), readNote))
}

func TestADeadServerComesBackAtTheSameAddress(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, url := startOwner(t, dir)
	mustAsk(t, url, writeNote)
	killed := folder(dir).readPostmaster()
	require.NoError(t, syscall.Kill(killed.pid, syscall.SIGKILL))
	eventually(t, func() bool {
		now := folder(dir).readPostmaster()
		return now.ready && now != killed
	})
	assert.Equal(t, note, mustAsk(t, url, readNote))
}

func TestAReusedProcessIDIsNeitherTrustedNorSignalled(t *testing.T) {
	t.Parallel()
	dir, strangerDir := t.TempDir(), t.TempDir()
	start(t, dir).Stop()
	start(t, strangerDir)
	stranger := folder(strangerDir).readPostmaster()

	saved, err := folder(dir).readState()
	require.NoError(t, err)
	saved.PID = stranger.pid
	require.NoError(t, folder(dir).writeState(saved))
	require.NoError(t, os.WriteFile(folder(dir).postmasterPath(), fmt.Appendln(nil, stranger.pid), 0o644))

	assert.Equal(t, "1", mustAsk(t, start(t, dir).URL(), "select 1"))
	assert.Equal(t, stranger, folder(strangerDir).readPostmaster())
}

func TestAnInterruptedFirstRunIsDoneAgain(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	draft := filepath.Join(dir, "postgres.draft-1")
	require.NoError(t, os.MkdirAll(filepath.Join(draft, "data"), 0o700))
	require.NoError(t, folder(dir).writeState(state{Password: "unused"}))
	assert.Equal(t, "1", mustAsk(t, start(t, dir).URL(), "select 1"))
	assert.NoDirExists(t, draft)
}

func TestAFailedStartSaysWhy(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	start(t, dir).Stop()

	require.NoError(t, appendTo(dir, "postgres/postgresql.conf", "work_mem = plenty\n"))
	_, err := Start(t.Context(), Options{Dir: dir})
	require.ErrorContains(t, err, `"work_mem": "plenty"`)

	require.NoError(t, os.Remove(folder(dir).statePath()))
	_, err = Start(t.Context(), Options{Dir: dir})
	require.ErrorContains(t, err, "postgres.json is missing")
}

func TestSomeoneElsesFilesAreLeftAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	theirs := filepath.Join(folder(dir).cluster(), "notes")
	require.NoError(t, os.MkdirAll(theirs, 0o700))
	_, err := Start(t.Context(), Options{Dir: dir})
	require.ErrorContains(t, err, "is not a database")
	assert.DirExists(t, theirs)
}
