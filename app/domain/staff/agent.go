package staff

import (
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// AgentRoles are the roles that an agent can have. The others are about the whole fleet.
var AgentRoles = []Role{Reviewer, Support}

// Binding makes a user or a token the agent (代理商) of one customer, for good. Our own staff have the zero value.
type Binding struct {
	CustomerID int64 `bun:",nullzero"`
	// Customer is the name, which only the look-ups that show it fill in.
	Customer string `bun:",scanonly"`
}

// IsAgent reports whether there is a customer.
func (b Binding) IsAgent() bool { return b.CustomerID != 0 }

// Scope is whose things the user or token may see.
func (b Binding) Scope() customer.Scope { return customer.ScopeOf(b.CustomerID) }

// Roles lists the roles that go with the binding.
func (b Binding) Roles() []Role {
	if b.IsAgent() {
		return AgentRoles
	}
	return Roles
}

func (b Binding) check(role Role) error {
	if err := role.check(); err != nil {
		return err
	}
	if !slices.Contains(b.Roles(), role) {
		return fault.Invalid("role", "error.role_not_for_agents")
	}
	return nil
}

// changes is the binding as the log entry of a new user or token has it.
func (b Binding) changes() []shown.Change {
	return shown.Diff(shown.Values{shown.Text("customer", "")}, shown.Values{shown.Text("customer", b.Customer)})
}

// bindingTo refuses a name that is blank or unknown, since a slip must not let anybody see more or other things.
func bindingTo(ctx context.Context, db bun.IDB, customerName string) (Binding, error) {
	found, err := customer.Find(ctx, db, customer.Everyone, customerName)
	if err != nil {
		return Binding{}, err
	}
	return Binding{CustomerID: found.ID, Customer: found.Name}, nil
}

// AddAgent is AddUser for a user who sees only the customer with a name.
func AddAgent(ctx context.Context, db *store.DB, by oplog.Actor, name string, role Role, password, customerName string) (*User, error) {
	binding, err := bindingTo(ctx, db, customerName)
	if err != nil {
		return nil, err
	}
	return addUser(ctx, db, by, name, role, password, binding)
}

// CreateAgentToken is CreateToken for a token that sees only the customer with a name.
func CreateAgentToken(ctx context.Context, db *store.DB, by oplog.Actor, name string, role Role, customerName string) (string, error) {
	binding, err := bindingTo(ctx, db, customerName)
	if err != nil {
		return "", err
	}
	return createToken(ctx, db, by, name, role, binding)
}

// KnownActors are those whose names, and whose words, a scope may see. An agent knows only its own customer's users and tokens.
type KnownActors struct {
	everyone bool
	// Own are in order, and empty for staff.
	Own []oplog.Actor
}

// ActorsKnownTo loads them.
func ActorsKnownTo(ctx context.Context, db bun.IDB, scope customer.Scope) (known KnownActors, err error) {
	if scope.IsEveryone() {
		return KnownActors{everyone: true}, nil
	}
	err = db.NewRaw("select name from users where ?0 union select ?1 || name from api_tokens where ?0 order by 1",
		scope.Covers("customer_id"), tokenPrefix).Scan(ctx, &known.Own)
	if err != nil {
		return known, fmt.Errorf("list a customer's users and tokens: %w", err)
	}
	return known, nil
}

// Has reports whether an actor is among them.
func (k KnownActors) Has(actor oplog.Actor) bool { return k.everyone || slices.Contains(k.Own, actor) }

// Name is an actor as the scope sees it.
func (k KnownActors) Name(actor oplog.Actor) oplog.Actor {
	if actor == oplog.System || k.Has(actor) {
		return actor
	}
	return oplog.Staff
}
