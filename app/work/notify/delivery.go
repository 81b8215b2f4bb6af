package notify

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// State is how far a delivery has got.
type State string

// The states.
const (
	Pending State = "pending"
	Sent    State = "sent"
	// Partial is an e-mail that was given up with some of its recipients reached.
	Partial State = "partial"
	Failed  State = "failed"
	// Cancelled is a message whose kinds were all switched off while it waited.
	Cancelled State = "cancelled"
)

// States lists every state.
var States = []State{Pending, Sent, Partial, Failed, Cancelled}

// Delivery is one message to one channel, through all its attempts. Later news waits
// behind a pending one, and so keeps its order, unless that has reached some of its recipients.
type Delivery struct {
	bun.BaseModel `bun:"table:deliveries,alias:delivery"`

	ID        int64 `bun:",pk,autoincrement"`
	ChannelID int64
	MessageID string
	Digest    Digest `bun:"type:jsonb"`
	CreatedAt time.Time
	State     State
	Attempts  int
	// DueAt is when a pending one is next tried.
	DueAt time.Time `bun:",nullzero"`
	// Failure is that of the last attempt.
	Failure *Failure `bun:"type:jsonb,nullzero"`
	// Reached are the recipients of an e-mail who have it.
	Reached []string `bun:",array,nullzero"`
}

// CanResend reports whether the delivery is of alerts, and was given up.
func (d *Delivery) CanResend() bool { return !d.Digest.IsTest() && slices.Contains(givenUp, d.State) }

var givenUp = []State{Partial, Failed}

// countAttempt also schedules the one after it.
func (d *Delivery) countAttempt(now time.Time) {
	d.DueAt = now.Add(retryGaps[min(d.Attempts, len(retryGaps)-1)])
	d.Attempts++
}

// conclude ends the attempts, in the state that the last one leaves.
func (d *Delivery) conclude() {
	d.DueAt = time.Time{}
	switch {
	case d.Failure == nil:
		d.State = Sent
	case len(d.Reached) > 0:
		d.State = Partial
	default:
		d.State = Failed
	}
}

func newDelivery(channelID int64, digest Digest, now time.Time) *Delivery {
	return &Delivery{ChannelID: channelID, MessageID: "msg_" + rand.Text(), Digest: digest, CreatedAt: now, State: Pending, DueAt: now}
}

// retryNow ends the wait of a channel's pending messages.
func retryNow(ctx context.Context, db bun.IDB, channelID int64, now time.Time) error {
	_, err := updatePending(db, channelID).Set("due_at = ?", now).Exec(ctx)
	return err
}

func updatePending(db bun.IDB, channelID int64) *bun.UpdateQuery {
	return db.NewUpdate().Model((*Delivery)(nil)).Where("channel_id = ? and state = ?", channelID, Pending)
}

// Deliveries lists one channel's deliveries, or for zero those of all, newest first.
func Deliveries(ctx context.Context, db bun.IDB, channelID int64, page store.PageRequest) (store.Page[*Delivery], error) {
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*Delivery]{}, err
	}
	var rows []*Delivery
	query := db.NewSelect().Model(&rows).OrderExpr("id desc").Limit(fetch)
	if channelID != 0 {
		query.Where("channel_id = ?", channelID)
	}
	if after.ID != 0 {
		query.Where("id < ?", after.ID)
	}
	err = query.Scan(ctx)
	return store.Cut(page, rows, func(d *Delivery) store.Key { return store.Key{ID: d.ID} }), err
}
