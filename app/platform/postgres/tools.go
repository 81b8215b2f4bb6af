package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
)

// fastShutdown makes PostgreSQL end its sessions, write a checkpoint and exit.
const fastShutdown = syscall.SIGINT

// tools runs the programs of one PostgreSQL installation.
type tools struct {
	bin string
	// account stands in for root, which PostgreSQL refuses. It is nil for an
	// ordinary user.
	account *syscall.Credential
}

// account chooses who runs PostgreSQL for root: the cluster's owner, or for a
// new cluster an unprivileged account that the system already has.
func (f folder) account() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	info, err := os.Stat(f.cluster())
	if errors.Is(err, fs.ErrNotExist) {
		return systemAccount()
	}
	if err != nil {
		return nil, err
	}
	owner := info.Sys().(*syscall.Stat_t)
	if owner.Uid == 0 || owner.Gid == 0 {
		return nil, fmt.Errorf("%s belongs to root, and PostgreSQL does not run as root: give it to another account, as in `chown -R postgres: %[1]s`", f.cluster())
	}
	return &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}, nil
}

func systemAccount() (*syscall.Credential, error) {
	for _, login := range []string{"postgres", "nobody"} {
		found, err := user.Lookup(login)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.ParseUint(found.Uid, 10, 32)
		gid, gidErr := strconv.ParseUint(found.Gid, 10, 32)
		return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
	}
	return nil, errors.New("PostgreSQL does not run as root: add an account named postgres, or run simdesk as an ordinary user")
}

// handOver gives the account a file that this process made.
func (t tools) handOver(path string) error {
	if t.account == nil {
		return nil
	}
	return os.Lchown(path, int(t.account.Uid), int(t.account.Gid))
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

// process is a started program. err is set once exited is closed.
type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
	err    error
}

func spawn(cmd *exec.Cmd) (*process, error) {
	p := &process{cmd: cmd, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// To stopWithParent, the parent is the thread that started the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			p.err = cmd.Wait()
		}
	}()
	return p, <-started
}

func (p *process) stop() {
	_ = p.cmd.Process.Signal(fastShutdown) // It may be gone already.
	<-p.exited
}

// run waits for a program, and reports its output if it fails.
func run(ctx context.Context, cmd *exec.Cmd) error {
	var output bytes.Buffer
	cmd.Stderr = &output
	p, err := spawn(cmd)
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		p.stop()
		return ctx.Err()
	case <-p.exited:
	}
	if p.err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd.Path, p.err, bytes.TrimSpace(output.Bytes()))
	}
	return nil
}
