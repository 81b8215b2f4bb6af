package postgres

import (
	"context"
	"sync"
	"time"
)

const restartAfter = time.Second

// keepRunning restarts the server whenever it dies, and stops it when ctx ends.
func (s *Server) keepRunning(ctx context.Context, running *process) {
	defer close(s.stopped)
	defer s.owner.Close()
	var rotating sync.WaitGroup
	defer rotating.Wait()
	rotating.Go(func() { s.keepLogShort(ctx) })
	for running != nil {
		select {
		case <-ctx.Done():
			running.stop()
			return
		case <-running.exited:
			running = s.restartUntilUp(ctx, running.err)
		}
	}
}

// restartUntilUp tries until the server is back, or returns nil once it is to stop.
func (s *Server) restartUntilUp(ctx context.Context, cause error) *process {
	for ctx.Err() == nil {
		s.log.Error("PostgreSQL is down; starting it again", "error", cause, "log", s.folder.logPath())
		select {
		case <-ctx.Done():
		case <-time.After(restartAfter):
			running, err := s.restart(ctx)
			if err == nil {
				return running
			}
			cause = err
		}
	}
	return nil
}

// restart keeps the port, since the URL is in use.
func (s *Server) restart(ctx context.Context) (*process, error) {
	cluster, err := s.lockCluster(ctx)
	if err != nil {
		return nil, err
	}
	defer cluster.Close()
	return s.launch(ctx, cluster)
}
