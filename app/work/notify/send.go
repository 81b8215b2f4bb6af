package notify

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
)

const (
	sendTimeout = 15 * time.Second
	// lease keeps other workers off an attempt, and outlasts it.
	lease = 2 * sendTimeout
	// MaxAttempts take a little under three hours.
	MaxAttempts = 20
)

// retryGaps follow the attempts in turn, and the last is repeated. It is short,
// because a channel that has recovered hears nothing new until then.
var retryGaps = []time.Duration{10 * time.Second, time.Minute, 5 * time.Minute, 10 * time.Minute}

// Step makes one attempt on a channel, if one is due, and reports whether it did.
func (n *Notifier) Step(ctx context.Context, channelID int64) (attempted bool, err error) {
	var c *alertchannel.Channel
	var d *alertchannel.Delivery
	err = n.DB.Tx(ctx, func(tx bun.Tx) (err error) {
		c, err = alertchannel.Lock(ctx, tx, channelID)
		if err != nil || !c.Enabled {
			return err
		}
		d, err = n.claim(ctx, tx, channelID)
		return err
	})
	if errors.Is(err, alertchannel.ErrUnknown) || errors.Is(err, errTooFast) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("take the next message of channel %d: %w", channelID, err)
	}
	if d == nil {
		return false, nil
	}
	n.attempt(ctx, c, d)
	return true, n.finish(context.WithoutCancel(ctx), c, d)
}

// judgeAttempt decides whether another attempt follows, and logs one that failed.
func (n *Notifier) judgeAttempt(c *alertchannel.Channel, d *alertchannel.Delivery, now time.Time) {
	if d.Failure == nil || d.Failure.Final || d.Attempts >= MaxAttempts {
		conclude(d)
	} else {
		d.DueAt = clock.Latest(d.DueAt, now.Add(d.Failure.Wait))
	}
	if d.Failure != nil {
		n.Log.Error("alert delivery failed", "channel", c.Name, "delivery_id", d.ID, "attempt", d.Attempts,
			"state", d.State, "reason", d.Failure.Reason, "code", d.Failure.Code)
	}
}

// finish records how an attempt went.
func (n *Notifier) finish(ctx context.Context, c *alertchannel.Channel, d *alertchannel.Delivery) error {
	n.judgeAttempt(c, d, n.DB.Clock.Now())
	err := n.DB.Tx(ctx, func(tx bun.Tx) error {
		if _, err := alertchannel.Lock(ctx, tx, c.ID); err != nil {
			return err
		}
		// The channel may have been switched off meanwhile, which ends its retries.
		_, err := tx.NewUpdate().Model(d).Set("state = ?state, due_at = ?due_at, failure = ?failure, reached = ?reached, leased_until = null").
			WherePK().Where("attempts = ?attempts and (state = ? or ?state <> ?)", alertchannel.Pending, alertchannel.Pending).Exec(ctx)
		switch {
		case err != nil:
			return err
		case d.Failure.IsGone():
			return n.markGone(ctx, tx, c)
		case d.CanResend():
			return n.record(ctx, tx, oplog.DeliveryFailed, oplog.System, c)
		default:
			return nil
		}
	})
	if err != nil && !errors.Is(err, alertchannel.ErrUnknown) {
		return fmt.Errorf("record an attempt of delivery %d: %w", d.ID, err)
	}
	return nil
}

func (n *Notifier) markGone(ctx context.Context, tx bun.Tx, c *alertchannel.Channel) error {
	if err := switchOff(ctx, tx, c.ID); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "update channels set gone = true where id = ?", c.ID); err != nil {
		return err
	}
	n.Log.Error("alert channel switched off, because its receiver answered 410", "channel", c.Name)
	return n.record(ctx, tx, oplog.ChannelGone, oplog.System, c)
}

// message is a delivery as a service needs it.
type message struct {
	id        string
	createdAt time.Time
	digest    alertchannel.Digest
	reached   []string
	language  string
	word      Wording
}

// attempt sends once, and notes on the delivery how that went. No transaction may be open.
func (n *Notifier) attempt(ctx context.Context, c *alertchannel.Channel, d *alertchannel.Delivery) {
	login, err := n.open(c)
	if err != nil {
		d.Failure = &alertchannel.Failure{Reason: alertchannel.Unreadable, Final: true}
		return
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	m := message{id: d.MessageID, createdAt: d.CreatedAt, digest: d.Digest, reached: d.Reached, language: c.Language, word: n.Word}
	switch c.Service {
	case alertchannel.Email:
		var reached []string
		reached, d.Failure = n.Reach.sendMail(ctx, c.Mail, login.Secret, m, new(tls.Config))
		d.Reached = append(d.Reached, reached...)
	case alertchannel.Webhook:
		d.Failure = n.Reach.callWebhook(ctx, login, m)
	default:
		d.Failure = n.Reach.tellRobot(ctx, c.Service, login, m)
	}
}
