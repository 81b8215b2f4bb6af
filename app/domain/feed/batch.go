package feed

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
)

// Batch is up to 200 events that one statement logged.
type Batch struct {
	LastPosition Position
	Size         int
	// Wanted is set if it has an event of a type that was asked for.
	Wanted bool
}

// BatchesAfter returns the next batches that have events after a position, and any in a scope. No types stands for all.
func BatchesAfter(ctx context.Context, db bun.IDB, scope customer.Scope, types []oplog.Type, after Position, limit int) (batches []Batch, err error) {
	next := bun.SafeQuery("select * from event_batches where last_position > ? order by last_position limit ?", after, limit)
	if !scope.IsEveryone() {
		next = bun.SafeQuery(`select batch.* from (
				select distinct own.last_position from (?0) customer
				cross join lateral (
					select last_position from customer_batches where customer_id = customer.id and last_position > ?1 order by 1 limit ?2) own
				order by 1 limit ?2) own
			cross join lateral (select * from event_batches where last_position = own.last_position limit 1) batch`,
			CustomerIDs(bun.SafeQuery("?::bigint", scope.CustomerID())), after, limit)
	}
	err = db.NewRaw("select last_position, cardinality(entry_ids) as size, ? or types && ?::text[] as wanted from (?) batch order by 1",
		len(types) == 0, pgdialect.Array(append([]oplog.Type{}, types...)), next).Scan(ctx, &batches)
	if err != nil {
		return nil, fmt.Errorf("list the feed's next batches: %w", err)
	}
	return batches, nil
}

// CustomerIDs selects the ids under which a customer's events were batched: its own, and those of the customers merged into it.
func CustomerIDs(id schema.QueryWithArgs) schema.QueryWithArgs {
	return bun.SafeQuery("select ?0 as id union all select id from customers where merged_into = ?0", id)
}
