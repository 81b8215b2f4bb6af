package engine

import (
	"cmp"
	"slices"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

// agentActions are the log entries that an agent (代理商) may cause. Whatever else is asked of the engine in its scope is refused.
// An order that is to start now logs EndedEarly or StartedByHand.
var agentActions = []oplog.Type{
	oplog.Ordered, oplog.EndedEarly, oplog.StartedByHand, oplog.Cancelled, oplog.HoldSet, oplog.HoldLifted, oplog.AutoRenewOn, oplog.AutoRenewOff,
}

var (
	errStoppedByStaff = fault.New(fault.CodeForbidden, "error.stopped_by_staff")
	errStaffCancels   = fault.New(fault.CodeForbidden, "error.staff_cancels")
)

func (c *Change) byAgent() bool { return !c.Scope().IsEveryone() }

// checkInScope repeats, under the lock, the look-up's check that a card, device or pool is the agent's.
func (c *Change) checkInScope(subjectID int64) error {
	if !c.byAgent() {
		return nil
	}
	if !c.Scope().Sees(c.customerOf(subjectID)) {
		return fleet.ErrNotInScope
	}
	return nil
}

// actOnHolders applies an action to those of some holders that are in scope, and refuses the others.
func (c *Change) actOnHolders(ids []int64, action HolderAction) (Refusals, error) {
	inScope := slices.DeleteFunc(slices.Clone(ids), func(id int64) bool { return c.checkInScope(id) != nil })
	refusals, err := action(c, inScope)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if c.checkInScope(id) != nil {
			refusals[id] = fleet.ErrNotInScope
		}
	}
	return refusals, nil
}

// checkHolderInScope is checkInScope for what a card shares, too.
func (c *Change) checkHolderInScope(id int64) error {
	if card := c.cards[id]; card != nil {
		return cmp.Or(c.checkInScope(id), c.checkInScope(card.PayerID()))
	}
	return c.checkInScope(id)
}

// checkAgentsActions keeps an event from being written if it has done more than an agent may, or to another's things.
// Every action is logged, so one that forgets its own check fails here.
func (c *Change) checkAgentsActions() error {
	if !c.byAgent() {
		return nil
	}
	for _, entry := range c.writes.entries {
		if entry.Actor == oplog.System {
			continue
		}
		if err := c.checkInScope(entry.SubjectID); err != nil {
			return err
		}
		if !slices.Contains(agentActions, entry.Type) {
			return customer.ErrStaffOnly
		}
	}
	return nil
}

// heldByStaff reports whether a stop by hand stands that no agent may lift.
func heldByStaff(card *fleet.Card) bool { return card.Holds.Has(hold.Manual) && !card.StoppedByAgent }

// resumeAsAgent lifts the agents' own stop and nothing else. In particular it does not take over a stop that was found at the carrier,
// as it would if an agent could stop such a card and then resume it as staff do.
func (c *Change) resumeAsAgent(card *fleet.Card, reason string) error {
	stoppedByOthers := card.Network == hold.NetworkStopped && card.StopOwner != hold.Us
	switch {
	case heldByStaff(card), stoppedByOthers && !card.Holds.Has(hold.Manual):
		return errStoppedByStaff
	case card.CauseBesidesManual() == hold.CardLimit:
		return fault.Conflict("error.supplier_raises_card_limit")
	case card.CauseBesidesManual() != "":
		return fault.Conflict("error.order_before_resuming")
	case !card.Holds.Has(hold.Manual):
		return nil
	}
	c.liftByHand(card, reason)
	card.ResumeAskedBy = c.request.actor
	return nil
}

// MayCancel reports whether a scope may cancel a pending package. An agent may not take back
// what another customer paid for, or one on which its cards are already running.
func MayCancel(scope customer.Scope, u *subscription.PackageUsage) bool {
	return scope.IsEveryone() || scope.Sees(u.CustomerID) && !u.AwaitsFirstUse() && !u.Owed()
}
