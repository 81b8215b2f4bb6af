package notify

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"database/sql"
	"errors"
	"net/http"
	"time"

	"github.com/riverqueue/river"
	"github.com/uptrace/bun"

	"simdesk/app/clock"
	"simdesk/app/fault"
	"simdesk/app/oplog"
)

const (
	sendTimeout = 15 * time.Second
	// lease keeps other workers off an attempt, and outlasts it.
	lease = 2 * sendTimeout
	// A channel gets a burst of messages, and then one in each gap: at most 16
	// in a minute and 4 in a second, where the strictest services allow 20 and 5.
	burst = 4
	gap   = 5 * time.Second
	// MaxAttempts take a little under three hours.
	MaxAttempts = 20
)

// retryGaps follow the attempts in turn, and the last is repeated. It is short,
// because a channel that has recovered hears nothing new until then.
var retryGaps = []time.Duration{10 * time.Second, time.Minute, 5 * time.Minute, 10 * time.Minute}

// inPace is the condition that a channel may be sent to now.
var inPace = bun.SafeQuery("paced_until <= clock_timestamp() + make_interval(secs => ?)", ((burst - 1) * gap).Seconds())

// Queue is the River queue of deliveries, so that a receiver that hangs delays no other work.
const Queue = "notify"

// Job sends what is due on one channel.
type Job struct {
	ChannelID int64 `json:"channel_id"`
}

// Kind implements river.JobArgs.
func (Job) Kind() string { return "notify" }

// InsertOpts implements river.JobArgsWithInsertOpts. What a failed job leaves is still due.
func (Job) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: Queue, MaxAttempts: 1} }

// Due returns a job for each channel that has a message due or under way.
func Due(ctx context.Context, db bun.IDB, now time.Time) (jobs []Job, err error) {
	err = db.NewSelect().ColumnExpr("channel.id as channel_id").TableExpr("channels channel").
		Join("left join deliveries pending on pending.channel_id = channel.id and pending.state = ?", Pending).
		Where("channel.enabled").
		Where("pending.leased_until > clock_timestamp() or ? and coalesce(pending.due_at <= ?, exists (?))",
			inPace, now, ripeRoutes(db, now).Where("route.channel_id = channel.id")).
		Scan(ctx, &jobs)
	return jobs, err
}

// Step makes one attempt on a channel, if one is due, and reports whether it did.
func (n *Notifier) Step(ctx context.Context, channelID int64) (attempted bool, err error) {
	var c *Channel
	var d *Delivery
	err = n.DB.Tx(ctx, func(tx bun.Tx) (err error) {
		if c, err = lock(ctx, tx, channelID); err != nil || !c.Enabled {
			return err
		}
		d, err = n.claim(ctx, tx, channelID)
		return err
	})
	if errors.Is(err, errUnknown) || errors.Is(err, errTooFast) {
		return false, nil
	}
	if err != nil || d == nil {
		return false, err
	}
	d.Failure = n.send(ctx, c, d)
	return true, n.finish(context.WithoutCancel(ctx), c, d)
}

// claim counts an attempt, and schedules the next, before it is made. So none
// is made twice, and one that dies with its process is simply tried again.
func (n *Notifier) claim(ctx context.Context, tx bun.Tx, channelID int64) (*Delivery, error) {
	now := n.DB.Clock.Now()
	var pending []*Delivery
	if err := tx.NewSelect().Model(&pending).Where("channel_id = ? and state = ?", channelID, Pending).Scan(ctx); err != nil {
		return nil, err
	}
	if len(pending) == 0 {
		digest, err := gather(ctx, tx, channelID, now)
		if err != nil || len(digest) == 0 {
			return nil, err
		}
		pending = append(pending, newDelivery(channelID, digest, now))
		if _, err := tx.NewInsert().Model(pending[0]).Exec(ctx); err != nil {
			return nil, err
		}
	}
	d := pending[0]
	d.DueAt = now.Add(retryGaps[min(d.Attempts, len(retryGaps)-1)])
	d.Attempts++
	claimed, err := changed(updatePending(tx, channelID).
		Set("attempts = ?, due_at = ?, leased_until = clock_timestamp() + make_interval(secs => ?)", d.Attempts, d.DueAt, lease.Seconds()).
		Where("due_at <= ? and (leased_until is null or leased_until <= clock_timestamp())", now).Exec(ctx))
	if err != nil || !claimed {
		return nil, err
	}
	return d, keepPace(ctx, tx, channelID)
}

