package webhooks

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/feed"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/webhook"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
)

// testType is the type of a test message, which no event has.
const testType = "test"

// Replay sends the events from a time on again, under the same ids, and those from before the subscription too.
func (s *Sender) Replay(ctx context.Context, actor oplog.Actor, id int64, from time.Time) error {
	if from.IsZero() {
		return fault.Invalid("from", "error.required")
	}
	if from.After(s.DB.Clock.Now()) {
		return fault.Invalid("from", "error.replay_in_future")
	}
	if err := feed.Number(ctx, s.DB); err != nil {
		return err
	}
	start, err := feed.Before(ctx, s.DB, from)
	if err != nil {
		return err
	}
	return s.change(ctx, actor, id, oplog.WebhookReplayed, func(_ bun.Tx, sub *webhook.Subscription, entry *oplog.Entry) error {
		sub.Position = min(sub.Position, start) // What has not been tried yet is never skipped.
		sub.RestUntil = time.Time{}
		entry.Changes = shown.Diff(nil, shown.Values{shown.Time("replay_from", from)})
		return nil
	})
}

// Retry makes every message that has not arrived due now, and returns their number. Those that were given up get another three days.
func (s *Sender) Retry(ctx context.Context, actor oplog.Actor, id int64) (retried int64, err error) {
	err = s.change(ctx, actor, id, oplog.WebhookRetried, func(tx bun.Tx, sub *webhook.Subscription, entry *oplog.Entry) error {
		result, err := tx.ExecContext(ctx, `update webhook_deliveries
			set attempts = case when state = ?2 then 0 else attempts end, state = ?3, due_at = ?1
			where subscription_id = ?0 and state <> ?4`, id, entry.At, webhook.GivenUp, webhook.Pending, webhook.Sent)
		if err != nil {
			return err
		}
		if retried, err = result.RowsAffected(); err == nil && retried == 0 {
			return fault.Conflict("error.nothing_undelivered")
		}
		sub.RestUntil = time.Time{}
		sub.GaveUpAt = time.Time{}
		return err
	})
	return retried, err
}

// Test sends one message that is no event, and returns why it did not arrive, or nil. It is not tried again.
func (s *Sender) Test(ctx context.Context, actor oplog.Actor, id int64) (*alertchannel.Failure, error) {
	var login credentials
	err := s.change(ctx, actor, id, oplog.WebhookTested, func(_ bun.Tx, sub *webhook.Subscription, _ *oplog.Entry) error {
		login = s.open(sub)
		return nil
	})
	if err != nil {
		return nil, err
	}
	body, err := encodeBody(testType, s.DB.Clock.Now(), []byte("{}"))
	if err != nil {
		return nil, err
	}
	client := s.Channels.Reach.Client(1)
	defer client.Close()
	return post(ctx, client, login, "test_"+rand.Text(), body), nil
}
