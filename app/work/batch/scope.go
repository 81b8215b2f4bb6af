package batch

import (
	"context"
	"slices"
	"strings"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
)

// AgentActions are those that an agent with the role support may start on many of its cards. It may also poll one card.
var AgentActions = []Action{Order, Renew, AutoRenew, Stop, Resume, Tag}

// Scoped returns the runner as it serves one person or program.
func (r *Runner) Scoped(scope customer.Scope) *Runner {
	scoped := *r
	scoped.Engine = r.Engine.Scoped(scope)
	return &scoped
}

// scope is that of whoever asks.
func (r *Runner) scope() customer.Scope { return r.Engine.Scope() }

// scope is that in which the batch picks its cards and acts on them, whichever worker carries it on.
func (b *Batch) scope() customer.Scope { return customer.ScopeOf(b.CustomerID) }

func (r *Runner) engineOf(b *Batch) *engine.Engine { return r.Engine.Scoped(b.scope()) }

// checkAsker refuses what is not for a role. Our own support may poll one card, and no more.
func (r Request) checkAsker(scope customer.Scope, role staff.Role) error {
	pollsOneCard := r.Action == Poll && r.Filter == nil && !r.ofDevices() && len(r.ICCIDs) <= 1 && !slices.ContainsFunc(r.ICCIDs, isRange)
	switch {
	case scope.IsEveryone() && !pollsOneCard:
		return role.Require(staff.Operator)
	case scope == customer.Scope{}:
		return customer.ErrStaffOnly
	case pollsOneCard, slices.Contains(AgentActions, r.Action):
		return role.Require(staff.Support)
	case r.Action == Poll:
		return fault.New(fault.CodeForbidden, "error.one_card_at_a_time")
	default:
		return customer.ErrStaffOnly
	}
}

// termsFor returns a package that is on sale as a scope meets it: an agent at its own price, and not at all if it is kept from it.
func termsFor(ctx context.Context, db bun.IDB, scope customer.Scope, code string) (*catalog.Terms, error) {
	p, err := billing.FindAsSeenBy(ctx, db, scope, code)
	if err != nil {
		return nil, err
	}
	return p.TermsOnSale()
}

// withKey is the condition for the batch that a scope has started with a key.
func withKey(scope customer.Scope, key string) schema.QueryWithArgs {
	return bun.SafeQuery("key = ? and coalesce(customer_id, 0) = ?", key, scope.CustomerID())
}

// countPoll holds an agent to its rate. A poll that is only sent again under its key does not come here.
func (b *Batch) countPoll(ctx context.Context, tx bun.Tx, items []*Item) error {
	if b.Action != Poll {
		return nil
	}
	for _, item := range items {
		if err := customer.CountCheck(ctx, tx, b.scope(), customer.Poll, item.CardID); err != nil {
			return err
		}
	}
	return nil
}

// conceal takes the names of our staff out of batches, for an agent.
func conceal(ctx context.Context, db bun.IDB, scope customer.Scope, batches ...*Batch) error {
	known, err := staff.ActorsKnownTo(ctx, db, scope)
	for _, b := range batches {
		b.CreatedBy = known.Name(b.CreatedBy)
		b.CancelledBy = known.Name(b.CancelledBy)
	}
	return err
}

// concealItems takes the carriers' own words out of items, for an agent.
func concealItems(scope customer.Scope, items []*Item) {
	for _, item := range items {
		fromCarrier := item.Fault != nil && (item.Fault.Key == checkFailed || strings.HasPrefix(item.Fault.Key, checkFailures))
		if fromCarrier && !scope.IsEveryone() {
			item.Fault = fault.Conflict("error.check_unanswered")
		}
	}
}
