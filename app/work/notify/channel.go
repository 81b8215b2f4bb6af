// Package notify tells people of alerts through channels (告警渠道): a signed
// webhook, DingTalk, WeCom, Feishu or e-mail. What a channel has not heard yet
// is summed up in one digest, which is delivered with retries.
package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// Notifier keeps the channels, and sends to them.
type Notifier struct {
	DB  *store.DB
	Box *secret.Box
	Log *slog.Logger
	// Reach and Word are set by the program before any work is done.
	Reach Reach
	Word  Wording
}

// credentials are what a channel keeps encrypted.
type credentials struct {
	URL    string `json:"url,omitempty"`
	Secret string `json:"secret,omitempty"`
}

func (n *Notifier) open(c *alertchannel.Channel) (login credentials, err error) {
	plain, err := n.Box.Open(c.Credentials)
	if err == nil {
		err = json.Unmarshal(plain, &login)
	}
	return login, err
}

// Add stores a new channel.
func (n *Notifier) Add(ctx context.Context, actor oplog.Actor, draft Draft) (*alertchannel.Channel, error) {
	c := &alertchannel.Channel{Service: draft.Service}
	if err := n.fill(c, draft); err != nil {
		return nil, err
	}
	err := n.DB.Tx(ctx, func(tx bun.Tx) error {
		if _, err := tx.NewInsert().Model(c).Exec(ctx); err != nil {
			return err
		}
		if err := alert.RouteTo(ctx, tx, c.ID, draft.Kinds); err != nil {
			return err
		}
		return n.record(ctx, tx, oplog.ChannelAdded, actor, c)
	})
	if err != nil {
		return c, nameTaken(fmt.Errorf("add an alert channel: %w", err))
	}
	return c, nil
}

// Edit changes a channel, all but its service. A message that waits for a retry
// is tried at once. Switching the channel off drops what it has not been told.
func (n *Notifier) Edit(ctx context.Context, actor oplog.Actor, id int64, draft Draft) error {
	return nameTaken(n.change(ctx, actor, id, oplog.ChannelEdited, func(tx bun.Tx, c *alertchannel.Channel, entry *oplog.Entry) error {
		was, err := checkShown(ctx, tx, c)
		if err != nil {
			return err
		}
		if err := n.fill(c, draft); err != nil {
			return err
		}
		entry.Changes = shown.Diff(was, Shown(c, draft.Kinds))
		c.Gone = false
		if _, err := tx.NewUpdate().Model(c).WherePK().Exec(ctx); err != nil {
			return err
		}
		if err := alert.RouteTo(ctx, tx, id, draft.Kinds); err != nil {
			return err
		}
		if !c.Enabled {
			return switchOff(ctx, tx, id)
		}
		return retryNow(ctx, tx, id, n.DB.Clock.Now())
	}))
}

// Remove deletes a channel with its deliveries.
func (n *Notifier) Remove(ctx context.Context, actor oplog.Actor, id int64) error {
	return n.change(ctx, actor, id, oplog.ChannelRemoved, func(tx bun.Tx, c *alertchannel.Channel, _ *oplog.Entry) error {
		if _, err := checkShown(ctx, tx, c); err != nil {
			return err
		}
		if err := alert.RouteTo(ctx, tx, id, nil); err != nil {
			return err
		}
		_, err := tx.NewDelete().Model(c).WherePK().Exec(ctx)
		return err
	})
}

// channelEdit works on a locked channel, and may add to the entry that is logged of it.
type channelEdit func(bun.Tx, *alertchannel.Channel, *oplog.Entry) error

func (n *Notifier) change(ctx context.Context, actor oplog.Actor, id int64, event oplog.Type, edit channelEdit) error {
	err := n.DB.Tx(ctx, func(tx bun.Tx) error {
		c, err := alertchannel.Lock(ctx, tx, id)
		if err != nil {
			return err
		}
		entry := &oplog.Entry{At: n.DB.Clock.Now(), Type: event, Actor: actor}
		if err := edit(tx, c, entry); err != nil {
			return err
		}
		entry.Target = c.Name
		return oplog.Write(ctx, tx, entry)
	})
	if err != nil && fault.As(err) == nil {
		return fmt.Errorf("change alert channel %d: %w", id, err)
	}
	return err
}

func (n *Notifier) record(ctx context.Context, tx bun.Tx, event oplog.Type, actor oplog.Actor, c *alertchannel.Channel) error {
	return oplog.Write(ctx, tx, &oplog.Entry{At: n.DB.Clock.Now(), Type: event, Actor: actor, Target: c.Name})
}

// switchOff gives up the channel's pending messages, which can be sent again, and drops its news.
func switchOff(ctx context.Context, tx bun.Tx, id int64) error {
	_, err := tx.ExecContext(ctx, "update channels set enabled = false where id = ?0; delete from alert_news where channel_id = ?0", id)
	if err == nil {
		_, err = updatePending(tx, id).Set("state = case when reached is null then ? else ? end, due_at = null", alertchannel.Failed, alertchannel.Partial).Exec(ctx)
	}
	return err
}

func nameTaken(err error) error {
	if store.Violates(err, "one_channel_per_name") || store.Violates(err, "one_channel_per_name_in_any_case") {
		return fault.Conflict("error.channel_exists").On("name")
	}
	return err
}
