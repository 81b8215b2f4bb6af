package postgres

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"syscall"
	"time"
)

const pollEvery = 20 * time.Millisecond

// launch starts the postmaster, and waits for as long as its recovery takes.
func (s *Server) launch(ctx context.Context, cluster *os.File) (*process, error) {
	output, err := s.folder.openLog()
	if err != nil {
		return nil, err
	}
	defer output.Close()

	cmd := s.tools.command(cluster, "postgres", "-D", s.tools.pathTo(cluster),
		"-h", "127.0.0.1", "-p", strconv.Itoa(s.state.Port), "-k", "")
	cmd.Stdout = output.File
	cmd.Stderr = output.File
	running, err := spawn(cmd)
	if err != nil {
		return nil, err
	}
	saved := s.state
	saved.PID = cmd.Process.Pid
	if err := s.folder.writeState(saved); err != nil {
		running.stop()
		return nil, err
	}

	for s.folder.readPostmaster() != (postmaster{pid: saved.PID, ready: true}) {
		select {
		case <-running.exited:
			return nil, fmt.Errorf("PostgreSQL did not start in %s: %w\n%s", s.folder, running.err, output.added())
		case <-ctx.Done():
			running.stop()
			return nil, ctx.Err()
		case <-time.After(pollEvery):
		}
	}
	return running, nil
}

// lockCluster opens and locks the cluster's directory. Every PostgreSQL
// process inherits that lock, so it is free exactly when none is left from an
// earlier launch.
func (s *Server) lockCluster(ctx context.Context) (*os.File, error) {
	saved, err := s.folder.readState()
	if err != nil {
		return nil, err
	}
	// A postmaster that someone started by hand is theirs to stop.
	ours := func() bool { return saved.PID != 0 && s.folder.readPostmaster().pid == saved.PID }

	cluster, err := lock(s.folder.cluster(), os.O_RDONLY)
	if errors.Is(err, errLocked) {
		s.log.Info("waiting for the previous PostgreSQL to shut down", "folder", s.folder)
		if ours() {
			_ = syscall.Kill(saved.PID, fastShutdown) // It may be gone already.
		}
	}
	for errors.Is(err, errLocked) {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pollEvery):
			cluster, err = lock(s.folder.cluster(), os.O_RDONLY)
		}
	}
	if err != nil {
		return nil, err
	}
	// PostgreSQL would take a zombie, or a reused process id, for a live server.
	if ours() {
		if err := os.Remove(s.folder.postmasterPath()); err != nil {
			cluster.Close()
			return nil, err
		}
	}
	return cluster, nil
}

// freePort returns the preferred port if nothing listens on it, else any.
func freePort(preferred int) (int, error) {
	listener, err := net.Listen("tcp", loopback(preferred))
	if err != nil {
		listener, err = net.Listen("tcp", loopback(0))
	}
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }
