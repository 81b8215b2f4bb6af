package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"
)

// place is where a row lay when it was read. That saves looking it up by its key, and under a lock it seldom moves.
type place = pgtype.TID

// Edit pairs a row as it was loaded with the row as it is now.
type Edit[T any] struct {
	Was, Now *T
	address  place
}

// Changed returns the edits in which a column differs.
func Changed[T any](db bun.IDB, edits []Edit[T]) []Edit[T] {
	changed, _ := compare(tableOf[T](db).DataFields, edits)
	return changed
}

// compare returns the edits that change a row, and the fields that any of them changes.
func compare[T any](fields []*schema.Field, edits []Edit[T]) (changed []Edit[T], touched []*schema.Field) {
	var was, now T
	before, after := pointers(&was, fields), pointers(&now, fields)
	everDiffers := make([]bool, len(fields))
	for _, edit := range edits {
		was, now = *edit.Was, *edit.Now
		same := true
		for i := range fields {
			if differs(before[i], after[i]) {
				everDiffers[i], same = true, false
			}
		}
		if !same {
			changed = append(changed, edit)
		}
	}
	for i, field := range fields {
		if everDiffers[i] {
			touched = append(touched, field)
		}
	}
	return changed, touched
}

// UpdateAll writes the rows that changed, and only the columns that changed in any.
func UpdateAll[T any](ctx context.Context, tx bun.Tx, edits []Edit[T]) error {
	if len(edits) == 0 {
		return nil
	}
	table := tableOf[T](tx)
	edits, touched := compare(table.DataFields, edits)
	if len(edits) == 0 {
		return nil
	}
	rows, addresses := make([]*T, len(edits)), make([]place, len(edits))
	for i, edit := range edits {
		rows[i], addresses[i] = edit.Now, edit.address
	}
	sets := make([]string, len(touched))
	for i, field := range touched {
		sets[i] = fmt.Sprintf("%[1]s = excluded.%[1]s", field.SQLName)
	}
	_, err := update(ctx, tx, slices.Concat(table.PKs, touched), rows, addresses, strings.Join(sets, ", "))
	return err
}

// update makes assignments, in which the given fields of rows are called "excluded", and reports whether it found
// every row. Should one have left its address, they are all written again by their keys.
func update[T any](ctx context.Context, tx bun.Tx, fields []*schema.Field, rows []*T, addresses []place, assignments string) (all bool, err error) {
	table := tableOf[T](tx)
	given, args := source(fields, rows)
	run := func(given, columns, match string, args []any) (bool, error) {
		query := fmt.Sprintf("update %s set %s from (%s) excluded (%s) where %s", table.SQLName, assignments, given, columns, match)
		result, err := tx.Tx.ExecContext(ctx, query, inOneTrip(args)...)
		if err != nil {
			return false, fmt.Errorf("update %s: %w", table.Name, err)
		}
		updated, err := result.RowsAffected()
		return updated == int64(len(rows)), err
	}

	match := sameKey(table, string(table.SQLName), "excluded")
	if len(addresses) > 0 && !slices.Contains(addresses, place{}) {
		// The key is tested too, since another row may have taken the place, but in a form that no index serves.
		all, err = run(fmt.Sprintf("%s, unnest($%d::tid[])", given, len(args)+1), names(fields)+", address",
			fmt.Sprintf("%s.ctid = excluded.address and (%s) is true", table.SQLName, match), append(args, pgtype.FlatArray[place](addresses)))
		if all || err != nil {
			return all, err
		}
	}
	return run(given, names(fields), match, args)
}
