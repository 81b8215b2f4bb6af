package postgres

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/natefinch/atomic"
)

// name is both the role and the database.
const name = "simdesk"

var errLocked = errors.New("locked by another process")

// folder is a data folder. This package keeps the names that start with
// "postgres" in it.
type folder string

func (f folder) cluster() string        { return filepath.Join(string(f), "postgres") }
func (f folder) statePath() string      { return f.cluster() + ".json" }
func (f folder) logPath() string        { return f.cluster() + ".log" }
func (f folder) olderLogPath() string   { return f.logPath() + ".1" }
func (f folder) postmasterPath() string { return filepath.Join(f.cluster(), "postmaster.pid") }

// own makes this process the folder's one owner, until the file is closed.
func (f folder) own() (*os.File, error) {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	owner, err := lock(f.cluster()+".lock", os.O_RDWR|os.O_CREATE)
	if errors.Is(err, errLocked) {
		return nil, fmt.Errorf("%s: %w: stop it, or choose another folder with --data", f, ErrInUse)
	}
	return owner, err
}

func lock(path string, flag int) (*os.File, error) {
	file, err := os.OpenFile(path, flag, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, errLocked
		}
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return file, nil
}

// major returns the PostgreSQL version that made the cluster, or anyMajor when
// there is no cluster yet.
func (f folder) major() (int, error) {
	if _, err := os.Lstat(f.cluster()); errors.Is(err, fs.ErrNotExist) {
		return anyMajor, nil
	}
	text, err := os.ReadFile(filepath.Join(f.cluster(), "PG_VERSION"))
	if err != nil {
		return 0, fmt.Errorf("%s is not a database that this user can open: %w", f.cluster(), err)
	}
	major, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || major < oldestMajor {
		return 0, fmt.Errorf("%s is not a database of PostgreSQL %d or later", f.cluster(), oldestMajor)
	}
	return major, nil
}

// state is what outlasts a run: how to connect, and the latest postmaster.
type state struct {
	Password string `json:"password"`
	Port     int    `json:"port"`
	PID      int    `json:"pid"`
}

func (s state) url() string {
	return fmt.Sprintf("postgres://%s:%s@%s/%s?sslmode=disable", name, s.Password, loopback(s.Port), name)
}

// readState returns the zero state for a folder that has none.
func (f folder) readState() (state, error) {
	var saved state
	text, err := os.ReadFile(f.statePath())
	if errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	}
	if err != nil {
		return saved, err
	}
	if err := json.Unmarshal(text, &saved); err != nil {
		return saved, fmt.Errorf("%s is damaged: %w", f.statePath(), err)
	}
	return saved, nil
}

// writeState replaces the file in one step. A new one gets mode 0600.
func (f folder) writeState(s state) error {
	text, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return atomic.WriteFile(f.statePath(), bytes.NewReader(text))
}

// postmaster is what PostgreSQL says of itself in postmaster.pid.
type postmaster struct {
	pid   int
	ready bool
}

// readPostmaster returns the zero value while the file is absent or empty.
func (f folder) readPostmaster() postmaster {
	const statusLine = 7
	text, _ := os.ReadFile(f.postmasterPath())
	lines := strings.Split(string(text), "\n")
	pid, _ := strconv.Atoi(lines[0])
	return postmaster{pid: pid, ready: len(lines) > statusLine && strings.TrimSpace(lines[statusLine]) == "ready"}
}
