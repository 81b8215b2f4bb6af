package callbudget

import (
	"cmp"
	"slices"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/schedule"
)

// The parts of an account's calls that work keeps while it is due, whatever ranks before it.
const (
	WaitedForShare = 1.0 / 4
	DayEndShare    = 1.0 / 5
	RoutineShare   = 1.0 / schedule.TurnOfTheLast
	GroupsShare    = 1.0 / 16
	ClosingShare   = 1.0 / 16
	// DayEndShareOfChecks is the sweep's part against urgent readings, and against what ranks behind it while no command
	// waits. They can fill the budget of a large fleet, and on a fifth of it ten million cards would take 15 hours to sweep.
	DayEndShareOfChecks = 2.0 / 3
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
	// LastBatch is how many calls the last batch had. A share goes first once it is owed as many.
	LastBatch int `json:"last_batch"`
	// ResumesWaited is set when automatic resumes were due at the last batch. Otherwise one goes before every share.
	ResumesWaited bool `json:"resumes_waited"`
	// CommandsWaited is the same for commands of every class.
	CommandsWaited bool `json:"commands_waited"`
}

type share struct {
	owed *float64
	part float64
	// classes are in the order in which they use it.
	classes []schedule.Class
}

func (s *Shares) each() []share {
	return []share{
		{&s.WaitedFor, WaitedForShare, []schedule.Class{schedule.OneCard, schedule.Awaited, schedule.StopByHand}},
		{&s.DayEnd, DayEndShare, []schedule.Class{schedule.DayEndSweep}},
		{&s.Groups, GroupsShare, []schedule.Class{schedule.GroupWatch, schedule.Search, schedule.GroupListing}},
		{&s.Routine, RoutineShare, []schedule.Class{schedule.Routine}},
		{&s.Closing, ClosingShare, []schedule.Class{schedule.ClosingInBatches, schedule.ClosingByCard}},
	}
}

// leading returns the classes that go before the order of schedule.Classes.
func (s *Shares) leading() (classes []schedule.Class) {
	const rounding = 1e-6
	if !s.ResumesWaited {
		classes = append(classes, schedule.ResumeAutomatic)
	}
	for _, share := range s.each() {
		owedABatch := *share.owed+rounding >= float64(s.LastBatch)
		somebodyWaits := share.owed == &s.WaitedFor
		if *share.owed > 0 && (owedABatch || somebodyWaits) {
			classes = append(classes, share.classes...)
		}
	}
	return classes
}

// Rank orders one account's due lanes for its next batch. Within a class usage goes first,
// so that the other checks stretch before it does and get only a part of the routine share.
func (s *Shares) Rank(lanes []Lane) {
	leading := s.leading()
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
	isDue := func(classes ...schedule.Class) bool {
		return slices.ContainsFunc(due, func(l Lane) bool { return slices.Contains(classes, l.Class) })
	}
	// Routine usage that goes by its rank does not use up the share, which is all that the other routine checks have.
	byRank := class == schedule.Routine && !slices.Contains(s.leading(), class)
	s.LastBatch = calls
	s.ResumesWaited = isDue(schedule.ResumeAutomatic)
	s.CommandsWaited = isDue(schedule.ClassesOf(schedule.Command)...)
	for _, share := range s.each() {
		switch {
		case slices.Contains(share.classes, class) && !byRank:
			// What it got by rank, beyond its share, is not held against it for longer than one batch.
			*share.owed = max(*share.owed, 0) - float64(calls)
		case isDue(share.classes...):
			*share.owed += s.earned(share, class, calls)
		default:
			*share.owed = 0
		}
	}
}

// Correct counts the calls that a batch made beyond those that Spend was told of. They are negative if it made fewer.
func (s *Shares) Correct(class schedule.Class, calls int) {
	for _, share := range s.each() {
		switch {
		case slices.Contains(share.classes, class):
			*share.owed -= float64(calls)
		case *share.owed != 0:
			*share.owed += s.earned(share, class, calls)
		}
	}
}

// earned is what a share is owed for calls that went to another class.
func (s *Shares) earned(share share, class schedule.Class, calls int) float64 {
	part := share.part
	yieldsToSweep := class == schedule.Urgent || class.Compare(schedule.DayEndSweep) > 0 && !s.CommandsWaited
	if share.owed == &s.DayEnd && yieldsToSweep {
		part = DayEndShareOfChecks
	}
	return float64(calls) * part / (1 - part)
}
