package find

import (
	"cmp"
	"context"
	"fmt"
	"net/url"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
)

// MaxCustomerCards is where the list of customers stops counting the cards of one.
const MaxCustomerCards = 1000

// CustomerFilter picks the customers that meet all its fields.
type CustomerFilter struct {
	// Query is any part of a name or a former name, and Name a whole one.
	Query, Name string
	Prepaid     Switch
	// Owing picks by whether the balance is below zero.
	Owing Switch
	// Low picks by billing.Wallet.IsLow.
	Low Switch
}

// ParseCustomerFilter reads the customer list's query parameters, and refuses any others.
func ParseCustomerFilter(values url.Values) (f CustomerFilter, err error) {
	err = params{
		"q": &f.Query, "name": &f.Name, "prepaid": (*string)(&f.Prepaid), "owing": (*string)(&f.Owing), "low": (*string)(&f.Low),
	}.parse(values)
	return f, cmp.Or(err, blankOr("prepaid", f.Prepaid, Switches...), blankOr("owing", f.Owing, Switches...), blankOr("low", f.Low, Switches...))
}

// Customer is a customer with what a list shows of it.
type Customer struct {
	customer.Customer `bun:",extend"`

	Aliases []string `bun:",scanonly,array"`
	// Cards stops once it is past MaxCustomerCards.
	Cards int64 `bun:",scanonly"`
	// Merging is set while the cards or history of another customer are still on their way to it.
	Merging bool `bun:",scanonly"`
}

// Customers returns a page of customers, newest first. It leaves out those that were merged into others.
func Customers(ctx context.Context, db *store.DB, scope customer.Scope, f CustomerFilter, page store.PageRequest) (store.Page[*Customer], error) {
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*Customer]{}, err
	}
	var found []*Customer
	query := selectCustomers(db, scope, &found).Limit(fetch)
	if after.ID != 0 {
		query.Where("id < ?", after.ID)
	}
	if f.Query != "" {
		query.Where("id = any(array(?))", customer.NamedWith(f.Query))
	}
	if f.Name != "" {
		query.Where("id = (select customer_id from customer_names where key = customer_key(?))", f.Name)
	}
	if f.Prepaid != "" {
		query.Where("prepaid = ?", f.Prepaid == On)
	}
	if f.Owing != "" {
		query.Where("(balance_fen < 0) = ?", f.Owing == On)
	}
	if f.Low != "" {
		query.Where("low_balance = ?", f.Low == On)
	}
	if err := query.Scan(ctx); err != nil {
		return store.Page[*Customer]{}, fmt.Errorf("list the customers: %w", err)
	}
	return store.Cut(page, found, func(c *Customer) store.Key { return store.Key{ID: c.ID} }), nil
}

// CustomerByID returns the customer with an id, or the one that it was merged into.
func CustomerByID(ctx context.Context, db *store.DB, scope customer.Scope, id int64) (*Customer, error) {
	known, err := customer.ByID(ctx, db, scope, id)
	if err != nil {
		return nil, err
	}
	var found []*Customer
	if err := selectCustomers(db, scope, &found).Where("id = ?", known.ID).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load customer %d: %w", id, err)
	}
	if len(found) == 0 { // It was merged between the two queries.
		return CustomerByID(ctx, db, scope, known.ID)
	}
	return found[0], nil
}

func selectCustomers(db bun.IDB, scope customer.Scope, into *[]*Customer) *bun.SelectQuery {
	query := db.NewSelect().Model(into).ColumnExpr("?TableColumns")
	if scope.IsEveryone() { // A former name may be that of another firm.
		query.ColumnExpr(customer.AliasesColumn)
	}
	return query.
		ColumnExpr(`(select count(*) from (
			select from cards where customer_id >= customer.id and customer_id <= customer.id order by customer_id, id limit ?) first) as cards`, MaxCustomerCards+1).
		ColumnExpr("id in (select (select merged_into from customers where id = customer_id) from customer_merges) as merging").
		Where("merged_into is null and ?", scope.Covers("id")).OrderExpr("id desc")
}
