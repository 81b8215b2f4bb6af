package outcome

import (
	"context"

	"simdesk/app/domain/catalog"
	"simdesk/views/ui"
)

// Allowance is the data that a package gives, and how often.
func Allowance(ctx context.Context, t *catalog.Terms) string {
	if t.Unlimited() {
		return ui.T(ctx, "desk.unlimited")
	}
	switch amount := ui.Bytes(t.AllowanceBytes); t.Reset {
	case catalog.Daily:
		return ui.T(ctx, "desk.a_day", amount)
	case catalog.Monthly:
		return ui.T(ctx, "desk.a_month", amount)
	default:
		return amount
	}
}

// Offer sums a package up: its data, length and price.
func Offer(ctx context.Context, t *catalog.Terms) string {
	return Contents(ctx, t) + " · " + ui.Money(t.PriceFen)
}

// Contents is Offer without the price.
func Contents(ctx context.Context, t *catalog.Terms) string {
	length := ui.T(ctx, "desk.addon")
	switch t.Calendar {
	case catalog.NaturalMonth:
		length = ui.T(ctx, "desk.months", t.Duration)
	case catalog.ByDay:
		length = ui.T(ctx, "ui.days", t.Duration)
	}
	switch {
	case t.StartOnFirstUse:
		length = ui.T(ctx, "first_use.offer", length)
	case t.EndsWithPeriod:
		length = ui.T(ctx, "first_use.offer_period", length)
	}
	if t.PerCard {
		return ui.T(ctx, "pools.for_each_card", Allowance(ctx, t)) + " · " + length
	}
	return Allowance(ctx, t) + " · " + length
}
