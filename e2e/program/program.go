// Package program runs the built simdesk for a test, as a person at a shell would.
package program

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience bounds every wait. It is long, since it only has to end a test that hangs.
const patience = 3 * time.Minute

// binary builds the program once. It stays in bin, so that the next run need not link it again.
var binary = sync.OnceValues(func() (string, error) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	path := filepath.Join(filepath.Dir(strings.TrimSpace(string(goMod))), "bin", "simdesk-e2e")
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "simdesk/cmd/simdesk").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return path, nil
})

// Env is the variables that a run gets, as NAME=value. It inherits no setting of SimDesk's.
type Env []string

// With returns the environment with more variables.
func (e Env) With(variables ...string) Env { return append(slices.Clip(e), variables...) }

// Process is a run of the program.
type Process struct {
	t      *testing.T
	cmd    *exec.Cmd
	dir    string
	exited chan struct{}
}

// Start runs the program in a process group of its own, until the test ends at the latest.
func (e Env) Start(t *testing.T, args ...string) *Process {
	t.Helper()
	return e.StartOther(t, Path(t), args...)
}

// Path is where the built program is.
func Path(t *testing.T) string {
	t.Helper()
	path, err := binary()
	require.NoError(t, err)
	return path
}

// StartOther is Start for another copy of the program, or a command that runs it.
func (e Env) StartOther(t *testing.T, path string, args ...string) *Process {
	t.Helper()
	p := &Process{t: t, cmd: exec.Command(path, args...), dir: t.TempDir(), exited: make(chan struct{})}
	p.cmd.Dir = p.dir
	p.cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}, e...)
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	stdout, outErr := os.Create(filepath.Join(p.dir, "stdout"))
	stderr, errErr := os.Create(filepath.Join(p.dir, "stderr"))
	require.NoError(t, errors.Join(outErr, errErr))
	defer stdout.Close()
	defer stderr.Close()
	p.cmd.Stdout = stdout
	p.cmd.Stderr = stderr
	require.NoError(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // Wait reports the status.
		close(p.exited)
	}()
	t.Cleanup(func() {
		_ = p.cmd.Process.Signal(syscall.SIGTERM) // It may have ended already.
		p.Wait()
		if t.Failed() {
			log := p.Log()
			t.Logf("simdesk %s\n%s%s", strings.Join(args, " "), p.Output(), log[max(0, len(log)-4000):])
		}
	})
	return p
}

// Run runs a command that must succeed, and returns what it printed.
func (e Env) Run(t *testing.T, args ...string) string {
	t.Helper()
	p := e.Start(t, args...)
	require.Zero(t, p.Wait(), "simdesk %s", strings.Join(args, " "))
	return strings.TrimSpace(p.Output())
}

// Refusal runs a command that must fail, and returns what it said about that.
func (e Env) Refusal(t *testing.T, args ...string) string {
	t.Helper()
	p := e.Start(t, args...)
	require.Positive(t, p.Wait(), "simdesk %s", strings.Join(args, " "))
	return p.Log()
}

// Output is the standard output so far.
func (p *Process) Output() string { return readFile(p.t, p.dir, "stdout") }

// Log is the standard error so far.
func (p *Process) Log() string { return readFile(p.t, p.dir, "stderr") }

// Postmaster returns the process id of the PostgreSQL that runs in a data folder.
func Postmaster(t require.TestingT, dir string) int {
	lock, err := os.ReadFile(filepath.Join(dir, "postgres", "postmaster.pid"))
	require.NoError(t, err)
	pid, err := strconv.Atoi(strings.Fields(string(lock))[0])
	require.NoError(t, err)
	return pid
}

func readFile(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(text)
}

// Signal signals the whole process group, as a terminal does, and returns the exit status.
func (p *Process) Signal(signal syscall.Signal) int {
	p.t.Helper()
	require.NoError(p.t, syscall.Kill(-p.cmd.Process.Pid, signal))
	return p.Wait()
}

// Freeze stops the process where it is, until thaw is called.
func (p *Process) Freeze() (thaw func()) {
	p.t.Helper()
	require.NoError(p.t, p.cmd.Process.Signal(syscall.SIGSTOP))
	return func() { require.NoError(p.t, p.cmd.Process.Signal(syscall.SIGCONT)) }
}

// Wait returns the exit status, which is -1 if a signal ended the process.
func (p *Process) Wait() int {
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Errorf("%s did not end", p.cmd)
		_ = p.cmd.Process.Kill() // The test has failed already.
		<-p.exited
	}
	return p.cmd.ProcessState.ExitCode()
}

// Await waits for the output to match a pattern, and returns the match.
func (p *Process) Await(pattern string) (match string) {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	p.until("print "+pattern, func() bool {
		match = wanted.FindString(p.Output())
		return match != ""
	})
	return match
}

// URL waits until the process can serve, and returns the address that it printed.
func (p *Process) URL() string {
	p.t.Helper()
	url := p.Await(`http://[\w.]+:\d+`)
	p.until("serve", func() bool {
		response, err := http.Get(url + "/healthz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	return url
}

func (p *Process) until(what string, done func() bool) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	for !done() {
		select {
		case <-p.exited:
			require.FailNow(p.t, "the program ended, and did not "+what)
		case <-ctx.Done():
			require.FailNow(p.t, "the program did not "+what)
		case <-time.After(20 * time.Millisecond):
		}
	}
}
