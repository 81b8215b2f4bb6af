package lists

import (
	"context"

	"github.com/a-h/templ"

	"simdesk/app/query/find"
	"simdesk/views/ui"
)

// OrderTable draws a few orders for another page.
func OrderTable(ctx context.Context, orders []*find.Order) templ.Component {
	return orderTable(ui.List{Rows: len(orders), Empty: ui.T(ctx, "customers.no_orders")}, orders)
}
