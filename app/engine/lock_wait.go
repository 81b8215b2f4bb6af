package engine

import (
	"context"
	"time"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

const (
	// maxLockWait is how long a request waits for a locked holder in all.
	maxLockWait = 5 * time.Second
	// A person's wait is cut into turns of these lengths, and the connection is given up after each.
	shortestLockTurn = 20 * time.Millisecond
	longestLockTurn  = 250 * time.Millisecond
)

var (
	errBusy       = fault.Conflict("error.holder_busy").Lasting(time.Second)
	errActivating = fault.Conflict("error.holder_activating").Lasting(time.Second)
)

// forPerson runs a request that somebody is waiting for.
func (e *Engine) forPerson(ctx context.Context, r request) error {
	return e.waitForLock(ctx, r, time.Now().Add(maxLockWait))
}

// waitForLock runs a request, or answers busy if its holders are still locked at the deadline.
// It waits on connections that are set aside for that, and so delays no request for a free holder.
func (e *Engine) waitForLock(ctx context.Context, r request, deadline time.Time) error {
	r.waitUntil = time.Now()
	err := e.runAlone(ctx, r)
	r.waitUntil = deadline
	for store.LockTimedOut(err) {
		if time.Now().After(deadline) {
			return e.whyBusy(ctx, r)
		}
		err = e.runAlone(store.WithShare(ctx, store.ShareLockWaits), r)
	}
	return err
}

// whyBusy refuses a request whose holders stay locked. Where a hand-over is due, whoever has the lock is making it.
func (e *Engine) whyBusy(ctx context.Context, r request) error {
	r.lock.mode = readOnly
	return e.db.BulkTx(ctx, func(tx store.BulkTx) error {
		holders, err := r.lock.take(ctx, tx)
		if err != nil {
			return r.explain(err)
		}
		for _, row := range holders {
			if h := row.Now; h.Queued && !h.EndsAt.IsZero() && !h.EndsAt.After(e.db.Clock.Now()) {
				return errActivating
			}
		}
		return errBusy
	})
}

// lockTimeout is how long a transaction that begins now may wait for a lock.
func (r request) lockTimeout() time.Duration {
	if r.waitUntil.IsZero() {
		return maxLockWait
	}
	return min(max(time.Until(r.waitUntil), shortestLockTurn), longestLockTurn)
}
