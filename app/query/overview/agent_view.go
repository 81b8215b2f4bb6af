package overview

import (
	"slices"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/subscription"
	"simdesk/app/query/find"
)

// keepToScope takes out of a loaded holder what an agent may not see. Of a former customer's packages,
// it keeps those on which the cards run or will. A card that is the agent's, in a device that is not, is shown as if it were alone.
func (h *Holder) keepToScope() {
	if h.Scope.IsEveryone() {
		return
	}
	if !h.Scope.Sees(h.CustomerID) {
		h.Device = nil
	}
	h.Cards = slices.DeleteFunc(h.Cards, func(card *Card) bool { return !h.Scope.Sees(card.CustomerID) })
	for _, card := range h.Cards {
		find.ConcealCard(h.Scope, card.Card)
	}
	h.Packages = slices.DeleteFunc(h.Packages, func(u *subscription.PackageUsage) bool {
		return u.Status >= subscription.Expired && !h.Scope.Sees(u.CustomerID)
	})
	for _, u := range h.Packages {
		u.LastError = ""
	}
}

// ownPoolDays is the condition on a pool's sums, which name no customer. An agent sees the days that began after another last had the pool.
func (h *Holder) ownPoolDays() schema.QueryWithArgs {
	if h.Scope.IsEveryone() {
		return bun.SafeQuery("true")
	}
	return bun.SafeQuery("day >= all (select left_at from past_customers where holder_id = ? and customer_id <> ?)", h.ID, h.Scope.CustomerID())
}
