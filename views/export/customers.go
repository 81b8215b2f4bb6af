package export

import (
	"context"
	"strings"

	"simdesk/app/platform/sheet"
	"simdesk/app/query/find"
)

// Customers is the list of customers.
func Customers(ctx context.Context) []Column[*find.Customer] {
	return []Column[*find.Customer]{
		{"customers.id", func(r *find.Customer) sheet.Cell { return sheet.Number(r.ID) }},
		{"column.customer", func(r *find.Customer) sheet.Cell { return sheet.Text(r.Name) }},
		{"field.aliases", func(r *find.Customer) sheet.Cell { return sheet.Text(strings.Join(r.Aliases, "; ")) }},
		{"field.prepaid", func(r *find.Customer) sheet.Cell { return yesOrNo(ctx, r.Prepaid) }},
		{"customers.credit_yuan", func(r *find.Customer) sheet.Cell {
			if limit := r.CreditLimit(); limit != nil {
				return yuan(*limit)
			}
			return sheet.Cell{}
		}},
		{"customers.balance_yuan", func(r *find.Customer) sheet.Cell { return yuan(r.BalanceFen) }},
		{"customers.since", func(r *find.Customer) sheet.Cell { return sheet.Time(r.CreatedAt) }},
	}
}
