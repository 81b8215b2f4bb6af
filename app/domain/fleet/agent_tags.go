package fleet

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
)

// ErrNotInScope is for a thing that changed hands between its look-up and its lock.
var ErrNotInScope = fault.NotFound("error.not_in_scope")

// lockInScope takes the lock under which a card or device changes hands, and refuses one that is no longer an agent's.
func lockInScope(ctx context.Context, tx bun.Tx, scope customer.Scope, id int64) error {
	if scope.IsEveryone() {
		return nil
	}
	_, err := tx.ExecContext(ctx, "select from holders where id in (?0, (select holder_id from cards where id = ?0)) order by id for no key update", id)
	if err != nil {
		return fmt.Errorf("lock the holder of %d: %w", id, err)
	}
	var customerID int64
	err = tx.NewRaw("select coalesce((select customer_id from cards where id = ?0), customer_id, 0) from holders where id = ?0", id).Scan(ctx, &customerID)
	if err != nil {
		return fmt.Errorf("look up the customer of %d: %w", id, err)
	}
	if !scope.Sees(customerID) {
		return ErrNotInScope
	}
	return nil
}

// TagIsSeenBy is the SQL condition that a scope sees a row of tags. Those of our staff are like their notes, which no agent reads.
func TagIsSeenBy(scope customer.Scope) bun.Safe {
	if scope.IsEveryone() {
		return "true"
	}
	return "by_agent"
}

// isIn reports whether a stored tag has this one's name, and was set by the same side.
func (t *Tag) isIn(stored *Tag) bool {
	return stored.Name == t.Name && (t.ByAgent && stored.ByAgent || t.ByStaff && stored.ByStaff)
}

// logTags writes an entry like one given for each tag. That of a tag which agents do not see is no customer's, so they do not read it.
func logTags(ctx context.Context, tx bun.Tx, like oplog.Entry, tags []*Tag) error {
	var seen, hidden []*oplog.Entry
	for _, tag := range tags {
		entry := like
		entry.SubjectID = tag.HolderID
		entry.Target = tag.Name
		if tag.ByAgent {
			seen = append(seen, &entry)
		} else {
			hidden = append(hidden, &entry)
		}
	}
	if err := Log(ctx, tx, seen...); err != nil {
		return err
	}
	return oplog.Write(ctx, tx, hidden...)
}
