package export

import (
	"context"

	"simdesk/app/platform/sheet"
	"simdesk/app/query/find"
)

// Cancellations is the cards to cancel. It goes to the carrier, so it says nothing of customers or packages.
func Cancellations(ctx context.Context) []Column[*find.Card] {
	return []Column[*find.Card]{
		{"column.iccid", func(r *find.Card) sheet.Cell { return sheet.Identifier(r.ICCID) }},
		{"column.msisdn", func(r *find.Card) sheet.Cell { return sheet.Identifier(r.MSISDN) }},
		{"column.account", func(r *find.Card) sheet.Cell { return sheet.Identifier(r.Account.Code) }},
		{"column.carrier_state", func(r *find.Card) sheet.Cell { return word(ctx, "desk.carrier.", r.CarrierState) }},
		{"column.retired_at", func(r *find.Card) sheet.Cell { return sheet.Time(r.RetiredAt) }},
	}
}
