package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app"
	"simdesk/app/domain/job"
	"simdesk/app/work/monitor"
)

// Rig is the product on an empty scratch database.
type Rig struct {
	*app.App
	// Work runs the workers until its context ends.
	Work func(context.Context, *app.App) error
	// Fleet is how many cards to generate, and Due how many of them have work at once.
	Fleet, Due int64
	Progress   io.Writer

	clock shiftedClock
}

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

// startClock sets the rig's clock to noon on the benchmarks' day, and returns the midnight after it.
func (r *Rig) startClock() (midnight time.Time) {
	r.clock.zone = r.DB.Clock.Now().Location()
	r.clock.set(time.Date(2026, time.June, 20, 12, 0, 0, 0, r.clock.zone))
	r.DB.Clock = &r.clock
	return time.Date(2026, time.June, 21, 0, 0, 0, 0, r.clock.zone)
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

// atRest is working, once the workers have started and their first statistics are taken.
func (r *Rig) atRest(ctx context.Context, measure func(context.Context) error) error {
	if _, err := r.DB.ExecContext(ctx, "delete from river_job"); err != nil {
		return err
	}
	if err := monitor.Run(ctx, r.DB); err != nil {
		return err
	}
	return r.working(ctx, func(ctx context.Context) error {
		if err := r.awaitMonitor(ctx); err != nil {
			return err
		}
		return measure(ctx)
	})
}

func (r *Rig) awaitMonitor(ctx context.Context) error {
	return r.untilNone(ctx, r.DB.NewSelect().ColumnExpr("1").
		Where("not exists (select from river_job where kind = ? and state = 'completed')", job.Monitor{}.Kind()))
}

// timed has the workers look for work at once, and returns the seconds until none of it is left.
func (r *Rig) timed(ctx context.Context, left *bun.SelectQuery) (float64, error) {
	began := time.Now()
	if _, err := r.Dispatch(ctx); err != nil {
		return 0, err
	}
	err := r.untilNone(ctx, left)
	return time.Since(began).Seconds(), err
}

// untilNone waits for a query to select nothing. It looks less often as time passes, to stay out of the way.
func (r *Rig) untilNone(ctx context.Context, left *bun.SelectQuery) error {
	began := time.Now()
	for said := began; ; time.Sleep(max(20*time.Millisecond, time.Since(began)/200)) {
		if some, err := left.Exists(ctx); err != nil || !some {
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
		return err
	}
	if got != want {
		return fmt.Errorf("the outcome is wrong: %d %s, and not %d", got, what, want)
	}
	return nil
}
