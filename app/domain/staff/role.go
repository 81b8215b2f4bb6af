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
