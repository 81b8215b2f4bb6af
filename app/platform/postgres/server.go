package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"time"
)

var (
	// ErrInUse means that another process owns the data folder.
	ErrInUse = errors.New("another simdesk runs the database in this data folder")
	// ErrNotRunning means that there is no server to join.
	ErrNotRunning = errors.New("no database is running in this data folder")
)

// Options configure a Server.
type Options struct {
	// Dir is the data folder. It is created if it is missing.
	Dir string
	// Throwaway makes a new cluster fast, and unable to survive a power cut.
	Throwaway bool
	// Log hears of downloads, waits and restarts. Nil discards them.
	Log *slog.Logger
}

// Server is a running PostgreSQL. It is restarted if it dies, and shuts down
// when this process does.
type Server struct {
	folder  folder
	tools   tools
	state   state
	log     *slog.Logger
	owner   *os.File
	stop    context.CancelFunc
	stopped chan struct{}
}

// Start creates the cluster if need be, and returns once it takes connections.
// The context bounds only the start: the server outlives it, so that the
// caller can finish its work before Stop.
func Start(ctx context.Context, opts Options) (*Server, error) {
	dir, err := filepath.Abs(opts.Dir)
	if err != nil {
		return nil, err
	}
	s := &Server{folder: folder(dir), log: opts.Log, stopped: make(chan struct{})}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	if s.owner, err = s.folder.own(); err != nil {
		return nil, err
	}
	running, err := s.start(ctx, opts.Throwaway)
	if err != nil {
		s.owner.Close()
		return nil, err
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	go s.keepRunning(ctx, running)
	return s, nil
}

// URL is the address of the database, with its password.
func (s *Server) URL() string { return s.state.url() }

// Stop shuts the server down cleanly, and frees the data folder.
func (s *Server) Stop() {
	s.stop()
	<-s.stopped
}

// Join returns the URL of the server that another process runs under dir, or
// ErrNotRunning.
func Join(dir string) (string, error) {
	saved, err := folder(dir).readState()
	if err != nil {
		return "", err
	}
	if folder(dir).readPostmaster().ready {
		if conn, err := net.DialTimeout("tcp", loopback(saved.Port), 5*time.Second); err == nil {
			return saved.url(), conn.Close()
		}
	}
	return "", fmt.Errorf("%s: %w", dir, ErrNotRunning)
}

// Exists reports whether a database has been created under dir.
func Exists(dir string) bool {
	_, err := os.Stat(folder(dir).cluster())
	return err == nil
}

func (s *Server) start(ctx context.Context, throwaway bool) (*process, error) {
	major, err := s.folder.major()
	if err != nil {
		return nil, err
	}
	if s.tools.account, err = s.folder.account(); err != nil {
		return nil, err
	}
	if s.tools.bin, err = defaultSources().find(ctx, major, s.tools.account, s.log); err != nil {
		return nil, err
	}
	if major == anyMajor {
		if err := s.folder.create(ctx, s.tools, throwaway); err != nil {
			return nil, fmt.Errorf("create the database in %s: %w", s.folder, err)
		}
	}
	if s.state, err = s.folder.readState(); err != nil {
		return nil, err
	}
	if s.state.Password == "" {
		return nil, fmt.Errorf("%s is missing, and holds the database's password: restore it from a backup", s.folder.statePath())
	}
	cluster, err := s.lockCluster(ctx)
	if err != nil {
		return nil, err
	}
	defer cluster.Close()
	// The port stays the same if it can, so that joined processes reconnect.
	if s.state.Port, err = freePort(s.state.Port); err != nil {
		return nil, err
	}
	return s.launch(ctx, cluster)
}
