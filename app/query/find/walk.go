// Package find lists, counts and searches cards, devices, orders, alerts and the
// operation log, with work that does not grow with the fleet.
//
// A list follows the index of its narrowest criterion, and tests the others on a
// limited number of rows. If that does not fill a page, the page comes back short,
// or even empty, with a cursor to carry on from. Only a blank cursor ends a list.
package find

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/platform/store"
)

// pageBudget is how many rows one page may test.
const pageBudget = 2500

// CountCap is the most that pages count. Beyond it they show "10,000+".
const CountCap = 10_000

// Count is how many rows match.
type Count struct {
	N int64
	// More is set when counting stopped early, so that N is only a lower bound.
	More bool
}

type fragment = schema.QueryWithArgs

var sql = bun.SafeQuery

func join(separator string, parts []fragment) fragment {
	args := make([]any, len(parts))
	for i, part := range parts {
		args[i] = part
	}
	return sql(strings.Join(slices.Repeat([]string{"(?)"}, len(parts)), separator), args...)
}

// read runs queries on one snapshot, with the planner kept to the indexes that
// they were written for, however old its statistics are.
func read[T any](ctx context.Context, db *store.DB, work func(bun.Tx) (T, error)) (result T, err error) {
	err = db.Snapshot(ctx, func(tx bun.Tx) error {
		_, err := tx.ExecContext(ctx, `select set_config(name, 'off', true)
			from unnest('{enable_seqscan, enable_bitmapscan, enable_sort, enable_hashjoin, enable_mergejoin}'::text[]) name`)
		if err == nil {
			result, err = work(tx)
		}
		return err
	})
	return result, err
}

// source selects the keys (at, id) of up to limit rows that follow a key, in the list's order.
type source func(after store.Key, limit int64) fragment

// criterion is one condition of a filter.
type criterion struct {
	// test is the condition on a row of the list's table, which is called "listed".
	test fragment
	// rows yields those that pass, from an index. It is nil where there is none.
	rows source
	// counted selects how many pass, up to limit at least, where that is quicker than reading rows.
	counted func(limit int64) fragment
	// size is how many those are, where that is known without reading them.
	size int64
	// loose is set when rows also yields some that do not pass.
	loose bool
	// ownOrder is set when rows come by a time of their own, in a list that is otherwise by id.
	ownOrder bool
}

// list is a table's rows that meet all the criteria, newest first.
type list struct {
	table string
	// time is the column that orders it ahead of id, if any. The rows lie from from up to, but not at, to.
	time     string
	from, to time.Time
	criteria []criterion
}

// narrowest returns the position of the criterion whose index to follow, or -1 for the table's own order.
func (l *list) narrowest(ctx context.Context, tx bun.Tx, after store.Key, budget int64) (int, error) {
	var usable []int
	for i, c := range l.criteria {
		// A list keeps the order in which it began, and its cursor tells which that was.
		if c.rows != nil && (after.ID == 0 || l.time != "" || c.ownOrder != after.At.IsZero()) {
			usable = append(usable, i)
		}
	}
	if len(usable) == 0 {
		return -1, nil
	}
	// The first is followed unless another is small, so it is measured last, and only against such a one.
	best := usable[0]
	for _, i := range slices.Backward(usable) {
		if i == best {
			break
		}
		size := l.criteria[i].size
		if size == 0 {
			if err := tx.NewRaw("select count(*) from (?) keys", l.criteria[i].rows(after, budget+1)).Scan(ctx, &size); err != nil {
				return 0, err
			}
		}
		if size <= budget {
			best, budget = i, size
		}
	}
	return best, nil
}

