package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/uptrace/bun"

	"simdesk/app"
	"simdesk/app/domain/job"
	"simdesk/app/platform/clock"
	"simdesk/app/work/monitor"
)

// Rig is the product on an empty scratch database.
type Rig struct {
	*app.App
	// Work runs the workers until its context ends.
	Work func(context.Context, *app.App) error
	// Fleet is how many cards to generate, and Due how many of them have work at once.
	Fleet, Due int64
	// Runs is how often each thing is timed. Zero leaves it to the benchmark.
	Runs int64
	// Baselines has hand-overs and readings compared with two other designs.
	Baselines bool
	// ResumesOnly ends month-end once the resumes are queued.
	ResumesOnly bool
	// ShortLedger saves a third of the disk and of the time to generate.
	ShortLedger bool
	Progress    io.Writer

	clock shiftedClock
	// The fleet is generated as of noon. The midnight after it is an ordinary one, and the next is monthEnd.
	noon, midnight, monthEnd time.Time
	shape                    shape
	commanded                sync.Map
}

func (r *Rig) runs(usual int64) int64 { return cmp.Or(r.Runs, usual) }

// Size is what every result says about its run.
type Size struct {
	Fleet int64 `json:"fleet"`
	Due   int64 `json:"due,omitempty"`
	// MemoryMB is the most that the process held, the benchmark's own share included.
	MemoryMB int64 `json:"memory_mb"`
}

func (r *Rig) size(due int64) Size {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on a bad argument.
	kilobytes := usage.Maxrss
	if runtime.GOOS == "darwin" {
		kilobytes >>= 10
	}
	return Size{Fleet: r.Fleet, Due: due, MemoryMB: kilobytes >> 10}
}

func (r *Rig) say(format string, args ...any) { fmt.Fprintf(r.Progress, format+"\n", args...) }

// shiftedClock runs at the speed of real time, from wherever it was last set.
type shiftedClock struct {
	zone  *time.Location
	ahead atomic.Int64
}

func (c *shiftedClock) Now() time.Time {
	return time.Now().Add(time.Duration(c.ahead.Load())).Truncate(time.Microsecond).In(c.zone)
}

func (c *shiftedClock) set(now time.Time) { c.ahead.Store(int64(time.Until(now))) }

// startClock sets the rig's clock to noon on the 30th of a month of 31 days.
func (r *Rig) startClock() {
	r.clock.zone = r.DB.Clock.Now().Location()
	r.noon = time.Date(2026, time.July, 30, 12, 0, 0, 0, r.clock.zone)
	r.midnight = clock.Day(r.noon, 1)
	r.monthEnd = clock.Month(r.noon, 1)
	r.clock.set(r.noon)
	r.DB.Clock = &r.clock
}

// working runs measure while the workers run.
func (r *Rig) working(ctx context.Context, measure func(context.Context) error) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	done := make(chan error, 1)
	go func() {
		done <- r.Work(running, r.App)
		stop()
	}()
	err := measure(running)
	stop()
	return errors.Join(<-done, err)
}

// atRest starts the workers shortly before an instant. Once their first statistics
// are taken, it goes to that instant, has them look for work, and runs measure.
func (r *Rig) atRest(ctx context.Context, at time.Time, measure func(context.Context) error) error {
	if _, err := r.DB.ExecContext(ctx, "delete from river_job"); err != nil {
		return fmt.Errorf("clear the jobs: %w", err)
	}
	r.clock.set(at.Add(-5 * time.Minute))
	if err := monitor.Run(ctx, r.DB); err != nil {
		return err
	}
	r.clock.set(at.Add(-5 * time.Minute))
	return r.working(ctx, func(ctx context.Context) error {
		if err := r.awaitMonitor(ctx); err != nil {
			return err
		}
		r.clock.set(at)
		if _, err := r.Dispatch(ctx); err != nil {
			return err
		}
		return measure(ctx)
	})
}

func (r *Rig) awaitMonitor(ctx context.Context) error {
	return r.untilNone(ctx, r.DB.NewSelect().ColumnExpr("1").
		Where("not exists (select from river_job where kind = ? and state = 'completed')", job.Monitor{}.Kind()))
}

// timedAt returns the seconds from an instant until none of the work that comes due then is left.
func (r *Rig) timedAt(ctx context.Context, at time.Time, left *bun.SelectQuery) (seconds float64, err error) {
	err = r.atRest(ctx, at, func(ctx context.Context) error {
		err := r.untilNone(ctx, left)
		seconds = r.clock.Now().Sub(at).Seconds()
		return err
	})
	return seconds, err
}

// untilNone waits for a query to select nothing. To stay out of the way, it prepares the query, and looks less often as time passes.
func (r *Rig) untilNone(ctx context.Context, left *bun.SelectQuery) error {
	query := r.DB.NewRaw("select exists (?)", left).String()
	began := time.Now()
	for said := began; ; time.Sleep(max(10*time.Millisecond, time.Since(began)/200)) {
		var some bool
		if err := r.DB.Pool.QueryRow(ctx, query, pgx.QueryExecModeCacheStatement).Scan(&some); err != nil || !some {
			return err
		}
		if time.Since(said) > 10*time.Second {
			said = time.Now()
			r.say("Still at work after %.0f s", time.Since(began).Seconds())
		}
	}
}

// expect fails unless a query counts what it should.
func (r *Rig) expect(ctx context.Context, what string, want int64, query string, args ...any) error {
	var got int64
	if err := r.DB.NewRaw(query, args...).Scan(ctx, &got); err != nil {
		return fmt.Errorf("count how many %s: %w", what, err)
	}
	if got != want {
		return fmt.Errorf("the outcome is wrong: %d %s, and not %d", got, what, want)
	}
	return nil
}
