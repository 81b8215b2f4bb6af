package schedule

import (
	"time"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
)

const (
	recheckAfterStop = 15 * time.Minute
	// realNameWhileWaiting applies while a package waits for registration.
	realNameWhileWaiting = time.Hour
	// RealNameAwaitedFor is how long after an order its customer is taken to be waiting for registration.
	RealNameAwaitedFor = 72 * time.Hour
)

// Turn is when a check is next due, and with what rank.
type Turn struct {
	At    time.Time
	Class Class
	Why   Why
}

// AfterQuotaStop is the reading that keeps a false stop short.
func AfterQuotaStop(stoppedAt time.Time) Turn {
	return Turn{At: stoppedAt.Add(recheckAfterStop), Class: Urgent, Why: JustStopped}
}

// Sooner merges two reasons for the same check: the earlier time, with the better class.
func (t Turn) Sooner(other Turn) Turn {
	if other.At.Before(t.At) {
		t.At = other.At
		t.Why = other.Why
	}
	if other.Class.Compare(t.Class) < 0 {
		t.Class = other.Class
	}
	return t
}

// NextRealName schedules the real-name check of a card that is not verified yet.
func NextRealName(interval time.Duration, packageWaits bool, now time.Time) Turn {
	if packageWaits {
		interval = min(interval, realNameWhileWaiting)
	}
	return Turn{At: now.Add(interval), Class: Routine}
}

// StaleAfter is when a reading that was taken now counts as stale: once it has missed a whole interval.
func StaleAfter(interval time.Duration, now time.Time) time.Time {
	return now.Add(2 * interval)
}

// ClassOf ranks a card's next command.
func ClassOf(command hold.Command, s *hold.Service) Class {
	class := classByCause(command, s)
	if s.AskedForOne && !class.Automatic() {
		return OneCard
	}
	return class
}

func classByCause(command hold.Command, s *hold.Service) Class {
	starts := command == hold.Resume || command == hold.Activate
	switch stop := AutomaticStopClass(s.Cause()); {
	case command == hold.Verify, starts && s.ResumeAskedBy != "":
		return ResumeByHand // Verifying only reads, so nothing holds it back.
	case command == hold.Activate && !s.AskedForOne:
		return ActivateInBulk
	case starts:
		return ResumeAutomatic
	case stop == StopAgain && s.StopAskedBy != oplog.System:
		return StopByHand
	default:
		return stop
	}
}

// AutomaticStopClass is the class of a stop for a hold, if no person is waiting for it.
func AutomaticStopClass(cause hold.Hold) Class {
	switch {
	case cause.ForUsage():
		return StopForQuota
	case cause == hold.NoPackage:
		return StopForNoPackage
	default:
		return StopAgain
	}
}

// FirstChecks are the calls with which a card starts on an account, as one of so
// many together. In bulk only the reading goes before other cards' routine
// readings, since nothing is metered until it has been taken.
func FirstChecks(cardID, accountID int64, together int, now time.Time) []*Call {
	reading := Awaited
	others := Awaited
	if together > FewCards {
		reading = Fresh
		others = Routine
	}
	return []*Call{
		{
			CardID: cardID, Kind: Usage, AccountID: accountID, Class: reading, DueAt: now,
			Why: FirstReading, StaleAt: StaleAfter(DefaultIntervals.Usage, now),
		},
		{CardID: cardID, Kind: Status, AccountID: accountID, Class: others, DueAt: now},
		{CardID: cardID, Kind: RealName, AccountID: accountID, Class: others, DueAt: now},
	}
}
