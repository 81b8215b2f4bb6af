package callbudget

import (
	"cmp"
	"slices"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/schedule"
)

// The parts of an account's calls that work keeps while it is due, whatever ranks before it.
const (
	WaitedForShare = 3.0 / 8
	DayEndShare    = 1.0 / 5
	RoutineShare   = 1.0 / schedule.TurnOfTheLast
	GroupsShare    = 1.0 / 16
	ClosingShare   = 1.0 / 16
)

// maxTurnSize bounds the figures that one turn holds in memory.
const maxTurnSize = 40

// TurnSize is how many calls one turn of work on a whole account may make: two seconds of its budget.
func TurnSize(a *carrieraccount.Account) int { return min(2*int(a.CallsPerSecond), maxTurnSize) }

// Shares is the rule that divides an account's budget. Calls go by class, except that work
// which has had less than its share goes first. The fields are how many calls each share is
// owed. Work that is not due is owed nothing, so its share goes to the rest.
type Shares struct {
	WaitedFor float64 `json:"waited_for"`
	DayEnd    float64 `json:"day_end"`
	Groups    float64 `json:"groups"`
	Routine   float64 `json:"routine"`
	Closing   float64 `json:"closing"`
	// LastBatch is how many calls the last batch had. A share goes first once it is owed
	// as many, counting what it would earn meanwhile. WaitedFor does not wait for that.
	LastBatch int `json:"last_batch"`
}

type share struct {
	owed    *float64
	part    float64
	classes []schedule.Class
}

// waitedFor are the classes that no mass of commands or urgent readings may keep waiting, in their order.
var waitedFor = []schedule.Class{schedule.OneCard, schedule.Awaited, schedule.StopByHand, schedule.ResumeAutomatic}

func (s *Shares) each() []share {
	return []share{
		{&s.WaitedFor, WaitedForShare, waitedFor},
		{&s.DayEnd, DayEndShare, []schedule.Class{schedule.DayEndSweep}},
		{&s.Groups, GroupsShare, []schedule.Class{schedule.GroupWatch, schedule.GroupListing}},
		{&s.Routine, RoutineShare, []schedule.Class{schedule.Routine}},
		{&s.Closing, ClosingShare, []schedule.Class{schedule.ClosingInBatches, schedule.ClosingByCard}},
	}
}

// Rank orders one account's due lanes for its next batch. Within a class usage goes first,
// so that the other checks stretch before it does and get only a part of the routine share.
func (s *Shares) Rank(lanes []Lane) {
	var leading []schedule.Class
	for _, share := range s.each() {
		owedABatch := *share.owed >= (1-share.part)*float64(s.LastBatch)
		if *share.owed > 0 && (owedABatch || share.owed == &s.WaitedFor) {
			leading = append(leading, share.classes...)
		}
	}
	order := slices.Concat(leading, schedule.Classes)
	slices.SortFunc(lanes, func(a, b Lane) int {
		byClass := slices.Index(order, a.Class) - slices.Index(order, b.Class)
		longestWaitFirst := a.Class == schedule.Awaited || a.Class == schedule.Routine && slices.Contains(leading, a.Class)
		if byClass == 0 && longestWaitFirst {
			return cmp.Or(a.Oldest.Compare(b.Oldest), compareKinds(a, b))
		}
		return cmp.Or(byClass, compareKinds(a, b))
	})
}

func compareKinds(a, b Lane) int {
	return slices.Index(schedule.Kinds, a.Kind) - slices.Index(schedule.Kinds, b.Kind)
}

// Spend counts a batch of calls of one class, which was taken while those lanes were due.
func (s *Shares) Spend(due []Lane, class schedule.Class, calls int) {
	s.LastBatch = calls
	for _, share := range s.each() {
		earned := share.part * float64(calls)
		switch {
		case slices.Contains(share.classes, class):
			// What it got by rank, beyond its share, is not held against it for longer than one batch.
			*share.owed = max(*share.owed, 0) + earned - float64(calls)
		case slices.ContainsFunc(due, func(l Lane) bool { return slices.Contains(share.classes, l.Class) }):
			*share.owed += earned
		default:
			*share.owed = 0
		}
	}
}
