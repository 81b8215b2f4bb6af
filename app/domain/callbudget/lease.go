package callbudget

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// Leases run on real time, also in a sandbox.
const (
	leaseLife  = 10 * time.Second
	leaseRenew = 2 * time.Second
)

var errLeaseLost = errors.New("the lease ran out, so another worker has these calls")

// Lease is a worker's hold on some cards and slots. No transaction stays open
// across a carrier call; a worker that dies just stops renewing.
type Lease struct {
	bun.BaseModel `bun:"table:call_leases,alias:lease"`

	ID        int64 `bun:",pk,autoincrement"`
	AccountID int64
	Kind      schedule.Kind
	Class     schedule.Class
	Slots     int
	Calls     int
	// AgeSeconds is how long ago it was taken, as of Leases.
	AgeSeconds float64 `bun:",scanonly"`

	renewed atomic.Pointer[time.Time]
}

// Leases returns the leases that are alive.
func Leases(ctx context.Context, db bun.IDB) (leases []*Lease, err error) {
	err = db.NewSelect().Model(&leases).ColumnExpr("?TableColumns, extract(epoch from clock_timestamp() - taken_at)::float8 as age_seconds").
		Where("expires_at > clock_timestamp()").Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("load the leases: %w", err)
	}
	return leases, nil
}

// Limit is how many calls of a kind may be under way at once, across all processes.
type Limit struct {
	bun.BaseModel `bun:"table:call_kinds,alias:kind"`

	Kind        schedule.Kind `bun:",pk"`
	Concurrency int
	Paused      bool
}

// Limits returns the limit of each kind.
func Limits(ctx context.Context, db bun.IDB) (limits []Limit, err error) {
	if err := db.NewSelect().Model(&limits).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the limits on concurrent calls: %w", err)
	}
	return limits, nil
}

// Excludes reports whether the lease's cards are closed to calls of a kind. A
// status read and a command never overlap, or an old status could undo the command.
func (l *Lease) Excludes(kind schedule.Kind) bool {
	network := func(k schedule.Kind) bool { return k == schedule.Status || k == schedule.Command }
	return l.Kind == kind || network(l.Kind) && network(kind)
}

const leaseEnd = "clock_timestamp() + make_interval(secs => ?)"

// Take stores the lease on some cards, with the account's shares as it leaves them, if it changes any.
func (l *Lease) Take(ctx context.Context, tx bun.Tx, cardIDs []int64, shares *Shares) error {
	l.renewed.Store(new(time.Now()))
	insert := tx.NewInsert().Model(l).Value("card_ids", "?", store.IDs(cardIDs)).Value("expires_at", leaseEnd, leaseLife.Seconds())
	if _, err := insert.Returning("id").Exec(ctx); err != nil {
		return fmt.Errorf("take a lease on %d cards: %w", len(cardIDs), err)
	}
	_, err := tx.ExecContext(ctx, `delete from call_leases where expires_at < clock_timestamp() - interval '1 minute';
		update call_budgets set claims = claims + 1, shares = coalesce(?::jsonb, shares) where account_id = ?`, shares, l.AccountID)
	if err != nil {
		return fmt.Errorf("count a claim on account %d: %w", l.AccountID, err)
	}
	return nil
}

// Keep renews the lease until release is called. The context ends if the lease is lost.
func (l *Lease) Keep(ctx context.Context, db *store.DB) (held context.Context, release func()) {
	cancellable, cancel := context.WithCancelCause(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for {
			select {
			case <-cancellable.Done():
				return
			case <-time.After(leaseRenew):
				l.renew(cancellable, db)
				if l.lapsed() {
					cancel(errLeaseLost)
				}
			}
		}
	}()
	return leasedContext{cancellable, l, cancel}, func() {
		cancel(nil)
		<-done
		grace, stop := context.WithTimeout(context.WithoutCancel(ctx), leaseRenew)
		defer stop()
		// Should this fail or be lost in a crash, the lease runs out by itself.
		_, _ = db.ExecContext(grace, "set local synchronous_commit = off; delete from call_leases where id = ?", l.ID)
	}
}

func (l *Lease) renew(ctx context.Context, db *store.DB) {
	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, leaseRenew)
	defer cancel()
	var renewed []int64
	err := db.NewUpdate().Model(l).Set("expires_at = "+leaseEnd, leaseLife.Seconds()).
		WherePK().Where("expires_at > clock_timestamp()").Returning("id").Scan(ctx, &renewed)
	switch {
	case err != nil: // The next renewal may still be in time.
	case len(renewed) == 1:
		l.renewed.Store(&began)
	default:
		l.renewed.Store(new(time.Time))
	}
}

func (l *Lease) lapsed() bool { return time.Since(*l.renewed.Load()) > leaseLife }

// leasedContext looks at the lease whenever it is asked, so that a process
// that was frozen sends nothing in the moment before its timers catch up.
type leasedContext struct {
	context.Context
	lease  *Lease
	cancel context.CancelCauseFunc
}

func (c leasedContext) Err() error {
	if c.lease.lapsed() {
		c.cancel(errLeaseLost)
	}
	return c.Context.Err()
}
