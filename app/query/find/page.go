package find

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
)

// pageBudget is how many rows one page may test.
const pageBudget = 2500

// pageOf reads one page of a filter's list, and has load fill in its rows.
func pageOf[T any](
	ctx context.Context, db *store.DB, scope customer.Scope, f listFilter, request store.PageRequest,
	load func(context.Context, bun.Tx, customer.Scope, []store.Key) ([]T, error),
) (store.Page[T], error) {
	return read(ctx, db, "list "+f.table().name, func(tx bun.Tx) (page store.Page[T], err error) {
		after, fetch, err := request.Parse()
		if err != nil {
			return page, err
		}
		l, err := listOf(ctx, tx, scope, f, db.Clock.Now())
		if err != nil {
			return page, err
		}
		keys, err := l.pageOfKeys(ctx, tx, after, fetch-1, pageBudget)
		if err != nil {
			return page, err
		}
		page.Next = keys.Next
		if len(keys.Items) > 0 {
			page.Items, err = load(ctx, tx, scope, keys.Items)
		}
		return page, err
	})
}

// pageOfKeys returns the keys of up to size matching rows after a key, testing no more than budget.
func (l *list) pageOfKeys(ctx context.Context, tx bun.Tx, after store.Key, size, budget int64) (page store.Page[store.Key], err error) {
	if l.isKnownEmpty() {
		return page, nil
	}
	s, err := l.planScan(ctx, tx, after, size+1, budget)
	if err != nil {
		return page, err
	}
	// The row at the scan's limit comes too, whether or not it matches, since the next page starts after it.
	var rows []scanned
	if err := tx.NewRaw("select * from (?) scanned where matches or ordinal = ? limit ?", s.query(), s.limit, size+1).Scan(ctx, &rows); err != nil {
		return page, err
	}
	for _, row := range rows {
		full := int64(len(page.Items)) == size
		if row.Matches && full {
			page.Next = page.Items[size-1].Cursor()
			break
		}
		if row.Matches {
			page.Items = append(page.Items, row.Key)
		}
		if row.Ordinal == s.limit {
			page.Next = row.Cursor()
		}
	}
	return page, nil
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
	return tx.NewSelect().Model(rows).ColumnExpr("?TableColumns").
		Where("?TableAlias.id = any(?)", ids).OrderExpr("array_position(?, ?TableAlias.id)", ids)
}
