package diagnosis

import (
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/hold"
	"simdesk/app/platform/clock"
)

// OfHolds judges what SimDesk itself wants of a card.
func OfHolds(s *hold.Service) Check {
	switch {
	case !s.RetiredAt.IsZero():
		return Check{Finding: Retired}
	case s.Cause() != "":
		return Check{Finding: Held, Hold: s.Cause()}
	case s.Holds != 0:
		return Check{Finding: Exempt}
	default:
		return Check{Finding: NoHold}
	}
}

// OfStatus judges the carrier's status.
func OfStatus(status carrier.Status) Check {
	switch {
	case status.State == carrier.Running:
		return Check{Finding: Running}
	case status.State == carrier.Cancelled:
		return Check{Finding: Cancelled}
	case status.ActivatesItself:
		return Check{Finding: ActivatesItself}
	case status.State == carrier.Inactive:
		return Check{Finding: Inactive}
	default:
		return Check{Finding: Stopped, Reasons: hold.ReasonsOf(status.Reasons)}
	}
}

// Either is the check of an answer that is yes or no.
func Either(answer bool, yes, no Finding) Check {
	if answer {
		return Check{Finding: yes}
	}
	return Check{Finding: no}
}

// Unanswered is the check of a call that failed.
func Unanswered(err error) Check {
	failure := carrier.Failure(err)
	return Check{Finding: NoAnswer, Error: failure.Message, ErrorKind: failure.Kind}
}

// Traffic is what SimDesk has seen of a card's use.
type Traffic struct {
	// CounterBytes is its last reading, from ReadAt, which is zero if there has been none.
	CounterBytes int64
	ReadAt       time.Time
	// LastDay is the last on which it was charged. It is zero if there is none.
	LastDay time.Time
}

// Judge compares the carrier's live counter with what was seen before. Traffic
// since the start of yesterday is recent, since many devices report once a day.
func (t Traffic) Judge(live carrier.Counter, now time.Time) Check {
	// A counter that has fallen was reset, and all of it is new.
	moved := live.Err == nil && live.Bytes > 0 && live.Bytes != t.CounterBytes
	switch {
	case moved && !t.ReadAt.IsZero():
		return Check{Finding: CounterRising, Since: t.ReadAt}
	case !t.LastDay.Before(clock.Day(now, -1)):
		return Check{Finding: RecentTraffic, Since: t.LastDay}
	case live.Err != nil:
		return Unanswered(live.Err)
	case t.LastDay.IsZero():
		return Check{Finding: NoTrafficYet}
	default:
		return Check{Finding: OldTraffic, Since: t.LastDay}
	}
}
