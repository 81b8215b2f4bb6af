package engine

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

const (
	// maxOrders is how many orders wait their turn in one process.
	maxOrders = 64
	// overflowWait is how long an order beyond those waits before it is turned away. A burst
	// is often over by then, and a client that retries at once cannot keep the process busy.
	overflowWait = 500 * time.Millisecond
)

// orderLines holds the orders under way, by holder. Only the first of each line uses a connection.
type orderLines struct {
	mu       sync.Mutex
	byHolder map[int64]*orderLine
	total    int
}

type orderLine struct {
	length int
	first  *semaphore.Weighted
	// movedAt is when an order last got the holder. Only the first in line touches it.
	movedAt time.Time
}

func newOrderLines() *orderLines { return &orderLines{byHolder: make(map[int64]*orderLine)} }

// inOrderLine is forPerson for an order, which first waits for the holder's earlier orders.
func (e *Engine) inOrderLine(ctx context.Context, holderID int64, r request) error {
	if e.previewing() {
		return e.forPerson(ctx, r) // It takes no lock, and so has nothing to wait for.
	}
	line := e.orders.join(holderID)
	if line == nil {
		time.Sleep(overflowWait)
		line = e.orders.join(holderID)
	}
	if line == nil {
		return fault.ErrTooMany
	}
	defer e.orders.leave(holderID)

	stuckSince := time.Now()
	if err := line.first.Acquire(ctx, 1); err != nil {
		return err
	}
	defer line.first.Release(1)
	if line.movedAt.After(stuckSince) {
		stuckSince = line.movedAt
	}
	err := e.waitForLock(store.WithShare(ctx, store.ShareOrders), r, stuckSince.Add(maxLockWait))
	if refusal := fault.As(err); refusal != errBusy && refusal != errActivating {
		line.movedAt = time.Now()
	}
	return err
}

// join returns nil when too many orders wait. A long line for one holder does not keep out the first order of others.
func (o *orderLines) join(holderID int64) *orderLine {
	o.mu.Lock()
	defer o.mu.Unlock()
	line := o.byHolder[holderID]
	if len(o.byHolder) >= maxOrders || (line != nil && o.total >= maxOrders) {
		return nil
	}
	if line == nil {
		line = &orderLine{first: semaphore.NewWeighted(1)}
		o.byHolder[holderID] = line
	}
	line.length++
	o.total++
	return line
}

func (o *orderLines) leave(holderID int64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.total--
	line := o.byHolder[holderID]
	line.length--
	if line.length == 0 {
		delete(o.byHolder, holderID)
	}
}
