package carrieraccount

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"simdesk/app/platform/store"
)

const (
	// reservationsPerSecond sets how much of a second's budget one trip to the database takes.
	reservationsPerSecond = 40
	// headroom spaces calls a little wider than the budget says, so that jitter
	// does not put one too many into any second.
	headroom = 1.08
	// bookAhead is how far ahead a process books ordinary requests, so that an express one finds a place soon.
	bookAhead = 50 * time.Millisecond
)

// Budget spaces one account's requests, across all processes. Each process
// reserves a short stretch of the account's time in the database, and spends it
// evenly. A process that dies therefore holds nothing for longer than that.
type Budget struct {
	db        *store.DB
	accountID int64
	// line holds the one ordinary request that is booking its place. The others queue for it.
	line chan struct{}

	mu        sync.Mutex
	next, end time.Time
	gap       time.Duration
	left      int
}

// NewBudget returns this process's access to an account's call budget.
func NewBudget(db *store.DB, accountID int64) *Budget {
	return &Budget{db: db, accountID: accountID, line: make(chan struct{}, 1)}
}

// Wait blocks until one more request may go.
func (b *Budget) Wait(ctx context.Context) error {
	began := time.Now()
	spending, _ := ctx.Value(spendingKey{}).(*Spending)
	book := b.takeInLine
	if spending != nil && spending.Express {
		book = b.take
	}
	at, err := book(ctx)
	if err != nil {
		return err
	}
	sleepUntil(ctx, at)
	if waited, ok := ctx.Value(waitedKey{}).(*atomic.Int64); ok {
		waited.Add(int64(time.Since(began)))
	}
	if spending != nil {
		spending.requests.Add(1)
	}
	return ctx.Err()
}

func (b *Budget) takeInLine(ctx context.Context) (time.Time, error) {
	select {
	case b.line <- struct{}{}:
		defer func() { <-b.line }()
	case <-ctx.Done():
		return time.Time{}, ctx.Err()
	}
	at, err := b.take(ctx)
	sleepUntil(ctx, at.Add(-bookAhead))
	return at, err
}

func sleepUntil(ctx context.Context, at time.Time) {
	if pause := time.Until(at); pause > 0 {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

func (b *Budget) take(ctx context.Context) (time.Time, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.left == 0 || time.Now().After(b.end) {
		if err := b.reserve(ctx); err != nil {
			return time.Time{}, err
		}
	}
	at := b.next
	b.next = at.Add(b.gap)
	b.left--
	return at, nil
}

func (b *Budget) reserve(ctx context.Context) error {
	var gap, untilEnd float64
	// A reservation lost in a crash is worthless anyway, so it need not wait for the disk.
	err := b.db.NewRaw(`
		with share as (
			select greatest(1, calls_per_second / ?1) as calls, ?2::float8 / calls_per_second as gap,
				set_config('synchronous_commit', 'off', true)
			from accounts where id = ?0)
		update call_budgets
		set next_call_at = greatest(next_call_at, clock_timestamp()) + make_interval(secs => calls * gap)
		from share where account_id = ?0
		returning calls, gap, extract(epoch from next_call_at - clock_timestamp())::float8`,
		b.accountID, reservationsPerSecond, headroom).Scan(ctx, &b.left, &gap, &untilEnd)
	if err != nil {
		b.left = 0
		return err
	}
	b.gap = time.Duration(gap * float64(time.Second))
	b.end = time.Now().Add(time.Duration(untilEnd * float64(time.Second)))
	b.next = b.end.Add(-time.Duration(b.left) * b.gap)
	return nil
}

type (
	waitedKey   struct{}
	spendingKey struct{}
)

// Spending counts the requests of one batch, sign-ins and an adapter's follow-up requests included.
type Spending struct {
	// Express requests go before those that are waiting for the budget.
	Express  bool
	requests atomic.Int64
}

// In returns a context whose requests are counted.
func (s *Spending) In(ctx context.Context) context.Context {
	return context.WithValue(ctx, spendingKey{}, s)
}

// Requests is how many have gone out.
func (s *Spending) Requests() int { return int(s.requests.Load()) }

// Timed runs carrier calls, and returns how long they took less their wait for the budget.
func Timed(ctx context.Context, calls func(context.Context)) time.Duration {
	var waited atomic.Int64
	began := time.Now()
	calls(context.WithValue(ctx, waitedKey{}, &waited))
	return max(0, time.Since(began)-time.Duration(waited.Load()))
}

// Throughput is how many calls a second the account's budget lets through.
func (a *Account) Throughput() float64 { return float64(a.CallsPerSecond) / headroom }
