package notify

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// maxResent is how many messages are queued again at a time. They take under ten minutes at a channel's pace.
const maxResent = 100

// Resend gives a message that was given up a new round of attempts, under the same id.
func (n *Notifier) Resend(ctx context.Context, actor oplog.Actor, channelID, deliveryID int64) error {
	_, err := n.resend(ctx, actor, channelID, bun.SafeQuery("id = ?", deliveryID))
	return err
}

// ResendMissed is Resend for the messages that were given up since one last arrived, the latest if there are too many.
func (n *Notifier) ResendMissed(ctx context.Context, actor oplog.Actor, channelID int64) (queued int, err error) {
	return n.resend(ctx, actor, channelID, bun.SafeQuery(
		"id > (select coalesce(max(id), 0) from deliveries where channel_id = ? and state = ? and ?)", channelID, alertchannel.Sent, alertchannel.OfAlerts))
}

func (n *Notifier) resend(ctx context.Context, actor oplog.Actor, channelID int64, scope schema.QueryWithArgs) (queued int, err error) {
	err = n.change(ctx, actor, channelID, oplog.DeliveryResent, func(tx bun.Tx, c *alertchannel.Channel, _ *oplog.Entry) error {
		if !c.Enabled {
			return fault.Conflict("error.channel_off")
		}
		var missed []*alertchannel.Delivery
		err := tx.NewSelect().Model(&missed).Where("channel_id = ? and state in (?) and ? and ?", c.ID, bun.List(alertchannel.GivenUp), alertchannel.OfAlerts, scope).
			OrderExpr("id desc").Limit(maxResent).Scan(ctx)
		if err != nil {
			return fmt.Errorf("read the failed messages of channel %d: %w", c.ID, err)
		}
		if len(missed) == 0 {
			return fault.Conflict("error.nothing_to_resend")
		}
		heard, err := alert.Heard(ctx, tx, c.ID)
		if err != nil {
			return err
		}
		for _, d := range missed {
			if len(d.Digest.Only(heard)) == 0 {
				continue
			}
			if err := requeue(ctx, tx, d, n.DB.Clock.Now()); err != nil {
				return fmt.Errorf("queue delivery %d again: %w", d.ID, err)
			}
			queued++
		}
		if queued == 0 {
			return fault.Conflict("error.kinds_not_heard")
		}
		return nil
	})
	return queued, err
}

// requeue notes in the message which of its alerts have resolved since, so that old news does not pass for new.
func requeue(ctx context.Context, tx bun.Tx, d *alertchannel.Delivery, now time.Time) error {
	examples := make(map[int64][]*alertchannel.Example)
	for _, group := range d.Digest {
		for i, example := range group.Examples {
			examples[example.ID] = append(examples[example.ID], &group.Examples[i])
		}
	}
	var resolved []*alert.Alert
	err := tx.NewSelect().Model(&resolved).Where("id = any(?) and resolved_at is not null", store.IDs(slices.Collect(maps.Keys(examples)))).Scan(ctx)
	if err != nil {
		return err
	}
	for _, a := range resolved {
		for _, example := range examples[a.ID] {
			example.ResolvedAt = a.ResolvedAt
		}
	}
	_, err = tx.NewUpdate().Model(d).Set("digest = ?digest, state = ?, attempts = 0, due_at = ?", alertchannel.Pending, now).WherePK().Exec(ctx)
	return err
}
