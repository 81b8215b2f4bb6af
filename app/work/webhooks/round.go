package webhooks

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/feed"
	"simdesk/app/domain/webhook"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// roundSize is how many messages one round sends at most.
const roundSize = 500

// round is one turn of a subscription: its due retries, or its next events.
type round struct {
	// claimed is the subscription as the round found it.
	claimed   *webhook.Subscription
	ofRetries bool
	messages  []*message
	// unsendable are retries whose events the subscription can no longer see.
	unsendable []*webhook.Delivery
	// end is the subscription's position once all the messages are tried.
	end feed.Position
	// more is set if the round had no room for everything.
	more bool
	// tried are the first of the messages.
	tried []*message
}

// Step makes one round on a subscription that has work, and reports whether there was one.
// It holds no connection while it sends. A round that dies is made again, under the same message ids.
func (s *Sender) Step(ctx context.Context) (found bool, err error) {
	if err := feed.Number(ctx, s.DB); err != nil {
		return false, err
	}
	sub, err := s.claim(ctx)
	if err != nil || sub == nil {
		return false, err
	}
	r, err := s.plan(ctx, sub)
	if err != nil {
		return false, fmt.Errorf("read what to send to subscription %d: %w", sub.ID, err)
	}
	r.tried = s.sendInOrder(ctx, s.open(sub), r.messages)
	return true, s.finish(context.WithoutCancel(ctx), r)
}

func (s *Sender) plan(ctx context.Context, sub *webhook.Subscription) (*round, error) {
	scope, err := sub.Scope(ctx, s.DB)
	if err != nil {
		return nil, err
	}
	r := &round{claimed: sub, end: sub.Position}
	if !sub.RetriedLast {
		due, err := webhook.DueRetries(ctx, s.DB, sub.ID, s.DB.Clock.Now(), roundSize)
		if err != nil {
			return nil, err
		}
		if len(due) > 0 {
			return r, s.planRetries(ctx, r, scope, due)
		}
	}
	page, err := find.Events(ctx, s.DB, scope, find.EventRequest{After: sub.Position, Types: sub.Types, Limit: roundSize})
	if err != nil {
		return nil, err
	}
	r.end = page.Next
	r.more = page.More
	for _, event := range page.Events {
		if err := s.addMessage(r, event, &webhook.Delivery{SubscriptionID: sub.ID, Position: event.Position, EntryID: event.ID, EventAt: event.At}); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (s *Sender) planRetries(ctx context.Context, r *round, scope customer.Scope, due []*webhook.Delivery) error {
	r.ofRetries = true
	r.more = len(due) == roundSize
	events, err := EventsOf(ctx, s.DB, scope, due)
	if err != nil {
		return err
	}
	slices.SortFunc(due, func(a, b *webhook.Delivery) int { return cmp.Compare(a.Position, b.Position) })
	for _, d := range due {
		if events[d.Position] == nil {
			r.unsendable = append(r.unsendable, d)
		} else if err := s.addMessage(r, events[d.Position], d); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sender) addMessage(r *round, event *find.Event, d *webhook.Delivery) error {
	data, err := s.Encode(r.claimed.Language, &event.Operation)
	if err != nil {
		return err
	}
	body, err := encodeBody(event.Type, event.At, data)
	r.messages = append(r.messages, &message{Delivery: d, subjectID: event.SubjectID, body: body})
	return err
}

// EventsOf returns the events of some deliveries, by position.
func EventsOf(ctx context.Context, db *store.DB, scope customer.Scope, deliveries []*webhook.Delivery) (map[feed.Position]*find.Event, error) {
	keys := make([]find.EventKey, len(deliveries))
	for i, d := range deliveries {
		keys[i] = find.EventKey{Position: d.Position, At: d.EventAt, EntryID: d.EntryID}
	}
	events, err := find.EventsByKey(ctx, db, scope, keys)
	byPosition := make(map[feed.Position]*find.Event, len(events))
	for _, event := range events {
		byPosition[event.Position] = event
	}
	return byPosition, err
}

// FirstUntried returns the event that a subscription is to be sent next. It is nil if none lies within a page of the feed.
func FirstUntried(ctx context.Context, db *store.DB, sub *webhook.Subscription) (*find.Event, error) {
	scope, err := sub.Scope(ctx, db)
	if err != nil {
		return nil, err
	}
	page, err := find.Events(ctx, db, scope, find.EventRequest{After: sub.Position, Types: sub.Types, Limit: 1})
	if err != nil || len(page.Events) == 0 {
		return nil, err
	}
	return page.Events[0], nil
}
