package fleet

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/store"
)

// WithCustomer selects a card or device with its customer's name.
const WithCustomer = "?TableColumns, " + customer.NameColumn

// owner points at the two fields in which a new card or device says whose it is.
type owner struct {
	id   *int64
	name *string
}

// ensureOwners gives an id to each that has only a name, and creates the customers that are unknown.
func ensureOwners(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, owners []owner) error {
	owners = slices.DeleteFunc(owners, func(o owner) bool { return *o.id != 0 })
	names := make([]string, len(owners))
	for i, o := range owners {
		names[i] = *o.name
	}
	found, err := customer.Ensure(ctx, tx, actor, now, names...)
	if err != nil {
		return err
	}
	for i, o := range owners {
		*o.id = found[names[i]].ID
		*o.name = found[names[i]].Name
	}
	return nil
}

// Log writes entries about cards and devices from outside the engine, each for the customer that has its subject.
func Log(ctx context.Context, tx bun.Tx, entries ...*oplog.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	ids := make([]int64, len(entries))
	for i, entry := range entries {
		ids[i] = entry.SubjectID
	}
	var rows []struct{ ID, CustomerID int64 }
	err := tx.NewRaw(`select id, coalesce((select customer_id from cards where cards.id = holders.id), customer_id, 0) as customer_id
		from holders where id = any(?)`, store.IDs(ids)).Scan(ctx, &rows)
	if err != nil {
		return fmt.Errorf("look up the customers of %d cards or devices: %w", len(ids), err)
	}
	customers := make(map[int64]int64, len(rows))
	for _, row := range rows {
		customers[row.ID] = row.CustomerID
	}
	for _, entry := range entries {
		entry.CustomerID = customers[entry.SubjectID]
	}
	return oplog.Write(ctx, tx, entries...)
}
