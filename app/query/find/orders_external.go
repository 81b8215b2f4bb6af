package find

import (
	"context"
	"slices"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
)

// ordersKnownAs returns the orders with some text as their own number, or as that of another system.
func ordersKnownAs(ctx context.Context, db *store.DB, scope customer.Scope, text string) ([]*Order, error) {
	own, err := ordersNumbered(ctx, db, scope, text)
	if err != nil {
		return nil, err
	}
	external, err := Orders(ctx, db, scope, OrderFilter{ExternalNo: text}, store.PageRequest{Size: searchSize})
	return slices.Concat(own, slices.DeleteFunc(external.Items, func(o *Order) bool { return len(own) > 0 && o.ID == own[0].ID })), err
}

// TermsAsSold is the package's terms, with the price that was paid. A pool's shares are taken together.
func (o *Order) TermsAsSold() *catalog.Terms {
	sold := *o.Usage
	if o.JoinedCards > 0 {
		sold.SetShares(o.JoinedCards)
	}
	terms := *sold.Terms
	terms.PerCard = terms.PerCard && !sold.IsShared()
	terms.PriceFen = o.PriceFen
	return &terms
}
