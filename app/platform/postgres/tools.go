package postgres

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// tools runs the programs of one PostgreSQL installation.
type tools struct {
	bin string
	// account stands in for root, which PostgreSQL refuses. It is nil for an
	// ordinary user.
	account *syscall.Credential
}

// command prepares a program that inherits dir as descriptor 3. It has a
// process group of its own, so that Ctrl-C lets SimDesk finish its work first,
// and none of this process's environment, which holds secrets and a locale.
func (t tools) command(dir *os.File, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(t.bin, program), args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C"}
	cmd.ExtraFiles = []*os.File{dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: t.account}
	stopWithParent(cmd.SysProcAttr)
	return cmd
}

// pathTo names dir for a program made by command. On Linux the account gets
// there through the descriptor, so the folders above may stay closed to it.
func (t tools) pathTo(dir *os.File) string {
	if t.account != nil && runtime.GOOS == "linux" {
		return "/proc/self/fd/3"
	}
	return dir.Name()
}

// major asks the server for its version, which also shows that the account can
// run it.
func (t tools) major(ctx context.Context) (int, error) {
	if _, err := os.Stat(filepath.Join(t.bin, "initdb")); err != nil {
		return 0, err
	}
	return t.version(ctx, "postgres")
}

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

func (t tools) version(ctx context.Context, program string) (major int, err error) {
	var output strings.Builder
	cmd := t.command(nil, program, "--version")
	cmd.Stdout = &output
	if err := run(ctx, cmd); err != nil {
		return 0, err
	}
	match := versionPattern.FindStringSubmatch(output.String())
	if match == nil {
		return 0, fmt.Errorf("%s gives no version", cmd.Path)
	}
	return strconv.Atoi(match[1])
}
