package hold

import (
	"time"

	"simdesk/app/carrier"
)

// A trial stop is one of ours with no hold behind it. So from the moment that it is on record, the
// ordinary rules want the card resumed, whatever becomes of the process that sent it.

// FitForTrial reports whether the card is running, should be, and has no command on its way.
func (s *Service) FitForTrial() bool {
	next, _ := s.Next(0)
	return s.CarrierState == carrier.Running && s.Cause() == "" && s.RetiredAt.IsZero() && next == "" && s.Progress == ""
}

// inTrialStop reports whether a trial stop has been sent, and not yet been undone or given up. Its resume
// stays a person's even through a hold, or an observing account would never send it.
func (s *Service) inTrialStop() bool {
	return s.StopOwner == Us && s.Sent == Stop && s.SentReason == ""
}

// FailInTrial ends an attempt without counting a failure, since a trial expects to be refused during the cool-down.
func (s *Service) FailInTrial(attempt Attempt, failure *carrier.Error, now time.Time) {
	s.answered(attempt, now)
	s.withdraw(attempt, failure)
}
