package hold

import (
	"time"

	"simdesk/app/carrier"
	"simdesk/app/platform/clock"
)

const (
	// takesEffectWithin is how long a carrier may need to carry out a command.
	takesEffectWithin = 30 * time.Minute
	// failuresToAlert is how often a command fails before staff hear of it.
	failuresToAlert = 3
)

// Command is what to ask of the carrier.
type Command string

// The commands.
const (
	Stop   Command = "stop"
	Resume Command = "resume"
	// Activate is for a card that is in stock, in test or awaiting activation.
	Activate Command = "activate"
	// Verify reads the status, to learn what became of the last command.
	Verify Command = "verify"
)

// Progress is how far the last command got. It is blank once a status has been read.
type Progress string

// The stages of a command.
const (
	// Sending outlives its call only when the process died.
	Sending    Progress = "sending"
	Unanswered Progress = "unanswered"
	Accepted   Progress = "accepted"
	// Queued is a command in a job that the carrier has yet to finish.
	Queued Progress = "queued"
)

// Next returns the command that would bring the carrier closer to what we
// want, and the earliest time for it. The command is blank when there is
// nothing to do, or nothing but to wait for a person.
func (s *Service) Next(coolDown time.Duration) (Command, time.Time) {
	goal := s.goal()
	switch {
	case s.Progress == Sending:
		return Verify, time.Time{}
	case s.Progress == Queued:
		return Verify, s.SentAt.Add(JobPatience)
	case goal == "" || s.NeedsPerson:
		return "", time.Time{}
	case goal == Verify && s.Progress == Unanswered:
		return Verify, s.RetryAt
	case goal == Verify:
		return Verify, clock.Latest(s.RetryAt, s.SentAt.Add(takesEffectWithin))
	case s.SentAt.IsZero(), goal == s.Sent && s.SentUnconfirmed:
		// Only a change starts the carrier's cool-down, and if there was one, a repeat is not needed.
		return goal, s.RetryAt
	default:
		return goal, clock.Latest(s.RetryAt, s.SentAt.Add(coolDown))
	}
}

func (s *Service) goal() Command {
	held := s.Cause() != ""
	stopped := s.Network == NetworkStopped
	switch {
	case s.CarrierState == carrier.Cancelled:
		return ""
	case s.CarrierState == carrier.Inactive:
		return s.goalWhileInactive()
	case held && !stopped:
		return Stop
	case held && s.Sent == Resume && s.Progress == Unanswered:
		return Verify
	case held || s.StopOwner != Us:
		return ""
	case stopped:
		return Resume
	case s.Sent == Stop:
		return Verify // A stop that we no longer want may have landed, or may yet.
	default:
		return ""
	}
}

// Attempt is a command on its way to the carrier. It is stored with a job, until that has finished.
type Attempt struct {
	Command Command `json:"command"`
	// StatusUnknown is set when the carrier has never said whether the card is active.
	StatusUnknown bool `json:"-"`
	// Claimed is set when this attempt alone makes the stop ours.
	Claimed bool `json:"claimed"`
	// Before is restored if the attempt turns out to have changed nothing.
	Before LastCommand `json:"before"`
}

// LastCommand is what a Service keeps about the command that it sent last.
type LastCommand struct {
	Command     Command   `json:"command"`
	Reason      Hold      `json:"reason"`
	At          time.Time `json:"at"`
	Progress    Progress  `json:"progress"`
	Unconfirmed bool      `json:"unconfirmed"`
}

func (s *Service) lastCommand() LastCommand {
	return LastCommand{s.Sent, s.SentReason, s.SentAt, s.Progress, s.SentUnconfirmed}
}

func (s *Service) setLastCommand(last LastCommand) {
	s.Sent = last.Command
	s.SentReason = last.Reason
	s.SentAt = last.At
	s.Progress = last.Progress
	s.SentUnconfirmed = last.Unconfirmed
}

