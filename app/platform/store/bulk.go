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

// The functions here write many Bun models in one statement, with one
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
		return f.AutoIncrement || nullInAll(f, rows)
	})
	given, args, err := selectGiven(fields, rows)
	if err != nil {
		return fmt.Errorf("insert into %s: %w", table.Name, err)
	}
	query := fmt.Sprintf("insert into %s (%s) %s %s", table.SQLName, names(fields), given, suffix)
	if _, err := tx.Tx.ExecContext(ctx, query, inBinary(args)...); err != nil {
		return fmt.Errorf("insert into %s: %w", table.Name, err)
	}
	return nil
}

func nullInAll[T any](field *schema.Field, rows []*T) bool {
	isSet := func(row *T) bool { return !isZero(field, reflect.ValueOf(row).Elem().FieldByIndex(field.Index)) }
	return zeroIsNull(field) && !slices.ContainsFunc(rows, isSet)
}

// PutAll is InsertAll with "on conflict do update" and the given assignments, for rows that mostly exist: a plain update costs less.
func PutAll[T any](ctx context.Context, tx bun.Tx, rows []*T, assignments string) error {
	if len(rows) == 0 {
		return nil
	}
	table := tableOf[T](tx)
	missing, err := updateExisting(ctx, tx, rows, assignments)
	if err != nil {
		return fmt.Errorf("update %s: %w", table.Name, err)
	}
	return InsertAll(ctx, tx, missing, fmt.Sprintf("on conflict (%s) do update set %s", names(table.PKs), assignments))
}

// updateExisting returns the rows that it did not find.
func updateExisting[T any](ctx context.Context, tx bun.Tx, rows []*T, assignments string) (missing []*T, err error) {
	table := tableOf[T](tx)
	given, args, err := selectGiven(table.Fields, rows)
	if err != nil {
		return nil, err
	}
	places := make([]int64, len(rows))
	for i := range places {
		places[i] = int64(i)
	}
	query := fmt.Sprintf(`with updated as (update %s set %s from (%s, unnest($%d::bigint[])) excluded (%s, given_place) where %s returning given_place)
		select unnest($%[4]d::bigint[]) except select given_place from updated order by 1`,
		table.SQLName, assignments, given, len(args)+1, names(table.Fields), sameKey(table, string(table.SQLName), "excluded"))
	notFound, err := tx.Tx.QueryContext(ctx, query, inBinary(append(args, places))...)
	if err != nil {
		return nil, err
	}
	defer notFound.Close()
	for notFound.Next() {
		var place int
		if err := notFound.Scan(&place); err != nil {
			return nil, err
		}
		missing = append(missing, rows[place])
	}
	return missing, notFound.Err()
}

// ExecOver runs a statement that reads rows as the table "given".
func ExecOver[T any](ctx context.Context, tx bun.Tx, rows []T, statement string, args ...any) error {
	fields := tableOf[T](tx).Fields
	pointers := make([]*T, len(rows))
	for i := range rows {
		pointers[i] = &rows[i]
	}
	given, columns, err := selectGivenAfter(len(args), fields, pointers)
	if err != nil {
		return err
	}
	_, err = tx.Tx.ExecContext(ctx, fmt.Sprintf("with given (%s) as (%s) %s", names(fields), given, statement), inBinary(append(args, columns...))...)
	return err
}

// NextIDs takes n ids from a table's identity column, for rows that others
// must name before they are inserted.
func NextIDs(ctx context.Context, db bun.IDB, table string, n int) (ids []int64, err error) {
	err = db.NewRaw("select nextval((select pg_get_serial_sequence(?, 'id')::regclass)) from generate_series(1, ?)", table, n).Scan(ctx, &ids)
	if err != nil {
		return nil, fmt.Errorf("take %d ids of %s: %w", n, table, err)
	}
	return ids, nil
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
	given, args, err := selectGiven(table.PKs, rows)
	if err != nil {
		return fmt.Errorf("delete from %s: %w", table.Name, err)
	}
	query := fmt.Sprintf("delete from %s where (%s) in (%s)", table.SQLName, names(table.PKs), given)
	if _, err := tx.Tx.ExecContext(ctx, query, inBinary(args)...); err != nil {
		return fmt.Errorf("delete from %s: %w", table.Name, err)
	}
	return nil
}
