package poll

import (
	"slices"
	"sync"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/schedule"
)

// holdings are the ids of a process's own leases.
type holdings struct{ ids sync.Map }

func (h *holdings) add(l *callbudget.Lease)    { h.ids.Store(l.ID, true) }
func (h *holdings) remove(l *callbudget.Lease) { h.ids.Delete(l.ID) }

func (h *holdings) among(leases []*callbudget.Lease) []*callbudget.Lease {
	return slices.DeleteFunc(slices.Clone(leases), func(l *callbudget.Lease) bool {
		_, own := h.ids.Load(l.ID)
		return !own
	})
}

// slots is how many concurrent calls a new lease of a kind may make, within
// both the limit on all workers and the connections of this one. A carrier
// that takes one call at a time gets one lease at a time, of whatever kind.
func (m *market) slots(kind schedule.Kind) int {
	slots := min(m.share(kind, m.concurrency[kind], m.leases), m.share(kind, carrier.MaxConnections, m.held))
	switch {
	case !m.account.Protocol().OneAtATime:
		return slots
	case slices.ContainsFunc(m.leases, func(l *callbudget.Lease) bool { return l.AccountID == m.account.ID }):
		return 0
	default:
		return min(slots, 1)
	}
}

// share is what is left of a limit on some leases. Accounts with work divide it evenly,
// and some is kept for those with none, so that a carrier that hangs cannot hold every slot.
func (m *market) share(kind schedule.Kind, limit int, leases []*callbudget.Lease) int {
	used, own := 0, 0
	busy := map[int64]bool{m.account.ID: true}
	for _, lease := range leases {
		if lease.Kind == kind {
			used, busy[lease.AccountID] = used+lease.Slots, true
			if lease.AccountID == m.account.ID {
				own += lease.Slots
			}
		}
	}
	for _, lane := range m.lanes {
		if lane.Kind == kind {
			busy[lane.AccountID] = true
		}
	}
	kept := min(limit/2, (m.accounts-len(busy))*max(1, limit/(2*m.accounts)))
	share := max(1, (limit-kept)/len(busy))
	return min(limit-used, share-own, (share+Overlap-1)/Overlap)
}
