package notify

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/job"
)

// Due returns a job for each channel that has a message due or under way.
func Due(ctx context.Context, db bun.IDB, now time.Time) (jobs []job.Notify, err error) {
	err = db.NewRaw(`
		select channel.id as channel_id from channels channel
		cross join lateral (
			select bool_or(leased_until > clock_timestamp()) as under_way,
				(array_agg(due_at order by id) filter (where reached is null))[1] as first_due_at,
				min(due_at) filter (where reached is not null) as partial_due_at
			from deliveries where channel_id = channel.id and state = ?0) pending
		where channel.enabled and (under_way or ?1 and (coalesce(first_due_at <= ?2, exists (?3)) or partial_due_at <= ?2))`,
		alertchannel.Pending, inPace, now, ripeRoutes(db, now).Where("route.channel_id = channel.id")).Scan(ctx, &jobs)
	if err != nil {
		return nil, fmt.Errorf("look for messages that are due: %w", err)
	}
	return jobs, nil
}

// claim counts an attempt, and schedules the next, before it is made. So none
// is made twice, and one that dies with its process is simply tried again.
func (n *Notifier) claim(ctx context.Context, tx bun.Tx, channelID int64) (*alertchannel.Delivery, error) {
	underWay, err := tx.NewSelect().Model((*alertchannel.Delivery)(nil)).
		Where("channel_id = ? and state = ? and leased_until > clock_timestamp()", channelID, alertchannel.Pending).Exists(ctx)
	if err != nil || underWay {
		return nil, err
	}
	now := n.DB.Clock.Now()
	d, err := nextWanted(ctx, tx, channelID, now)
	if err != nil || d == nil {
		return nil, err
	}
	countAttempt(d, now)
	_, err = tx.NewUpdate().Model(d).WherePK().
		Set("digest = ?digest, attempts = ?attempts, due_at = ?due_at").
		Set("leased_until = clock_timestamp() + make_interval(secs => ?)", lease.Seconds()).Exec(ctx)
	if err != nil {
		return nil, fmt.Errorf("claim delivery %d: %w", d.ID, err)
	}
	return d, keepPace(ctx, tx, channelID)
}

// nextWanted is nextDue without the kinds that were switched off while the
// message waited. A message that has no other is cancelled.
func nextWanted(ctx context.Context, tx bun.Tx, channelID int64, now time.Time) (*alertchannel.Delivery, error) {
	for {
		d, err := nextDue(ctx, tx, channelID, now)
		if err != nil || d == nil {
			return nil, err
		}
		heard, err := alert.Heard(ctx, tx, channelID)
		if err != nil {
			return nil, err
		}
		d.Digest = d.Digest.Only(heard)
		if len(d.Digest) > 0 {
			return d, nil
		}
		if _, err := tx.NewUpdate().Model(d).Set("state = ?, due_at = null", alertchannel.Cancelled).WherePK().Exec(ctx); err != nil {
			return nil, fmt.Errorf("cancel delivery %d: %w", d.ID, err)
		}
	}
}

// nextDue returns the message to try now, if any. The oldest that has reached
// nobody goes first, and while there is none the news makes one. An e-mail that
// only some recipients still lack comes last, so that they hold up nobody else.
func nextDue(ctx context.Context, tx bun.Tx, channelID int64, now time.Time) (*alertchannel.Delivery, error) {
	first, err := oldestPending(ctx, tx.NewSelect().Where("reached is null"), channelID)
	if err == nil && first == nil {
		first, err = deliverNews(ctx, tx, channelID, now)
	}
	if err != nil {
		return nil, err
	}
	if first != nil && !first.DueAt.After(now) {
		return first, nil
	}
	return oldestPending(ctx, tx.NewSelect().Where("reached is not null and due_at <= ?", now), channelID)
}

func oldestPending(ctx context.Context, among *bun.SelectQuery, channelID int64) (*alertchannel.Delivery, error) {
	var found []*alertchannel.Delivery
	if err := among.Model(&found).Where("channel_id = ? and state = ?", channelID, alertchannel.Pending).Order("id").Limit(1).Scan(ctx); err != nil {
		return nil, fmt.Errorf("read the pending messages of channel %d: %w", channelID, err)
	}
	if len(found) == 0 {
		return nil, nil
	}
	return found[0], nil
}

// deliverNews stores a message with the news that the channel may be told now, if it has any.
func deliverNews(ctx context.Context, tx bun.Tx, channelID int64, now time.Time) (*alertchannel.Delivery, error) {
	digest, err := gather(ctx, tx, channelID, now)
	if err != nil {
		return nil, fmt.Errorf("gather the news of channel %d: %w", channelID, err)
	}
	if len(digest) == 0 {
		return nil, nil
	}
	d := newDelivery(channelID, digest, now)
	if _, err := tx.NewInsert().Model(d).Exec(ctx); err != nil {
		return nil, fmt.Errorf("store a message for channel %d: %w", channelID, err)
	}
	return d, nil
}
