package find

import (
	"context"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/feed"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/store"
)

// batchBudget is how many of the feed's batches one page may look at.
const batchBudget = 1000

// EventRequest asks for the feed's next events.
type EventRequest struct {
	After feed.Position
	// Types is empty for all.
	Types []oplog.Type
	Limit int
}

// Event is a log entry with its place in the feed.
type Event struct {
	Operation `bun:",extend"`

	Position feed.Position `bun:",scanonly"`
}

// EventPage is part of the feed, oldest first.
type EventPage struct {
	Events []*Event
	// Next is where to go on from, now or later.
	Next feed.Position
	// More is set unless the page reached the end. It may then be short, or empty.
	More bool
}

// Events reads on in the feed. It has the events that feed.Number has given a position.
func Events(ctx context.Context, db *store.DB, scope customer.Scope, request EventRequest) (EventPage, error) {
	return read(ctx, db, "read the feed", func(tx bun.Tx) (page EventPage, err error) {
		batches, err := feed.BatchesAfter(ctx, tx, scope, request.Types, request.After, batchBudget)
		if err != nil {
			return page, err
		}
		page = EventPage{Next: request.After, More: len(batches) == batchBudget}
		// Few of a batch's events may be the ones asked for, so each try reads twice as many as the last.
		for size := request.Limit; len(batches) > 0 && len(page.Events) <= request.Limit; size *= 2 {
			var wanted []int64
			for taken := 0; len(batches) > 0 && taken <= size; batches = batches[1:] {
				page.Next = batches[0].LastPosition
				if batches[0].Wanted {
					wanted = append(wanted, int64(batches[0].LastPosition))
					taken += batches[0].Size
				}
			}
			events, err := eventsIn(ctx, tx, scope, wanted, request)
			if err != nil {
				return page, err
			}
			page.Events = append(page.Events, events...)
		}
		if len(page.Events) > request.Limit {
			page.Events = page.Events[:request.Limit]
			page.Next = page.Events[request.Limit-1].Position
			page.More = true
		}
		return page, concealEvents(ctx, tx, scope, page.Events)
	})
}

// eventsIn returns one event more than fits, if the batches have it. The entries of a batch lie together in the log.
func eventsIn(ctx context.Context, tx bun.Tx, scope customer.Scope, batches []int64, request EventRequest) ([]*Event, error) {
	ofType := sql("true")
	if len(request.Types) > 0 {
		ofType = sql("type = any(?::text[])", pgdialect.Array(request.Types))
	}
	found := sql(`select operation.* from event_batches batch
		cross join lateral (
			select * from (
				select *, last_position - cardinality(entry_ids) + array_position(entry_ids, id) as position from operations
				where at = batch.at and id between entry_ids[1] and entry_ids[cardinality(entry_ids)] offset 0) operation
			where position > ? and ? and ? offset 0) operation
		where last_position = any(?) order by position limit ?`,
		request.After, ofType, visibleEvents(scope), store.IDs(batches), request.Limit+1)
	return selectEvents(ctx, tx, found)
}

// visibleEvents is VisibleOperations with the entries that a merge has yet to move. A list can show those later, but a cursor passes them only once.
func visibleEvents(scope customer.Scope) fragment {
	if scope.IsEveryone() {
		return sql("true")
	}
	return sql("customer_id = any(array(?)) and ?", feed.CustomerIDs(sql("?::bigint", scope.CustomerID())), ofTypeForAgents())
}

// EventKey names an event that was read from the feed before.
type EventKey struct {
	Position feed.Position
	At       time.Time
	EntryID  int64
}

// EventsByKey returns those of some events that are in a scope, oldest first.
func EventsByKey(ctx context.Context, db *store.DB, scope customer.Scope, keys []EventKey) ([]*Event, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	rows := make([]fragment, len(keys))
	for i, key := range keys {
		rows[i] = sql("?::bigint, ?::timestamptz, ?::bigint", key.Position, key.At, key.EntryID)
	}
	found := sql(`select operation.*, given.position from (values ?) given (position, at, id)
		cross join lateral (select * from (select * from operations where at = given.at and id = given.id limit 1) operation where ?) operation`,
		join(", ", rows), visibleEvents(scope))
	return read(ctx, db, "read events by their keys", func(tx bun.Tx) ([]*Event, error) {
		events, err := selectEvents(ctx, tx, found)
		if err != nil {
			return nil, err
		}
		return events, concealEvents(ctx, tx, scope, events)
	})
}

func selectEvents(ctx context.Context, tx bun.Tx, found fragment) (events []*Event, err error) {
	err = tx.NewRaw("select operation.*, ?, ?, ? from (?) operation order by position",
		subjectColumns("operation.subject_id"), packageName("operation.usage_id"), operationCustomer, found).Scan(ctx, &events)
	return events, err
}

func concealEvents(ctx context.Context, tx bun.Tx, scope customer.Scope, events []*Event) error {
	entries := make([]*Operation, len(events))
	for i, event := range events {
		entries[i] = &event.Operation
	}
	return ConcealOperations(ctx, tx, scope, entries)
}
