package webhook

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/feed"
	"simdesk/app/platform/store"
)

// State is how a delivery stands.
type State string

// The states.
const (
	Pending State = "pending"
	Sent    State = "sent"
	GivenUp State = "failed"
)

// States lists every state.
var States = []State{Pending, Sent, GivenUp}

// RetryFor is how long after its first attempt a message is still tried.
const RetryFor = 72 * time.Hour

// retryGaps follow a message's attempts in turn, and the last is repeated.
var retryGaps = []time.Duration{5 * time.Second, time.Minute, 5 * time.Minute, 30 * time.Minute, time.Hour, 2 * time.Hour, 4 * time.Hour}

// Delivery is an event that has been tried on a subscription.
type Delivery struct {
	bun.BaseModel `bun:"table:webhook_deliveries,alias:delivery"`

	SubscriptionID int64         `bun:",pk"`
	Position       feed.Position `bun:",pk"`
	// EntryID and EventAt are the key of the log entry.
	EntryID      int64
	EventAt      time.Time
	State        State
	Attempts     int
	FirstTriedAt time.Time
	TriedAt      time.Time
	DueAt        time.Time `bun:",nullzero"`
	// Failure is that of the last attempt.
	Failure *alertchannel.Failure `bun:"type:jsonb,nullzero"`
}

// MessageID is the same in every attempt and replay. It has the event's time, since a
// database that is put back to an earlier state may give an entry's id out again.
func (d *Delivery) MessageID() string { return fmt.Sprintf("evt_%d_%d", d.EntryID, d.EventAt.Unix()) }

// Record notes an attempt, and decides whether another follows. A gap is up to a tenth longer, so that retries spread out.
func (d *Delivery) Record(failure *alertchannel.Failure, now time.Time) {
	if d.Attempts == 0 {
		d.FirstTriedAt = now
	}
	gap := retryGaps[min(d.Attempts, len(retryGaps)-1)]
	d.Attempts++
	d.TriedAt = now
	d.Failure = failure
	d.DueAt = time.Time{}
	switch {
	case failure == nil:
		d.State = Sent
	case now.Sub(d.FirstTriedAt) >= RetryFor:
		d.State = GivenUp
	default:
		d.State = Pending
		d.DueAt = now.Add(max(gap+rand.N(gap/10), failure.Wait))
	}
}

// SaveDeliveries stores deliveries, in place of any earlier ones of the same events.
func SaveDeliveries(ctx context.Context, tx bun.Tx, deliveries []*Delivery) error {
	return store.InsertAll(ctx, tx, deliveries, `on conflict (subscription_id, position) do update set
		state = excluded.state, attempts = excluded.attempts, first_tried_at = excluded.first_tried_at,
		tried_at = excluded.tried_at, due_at = excluded.due_at, failure = excluded.failure`)
}

// DueRetries returns the deliveries that have waited longest for another attempt.
func DueRetries(ctx context.Context, db bun.IDB, subscriptionID int64, now time.Time, limit int64) (due []*Delivery, err error) {
	err = db.NewSelect().Model(&due).Where("subscription_id = ? and state = ? and due_at <= ?", subscriptionID, Pending, now).
		Order("due_at", "position").Limit(limit).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the due retries of subscription %d: %w", subscriptionID, err)
	}
	return due, nil
}

// Deliveries returns a page of a subscription's log, newest event first. A blank state stands for all.
func Deliveries(ctx context.Context, db bun.IDB, subscriptionID int64, state State, request store.PageRequest) (store.Page[*Delivery], error) {
	after, fetch, err := request.Parse()
	if err != nil {
		return store.Page[*Delivery]{}, err
	}
	var deliveries []*Delivery
	err = db.NewSelect().Model(&deliveries).Where("subscription_id = ?", subscriptionID).
		Where("state = ?0 or ?0 = ''", state).Where("position < ?0 or ?0 = 0", after.ID).OrderExpr("position desc").Limit(fetch).Scan(ctx)
	if err != nil {
		return store.Page[*Delivery]{}, fmt.Errorf("list the deliveries of subscription %d: %w", subscriptionID, err)
	}
	return store.Cut(request, deliveries, func(d *Delivery) store.Key { return store.Key{ID: int64(d.Position)} }), nil
}
