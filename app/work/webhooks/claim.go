package webhooks

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/feed"
	"simdesk/app/domain/webhook"
)

// lease keeps other workers off a subscription, and outlasts a round.
const lease = roundTimeout + 10*time.Second

// Due selects a subscription that has something to send, or a round under way.
func Due(db bun.IDB, now time.Time) *bun.SelectQuery {
	return db.NewSelect().Model((*webhook.Subscription)(nil)).ColumnExpr("1").
		Where("paused_by is null").Where("leased_until > clock_timestamp() or ? or ?", feed.Unnumbered, hasWork(now))
}

// hasWork is the condition that a subscription is not resting, and has a retry due or has not reached the end of the feed.
func hasWork(now time.Time) schema.QueryWithArgs {
	return bun.SafeQuery(`(coalesce(rest_until <= ?0, true) and (
		(select min(due_at) from webhook_deliveries where subscription_id = subscription.id and state = ?1) <= ?0
		or position < case when customer_id is null then (select last_position from feed_head)
			else (select max((select max(last_position) from customer_batches where customer_id = own.id)) from (?2) own) end))`,
		now, webhook.Pending, feed.CustomerIDs(bun.SafeQuery("?", webhook.CurrentCustomerID)))
}

// claim leases the subscription that has waited longest for a round. It returns nil if none has work.
func (s *Sender) claim(ctx context.Context) (*webhook.Subscription, error) {
	var claimed []*webhook.Subscription
	err := s.DB.NewRaw(`update webhook_subscriptions set served_at = clock_timestamp(), leased_until = clock_timestamp() + make_interval(secs => ?)
		where id = (select id from webhook_subscriptions subscription
			where paused_by is null and coalesce(leased_until <= clock_timestamp(), true) and ?
			order by served_at limit 1 for update skip locked)
		returning *`, lease.Seconds(), hasWork(s.DB.Clock.Now())).Scan(ctx, &claimed)
	if err != nil {
		return nil, fmt.Errorf("claim a subscription: %w", err)
	}
	if len(claimed) == 0 {
		return nil, nil
	}
	return claimed[0], nil
}
