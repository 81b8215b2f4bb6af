// Package staff knows who may use the console and the API: users, their
// sign-ins, and API tokens. Its lifetimes and limits run on real time, so that
// moving the sandbox's clock signs nobody out.
package staff

import (
	"slices"

	"simdesk/app/platform/fault"
)

// Role says what a user or a token may do. Each role includes those below it.
type Role string

// The roles.
const (
	Reviewer Role = "reviewer"
	Support  Role = "support"
	Operator Role = "operator"
	Admin    Role = "admin"
)

// Roles lists the roles, lowest first.
var Roles = []Role{Reviewer, Support, Operator, Admin}

// AtLeast reports whether r includes least. It is false when either is no role.
func (r Role) AtLeast(least Role) bool {
	needed := slices.Index(Roles, least)
	return needed >= 0 && slices.Index(Roles, r) >= needed
}

// Require is AtLeast as a fault.
func (r Role) Require(least Role) error {
	if !r.AtLeast(least) {
		return fault.New(fault.CodeForbidden, "error.forbidden")
	}
	return nil
}

func (r Role) check() error {
	if !r.AtLeast(Reviewer) {
		return fault.Invalid("role", "error.role_unknown")
	}
	return nil
}

// RefundsPart reports whether the role may refund less of a voided order than was paid.
func (r Role) RefundsPart() bool { return r.CheckRefund(new(int64)) == nil }

// CheckRefund refuses a refund of only so much to a role that may not give one. Nil stands for all that was paid.
func (r Role) CheckRefund(partFen *int64) error {
	if partFen == nil {
		return nil
	}
	return r.Require(Admin)
}