// Begin records a command before it is sent, so that it is followed up even if
// the process dies.
func (s *Service) Begin(command Command, now time.Time) Attempt {
	attempt := Attempt{Command: command, StatusUnknown: s.CarrierState == "", Before: s.lastCommand()}
	if command == Verify {
		return attempt
	}
	s.LeftBatchAt = time.Time{}
	s.setLastCommand(LastCommand{Command: command, Reason: s.SentReason, At: now, Progress: Sending, Unconfirmed: true})
	if command == Stop {
		attempt.Claimed = s.StopOwner != Us
		s.StopOwner = Us
		s.SentReason = s.Cause()
	}
	return attempt
}

// Succeed records that the card is now as the attempt wanted it.
func (s *Service) Succeed(attempt Attempt, change carrier.Change, now time.Time) Event {
	s.answered(attempt, now)
	if attempt.Command != Verify && !change.Already {
		event := s.confirm(change.Status, now)
		s.Progress = Accepted
		return event
	}
	if attempt.Command != Verify {
		s.SentAt = attempt.Before.At // It changed nothing, so it starts no cool-down.
	}
	if attempt.Command == Activate {
		s.Sent = attempt.Before.Command // It is our doing only if an earlier attempt's was.
	}
	if attempt.Claimed {
		s.StopOwner = ""
	}
	return s.Observe(change.Status, now)
}

// Fail records a failed attempt, and when to try again.
func (s *Service) Fail(attempt Attempt, failure *carrier.Error, now time.Time) {
	s.answered(attempt, now)
	s.withdraw(attempt, failure)
	// Should the wanted state have changed meanwhile, the failure is of no interest.
	if goal := s.goal(); goal == attempt.Command || (goal != "" && attempt.Command == Verify) {
		s.countFailure(goal, failure, now)
		s.NeedsPerson = failure.Remedy == carrier.GiveUp
	}
}

// withdraw ends an attempt that did not succeed, and takes back what Begin recorded if it is known to have changed nothing.
func (s *Service) withdraw(attempt Attempt, failure *carrier.Error) {
	if s.Progress == Sending || s.Progress == Queued {
		s.Progress = Unanswered
	}
	if attempt.Command != Verify && failure.NoEffect {
		s.setLastCommand(attempt.Before)
		if attempt.Claimed {
			s.StopOwner = ""
		}
	}
}

// answered counts the cool-down from the answer, since the carrier's own began no later than that.
func (s *Service) answered(attempt Attempt, now time.Time) {
	if attempt.Command != Verify {
		s.SentAt = now
	}
}

// Retry clears the wait on a failing command, at a person's request.
func (s *Service) Retry() {
	s.NeedsPerson = false
	s.RetryAt = time.Time{}
}

// Alarming reports whether a command has failed often enough, or badly enough, to alert staff.
func (s *Service) Alarming() bool {
	return s.Failing != "" && (s.NeedsPerson || s.Failures >= failuresToAlert)
}

func (s *Service) countFailure(command Command, failure *carrier.Error, now time.Time) {
	s.Failing = command
	s.LastError = failure.Message
	s.LastErrorKind = failure.Kind
	s.Failures++
	s.RetryAt = now.Add(Backoff(s.Failures))
}

// forgetPastFailures drops the failures of a command that is done or no longer wanted.
// The count outlives an accepted command, in case the carrier does not carry it out.
func (s *Service) forgetPastFailures() {
	goal := s.goal()
	if s.Failing == goal && goal != "" {
		return
	}
	s.Failing = ""
	s.LastError = ""
	s.LastErrorKind = ""
	s.NeedsPerson = false
	s.RetryAt = time.Time{}
	if goal != "" || s.Progress != Accepted {
		s.Failures = 0
	}
}

// Backoff is the wait after a number of failures in a row: from half a minute, doubling up to an hour.
func Backoff(failures int) time.Duration {
	return min(30*time.Second<<min(max(failures-1, 0), 7), time.Hour)
}
