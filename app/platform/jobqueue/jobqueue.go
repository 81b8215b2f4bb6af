// Package jobqueue puts jobs on River's queues, so that the rest of app need not know of River.
package jobqueue

import (
	"context"
	"fmt"

	"github.com/riverqueue/river"
	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// Job is a struct whose JSON is the job's arguments. They are ids.
type Job interface {
	Kind() string
	Queue() string
}

// Once are the options of a job that is not tried again, since what it leaves undone is still due.
func Once(job Job) *river.InsertOpts { return &river.InsertOpts{Queue: job.Queue(), MaxAttempts: 1} }

// Add enqueues a job for one attempt at once, even if a twin is running or backing off.
func Add(ctx context.Context, db *store.DB, job Job) error {
	if _, err := db.Jobs.Insert(ctx, job, Once(job)); err != nil {
		return fmt.Errorf("enqueue a %s job: %w", job.Kind(), err)
	}
	return nil
}

// AddTx is Add for a job that commits with tx.
func AddTx(ctx context.Context, db *store.DB, tx bun.Tx, job Job) error {
	if _, err := db.Jobs.InsertTx(ctx, tx.Tx, job, Once(job)); err != nil {
		return fmt.Errorf("enqueue a %s job: %w", job.Kind(), err)
	}
	return nil
}
