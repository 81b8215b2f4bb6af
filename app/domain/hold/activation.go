package hold

import "simdesk/app/carrier"

// ActivationDue reports whether we want the carrier to activate the card. That starts its fee,
// so the card must be paid for and free of every hold, exempt or not.
func (s *Service) ActivationDue() bool {
	return s.CarrierState == carrier.Inactive && s.Holds == 0 && s.Supply.HasDataLeft() && !s.LeftToFirstUse
}

// ActivationDueSQL is ActivationDue as a condition on cards, which a partial index serves.
const ActivationDueSQL = "state = 'inactive' and supply in ('ample', 'low') and holds = 0 and not left_to_first_use"

// NoteFirstUse takes whether the card's package waits for first use. One that can activate itself is then left to.
func (s *Service) NoteFirstUse(awaited bool) { s.LeftToFirstUse = awaited && s.ActivatesItself }

// goalWhileInactive is never a stop, which waits until the card is found active.
func (s *Service) goalWhileInactive() Command {
	switch {
	case s.ActivationDue():
		return Activate
	case s.Sent == Activate && s.Progress == Unanswered:
		return Verify // An activation that we no longer want may have landed.
	default:
		return ""
	}
}
