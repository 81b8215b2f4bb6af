package webhook

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
)

const (
	// stuckAttempts is how often a message, or a round, may fail before that is more than a hiccup. An index repeats it.
	stuckAttempts = 3
	// gaveUpWithin is how long a message that was given up makes its subscription a failing one.
	gaveUpWithin = 24 * time.Hour
)

// Status is a subscription, with how its messages fare.
type Status struct {
	Subscription `bun:",extend"`

	// Customer is blank for everything.
	Customer string `bun:",scanonly"`
	// Stuck is set while the first retries have not cured some message.
	Stuck bool `bun:",scanonly"`
	// LastTriedAt is when the newest event was last tried.
	LastTriedAt time.Time `bun:",scanonly"`
}

// Failing reports whether events that the shop expects do not reach it.
func (s *Status) Failing(now time.Time) bool {
	if s.PausedBy != NotPaused {
		return s.PausedBy != ByAdmin
	}
	return s.Stuck || s.FailedRounds >= stuckAttempts || s.GaveUpAt.After(now.Add(-gaveUpWithin))
}

// Statuses returns every subscription's, by name.
func Statuses(ctx context.Context, db bun.IDB) (statuses []*Status, err error) {
	if err := selectStatuses(db, &statuses).Order("name").Scan(ctx); err != nil {
		return nil, fmt.Errorf("list the subscriptions: %w", err)
	}
	return statuses, nil
}

// StatusOf returns one subscription's.
func StatusOf(ctx context.Context, db bun.IDB, id int64) (*Status, error) {
	var statuses []*Status
	if err := selectStatuses(db, &statuses).Where("subscription.id = ?", id).Scan(ctx); err != nil {
		return nil, fmt.Errorf("look up subscription %d: %w", id, err)
	}
	if len(statuses) == 0 {
		return nil, ErrUnknown
	}
	return statuses[0], nil
}

func selectStatuses(db bun.IDB, statuses *[]*Status) *bun.SelectQuery {
	return db.NewSelect().Model(statuses).ColumnExpr("?TableColumns").
		ColumnExpr("(select name from customers where id = ?) as customer", CurrentCustomerID).
		ColumnExpr("(select true from webhook_deliveries where subscription_id = subscription.id and state = ? and attempts >= ? limit 1) as stuck",
			Pending, stuckAttempts).
		ColumnExpr("(select tried_at from webhook_deliveries where subscription_id = subscription.id order by position desc limit 1) as last_tried_at")
}
