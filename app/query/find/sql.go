package find

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/platform/store"
)

// fragment is a piece of SQL with its arguments. Bun writes those into the text, so
// the planner can match a constant from Go with the predicate of a partial index.
type fragment = schema.QueryWithArgs

var sql = bun.SafeQuery

// join puts each part in parentheses.
func join(separator string, parts []fragment) fragment {
	args := make([]any, len(parts))
	for i, part := range parts {
		args[i] = part
	}
	return sql(strings.Join(slices.Repeat([]string{"(?)"}, len(parts)), separator), args...)
}

// exists is SQL's "exists" in a form that the planner cannot turn into a hash of the whole table.
func exists(from fragment) fragment { return sql("(select true from ? limit 1) is not null", from) }

// read runs queries on one snapshot, with the planner kept to the indexes that they were
// written for, however old its statistics are. An error begins with what it was doing.
func read[T any](ctx context.Context, db *store.DB, doing string, work func(bun.Tx) (T, error)) (result T, err error) {
	err = db.Snapshot(ctx, func(tx bun.Tx) error {
		if err := keepToIndexes(ctx, tx); err != nil {
			return err
		}
		result, err = work(tx)
		return err
	})
	if err != nil {
		return result, fmt.Errorf("%s: %w", doing, err)
	}
	return result, nil
}

func keepToIndexes(ctx context.Context, tx bun.Tx) error {
	_, err := tx.ExecContext(ctx, `select set_config(name, 'off', true)
		from unnest('{enable_seqscan, enable_bitmapscan, enable_sort, enable_hashjoin, enable_mergejoin}'::text[]) name`)
	return err
}
