package billing

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
)

// Offer is a package with one customer's own terms for it.
type Offer struct {
	Terms *catalog.Terms
	Price
}

// Fen is what it costs the customer.
func (o Offer) Fen() int64 {
	if o.PriceFen != nil {
		return *o.PriceFen
	}
	return o.Terms.PriceFen
}

// Priced returns a copy of its terms with the customer's price.
func (o Offer) Priced() *catalog.Terms {
	terms := *o.Terms
	terms.PriceFen = o.Fen()
	return &terms
}

// Offers returns everything that is on sale, with a customer's terms. Only staff learn of what is kept from it.
func Offers(ctx context.Context, db bun.IDB, scope customer.Scope, customerID int64) (offers []Offer, err error) {
	onSale, err := catalog.OnSale(ctx, db)
	if err != nil {
		return nil, err
	}
	prices, err := Prices(ctx, db, []int64{customerID})
	if err != nil {
		return nil, err
	}
	for _, terms := range onSale {
		if own := prices.Own(customerID, terms.Code); !own.Withheld || scope.IsEveryone() {
			offers = append(offers, Offer{Terms: terms, Price: own})
		}
	}
	return offers, nil
}

// OnSaleTo is catalog.OnSale as one customer meets it: at its own prices, and without what is kept from it. Zero is no customer.
func OnSaleTo(ctx context.Context, db bun.IDB, customerID int64) (onSale []*catalog.Terms, err error) {
	offers, err := Offers(ctx, db, customer.Only(customerID), customerID)
	for _, offer := range offers {
		onSale = append(onSale, offer.Priced())
	}
	return onSale, err
}

// OfferOf returns a customer's terms for one package, withdrawn or not.
func OfferOf(ctx context.Context, db bun.IDB, customerID int64, code string) (Offer, error) {
	p, err := catalog.Find(ctx, db, code)
	if err != nil {
		return Offer{}, err
	}
	prices, err := Prices(ctx, db, []int64{customerID})
	return Offer{Terms: p.Terms, Price: prices.Own(customerID, p.Code)}, err
}

// AsSeenBy returns packages as they are to staff, and to an agent at its own prices and without those that are kept from it.
func AsSeenBy(ctx context.Context, db bun.IDB, scope customer.Scope, packages ...*catalog.Package) (seen []*catalog.Package, err error) {
	if scope.IsEveryone() {
		return packages, nil
	}
	prices, err := Prices(ctx, db, []int64{scope.CustomerID()})
	for _, p := range packages {
		if offer := (Offer{Terms: p.Terms, Price: prices.Own(scope.CustomerID(), p.Code)}); !offer.Withheld {
			own := *p
			own.Terms = offer.Priced()
			seen = append(seen, &own)
		}
	}
	return seen, err
}

// FindAsSeenBy is catalog.Find for a scope. To an agent, a package that is kept from it is as unknown as one that does not exist.
func FindAsSeenBy(ctx context.Context, db bun.IDB, scope customer.Scope, code string) (*catalog.Package, error) {
	found, err := catalog.Find(ctx, db, code)
	if err != nil {
		return nil, err
	}
	seen, err := AsSeenBy(ctx, db, scope, found)
	if err != nil {
		return nil, err
	}
	if len(seen) == 0 {
		return nil, catalog.ErrUnknown(found.Code)
	}
	return seen[0], nil
}
