// Package money draws a customer's balance, statements and prices, and the margin.
package money

import (
	"context"
	"net/url"
	"time"

	"simdesk/app/domain/billing"
	"simdesk/app/query/report"
	"simdesk/views/customers"
	"simdesk/views/ui"
)

// StatementPath opens a customer's statement of the present month.
func StatementPath(w *billing.Wallet) string { return customers.Path(w.CustomerID) + "/statement" }

// PricesPath opens a customer's prices.
func PricesPath(w *billing.Wallet) string { return customers.Path(w.CustomerID) + "/prices" }

func pricePath(w *billing.Wallet, code string) string {
	return PricesPath(w) + "/" + url.PathEscape(code)
}

func paymentsPath(w *billing.Wallet) string { return customers.Path(w.CustomerID) + "/payments" }

func monthPath(w *billing.Wallet, month time.Time) string {
	return StatementPath(w) + "?month=" + month.Format(report.MonthLayout)
}

func yuanField(ctx context.Context, name, label, hint string) ui.Field {
	return ui.Field{Name: name, Label: label, Hint: hint, Unit: ui.T(ctx, "money.yuan")}
}

func monthField(name, label, hint string) ui.Field {
	return ui.Field{Name: name, Label: label, Hint: hint, Type: "month", Attrs: map[string]any{"placeholder": "YYYY-MM"}}
}

// signed shows a movement of money, with a plus where it adds to the balance.
func signed(fen int64) string {
	if fen > 0 {
		return "+" + ui.Money(fen)
	}
	return ui.Money(fen)
}
