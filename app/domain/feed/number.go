package feed

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// numberAtOnce is how many batches one transaction numbers.
const numberAtOnce = 1000

// A batch's positions start after those of the batch before, and no lower than the microsecond at which it was written.
// So the events of a restored database come after every cursor that was given out since its backup, and
// the batches that the backup caught unnumbered get the positions that they had.
const numberBatches = `
	with taken as (
		delete from unnumbered_batches where id = any(array(select id from unnumbered_batches order by id limit ?))
		returning *, cardinality(entry_ids) as size, (extract(epoch from written_at) * 1000000)::bigint as floor),
	summed as (select *, sum(size) over (order by id) as total from taken),
	numbered as (
		select *, total + greatest((select last_position from feed_head), max(floor - (total - size)) over (order by id)) as last_position
		from summed),
	stored as (insert into event_batches select last_position, at, entry_ids, types from numbered),
	of_customers as (insert into customer_batches select unnest(customer_ids), last_position from numbered),
	moved as (update feed_head set last_position = greatest(last_position, (select max(last_position) from numbered)))
	select count(*) from taken`

// Unnumbered is the condition that committed events have no position yet.
const Unnumbered = bun.Safe("(select min(id) from unnumbered_batches) is not null")

// Number gives a position to every event that has committed. It writes nothing if they all have one.
func Number(ctx context.Context, db *store.DB) error {
	var more bool
	if err := db.NewRaw("select ?", Unnumbered).Scan(ctx, &more); err != nil {
		return fmt.Errorf("look for new events: %w", err)
	}
	for more {
		err := db.Tx(ctx, func(tx bun.Tx) error {
			// The lock is a statement of its own, so that the next one sees what its last holder did.
			if _, err := tx.ExecContext(ctx, "select from feed_head for update"); err != nil {
				return err
			}
			var numbered int
			err := tx.NewRaw(numberBatches, numberAtOnce).Scan(ctx, &numbered)
			more = numbered == numberAtOnce
			return err
		})
		if err != nil {
			return fmt.Errorf("number the new events: %w", err)
		}
	}
	return nil
}
