package billing

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// Price is how one package is sold to one customer (客户价). The zero value of its terms is the catalogue's.
type Price struct {
	bun.BaseModel `bun:"table:customer_prices,alias:price"`

	CustomerID  int64  `bun:",pk"`
	PackageCode string `bun:",pk"`
	// PriceFen is nil for the list price.
	PriceFen *int64
	// Withheld keeps the package from the customer. What it has bought runs on.
	Withheld bool
}

// Shown is the price as its form has it.
func (p Price) Shown() shown.Values {
	var fen int64
	if p.PriceFen != nil {
		fen = *p.PriceFen
	}
	return shown.Values{shown.Money("price_fen", fen).If(p.PriceFen != nil), shown.Flag("withheld", p.Withheld)}
}

// CheckPrice refuses an amount that no package can cost. Nil passes.
func CheckPrice(fen *int64) error {
	if fen != nil && (*fen < 0 || *fen > catalog.MaxPriceFen) {
		return fault.Invalid("price_fen", "error.price_out_of_range", yuan(catalog.MaxPriceFen))
	}
	return nil
}

const withheld = "error.package_withheld"

// ErrWithheld refuses a package that is kept from a customer.
func ErrWithheld(terms *catalog.Terms, customerName string) error {
	return fault.Conflict(withheld, terms.Name, customerName).On("package_code")
}

// IsWithheld reports whether err is that refusal.
func IsWithheld(err error) bool { return hasKey(err, withheld) }

type priceKey struct {
	customerID int64
	code       string
}

// PriceList has some customers' own prices.
type PriceList map[priceKey]Price

// Prices reads the prices of some customers.
func Prices(ctx context.Context, db bun.IDB, customerIDs []int64) (PriceList, error) {
	var prices []Price
	if err := db.NewSelect().Model(&prices).Where("customer_id = any(?)", store.IDs(customerIDs)).Scan(ctx); err != nil {
		return nil, fmt.Errorf("read the prices of %d customers: %w", len(customerIDs), err)
	}
	list := make(PriceList, len(prices))
	for _, p := range prices {
		list[priceKey{p.CustomerID, p.PackageCode}] = p
	}
	return list, nil
}

// Own returns a customer's own terms for a package.
func (list PriceList) Own(customerID int64, code string) Price {
	p := list[priceKey{customerID, code}]
	p.CustomerID = customerID
	p.PackageCode = code
	return p
}

// Of returns what a package costs a customer, and whether it is offered to it.
func (list PriceList) Of(customerID int64, terms *catalog.Terms) (fen int64, offered bool) {
	offer := Offer{Terms: terms, Price: list.Own(customerID, terms.Code)}
	return offer.Fen(), !offer.Withheld
}

// SetPrice replaces a customer's terms for a package. Orders that were placed keep their prices.
func SetPrice(ctx context.Context, db *store.DB, actor oplog.Actor, p Price) error {
	if err := CheckPrice(p.PriceFen); err != nil {
		return err
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		wallets, err := LockWallets(ctx, tx, []int64{p.CustomerID})
		if err != nil {
			return err
		}
		w := wallets[p.CustomerID]
		if w == nil {
			return errNoCustomer(p.CustomerID)
		}
		stored, err := OfferOf(ctx, tx, w.CustomerID, p.PackageCode)
		if err != nil {
			return err
		}
		p.CustomerID = stored.CustomerID
		p.PackageCode = stored.PackageCode
		was := stored.Shown()
		changes := shown.Diff(was, p.Shown())
		if err := shown.Check(ctx, was); err != nil || len(changes) == 0 {
			return err
		}
		if err := p.save(ctx, tx); err != nil {
			return fmt.Errorf("save the price of %s for customer %d: %w", p.PackageCode, p.CustomerID, err)
		}
		return oplog.Write(ctx, tx, &oplog.Entry{
			At: db.Clock.Now(), Type: oplog.PriceSet, Actor: actor, CustomerID: p.CustomerID, Target: w.Name + " · " + p.PackageCode, Changes: changes,
		})
	})
}

func (p *Price) save(ctx context.Context, tx bun.Tx) (err error) {
	if p.PriceFen == nil && !p.Withheld {
		_, err = tx.NewDelete().Model(p).WherePK().Exec(ctx)
		return err
	}
	_, err = tx.NewInsert().Model(p).On("conflict (customer_id, package_code) do update").
		Set("price_fen = excluded.price_fen, withheld = excluded.withheld").Exec(ctx)
	return err
}
