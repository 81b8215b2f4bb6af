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

// ErrRowChanged means that another transaction has written a row since it was read without a lock.
var ErrRowChanged = errors.New("a row has changed since it was read")

// Version tells one state of a row from every later one.
type Version struct {
	ctid pgtype.TID
	xmin uint32
}

// VersionColumns is the list from which Version.Targets are filled.
const VersionColumns = "ctid, xmin"

// Targets are what Each fills from VersionColumns.
func (v *Version) Targets() []any { return []any{&v.ctid, &v.xmin} }

// Rewrite is new values for some rows of one table, each of which must still be at its version.
type Rewrite struct {
	table    *schema.Table
	fields   []*schema.Field
	versions []Version
	given    func(argsBefore int) (query string, args []any, err error)
}

// RewriteChanged writes the columns that changed in any of the rows.
func RewriteChanged[T any](db bun.IDB, edits []Edit[T], versions []Version) Rewrite {
	_, touched := compare(tableOf[T](db).DataFields, edits)
	rows := make([]*T, len(edits))
	for i, edit := range edits {
		rows[i] = edit.Now
	}
	return rewriteOf(db, touched, rows, versions)
}

// RewriteWhole writes every column but the key.
func RewriteWhole[T any](db bun.IDB, rows []*T, versions []Version) Rewrite {
	return rewriteOf(db, tableOf[T](db).DataFields, rows, versions)
}

func rewriteOf[T any](db bun.IDB, fields []*schema.Field, rows []*T, versions []Version) Rewrite {
	return Rewrite{table: tableOf[T](db), fields: fields, versions: versions, given: func(argsBefore int) (string, []any, error) {
		return selectGivenAfter(argsBefore, fields, rows)
	}}
}

// RewriteAll makes the rewrites in one statement, and finds each row by its place in its table.
// If one is no longer at its version, it fails with ErrRowChanged, and the transaction must not commit.
func RewriteAll(ctx context.Context, tx bun.Tx, rewrites ...Rewrite) error {
	rewrites = slices.DeleteFunc(slices.Clone(rewrites), func(r Rewrite) bool { return len(r.versions) == 0 || len(r.fields) == 0 })
	if len(rewrites) == 0 {
		return nil
	}
	var (
		updates, counts []string
		args            []any
		want, updated   int
	)
	for i, r := range rewrites {
		update, more, err := r.statement(len(args))
		if err != nil {
			return fmt.Errorf("rewrite %s: %w", r.table.Name, err)
		}
		args = append(args, more...)
		updates = append(updates, fmt.Sprintf("updated_%d as (%s returning true)", i, update))
		counts = append(counts, fmt.Sprintf("(select count(*) from updated_%d)", i))
		want += len(r.versions)
	}
	query := fmt.Sprintf("with %s select %s", strings.Join(updates, ", "), strings.Join(counts, " + "))
	if err := tx.Tx.QueryRowContext(ctx, query, inBinary(args)...).Scan(&updated); err != nil {
		return fmt.Errorf("rewrite %d rows: %w", want, err)
	}
	if updated != want {
		return fmt.Errorf("rewrite %d rows, of which %d were found: %w", want, updated, ErrRowChanged)
	}
	return nil
}

func (r Rewrite) statement(argsBefore int) (query string, args []any, err error) {
	given, args, err := r.given(argsBefore)
	if err != nil {
		return "", nil, err
	}
	ctids := make(pgtype.FlatArray[pgtype.TID], len(r.versions))
	xmins := make(pgtype.FlatArray[uint32], len(r.versions))
	for i, version := range r.versions {
		ctids[i] = version.ctid
		xmins[i] = version.xmin
	}
	next := argsBefore + len(args) + 1
	// "is true" keeps the planner from joining on xmin, for which it would scan the table.
	query = fmt.Sprintf(`update %[1]s set %s from (%s, unnest($%d::tid[]), unnest($%d::xid[])) excluded (%s, loaded_ctid, loaded_xmin)
		where %[1]s.ctid = loaded_ctid and (%[1]s.xmin = loaded_xmin) is true`,
		r.table.SQLName, assignAll(r.fields), given, next, next+1, names(r.fields))
	return query, append(args, ctids, xmins), nil
}
