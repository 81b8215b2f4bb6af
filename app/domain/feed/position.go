// Package feed puts the operation log into one order that never changes, for programs that follow it (事件).
//
// A trigger notes what each statement logged, as batches. Number gives positions to the batches that
// have committed, one caller at a time. So no event ever appears before one that a reader has seen,
// and nothing waits for a transaction that is still open.
package feed

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Position is an event's place in the feed. Zero is before the first.
type Position int64

// Cursor encodes the position for a URL. It is never blank.
func (p Position) Cursor() string { return store.Key{ID: int64(p)}.Cursor() }

// ParseCursor reads what Cursor wrote. A blank is the start.
func ParseCursor(field, cursor string) (Position, error) {
	key, _, err := store.PageRequest{Cursor: cursor}.Parse()
	position := Position(key.ID)
	if err != nil || position < 0 || cursor != "" && cursor != position.Cursor() {
		return 0, fault.Invalid(field, "error.bad_feed_cursor")
	}
	return position, nil
}

// Head returns the last position that has been given.
func Head(ctx context.Context, db bun.IDB) (head Position, err error) {
	if err := db.NewRaw("select last_position from feed_head").Scan(ctx, &head); err != nil {
		return 0, fmt.Errorf("read the feed's last position: %w", err)
	}
	return head, nil
}

// Before returns the position that every event from a time on comes after.
func Before(ctx context.Context, db bun.IDB, from time.Time) (position Position, err error) {
	// The sum keeps the planner from walking the whole feed by position.
	err = db.NewRaw(`select coalesce(
		(select last_position - cardinality(entry_ids) from event_batches
			where last_position = (select min(last_position + 0) from event_batches where at >= ?)),
		(select last_position from feed_head))`, from).Scan(ctx, &position)
	if err != nil {
		return 0, fmt.Errorf("find the feed's position at a time: %w", err)
	}
	return position, nil
}