// tested selects the keys that follow one, each with its place and whether it
// matches. It returns how many it looks at: want, or budget if some may not match.
func (l *list) tested(ctx context.Context, tx bun.Tx, after store.Key, want, budget int64) (query fragment, limit int64, err error) {
	followed, err := l.narrowest(ctx, tx, after, budget)
	if err != nil {
		return query, 0, err
	}
	rows := l.inOrder(index{})
	var tests []fragment
	for i, c := range l.criteria {
		if i == followed {
			rows = c.rows
		}
		if i != followed || c.loose {
			tests = append(tests, c.test)
		}
	}
	matches, limit := sql("true"), want
	if len(tests) > 0 {
		key := sql("id = keys.id")
		if l.time != "" {
			key = sql("? = keys.at and ?", bun.Ident(l.time), key)
		}
		// The tests stand outside "where", so that the row is looked up by its key and nothing else.
		matches, limit = sql("(select ? from ? listed where ?) is true", join(" and ", tests), bun.Ident(l.table), key), budget
	}
	return sql("select at, id, row_number() over () as place, ? as matches from (?) keys", matches, rows(after, limit)), limit, nil
}

// found is "exists" in a form that the planner cannot turn into a hash of the whole table.
func found(from fragment) fragment { return sql("(select true from ? limit 1) is not null", from) }

// keys returns the keys of up to size matching rows after a key, testing no more than budget.
func (l *list) keys(ctx context.Context, tx bun.Tx, after store.Key, size, budget int64) (page store.Page[store.Key], err error) {
	tested, limit, err := l.tested(ctx, tx, after, size+1, budget)
	if err != nil {
		return page, err
	}
	var rows []struct {
		store.Key
		Place   int64
		Matches bool
	}
	if err := tx.NewRaw("select * from (?) tested where matches or place = ? limit ?", tested, limit, size+1).Scan(ctx, &rows); err != nil {
		return page, err
	}
	for _, row := range rows {
		if row.Matches && int64(len(page.Items)) == size {
			page.Next = page.Items[size-1].Cursor()
			break
		}
		if row.Matches {
			page.Items = append(page.Items, row.Key)
		}
		if row.Place == limit {
			page.Next = row.Cursor()
		}
	}
	return page, nil
}

// count counts the matches up to most, and tests little more than that many rows.
func (l *list) count(ctx context.Context, tx bun.Tx, most int64) (count Count, err error) {
	if len(l.criteria) == 1 && l.criteria[0].counted != nil {
		err = tx.NewRaw("?", l.criteria[0].counted(most+1)).Scan(ctx, &count.N)
		return Count{N: min(count.N, most), More: count.N > most}, err
	}
	tested, limit, err := l.tested(ctx, tx, store.Key{}, most+1, max(most+1, pageBudget))
	if err != nil {
		return count, err
	}
	var looked int64
	err = tx.NewRaw("select count(*) filter (where matches), count(*) from (?) tested", tested).Scan(ctx, &count.N, &looked)
	return Count{N: min(count.N, most), More: count.N > most || looked == limit}, err
}

// pageOf reads one page of the list that describe returns, and has load fill in its rows.
func pageOf[T any](
	ctx context.Context, db *store.DB, request store.PageRequest,
	describe func(context.Context, bun.Tx, time.Time) (*list, error),
	load func(context.Context, bun.Tx, []store.Key) ([]T, error),
) (store.Page[T], error) {
	return read(ctx, db, func(tx bun.Tx) (page store.Page[T], err error) {
		after, fetch, err := request.Parse()
		if err != nil {
			return page, err
		}
		l, err := describe(ctx, tx, db.Clock.Now())
		if err != nil {
			return page, err
		}
		keys, err := l.keys(ctx, tx, after, fetch-1, pageBudget)
		page.Next = keys.Next
		if err == nil && len(keys.Items) > 0 {
			page.Items, err = load(ctx, tx, keys.Items)
		}
		return page, err
	})
}

func idsOf(keys []store.Key) []int64 {
	ids := make([]int64, len(keys))
	for i, key := range keys {
		ids[i] = key.ID
	}
	return ids
}

// selectByID selects models in the order of their keys.
func selectByID[T any](tx bun.Tx, rows *[]T, keys []store.Key) *bun.SelectQuery {
	ids := store.IDs(idsOf(keys))
	return tx.NewSelect().Model(rows).ColumnExpr("?TableAlias.*").
		Where("?TableAlias.id = any(?)", ids).OrderExpr("array_position(?, ?TableAlias.id)", ids)
}