func newDelivery(channelID int64, digest Digest, now time.Time) *Delivery {
	return &Delivery{ChannelID: channelID, MessageID: "msg_" + rand.Text(), Digest: digest, CreatedAt: now, State: Pending, DueAt: now}
}

var errTooFast = fault.New(fault.CodeTooMany, "error.channel_too_fast")

// keepPace counts one message against the channel's rate, or refuses it.
func keepPace(ctx context.Context, tx bun.Tx, channelID int64) error {
	counted, err := changed(tx.ExecContext(ctx,
		"update channels set paced_until = greatest(paced_until, clock_timestamp()) + make_interval(secs => ?) where id = ? and ?",
		gap.Seconds(), channelID, inPace))
	if err == nil && !counted {
		return errTooFast
	}
	return err
}

func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// finish records how an attempt went.
func (n *Notifier) finish(ctx context.Context, c *Channel, d *Delivery) error {
	switch failure := d.Failure; {
	case failure == nil:
		d.State, d.DueAt = Sent, time.Time{}
	case failure.final || d.Attempts >= MaxAttempts:
		d.State, d.DueAt = Failed, time.Time{}
	default:
		d.DueAt = clock.Latest(d.DueAt, n.DB.Clock.Now().Add(failure.wait))
	}
	if d.Failure != nil {
		n.Log.Error("alert delivery failed", "channel", c.Name, "delivery_id", d.ID, "attempt", d.Attempts,
			"state", d.State, "reason", d.Failure.Reason, "code", d.Failure.Code)
	}
	err := n.DB.Tx(ctx, func(tx bun.Tx) error {
		if _, err := lock(ctx, tx, c.ID); err != nil {
			return err
		}
		// The channel may have been switched off meanwhile, which ends its retries.
		_, err := tx.NewUpdate().Model(d).Set("state = ?state, due_at = ?due_at, failure = ?failure, leased_until = null").
			WherePK().Where("attempts = ?attempts and (state = ? or ?state <> ?)", Pending, Pending).Exec(ctx)
		if gone := d.Failure != nil && d.Failure.Reason == HTTPStatus && d.Failure.Code == http.StatusGone; err != nil || !gone {
			return err
		}
		return switchOff(ctx, tx, c.ID)
	})
	if errors.Is(err, errUnknown) {
		return nil
	}
	return err
}

// Test sends a test message at once, also to a channel that is off, and tries only once.
func (n *Notifier) Test(ctx context.Context, actor oplog.Actor, id int64) (*Delivery, error) {
	var c *Channel
	err := n.change(ctx, actor, id, oplog.ChannelTested, func(tx bun.Tx, locked *Channel) error {
		c = locked
		return keepPace(ctx, tx, id)
	})
	if err != nil {
		return nil, err
	}
	d := newDelivery(id, Digest{}, n.DB.Clock.Now())
	d.State, d.Attempts, d.DueAt = Sent, 1, time.Time{}
	if d.Failure = n.send(ctx, c, d); d.Failure != nil {
		d.State = Failed
	}
	_, err = n.DB.NewInsert().Model(d).Exec(context.WithoutCancel(ctx))
	return d, err
}

// message is a delivery as a service needs it.
type message struct {
	id        string
	createdAt time.Time
	digest    Digest
	language  string
	word      Wording
}

// send makes one attempt. No transaction may be open.
func (n *Notifier) send(ctx context.Context, c *Channel, d *Delivery) *Failure {
	login, err := n.open(c)
	if err != nil {
		return &Failure{Reason: Unreadable, final: true}
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	m := message{id: d.MessageID, createdAt: d.CreatedAt, digest: d.Digest, language: c.Language, word: n.Word}
	switch c.Service {
	case Email:
		return n.Reach.sendMail(ctx, c.Mail, login.Secret, m, new(tls.Config))
	case Webhook:
		return n.Reach.callWebhook(ctx, login, m)
	default:
		return n.Reach.tellRobot(ctx, c.Service, login, m)
	}
}
