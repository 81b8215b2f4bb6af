package notify

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/store"
)

// State is how far a delivery has got.
type State string

// The states.
const (
	Pending State = "pending"
	Sent    State = "sent"
	Failed  State = "failed"
)

// States lists every state.
var States = []State{Pending, Sent, Failed}

// Delivery is one message to one channel, through all its attempts. A channel
// has one pending at most: later news waits, and so keeps its order.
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

// Latest returns the last delivery of each channel that has one.
func Latest(ctx context.Context, db bun.IDB) (map[int64]*Delivery, error) {
	var rows []*Delivery
	err := db.NewSelect().Model(&rows).
		Where("id in (select (select max(id) from deliveries where channel_id = channel.id) from channels channel)").Scan(ctx)
	latest := make(map[int64]*Delivery, len(rows))
	for _, d := range rows {
		latest[d.ChannelID] = d
	}
	return latest, err
}
