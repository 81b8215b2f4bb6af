package hold

import (
	"slices"
	"strings"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
)

// Event is the log entry that a change at the carrier calls for, or blank.
type Event = oplog.Type

var errIgnored = &carrier.Error{Kind: carrier.KindIgnored, Message: "the carrier accepted the command, but the card's status has not changed"}

// Reasons are the carrier's reasons for a stop, separated by commas.
type Reasons string

// List returns the reasons one by one.
func (r Reasons) List() (reasons []carrier.StopReason) {
	for reason := range strings.FieldsFuncSeq(string(r), func(c rune) bool { return c == ',' }) {
		reasons = append(reasons, carrier.StopReason(reason))
	}
	return reasons
}

// Knows reports whether a status is the one that the carrier last confirmed.
func (s *Service) Knows(status carrier.Status) bool {
	return status.State == s.CarrierState && ReasonsOf(status.Reasons) == s.CarrierReasons && status.ActivatesItself == s.ActivatesItself
}

// ReasonsOf is the reverse of List.
func ReasonsOf(reasons []carrier.StopReason) Reasons {
	names := make([]string, len(reasons))
	for i, reason := range reasons {
		names[i] = string(reason)
	}
	return Reasons(strings.Join(names, ","))
}

// Observe records a status that was read from the carrier.
func (s *Service) Observe(status carrier.Status, now time.Time) Event {
	if !s.Knows(status) {
		s.NeedsPerson = false // What stood in the command's way may be gone.
	}
	accepted := s.Progress == Accepted
	event := s.confirm(status, now)
	s.Progress = ""

	stopMayYetLand := s.Sent == Stop && s.StopOwner == Us && now.Before(s.SentAt.Add(takesEffectWithin))
	if s.Network != NetworkStopped && !stopMayYetLand {
		s.StopOwner = ""
	}
	if accepted && s.goal() == s.Sent {
		s.countFailure(s.Sent, errIgnored, now)
	}
	return event
}

// confirm takes the carrier's word for the card's status, and works out whose stop it is.
func (s *Service) confirm(status carrier.Status, now time.Time) Event {
	newlyRetired := slices.Contains(status.Reasons, carrier.ReasonRetired) && ReasonsOf(status.Reasons) != s.CarrierReasons
	if newlyRetired {
		s.StopOwner = "" // Somebody chose that at the carrier, and a top-up must not undo it.
	}
	event := s.setNetwork(status, now)
	stopped := s.Network == NetworkStopped
	started := s.Sent == Resume || s.Sent == Activate
	if s.Sent == Stop && stopped || started && s.Network == NetworkRunning {
		s.SentUnconfirmed = false
	}
	if s.ResumeIfStopped && stopped {
		s.StopOwner = Us
	}
	s.ResumeIfStopped = false
	return event
}

// TakeOverNumber makes the card what its predecessor was at the carrier, where
// the status and our stop belong to the number that has passed between them.
func (s *Service) TakeOverNumber(predecessor Service, now time.Time) Event {
	s.StopOwner = predecessor.StopOwner
	s.StopAskedBy = predecessor.StopAskedBy
	s.setLastCommand(predecessor.lastCommand())
	return s.setNetwork(carrier.Status{State: predecessor.CarrierState, Reasons: predecessor.CarrierReasons.List()}, now)
}

// GiveUpNumber ends a SIM whose number has passed to another. No command can reach it any more.
func (s *Service) GiveUpNumber(now time.Time) Event {
	s.StopOwner = ""
	return s.Observe(carrier.Status{State: carrier.Cancelled, Reasons: []carrier.StopReason{carrier.ReasonNumberPassed}}, now)
}

// dateFee notes when the carrier's fee is first seen to have begun, or ended, as the card comes into a state.
func (s *Service) dateFee(state carrier.State, now time.Time) {
	if s.CarrierState == carrier.Inactive && state != carrier.Inactive {
		s.LeftInactiveAt = clock.Earliest(s.LeftInactiveAt, now)
	}
	if state == carrier.Cancelled {
		s.CancelledAt = clock.Earliest(s.CancelledAt, now)
	} else {
		s.CancelledAt = time.Time{}
	}
}

func (s *Service) setNetwork(status carrier.Status, now time.Time) Event {
	activated := s.CarrierState == carrier.Inactive && status.State == carrier.Running
	s.dateFee(status.State, now)
	s.CarrierState = status.State
	s.ActivatesItself = status.ActivatesItself
	s.CarrierReasons = ReasonsOf(status.Reasons)
	was := s.Network
	switch status.State {
	case carrier.Running:
		s.Network = NetworkRunning
	case carrier.Stopped, carrier.Cancelled:
		s.Network = NetworkStopped
	default:
		s.Network = NetworkUnknown
	}
	if s.Network == was {
		return ""
	}
	s.NetworkChangedAt = now

	ours := s.StopOwner == Us
	switch {
	case s.Network == NetworkStopped && ours && s.Sent == Stop:
		return oplog.Stopped
	case s.Network == NetworkStopped:
		return oplog.FoundStopped
	case activated && s.Sent == Activate:
		return oplog.CardActivated
	case was != NetworkStopped:
		return ""
	case ours && s.Sent == Resume:
		return oplog.Resumed
	default:
		s.StopAskedBy = oplog.System // Their stop was carried out, so another is the system's doing.
		return oplog.FoundRunning
	}
}
