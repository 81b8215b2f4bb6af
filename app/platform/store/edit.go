package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"
)

// ErrRowMissing means that a row which was to be updated is not in its table.
var ErrRowMissing = errors.New("a row is missing")

// Edit pairs a row as it was loaded with the row as it is now.
type Edit[T any] struct {
	Was, Now *T
	// ctid is where LoadAll found the row in its table. A locked row seldom moves, and an update
	// by ctid reads half as many pages as one by key: see BenchmarkUpdateAll.
	ctid pgtype.TID
}

// EditOf begins an edit of a row.
func EditOf[T any](row T) Edit[T] {
	both := &[2]T{row, row}
	return Edit[T]{Was: &both[0], Now: &both[1]}
}

// UpdateAll writes the rows that changed, and only the columns that changed in any. Each row may be
// given once. If one that changed is gone, it fails with ErrRowMissing, and the transaction must not commit.
func UpdateAll[T any](ctx context.Context, tx bun.Tx, edits []Edit[T]) error {
	if len(edits) == 0 {
		return nil
	}
	table := tableOf[T](tx)
	edits, touched := compare(table.DataFields, edits)
	if len(edits) == 0 {
		return nil
	}
	u := update[T]{
		fields:      slices.Concat(table.PKs, touched),
		rows:        make([]*T, len(edits)),
		ctids:       make([]pgtype.TID, len(edits)),
		assignments: assignAll(touched),
	}
	for i, edit := range edits {
		u.rows[i] = edit.Now
		u.ctids[i] = edit.ctid
	}
	updated, err := u.run(ctx, tx)
	if err != nil {
		return fmt.Errorf("update %s: %w", table.Name, err)
	}
	if updated != len(edits) {
		return fmt.Errorf("update %s: found %d of %d rows: %w", table.Name, updated, len(edits), ErrRowMissing)
	}
	return nil
}

func assignAll(fields []*schema.Field) string {
	assignments := make([]string, len(fields))
	for i, field := range fields {
		assignments[i] = fmt.Sprintf("%[1]s = excluded.%[1]s", field.SQLName)
	}
	return strings.Join(assignments, ", ")
}

// update is a statement that changes many rows.
type update[T any] struct {
	// fields of rows are sent, the key among them. The assignments know them as "excluded".
	fields      []*schema.Field
	rows        []*T
	assignments string
	// ctids are used only if every row has one.
	ctids []pgtype.TID
}

// run returns how many of the rows it found. Should one have left its ctid, they are all written again by their keys.
func (u update[T]) run(ctx context.Context, tx bun.Tx) (updated int, err error) {
	table := tableOf[T](tx)
	given, args, err := selectGiven(u.fields, u.rows)
	if err != nil {
		return 0, err
	}
	keyMatches := sameKey(table, string(table.SQLName), "excluded")

	if len(u.ctids) > 0 && !slices.Contains(u.ctids, pgtype.TID{}) {
		// The key is tested too, since another row may have that ctid by now, but in a form that no index serves.
		byCTID := fmt.Sprintf(
			"update %[1]s set %s from (%s, unnest($%d::tid[])) excluded (%s, loaded_ctid) where %[1]s.ctid = loaded_ctid and (%[6]s) is true",
			table.SQLName, u.assignments, given, len(args)+1, names(u.fields), keyMatches)
		updated, err := execCounting(ctx, tx, byCTID, append(args, pgtype.FlatArray[pgtype.TID](u.ctids)))
		if err != nil || updated == len(u.rows) {
			return updated, err
		}
	}
	byKey := fmt.Sprintf("update %s set %s from (%s) excluded (%s) where %s", table.SQLName, u.assignments, given, names(u.fields), keyMatches)
	return execCounting(ctx, tx, byKey, args)
}

func execCounting(ctx context.Context, tx bun.Tx, query string, args []any) (rows int, err error) {
	result, err := tx.Tx.ExecContext(ctx, query, inBinary(args)...)
	if err != nil {
		return 0, err
	}
	affected, err := result.RowsAffected()
	return int(affected), err
}
