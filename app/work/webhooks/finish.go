package webhooks

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/webhook"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// rests follow the rounds in a row in which the receiver seemed down, and the last is repeated.
var rests = []time.Duration{5 * time.Second, 30 * time.Second, time.Minute, 5 * time.Minute}

// handOverPause follows each full round while hand-overs are due, which leaves them the processors.
const handOverPause = 2 * time.Second

// finish records a round. An admin may have changed the subscription meanwhile, and that stands.
func (s *Sender) finish(ctx context.Context, r *round) error {
	now := s.DB.Clock.Now()
	err := s.DB.Tx(ctx, func(tx bun.Tx) error {
		sub, err := webhook.Lock(ctx, tx, r.claimed.ID)
		if err != nil {
			return err
		}
		if lostLease := !sub.LeasedUntil.Equal(r.claimed.LeasedUntil); lostLease {
			return nil
		}
		deliveries := r.record(sub, now)
		if sameReceiver := bytes.Equal(sub.Credentials, r.claimed.Credentials); sameReceiver {
			if err := s.judgeReceiver(ctx, tx, sub, r, now); err != nil {
				return err
			}
		}
		return store.InOrder(
			func() error { return webhook.SaveDeliveries(ctx, tx, deliveries) },
			func() error { return store.DeleteAll(ctx, tx, r.unsendable) },
			func() error { return release(ctx, tx, sub, r, now) },
		)
	})
	if err != nil && !errors.Is(err, webhook.ErrUnknown) {
		return fmt.Errorf("record a round of subscription %d: %w", r.claimed.ID, err)
	}
	return nil
}

// record notes each attempt on its delivery, and moves the subscription past the events that were tried.
func (r *round) record(sub *webhook.Subscription, now time.Time) (deliveries []*webhook.Delivery) {
	for _, m := range r.tried {
		m.Record(m.failure, now)
		deliveries = append(deliveries, m.Delivery)
		if m.State == webhook.GivenUp {
			sub.GaveUpAt = now
		}
	}
	sub.RetriedLast = r.ofRetries
	if replayed := sub.Position != r.claimed.Position; replayed || r.ofRetries {
		return deliveries
	}
	sub.Position = r.end
	if len(r.tried) < len(r.messages) {
		sub.Position = r.messages[len(r.tried)].Position - 1
	}
	return deliveries
}

// judgeReceiver gives a rest to one that asked for it, or took none of the new events.
// Retries that fail earn none: their messages may be the trouble, and must not hold up the others.
func (s *Sender) judgeReceiver(ctx context.Context, tx bun.Tx, sub *webhook.Subscription, r *round, now time.Time) error {
	var (
		failed, down int
		asked, gone  bool
		wait         time.Duration
	)
	for _, m := range r.tried {
		if m.failure == nil {
			continue
		}
		failed++
		if seemsDown(m.failure) {
			down++
		}
		asked = asked || asksForPause(m.failure)
		gone = gone || m.failure.IsGone()
		wait = max(wait, m.failure.Wait)
	}
	if failed > 0 {
		s.Log.Warn("webhook messages failed", "subscription", sub.Name, "tried", len(r.tried), "failed", failed)
	}
	if down < len(r.tried) {
		sub.FailedRounds = 0
	}
	if tookNone := down > 0 && down == len(r.tried) && !r.ofRetries; tookNone || asked {
		sub.RestUntil = now.Add(max(wait, rests[min(sub.FailedRounds, len(rests)-1)]))
		sub.FailedRounds++
	}
	if !gone {
		return nil
	}
	sub.PausedBy = webhook.ByReceiver
	return oplog.Write(ctx, tx, &oplog.Entry{At: now, Type: oplog.WebhookGone, Target: sub.Name})
}

func release(ctx context.Context, tx bun.Tx, sub *webhook.Subscription, r *round, now time.Time) error {
	_, err := tx.NewUpdate().Model(sub).WherePK().
		Value("leased_until", "case when ? and exists (?) then clock_timestamp() + make_interval(secs => ?) end",
			r.more, engine.SweepDue(tx, now), handOverPause.Seconds()).Exec(ctx)
	return err
}
