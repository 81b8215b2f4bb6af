package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// request is one transaction's worth of work.
type request struct {
	// doing names the work in an error, as in "order a package for holder 7".
	doing   string
	actor   oplog.Actor
	lock    lock
	pending pendingScope
	// waitUntil is when a person stops waiting for the lock. It is zero in the background.
	waitUntil time.Time
	// work applies the event. It is nil when only the clock has moved.
	work func(*Change) error
	// membersOf is a pool whose members are locked before it, for afterSave to change. It may be zero.
	membersOf int64
	// afterSave goes on in the same transaction once the change is written, and so never in a preview. It may be nil.
	afterSave func(*Change) error
	// insertsHolders is set when the work itself stores a new card or device, so that even its preview must write.
	insertsHolders bool
	// activationFailure is set only by retryWithoutActivation. Packages then stay pending, with this as their error.
	activationFailure error
}

// pendingScope says which pending packages a request loads.
type pendingScope int

const (
	allPending pendingScope = iota
	// pendingIfDue is enough for readings, which concern a pending package only where it could start.
	pendingIfDue
)

// explain adds what was being done to an internal error. A refusal speaks for itself.
func (r request) explain(err error) error {
	if err == nil || fault.As(err) != nil {
		return err
	}
	return fmt.Errorf("%s: %w", r.doing, err)
}

// attempt runs a request once. The change that it returns says how far it got.
func (e *Engine) attempt(ctx context.Context, r request) (*Change, error) {
	c := newChange(ctx, e, r)
	err := e.db.BulkTx(ctx, c.run)
	if errors.Is(err, errNeedsPoolLock) && r.lock.canLockPools() {
		r.lock.poolsLast = false
		return e.attempt(ctx, r)
	}
	if err != nil {
		return c, r.explain(err)
	}
	for _, write := range c.writes.logLines {
		write()
	}
	return c, nil
}

// runAlone runs a request that cannot be halved. If it is an activation that fails, the rest commits without it.
func (e *Engine) runAlone(ctx context.Context, r request) error {
	_, err := e.attempt(ctx, r)
	if store.Deadlocked(err) {
		_, err = e.attempt(ctx, r)
	}
	if cause := suspectedActivationFailure(err); cause != nil {
		return e.retryWithoutActivation(ctx, r, cause)
	}
	return err
}

// runHalving runs a request over ids, and halves it when it fails, so that one bad
// holder delays no other. It returns the ids that failed on their own.
func (e *Engine) runHalving(ctx context.Context, ids []int64, build func([]int64) request, failed map[int64]error) error {
	if len(ids) == 0 {
		return nil
	}
	run := func(r request) (err error) {
		if len(ids) == 1 {
			return e.runAlone(ctx, r)
		}
		_, err = e.attempt(ctx, r)
		return err
	}
	r := build(ids)
	err := run(r)
	if store.LockTimedOut(err) {
		r.lock.mode = skipBusy
		err = run(r)
	}
	switch {
	case err == nil || store.Unavailable(err):
		return err
	case len(ids) == 1:
		failed[ids[0]] = err
		return nil
	}
	if err := e.runHalving(ctx, ids[:len(ids)/2], build, failed); err != nil {
		return err
	}
	return e.runHalving(ctx, ids[len(ids)/2:], build, failed)
}
