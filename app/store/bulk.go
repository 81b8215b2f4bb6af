package store

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
	"github.com/uptrace/bun/schema"
)

// The functions here write many Bun models in one statement, with one array
// parameter for each column. Bun's own bulk queries spell every value out in
// the SQL, which PostgreSQL takes longer to parse than to run.

// InsertAll inserts rows, leaving out columns that are tagged autoincrement or null
// in every row. The suffix is appended to the statement, as for an "on conflict" clause.
func InsertAll[T any](ctx context.Context, tx bun.Tx, rows []*T, suffix string) error {
	if len(rows) == 0 {
		return nil
	}
	table := tableOf[T](tx)
	fields := slices.DeleteFunc(slices.Clone(table.Fields), func(f *schema.Field) bool {
		return f.AutoIncrement || (f.NullZero || f.IsPtr) && !slices.ContainsFunc(rows, func(row *T) bool { return !f.HasZeroValue(reflect.ValueOf(row).Elem()) })
	})
	source, args := unnest(fields, rows)
	query := fmt.Sprintf("insert into %s (%s) select * from %s %s", table.SQLName, names(fields), source, suffix)
	if _, err := tx.Tx.ExecContext(ctx, query, args...); err != nil {
		return fmt.Errorf("insert into %s: %w", table.Name, err)
	}
	return nil
}

// PutAll is InsertAll with "on conflict do update" and the given assignments, for
// rows that mostly exist: a plain update costs less. Applying them twice must change nothing.
func PutAll[T any](ctx context.Context, tx bun.Tx, rows []*T, assignments string) error {
	if len(rows) == 0 {
		return nil
	}
	table := tableOf[T](tx)
	source, args := unnest(table.Fields, rows)
	result, err := tx.Tx.ExecContext(ctx, fmt.Sprintf("update %s set %s from %s excluded (%s) where %s",
		table.SQLName, assignments, source, names(table.Fields), sameKey(table, string(table.SQLName), "excluded")), args...)
	if err != nil {
		return fmt.Errorf("update %s: %w", table.Name, err)
	}
	if updated, err := result.RowsAffected(); err != nil || updated == int64(len(rows)) {
		return err
	}
	return InsertAll(ctx, tx, rows, fmt.Sprintf("on conflict (%s) do update set %s", names(table.PKs), assignments))
}

// Edit pairs a row as it was loaded with the row as it is now.
type Edit[T any] struct{ Was, Now *T }

// Changed reports whether any column differs.
func (e Edit[T]) Changed(db bun.IDB) bool {
	was, now := reflect.ValueOf(e.Was).Elem(), reflect.ValueOf(e.Now).Elem()
	return slices.ContainsFunc(tableOf[T](db).DataFields, func(f *schema.Field) bool { return differs(f, was, now) })
}

// UpdateAll writes the rows that changed, and only the columns that changed in any.
func UpdateAll[T any](ctx context.Context, tx bun.Tx, edits []Edit[T]) error {
	table := tableOf[T](tx)
	touched := make([]bool, len(table.DataFields))
	var rows []*T
	for _, edit := range edits {
		was, now := reflect.ValueOf(edit.Was).Elem(), reflect.ValueOf(edit.Now).Elem()
		changed := false
		for i, field := range table.DataFields {
			if differs(field, was, now) {
				touched[i], changed = true, true
			}
		}
		if changed {
			rows = append(rows, edit.Now)
		}
	}
	if len(rows) == 0 {
		return nil
	}

	fields := slices.Clone(table.PKs)
	var sets []string
	for i, field := range table.DataFields {
		if touched[i] {
			fields = append(fields, field)
			sets = append(sets, fmt.Sprintf("%[1]s = given.%[1]s", field.SQLName))
		}
	}
	source, args := unnest(fields, rows)
	query := fmt.Sprintf("update %s stored set %s from %s given (%s) where %s",
		table.SQLName, strings.Join(sets, ", "), source, names(fields), sameKey(table, "stored", "given"))
	if _, err := tx.Tx.ExecContext(ctx, query, args...); err != nil {
		return fmt.Errorf("update %s: %w", table.Name, err)
	}
	return nil
}

// NextIDs takes n ids from a table's identity column, for rows that others
// must name before they are inserted.
func NextIDs(ctx context.Context, db bun.IDB, table string, n int) (ids []int64, err error) {
	err = db.NewRaw("select nextval((select pg_get_serial_sequence(?, 'id')::regclass)) from generate_series(1, ?)", table, n).Scan(ctx, &ids)
	return ids, err
}

func tableOf[T any](db bun.IDB) *schema.Table {
	return db.Dialect().Tables().Get(reflect.TypeFor[T]())
}

func sameKey(table *schema.Table, left, right string) string {
	matches := make([]string, len(table.PKs))
	for i, key := range table.PKs {
		matches[i] = fmt.Sprintf("%s.%s = %s.%[2]s", left, key.SQLName, right)
	}
	return strings.Join(matches, " and ")
}

func names(fields []*schema.Field) string {
	quoted := make([]string, len(fields))
	for i, field := range fields {
		quoted[i] = string(field.SQLName)
	}
	return strings.Join(quoted, ", ")
}

func unnest[T any](fields []*schema.Field, rows []*T) (source string, args []any) {
	structs := make([]reflect.Value, len(rows))
	for i, row := range rows {
		structs[i] = reflect.ValueOf(row).Elem()
	}
	params := make([]string, len(fields))
	for i, field := range fields {
		array, sqlType := column(field, structs)
		params[i] = fmt.Sprintf("$%d::%s[]", i+1, sqlType)
		args = append(args, array)
	}
	return "unnest(" + strings.Join(params, ", ") + ")", args
}

// IDs passes ids to a Bun query as one bigint array, as in "id = any(?)".
func IDs(ids []int64) schema.QueryWithArgs {
	return bun.SafeQuery("?::bigint[]", pgdialect.Array(append([]int64{}, ids...)))
}

// DeleteAll deletes rows by their primary keys.
func DeleteAll[T any](ctx context.Context, tx bun.Tx, rows []*T) error {
	if len(rows) == 0 {
		return nil
	}
	table := tableOf[T](tx)
	source, args := unnest(table.PKs, rows)
	query := fmt.Sprintf("delete from %s where (%s) in (select * from %s)", table.SQLName, names(table.PKs), source)
	if _, err := tx.Tx.ExecContext(ctx, query, args...); err != nil {
		return fmt.Errorf("delete from %s: %w", table.Name, err)
	}
	return nil
}
