package notify

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
)

// Hearing returns the channels that are on, and to which a kind is routed.
func Hearing(ctx context.Context, db bun.IDB, kind alert.Kind) (channels []*alertchannel.Channel, err error) {
	err = db.NewSelect().Model(&channels).Where("enabled and id in (select channel_id from alert_routes where kind = ?)", kind).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the channels that hear of %s: %w", kind, err)
	}
	return channels, nil
}

// WasTold reports whether a message made since an instant has told a channel that an alert of a kind fired.
func WasTold(ctx context.Context, db bun.IDB, channelID int64, kind alert.Kind, since time.Time) (bool, error) {
	told, err := db.NewSelect().Model((*alertchannel.Delivery)(nil)).Where("channel_id = ? and created_at >= ? and state = ?", channelID, since, alertchannel.Sent).
		Where("digest @> jsonb_build_array(jsonb_build_object('kind', ?, 'resolved', false))", kind).Exists(ctx)
	if err != nil {
		return false, fmt.Errorf("look whether channel %d was told of %s: %w", channelID, kind, err)
	}
	return told, nil
}

// DirectMessage tells one channel of one alert without the database, for when that can store neither.
type DirectMessage struct {
	notifier *Notifier
	channel  *alertchannel.Channel
	delivery *alertchannel.Delivery
}

// Direct prepares a message of an alert that is not stored.
func (n *Notifier) Direct(c *alertchannel.Channel, a *alert.Alert) *DirectMessage {
	example := alertchannel.Example{Topic: a.Topic, Value: a.Value, Threshold: a.Threshold, FiredAt: a.FiredAt}
	digest := alertchannel.Digest{{Kind: a.Kind, Severity: a.Severity, Count: 1, Examples: []alertchannel.Example{example}}}
	return &DirectMessage{notifier: n, channel: c, delivery: newDelivery(c.ID, digest, a.FiredAt)}
}

// Try makes an attempt if one is due at now, which is real time. The gaps between attempts are those of any message.
func (m *DirectMessage) Try(ctx context.Context, now time.Time) {
	d := m.delivery
	if d.State != alertchannel.Pending || d.Attempts > 0 && now.Before(d.DueAt) {
		return
	}
	countAttempt(d, now)
	m.notifier.attempt(ctx, m.channel, d)
	m.notifier.judgeAttempt(m.channel, d, now)
}
