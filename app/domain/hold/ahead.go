package hold

import (
	"slices"
	"time"

	"simdesk/app/carrier"
)

// StopsAt is when the clock alone gives a card its Cause, as its grace period or its exemption ends.
// It is zero if the card has one already, or never gets one with its present supply.
func (s *Service) StopsAt(grace time.Duration, now time.Time) time.Time {
	ahead := *s
	due := ahead.Settle(s.Supply, grace, now)
	if ahead.Cause() != "" {
		return time.Time{}
	}
	for !due.IsZero() {
		at := due
		if due = ahead.Settle(s.Supply, grace, at); ahead.Cause() != "" {
			return at
		}
	}
	return time.Time{}
}

// Imposed returns the reasons that are the carrier's own, and so may stand in the way of a resume.
func (r Reasons) Imposed() []carrier.StopReason {
	return slices.DeleteFunc(r.List(), func(reason carrier.StopReason) bool { return reason == carrier.ReasonRequested })
}
