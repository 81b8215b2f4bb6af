package callbudget

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/locks"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// The rings of spent_calls keep the last whole minute and the last 23 whole hours, each with the one under way.
const (
	minutesKept = 2
	hoursKept   = 24
)

// CountSpent records the requests that were made under the lease, and sets the
// account's shares right if they were more or fewer than it was taken for.
func (l *Lease) CountSpent(ctx context.Context, db *store.DB, requests int) error {
	if requests != l.Calls && (requests > 0 || l.Kind.OfAccount()) {
		if err := db.Tx(ctx, func(tx bun.Tx) error { return l.correctShares(ctx, tx, requests) }); err != nil {
			return fmt.Errorf("correct the shares of account %d: %w", l.AccountID, err)
		}
	}
	if requests == 0 {
		return nil
	}
	now := db.Clock.Now()
	_, err := db.ExecContext(ctx, `set local synchronous_commit = off;
		insert into spent_calls as spent (account_id, kind, span_seconds, place, start, calls)
		values (?0, ?1, 60, ?3, ?4, ?2), (?0, ?1, 3600, ?5, ?6, ?2)
		on conflict (account_id, kind, span_seconds, place) do update
		set start = excluded.start, calls = excluded.calls + case when spent.start = excluded.start then spent.calls else 0 end`,
		l.AccountID, l.Kind, requests, now.Unix()/60%minutesKept, now.Truncate(time.Minute), now.Unix()/3600%hoursKept, now.Truncate(time.Hour))
	if err != nil {
		return fmt.Errorf("count the calls of account %d: %w", l.AccountID, err)
	}
	return nil
}

func (l *Lease) correctShares(ctx context.Context, tx bun.Tx, requests int) error {
	if _, err := tx.ExecContext(ctx, "set local synchronous_commit = off"); err != nil {
		return err
	}
	if err := store.Lock(ctx, tx, locks.CallClaims); err != nil {
		return err
	}
	var budget struct{ Shares Shares }
	if err := tx.NewRaw("select shares from call_budgets where account_id = ?", l.AccountID).Scan(ctx, &budget); err != nil {
		return err
	}
	budget.Shares.Correct(l.Class, requests-l.Calls)
	_, err := tx.ExecContext(ctx, "update call_budgets set shares = ? where account_id = ?", &budget.Shares, l.AccountID)
	return err
}

// Spent is the requests of one kind that went to an account's carrier.
type Spent struct {
	AccountID int64
	Kind      schedule.Kind
	// LastMinute is the last whole one. LastDay is this hour and the 23 before it.
	LastMinute, LastDay int64
}

// LoadSpent returns what each account has spent lately.
func LoadSpent(ctx context.Context, db bun.IDB, now time.Time) (spent []Spent, err error) {
	err = db.NewRaw(`select account_id, kind,
			coalesce(sum(calls) filter (where span_seconds = 60 and start = ?0), 0)::bigint as last_minute,
			coalesce(sum(calls) filter (where span_seconds = 3600 and start between ?1 and ?2), 0)::bigint as last_day
		from spent_calls group by account_id, kind`,
		now.Truncate(time.Minute).Add(-time.Minute), now.Truncate(time.Hour).Add(-23*time.Hour), now).Scan(ctx, &spent)
	if err != nil {
		return nil, fmt.Errorf("load the calls that were spent: %w", err)
	}
	return spent, nil
}
