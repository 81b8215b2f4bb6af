package engine

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// presentFor is how long after a page somebody is taken to be at the console.
	presentFor = time.Minute
	// longestTurn keeps a batch that waits for a lock from holding up the others for as long.
	longestTurn = time.Second
	// longestWait bounds the wait behind many such batches. A line of ordinary ones is shorter.
	longestWait = 10 * time.Second
	// smallBatch is over too soon to delay a page, and often urgent.
	smallBatch = 100
)

// pagePriority keeps a processor free for pages while somebody is at the console. A backlog
// of checks would otherwise take them all, and each query of a page would wait its turn.
type pagePriority struct {
	batches *semaphore.Weighted
	visited atomic.Pointer[time.Time]
}

func newPagePriority() *pagePriority {
	return &pagePriority{batches: semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)-1)))}
}

// Visited tells the engine that this process is serving a person. Hand-overs and commands never give way to one.
func (e *Engine) Visited() { e.pagePriority.visited.Store(new(time.Now())) }

// GiveWayToPages waits until a batch of a long pass over the fleet may run. It must not be called in a transaction.
func (e *Engine) GiveWayToPages(ctx context.Context) (done func()) {
	return e.pagePriority.waitForTurn(ctx, BatchSize)
}

// waitForTurn waits until a batch of checks may run. It must not be called in a transaction.
func (p *pagePriority) waitForTurn(ctx context.Context, checks int) (done func()) {
	visited := p.visited.Load()
	somebodyPresent := visited != nil && time.Since(*visited) <= presentFor
	if checks <= smallBatch || !somebodyPresent {
		return func() {}
	}
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	if p.batches.Acquire(ctx, 1) != nil {
		return func() {}
	}
	release := sync.OnceFunc(func() { p.batches.Release(1) })
	overdue := time.AfterFunc(longestTurn, release)
	return func() {
		overdue.Stop()
		release()
	}
}
