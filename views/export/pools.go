package export

import (
	"context"
	"strings"

	"simdesk/app/platform/sheet"
	"simdesk/app/query/find"
)

// Pools is the list of pools.
func Pools(ctx context.Context) []Column[*find.Pool] {
	return append([]Column[*find.Pool]{
		{"column.pool_no", func(r *find.Pool) sheet.Cell { return sheet.Identifier(r.PoolNo) }},
		{"column.customer", func(r *find.Pool) sheet.Cell { return sheet.Text(r.Customer) }},
		{"column.tags", func(r *find.Pool) sheet.Cell { return sheet.Text(strings.Join(r.Tags, ", ")) }},
		{"column.cards", func(r *find.Pool) sheet.Cell { return sheet.Number(r.Members) }},
		{"column.stopped_members", func(r *find.Pool) sheet.Cell { return sheet.Number(r.Stopped) }},
		{"column.card_limit", func(r *find.Pool) sheet.Cell { return limit(ctx, r.CardLimitBytes) }},
	}, plan(ctx, func(r *find.Pool) find.Plan { return r.Plan })...)
}

// unlessShares leaves a package's figure off the orders of cards that joined its pool, so that a column's sum has it once.
func unlessShares(order *find.Order, figure sheet.Cell) sheet.Cell {
	if order.JoinedCards > 0 {
		return sheet.Cell{}
	}
	return figure
}
