package engine

import (
	"context"
	"errors"
	"time"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/domain/timing"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// errActivation refuses a person's action that needs an activation which cannot be made.
var errActivation = fault.Conflict("error.activation_failed")

// suspectedActivationFailure returns the cause of err if an activation could be to blame, or nil.
// It cannot be for an error of the event itself, nor for a database that is busy or away.
func suspectedActivationFailure(err error) error {
	unsaved, ok := errors.AsType[*saveError](err)
	if !ok || !unsaved.withActivation || store.Unavailable(err) || store.LockTimedOut(err) || store.Deadlocked(err) {
		return nil
	}
	return unsaved.cause
}

// retryWithoutActivation runs a request again, and starts no package. Only if the rest
// can then be written was it the activation that failed, and only then is that recorded.
func (e *Engine) retryWithoutActivation(ctx context.Context, r request, cause error) error {
	r.activationFailure = cause
	_, err := e.attempt(ctx, r)
	if err == nil || errors.Is(err, errActivation) {
		e.db.Health.CountError(alert.SourceHandOver, cause)
	}
	return err
}

// refuseWithoutActivation takes back a written change in which a person's action could not start its package.
func (c *Change) refuseWithoutActivation() error {
	if c.writes.missedActivation == nil {
		return nil
	}
	c.engine.log.Error("activation failed", "usage_id", c.writes.missedActivation.ID, "error", c.request.activationFailure)
	return errActivation
}

// failActivation keeps the attempt on the pending row. The customer has paid,
// so the package counts as theirs meanwhile, and no card is stopped.
func (c *Change) failActivation(h *holder, u *subscription.PackageUsage) {
	u.Attempts++
	u.LastError = c.request.activationFailure.Error()
	u.RetryAt = c.Now.Add(subscription.ActivationRetryGap)
	c.Timings.Add(timing.Activation, 0, c.Now.Sub(u.StartsAt), false)
	if u.RetriesSpent() {
		u.RetryAt = time.Time{}
		c.fire(&alert.Alert{Cause: activationAlert(u), Value: int64(u.Attempts), Detail: u.LastError})
		entry := c.record(oplog.ActivationFailed, h.ID)
		entry.UsageID = u.ID
		entry.Note = u.LastError
	}
	c.afterCommit(func() {
		c.engine.log.Error("activation failed", "usage_id", u.ID, "attempt", u.Attempts, "retries_spent", u.RetriesSpent(), "error", u.LastError)
	})
}

func activationAlert(u *subscription.PackageUsage) alert.Cause {
	return alert.Cause{Kind: alert.ActivationFailed, SubjectID: u.HolderID, UsageID: u.ID}
}
