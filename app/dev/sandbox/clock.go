package sandbox

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// The years in which the clock can stand.
const firstYear, lastYear = 2000, 2199

const clockSQL = "coalesce(frozen_at, clock_timestamp() + ahead_micros * interval '1 microsecond')"

// sharedClock asks the database each time, so that no process lags behind a
// jump. It has its own connections, since it is also asked inside transactions.
type sharedClock struct {
	pool *pgxpool.Pool
	last atomic.Pointer[time.Time]
}

func openClock(ctx context.Context, db *store.DB) (*sharedClock, error) {
	config := db.Pool.Config()
	config.MaxConns = 3
	config.MinConns = 0
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	c := &sharedClock{pool: pool}
	if _, err := c.read(ctx); err != nil {
		pool.Close()
		return nil, err
	}
	return c, nil
}

// Now implements clock.Clock. While the database is away, time stands still.
func (c *sharedClock) Now() time.Time {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	now, err := c.read(ctx)
	if err != nil {
		return *c.last.Load()
	}
	return now
}

func (c *sharedClock) read(ctx context.Context) (now time.Time, err error) {
	err = c.pool.QueryRow(ctx, "select "+clockSQL+" from sandbox").Scan(&now)
	if err == nil {
		c.last.Store(&now)
	}
	return now, err
}

func (c *sharedClock) close() { c.pool.Close() }

// Time is the state of the sandbox's clock.
type Time struct {
	Now time.Time
	// Frozen clocks stand still between jumps.
	Frozen bool
	// UsedUntil is the time up to which the simulated cards have used data.
	UsedUntil time.Time
}

func selectTime(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().Table("sandbox").ColumnExpr(clockSQL + " as now, frozen_at is not null as frozen, used_until")
}

// ReadTime reads the clock of the sandbox in a database.
func ReadTime(ctx context.Context, db bun.IDB) (t Time, err error) {
	err = selectTime(db).Scan(ctx, &t)
	if err != nil {
		return Time{}, fmt.Errorf("read the sandbox's clock: %w", err)
	}
	return t, nil
}

// CheckTime refuses a time at which the clock cannot stand.
func CheckTime(field string, t time.Time) error {
	if t.Year() < firstYear || t.Year() > lastYear {
		return fault.Invalid(field, "error.sandbox_clock_range", "2000", "2199")
	}
	return nil
}

func (s *Sandbox) startClock(ctx context.Context, frozenAt time.Time) error {
	_, err := s.app.DB.ExecContext(ctx, "update sandbox set frozen_at = ?0, ahead_micros = 0, used_until = coalesce(?0, now())",
		bun.NullTime{Time: frozenAt})
	return err
}

// MoveClock moves the clock forward in one jump. A zero time leaves it where it is.
func (s *Sandbox) MoveClock(ctx context.Context, to time.Time) error {
	if to.IsZero() {
		return nil
	}
	return s.jump(ctx, selfRunning, func(time.Time) time.Time { return to })
}

// Advance moves the clock forward by a duration.
func (s *Sandbox) Advance(ctx context.Context, by time.Duration) error {
	return s.jump(ctx, selfRunning, func(now time.Time) time.Time { return now.Add(by) })
}

// NextMonth moves the clock to the start of next month. Every card whose
// billing cycle turns on the way starts from zero, as at a real carrier.
func (s *Sandbox) NextMonth(ctx context.Context) error {
	return s.jump(ctx, everyCard, func(now time.Time) time.Time { return clock.Month(now, 1) })
}

// jump moves the clock and the counters together, so that no reading falls between the two.
func (s *Sandbox) jump(ctx context.Context, reset resetting, target func(now time.Time) time.Time) error {
	return s.app.DB.Tx(ctx, func(tx bun.Tx) error {
		var t Time
		if err := selectTime(tx).For("update").Scan(ctx, &t); err != nil {
			return err
		}
		to := target(t.Now).In(t.Now.Location()).Truncate(time.Microsecond)
		if to.Before(t.Now) {
			return fault.Invalid("now", "error.sandbox_clock_backwards", t.Now.Format(time.RFC3339))
		}
		if err := CheckTime("now", to); err != nil {
			return err
		}
		if err := useData(ctx, tx, t, to, reset); err != nil {
			return err
		}
		move := tx.NewUpdate().Table("sandbox").Set("used_until = ?", to).Where("only_row")
		if t.Frozen {
			move.Set("frozen_at = ?", to)
		} else {
			move.Set("ahead_micros = ahead_micros + ?", to.Sub(t.Now).Microseconds())
		}
		_, err := move.Exec(ctx)
		return err
	})
}
