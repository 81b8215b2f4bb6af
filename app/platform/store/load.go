package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/uptrace/bun"
)

// LoadAll reads the rows of a model's table that the rest of a query selects, such as
// "where id = any($1)", ready to be edited. Unlike a Bun query, it needs no reflection for each value.
func LoadAll[T any](ctx context.Context, tx BulkTx, rest string, args ...any) (edits []Edit[T], err error) {
	table := tableOf[T](tx)
	var (
		row  T
		ctid pgtype.TID
	)
	columns, targets := Columns(tx, &row)
	query := fmt.Sprintf("select %s, ctid from %s %s", columns, table.SQLName, rest)
	err = Each(ctx, tx, query, args, append(targets, &ctid), func() {
		edit := EditOf(row)
		edit.ctid = ctid
		edits = append(edits, edit)
		row = *new(T)
	})
	if err != nil {
		return nil, fmt.Errorf("load from %s: %w", table.Name, err)
	}
	return edits, nil
}

// Columns lists a model's columns for a query, and the targets with which Each fills the row from them.
func Columns[T any](db bun.IDB, row *T) (list string, targets []any) {
	fields := tableOf[T](db).Fields
	return names(fields), pointers(row, fields)
}

// Each scans every row of a query into the same targets, and calls visit. A null leaves its target as it was.
func Each(ctx context.Context, tx BulkTx, query string, args, targets []any, visit func()) error {
	return tx.Direct(func(conn *pgx.Conn) error {
		rows, err := conn.Query(ctx, query, inBinary(args)...)
		if err != nil {
			return err
		}
		defer rows.Close()
		var plans []pgtype.ScanPlan
		for i, column := range rows.FieldDescriptions() {
			plans = append(plans, conn.TypeMap().PlanScan(column.DataTypeOID, column.Format, targets[i]))
		}
		for rows.Next() {
			for i, value := range rows.RawValues() {
				if value == nil {
					continue
				}
				if err := plans[i].Scan(value, targets[i]); err != nil {
					return err
				}
			}
			visit()
		}
		return rows.Err()
	})
}

// inBinary has pgx send the parameters and read the results in binary, which is quicker than text.
// It remembers their types by the query's text, which must therefore hold no values.
func inBinary(args []any) []any { return append([]any{pgx.QueryExecModeCacheDescribe}, args...) }
