package engine

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// presentFor is how long after a page somebody is taken to be at the console.
	presentFor = time.Minute
	// longestWait keeps a batch that waits for a lock from holding up the others for as long.
	longestWait = 2 * time.Second
	// smallBatch is over too soon to delay a page, and often urgent.
	smallBatch = 100
)

// spare keeps a processor free for pages while somebody is at the console. A backlog
// of checks would otherwise take them all, and each query of a page would wait its turn.
type spare struct {
	others  *semaphore.Weighted
	visited atomic.Pointer[time.Time]
}

func newSpare() *spare {
	return &spare{others: semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)-1)))}
}

// Visited tells the engine that this process is serving a person. Hand-overs and commands never give way to one.
func (e *Engine) Visited() { e.spare.visited.Store(new(time.Now())) }

// giveWay waits until a batch of checks may run. It must not be called in a transaction.
func (s *spare) giveWay(ctx context.Context, checks int) (done func()) {
	if at := s.visited.Load(); checks <= smallBatch || at == nil || time.Since(*at) > presentFor {
		return func() {}
	}
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	if s.others.Acquire(ctx, 1) != nil {
		return func() {}
	}
	return func() { s.others.Release(1) }
}
