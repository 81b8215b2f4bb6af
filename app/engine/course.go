package engine

import (
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
)

// Obstacle is why a stop or a resume that is wanted does not simply happen.
type Obstacle string

// The obstacles.
const (
	Observing Obstacle = "observing"
	Braked    Obstacle = "braked"
	// NotActivated is a card that gets no stop until the carrier has activated it.
	NotActivated Obstacle = "not_activated"
	// CarrierImposed is a stop for a reason of the carrier's own, which it may refuse to lift.
	CarrierImposed Obstacle = "carrier_imposed"
	// ActivationOff is an activation on an account that has that ability switched off.
	ActivationOff Obstacle = "activation_off"
	// Refused is a command that the carrier has refused for good.
	Refused Obstacle = "refused"
)

// Obstacles lists them.
var Obstacles = []Obstacle{Observing, Braked, NotActivated, CarrierImposed, ActivationOff, Refused}

// Course is where a card's service is heading, if nobody does anything more.
type Course struct {
	State hold.State
	// Cause is the hold for which it should be stopped, or blank.
	Cause hold.Hold
	// Activating is set while the card's activation is due.
	Activating bool
	Obstacle   Obstacle
	// CarrierReasons are why the carrier says that it is stopped.
	CarrierReasons hold.Reasons
	// CommandAt is the earliest time for its next command. It is zero unless that lies ahead.
	CommandAt time.Time
	// StopsAt is when a card with no Cause gets one, unless it has data by then. It may be zero.
	StopsAt time.Time
}

// CourseOf works out a card's course, on its account and with the brakes that are on.
func CourseOf(s *hold.Service, on *carrieraccount.Account, brakes []*brake.Brake, now time.Time) Course {
	course := Course{State: s.State, Cause: s.Cause(), Activating: s.ActivationDue(), CarrierReasons: s.CarrierReasons, StopsAt: s.StopsAt(on.Grace(), now)}
	command, at := s.Next(on.CoolDown())
	if at.After(now) {
		course.CommandAt = at
	}
	class := schedule.ClassOf(command, s)
	switch {
	case s.State == hold.Inactive && course.Cause != "":
		course.Obstacle = NotActivated
	case !course.Commanded():
	case course.Activating && on.IsOff(carrier.AbilityActivation):
		course.Obstacle = ActivationOff
	case s.NeedsPerson:
		course.Obstacle = Refused
	case !(callbudget.Gate{Enforcing: on.Enforcing}).Open(class):
		course.Obstacle = Observing
	case !brakeGate(on, brakes).Open(class):
		course.Obstacle = Braked
	case s.State == hold.Resuming && len(s.CarrierReasons.Imposed()) > 0:
		course.Obstacle = CarrierImposed
	}
	return course
}

func brakeGate(on *carrieraccount.Account, brakes []*brake.Brake) callbudget.Gate {
	gate := callbudget.Gate{Enforcing: on.Enforcing}
	if i := slices.IndexFunc(brakes, func(b *brake.Brake) bool { return b.AccountID == on.ID }); i >= 0 {
		gate.QuotaBraked = !brakes[i].Since(brake.Quota).IsZero()
		gate.LapsesBraked = !brakes[i].Since(brake.NoPackage).IsZero()
	}
	return gate
}

// Commanded reports whether a stop, a resume or an activation is wanted.
func (c Course) Commanded() bool {
	return c.State == hold.Stopping || c.State == hold.Resuming || c.Activating
}

func (c Course) dueToStop() bool { return c.State == hold.Stopping || c.Obstacle == NotActivated }

// effectSince compares a course with an earlier one of the same card.
func (c Course) effectSince(before Course) ServiceEffect {
	sameWait := c.Obstacle == before.Obstacle && c.CommandAt.Equal(before.CommandAt)
	switch {
	case c.dueToStop() && before.dueToStop() && sameWait:
		return StillStopping
	case c.dueToStop():
		return Stops
	case c.State == hold.Resuming && before.State == hold.Resuming && sameWait:
		return StillResuming
	case c.State == hold.Resuming:
		return Resumes
	case c.Activating && before.Activating && sameWait:
		return StillActivating
	case c.Activating:
		return Activates
	case c.State == hold.Stopped, c.State == hold.FoundStopped, c.State == hold.Retired:
		return StaysStopped
	case before.dueToStop(), c.StopsAt.IsZero() && !before.StopsAt.IsZero():
		return StopCalledOff
	case !c.StopsAt.Equal(before.StopsAt):
		return StopsLater
	default:
		return NotStopped
	}
}
