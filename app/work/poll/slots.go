package poll

import (
	"slices"
	"sync"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/schedule"
)

// heldLeases are the ids of a process's own leases.
type heldLeases struct{ ids sync.Map }

func (h *heldLeases) add(l *callbudget.Lease)    { h.ids.Store(l.ID, true) }
func (h *heldLeases) remove(l *callbudget.Lease) { h.ids.Delete(l.ID) }

func (h *heldLeases) among(leases []*callbudget.Lease) []*callbudget.Lease {
	return slices.DeleteFunc(slices.Clone(leases), func(l *callbudget.Lease) bool {
		_, own := h.ids.Load(l.ID)
		return !own
	})
}

// slots is how many concurrent calls a new lease of a kind may make, within
// both the limit on all workers and the connections of this one. A carrier
// that takes one call at a time gets one lease at a time, of whatever kind.
func (s *claimState) slots(kind schedule.Kind) int {
	slots := min(s.share(kind, s.concurrency[kind.LimitedAs()], s.leases), s.share(kind, carrier.MaxConnections, s.held))
	switch {
	case !s.account.Protocol().OneAtATime:
		return slots
	case slices.ContainsFunc(s.leases, func(l *callbudget.Lease) bool { return l.AccountID == s.account.ID }):
		return 0
	default:
		return min(slots, 1)
	}
}

// share is what is left of a limit on some leases. Accounts with work divide it evenly,
// and some is kept for those with none, so that a carrier that hangs cannot hold every slot.
func (s *claimState) share(kind schedule.Kind, limit int, leases []*callbudget.Lease) int {
	used := 0
	own := 0
	busy := map[int64]bool{s.account.ID: true}
	for _, lease := range leases {
		if lease.Kind == kind {
			used += lease.Slots
			busy[lease.AccountID] = true
			if lease.AccountID == s.account.ID {
				own += lease.Slots
			}
		}
	}
	for _, lane := range s.lanes {
		if lane.Kind == kind {
			busy[lane.AccountID] = true
		}
	}
	kept := min(limit/2, (s.accounts-len(busy))*max(1, limit/(2*s.accounts)))
	share := max(1, (limit-kept)/len(busy))
	if kind.OfAccount() {
		return min(limit-used, share) // It has one lease at a time.
	}
	return min(limit-used, share-own, (share+Overlap-1)/Overlap)
}
