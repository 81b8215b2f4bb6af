package jobqueue

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// maxAttempts take about two minutes. If the work is still due then, it is enqueued afresh.
const maxAttempts = 30

// retryGaps follow a job's failures in turn, and the last is repeated. A job whose
// gap is over five seconds would wait for River's leader to make it available.
var retryGaps = []time.Duration{time.Second, 2 * time.Second, 4 * time.Second}

// unfinished are the states in which a job is unique.
var unfinished = []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable, rivertype.JobStateRunning, rivertype.JobStateScheduled,
}

// BackOff is the river.ClientRetryPolicy for the jobs of Ensure.
type BackOff struct{}

// NextRetry implements river.ClientRetryPolicy.
func (BackOff) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(retryGaps[min(len(job.Errors), len(retryGaps)-1)])
}

// Ensure enqueues copies of a job, unless a twin is waiting for a worker or for its next attempt.
// The first copy is unique and is retried, and the others get one attempt. So work that keeps
// failing is left with one job, which backs off and keeps new ones away.
//
// River holds a job unique while it runs too, and takes minutes to notice that its process has died.
// So twins are unique by a slot number, and a slot whose job is not waiting is passed over.
func Ensure(ctx context.Context, db *store.DB, job Job, copies int) error {
	for slot := 0; ; slot++ {
		state, err := fillSlot(ctx, db, inSlot{job, slot}, copies)
		if err != nil {
			return fmt.Errorf("enqueue a %s job: %w", job.Kind(), err)
		}
		if state == rivertype.JobStateAvailable {
			return nil
		}
	}
}

// fillSlot enqueues the copies if the slot is free, and returns the state of the job that has the slot.
// It locks that job's row, so two slots in one transaction could deadlock with River's own updates.
func fillSlot(ctx context.Context, db *store.DB, first inSlot, copies int) (state rivertype.JobState, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		result, err := db.Jobs.InsertTx(ctx, tx.Tx, first, &river.InsertOpts{
			Queue: first.Queue(), MaxAttempts: maxAttempts, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: unfinished},
		})
		if err != nil {
			return err
		}
		state = result.Job.State
		if result.UniqueSkippedAsDuplicate || copies == 1 {
			return nil
		}
		other := river.InsertManyParams{Args: first.Job, InsertOpts: Once(first.Job)}
		_, err = db.Jobs.InsertManyTx(ctx, tx.Tx, slices.Repeat([]river.InsertManyParams{other}, copies-1))
		return err
	})
	return state, err
}

// inSlot is a job with a slot number beside its arguments. Workers ignore the number.
type inSlot struct {
	Job
	slot int
}

// MarshalJSON implements json.Marshaler.
func (j inSlot) MarshalJSON() ([]byte, error) {
	encoded, err := json.Marshal(j.Job)
	if err != nil || j.slot == 0 {
		return encoded, err
	}
	var args map[string]int64
	if err := json.Unmarshal(encoded, &args); err != nil {
		return nil, err
	}
	args["slot"] = int64(j.slot)
	return json.Marshal(args)
}
