package poll

import (
	"slices"
	"sync"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/schedule"
)

// hangsAfter is the age from which a lease's calls are taken to hang, since it starts none after its window.
const hangsAfter = window + time.Second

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

// slotsPerBatch is the most that a batch takes while more wait behind it.
func (s *claimState) slotsPerBatch(kind schedule.Kind) int {
	return (min(s.concurrency[kind], carrier.MaxConnections) + Overlap - 1) / Overlap
}

// share is what the account may take of a limit on some leases: all that is free, less what other accounts
// are waiting for, up to an even part each. Another's calls that hang cannot keep it from its own part.
func (s *claimState) share(kind schedule.Kind, limit int, leases []*callbudget.Lease) int {
	free := limit
	hanging := 0
	taken := make(map[int64]int)
	for _, lease := range leases {
		if lease.Kind == kind {
			free -= lease.Slots
			taken[lease.AccountID] += lease.Slots
			if lease.AccountID != s.account.ID && lease.AgeSeconds > hangsAfter.Seconds() {
				hanging += lease.Slots
			}
		}
	}
	wanted := s.wantedByOthers(kind)
	even := max(1, limit/(len(wanted)+1))
	kept := 0
	for accountID, slots := range wanted {
		kept += max(0, min(slots, even)-taken[accountID])
	}
	return max(free-kept, min(free+hanging, even-taken[s.account.ID]))
}

// wantedByOthers is how many slots of a kind each other account with calls due could use.
func (s *claimState) wantedByOthers(kind schedule.Kind) map[int64]int {
	wanted := make(map[int64]int)
	for _, lane := range s.lanes {
		if lane.Kind != kind || lane.AccountID == s.account.ID {
			continue
		}
		slots := 1
		if a := s.accounts.ByID(lane.AccountID); s.now.Sub(lane.Oldest) > backlogAfter && !a.Protocol().OneAtATime {
			slots = Overlap * int(a.CallsPerSecond)
		}
		wanted[lane.AccountID] = max(wanted[lane.AccountID], slots)
	}
	return wanted
}
