// Package webhook keeps the subscriptions (事件订阅) by which a shop is sent the feed's events, and their deliveries.
package webhook

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/feed"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
)

// Pause says who paused a subscription.
type Pause string

// The pauses. A subscription keeps its place meanwhile, so it misses nothing.
const (
	NotPaused Pause = ""
	ByAdmin   Pause = "admin"
	// ByReceiver is an answer of 410.
	ByReceiver Pause = "receiver"
	// ByRestore keeps a copy of the database from speaking for the original.
	ByRestore Pause = "restore"
)

// ErrUnknown refuses a subscription that does not exist.
var ErrUnknown = fault.NotFound("error.webhook_unknown")

// Subscription sends chosen types of event to a URL.
type Subscription struct {
	bun.BaseModel `bun:"table:webhook_subscriptions,alias:subscription"`

	ID   int64 `bun:",pk,autoincrement"`
	Name string
	// CustomerID is zero for everything.
	CustomerID int64        `bun:",nullzero"`
	Types      []oplog.Type `bun:",array"`
	// Language is that of the events' titles.
	Language    string
	Host        string
	Credentials []byte `json:"-"`
	PausedBy    Pause  `bun:",nullzero"`

	// Position is its place in the feed: every event up to there has been tried.
	Position feed.Position
	// FailedRounds counts those in a row in which the receiver seemed to be down. It is left alone until RestUntil.
	FailedRounds int
	RestUntil    time.Time `bun:",nullzero"`
	// RetriedLast makes retries and new events take turns.
	RetriedLast bool
	GaveUpAt    time.Time `bun:",nullzero"`
	// ServedAt and LeasedUntil are real times.
	ServedAt    time.Time `bun:",nullzero"`
	LeasedUntil time.Time `bun:",nullzero"`
}

// CurrentCustomerID is SQL for a subscription's customer after any merge.
const CurrentCustomerID = bun.Safe("(select coalesce(merged_into, id) from customers where id = subscription.customer_id)")

// Scope returns whose events the subscription gets. One for a customer gets what that customer's agents see.
func (s *Subscription) Scope(ctx context.Context, db bun.IDB) (customer.Scope, error) {
	if s.CustomerID == 0 {
		return customer.Everyone, nil
	}
	owner, err := customer.ByID(ctx, db, customer.Everyone, s.CustomerID)
	if err != nil {
		return customer.Scope{}, err
	}
	return customer.Only(owner.ID), nil
}

// Shown is the subscription as its form has it.
func (s *Subscription) Shown() shown.Values {
	return shown.Values{
		shown.Text("name", s.Name),
		shown.Text("host", s.Host),
		shown.Secret("channel_credentials", s.Credentials),
		shown.Word("language", "language_name.", s.Language),
		shown.List("types", "op.", s.Types),
		shown.Flag("enabled", s.PausedBy == NotPaused),
	}
}

// Lock reads a subscription, and holds it until tx ends.
func Lock(ctx context.Context, tx bun.Tx, id int64) (*Subscription, error) {
	s := &Subscription{ID: id}
	err := tx.NewSelect().Model(s).WherePK().For("update").Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrUnknown
	}
	if err != nil {
		return nil, fmt.Errorf("lock subscription %d: %w", id, err)
	}
	return s, nil
}
