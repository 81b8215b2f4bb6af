package hold

import (
	"time"

	"simdesk/app/carrier"
	"simdesk/app/platform/clock"
)

// JobPatience is how long a carrier's job may take before its cards are verified one by one.
const JobPatience = 10 * time.Minute

// Precedence is what sets a card's next command apart from the others that wait.
type Precedence struct {
	// AskedForOne is set when a person asked for it on this card, and not on many.
	AskedForOne bool
	// LeftBatchAt is set when a batch failed the card, to when its command had come due. It then goes alone, from that place.
	LeftBatchAt time.Time `bun:",nullzero"`
}

// WaitingSince is the time by which a command that is due takes its place among the others.
func (p Precedence) WaitingSince(now time.Time) time.Time { return clock.Earliest(p.LeftBatchAt, now) }

// JoinsBatch reports whether the card's next command is that one, and may go in one call with other cards'.
// One doubtful card fails them all, so a card stays out if it may be in its cool-down, or not yet active.
func (s *Service) JoinsBatch(command Command) bool {
	next, _ := s.Next(0)
	repeats := s.Sent == command && s.SentUnconfirmed
	troubled := s.Failures > 0 || !s.LeftBatchAt.IsZero()
	return next == command && (command == Stop || command == Resume) && !repeats && !troubled && s.CarrierState != ""
}

// Wants is the state in which a stop or a resume leaves a card.
func (c Command) Wants() carrier.State {
	if c == Stop {
		return carrier.Stopped
	}
	return carrier.Running
}

// Queue records that the carrier has taken the command that was begun, as part of a job.
func (s *Service) Queue(now time.Time) {
	s.Progress = Queued
	s.SentAt = now
}

// AwaitsJob reports whether the card still waits for a job that started then.
func (s *Service) AwaitsJob(startedAt time.Time) bool {
	return s.Progress == Queued && !s.SentAt.After(startedAt)
}

// ConfirmFromJob records that a job has changed the card. That is the carrier's word, so no status need be read.
func (s *Service) ConfirmFromJob(attempt Attempt, now time.Time) Event {
	s.answered(attempt, now)
	return s.Observe(carrier.Status{State: attempt.Command.Wants()}, now)
}

// LeaveBatch records that a batch did not carry out an attempt that had come due at dueAt.
// Another card may be the cause, so it counts as no failure, and the command goes alone at once.
func (s *Service) LeaveBatch(attempt Attempt, failure *carrier.Error, dueAt time.Time) {
	s.withdraw(attempt, failure)
	s.LeftBatchAt = dueAt
}
