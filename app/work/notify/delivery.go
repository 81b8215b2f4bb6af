package notify

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alertchannel"
)

// countAttempt also schedules the one after it.
func countAttempt(d *alertchannel.Delivery, now time.Time) {
	d.DueAt = now.Add(retryGaps[min(d.Attempts, len(retryGaps)-1)])
	d.Attempts++
}

// conclude ends the attempts, in the state that the last one leaves.
func conclude(d *alertchannel.Delivery) {
	d.DueAt = time.Time{}
	switch {
	case d.Failure == nil:
		d.State = alertchannel.Sent
	case len(d.Reached) > 0:
		d.State = alertchannel.Partial
	default:
		d.State = alertchannel.Failed
	}
}

func newDelivery(channelID int64, digest alertchannel.Digest, now time.Time) *alertchannel.Delivery {
	return &alertchannel.Delivery{ChannelID: channelID, MessageID: "msg_" + rand.Text(), Digest: digest, CreatedAt: now, State: alertchannel.Pending, DueAt: now}
}

// retryNow ends the wait of a channel's pending messages.
func retryNow(ctx context.Context, db bun.IDB, channelID int64, now time.Time) error {
	_, err := updatePending(db, channelID).Set("due_at = ?", now).Exec(ctx)
	return err
}

func updatePending(db bun.IDB, channelID int64) *bun.UpdateQuery {
	return db.NewUpdate().Model((*alertchannel.Delivery)(nil)).Where("channel_id = ? and state = ?", channelID, alertchannel.Pending)
}
