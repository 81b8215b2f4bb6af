package alertchannel

import (
	"context"
	"fmt"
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
func (d *Delivery) CanResend() bool { return !d.Digest.IsTest() && slices.Contains(GivenUp, d.State) }

// GivenUp are the states of a message that did not reach everybody, and is tried no more.
var GivenUp = []State{Partial, Failed}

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
	if err := query.Scan(ctx); err != nil {
		return store.Page[*Delivery]{}, fmt.Errorf("list the messages to alert channels: %w", err)
	}
	return store.Cut(page, rows, func(d *Delivery) store.Key { return store.Key{ID: d.ID} }), nil
}
