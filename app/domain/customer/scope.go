package customer

import (
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/platform/fault"
)

// Scope says whose things a person or a program may see: everyone's, or one customer's.
// Every look-up and list takes one. The zero value sees nothing.
type Scope struct {
	everyone   bool
	customerID int64
}

// Everyone is the scope of our own staff, and of work that runs by itself.
var Everyone = Scope{everyone: true}

// Only is the scope of one customer's agents.
func Only(customerID int64) Scope { return Scope{customerID: customerID} }

// ScopeOf is the scope of a user, token or batch that is bound to a customer, or with zero to none.
func ScopeOf(boundTo int64) Scope {
	if boundTo == 0 {
		return Everyone
	}
	return Only(boundTo)
}

// IsEveryone reports whether the scope is that of staff.
func (s Scope) IsEveryone() bool { return s.everyone }

// CustomerID is the one customer of the scope, or zero.
func (s Scope) CustomerID() int64 { return s.customerID }

// Sees reports whether a customer's things are in the scope. Zero stands for things that have no customer.
func (s Scope) Sees(customerID int64) bool {
	return s.everyone || s.customerID != 0 && s.customerID == customerID
}

// Covers is Sees as an SQL condition on a column.
func (s Scope) Covers(column bun.Safe) schema.QueryWithArgs {
	if s.everyone {
		return bun.SafeQuery("true")
	}
	return bun.SafeQuery("? = ?", column, s.customerID)
}

// CoversLedger is Covers for a row of usage_entries, which is the customer's who had the card at the time.
func (s Scope) CoversLedger() schema.QueryWithArgs {
	if s.everyone {
		return bun.SafeQuery("true")
	}
	return bun.SafeQuery("(customer_id <> 0 and (customer_id = ?0 or ledger_customer(card_id, customer_id) = ?0))", s.customerID)
}

// ErrStaffOnly refuses an agent something that only our staff may do, on a thing that it can see.
var ErrStaffOnly = fault.New(fault.CodeForbidden, "error.forbidden")

// RequireEveryone refuses any scope but that of staff.
func (s Scope) RequireEveryone() error {
	if !s.everyone {
		return ErrStaffOnly
	}
	return nil
}
