package find

import (
	"context"
	"slices"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
)

// Rows are concealed as they are loaded, so that no page, export or API body can show an agent what is for our staff.

// VisibleOperations is the SQL condition that a scope may see a row of operations.
func VisibleOperations(scope customer.Scope) schema.QueryWithArgs {
	if scope.IsEveryone() {
		return sql("true")
	}
	return sql("? and ?", scope.Covers("customer_id"), ofTypeForAgents())
}

// AgentsSee reports whether agents see entries of a type.
func AgentsSee(t oplog.Type) bool { return slices.Contains(oplog.ForAgents, t) }

// ofTypeForAgents tests an expression, which keeps the planner from the index by type.
func ofTypeForAgents() fragment { return sql("type || '' in (?)", bun.List(oplog.ForAgents)) }

// ConcealOperations is ConcealEntry for entries that VisibleOperations has passed.
func ConcealOperations(ctx context.Context, db bun.IDB, scope customer.Scope, entries []*Operation) error {
	known, err := staff.ActorsKnownTo(ctx, db, scope)
	for _, entry := range entries {
		ConcealEntry(known, &entry.Entry)
	}
	return err
}

// ConcealEntry takes out the name and the words of an actor who is not known. The system's words are carriers' errors.
func ConcealEntry(known staff.KnownActors, entry *oplog.Entry) {
	if known.Has(entry.Actor) {
		return
	}
	entry.Actor = known.Name(entry.Actor)
	entry.Note = ""
	if entry.Type == oplog.FoundStopped || entry.Type == oplog.FoundRunning {
		entry.Target = string(hold.Reasons(entry.Target).ForCustomer())
	}
}

// ConcealAlert takes out, for an agent, the account, the error, and who of our staff has seen it.
func ConcealAlert(scope customer.Scope, a *alert.Alert) {
	if scope.IsEveryone() {
		return
	}
	a.AccountID = 0
	a.Detail = ""
	if a.AcknowledgedBy != oplog.System {
		a.AcknowledgedBy = oplog.Staff
	}
}

// ConcealCard takes out, for an agent, the carrier's last error and its reasons that concern only us.
func ConcealCard(scope customer.Scope, card *fleet.Card) {
	if !scope.IsEveryone() {
		card.LastError = ""
		card.CarrierReasons = card.CarrierReasons.ForCustomer()
	}
}

// AccountsFor loads the carrier accounts. For an agent they have no names, and serve only to work out what becomes of a card.
func AccountsFor(ctx context.Context, db bun.IDB, scope customer.Scope) (carrieraccount.Accounts, error) {
	accounts, err := carrieraccount.All(ctx, db)
	if !scope.IsEveryone() {
		for _, a := range accounts {
			a.Code = ""
			a.Name = ""
		}
	}
	return accounts, err
}
