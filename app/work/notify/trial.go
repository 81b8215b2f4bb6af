package notify

import (
	"bytes"
	"context"
	"fmt"
	"reflect"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/oplog"
)

// Test sends a test message at once, also to a channel that is off, and tries only
// once. If it arrives, the messages that wait for a retry are tried at once too.
func (n *Notifier) Test(ctx context.Context, actor oplog.Actor, id int64) (*alertchannel.Delivery, error) {
	return n.test(ctx, actor, id, func(bun.Tx, *alertchannel.Channel) error { return nil })
}

// TestDraft is Test for a channel as a draft would leave it. It saves none of the draft,
// and a message to another destination than the stored one stays off the channel's record.
func (n *Notifier) TestDraft(ctx context.Context, actor oplog.Actor, id int64, draft Draft) (*alertchannel.Delivery, error) {
	return n.test(ctx, actor, id, func(tx bun.Tx, c *alertchannel.Channel) error {
		if _, err := checkShown(ctx, tx, c); err != nil {
			return err
		}
		return n.fill(c, draft)
	})
}

func (n *Notifier) test(ctx context.Context, actor oplog.Actor, id int64, revise func(bun.Tx, *alertchannel.Channel) error) (*alertchannel.Delivery, error) {
	var tested alertchannel.Channel
	var elsewhere bool
	err := n.change(ctx, actor, id, oplog.ChannelTested, func(tx bun.Tx, stored *alertchannel.Channel, entry *oplog.Entry) error {
		tested = *stored
		if err := revise(tx, &tested); err != nil {
			return err
		}
		elsewhere = !bytes.Equal(tested.Credentials, stored.Credentials) || !reflect.DeepEqual(tested.Mail, stored.Mail)
		if elsewhere {
			entry.Note = tested.Host
		}
		return keepPace(ctx, tx, id)
	})
	if err != nil {
		return nil, err
	}
	d := newDelivery(id, alertchannel.Digest{}, n.DB.Clock.Now())
	d.Attempts = 1
	n.attempt(ctx, &tested, d)
	conclude(d)
	if elsewhere {
		return d, nil
	}

	ctx = context.WithoutCancel(ctx)
	if _, err := n.DB.NewInsert().Model(d).Exec(ctx); err != nil {
		return nil, fmt.Errorf("record a test of channel %d: %w", id, err)
	}
	if d.State != alertchannel.Sent {
		return d, nil
	}
	return d, retryNow(ctx, n.DB, id, n.DB.Clock.Now())
}
