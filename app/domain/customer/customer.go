// Package customer keeps the customers (客户): who they are, and the names that they go by.
// Giving one a card or a device goes through package engine.
package customer

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/platform/fault"
)

// MaxName is the length of the longest name.
const MaxName = 100

// Customer is a buyer of cards and packages. An agent (代理商) is one who signs in.
type Customer struct {
	bun.BaseModel `bun:"table:customers,alias:customer"`

	ID   int64 `bun:",pk,autoincrement"`
	Name string
	// Prepaid is set on one who pays before ordering. The others are billed afterwards.
	Prepaid bool
	// CreditLimitFen is how far below zero an order may take the balance. It is nil until it is set.
	CreditLimitFen *int64
	BalanceFen     int64
	// MergedInto is the customer that it became part of, which is not itself merged.
	MergedInto int64 `bun:",nullzero"`
	CreatedAt  time.Time
}

// CreditLimit is the customer's LimitInForce.
func (c *Customer) CreditLimit() *int64 { return LimitInForce(c.Prepaid, c.CreditLimitFen) }

// LimitInForce is the credit limit that was set. Until one is, it is zero for a prepaid customer, and nil for the others.
func LimitInForce(prepaid bool, setFen *int64) *int64 {
	if prepaid && setFen == nil {
		return new(int64)
	}
	return setFen
}

// NameColumn selects, as "customer", the name for the customer_id of a Bun query's model. It is null for nobody.
const NameColumn = "(select name from customers where customers.id = ?TableAlias.customer_id) as customer"

// ParseName returns a name as it is stored. It may be blank.
func ParseName(field, typed string) (string, error) { return fault.Line(field, typed, MaxName) }

// Find returns the customer with a name or a former name, in either case.
func Find(ctx context.Context, db bun.IDB, scope Scope, typed string) (*Customer, error) {
	name, err := fault.RequiredLine("customer", typed, MaxName)
	if err != nil {
		return nil, err
	}
	return findOne(ctx, db, scope, name, bun.SafeQuery("select customer_id from customer_names where key = customer_key(?)", name))
}

// ByID returns the customer with an id, or the one that it was merged into.
func ByID(ctx context.Context, db bun.IDB, scope Scope, id int64) (*Customer, error) {
	return findOne(ctx, db, scope, strconv.FormatInt(id, 10), bun.SafeQuery("select coalesce(merged_into, id) from customers where id = ?", id))
}

func findOne(ctx context.Context, db bun.IDB, scope Scope, asked string, idQuery schema.QueryWithArgs) (*Customer, error) {
	found := new(Customer)
	err := db.NewSelect().Model(found).Where("id = (?) and ?", idQuery, scope.Covers("id")).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("error.customer_unknown", asked).On("customer")
	}
	if err != nil {
		return nil, fmt.Errorf("look up a customer: %w", err)
	}
	return found, nil
}
