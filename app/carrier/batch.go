package carrier

import "context"

// StatusBatchReader reads many cards' states in one call.
type StatusBatchReader interface {
	// Statuses reads at most StatusesPerCall cards, and answers for each, in
	// order. A batch may say less than Gateway.Status does, so a state that
	// differs from the known one should be confirmed with that.
	Statuses(ctx context.Context, cards []Card) []CardStatus
}

// CardStatus is one card's status, or the reason that there is none.
type CardStatus struct {
	Status Status
	Err    error
}

// BatchChanger stops or resumes many cards in one call. The carrier does the
// work afterwards, as a job. Every card needs its MSISDN.
type BatchChanger interface {
	// StartChange asks for at most ChangesPerCall cards to become Running or
	// Stopped. One card in its cool-down fails them all, here or in the job.
	// After an error without NoEffect, a job may be running all the same.
	StartChange(ctx context.Context, cards []Card, want State) (jobID string, err error)
	// ChangeResult asks once how far a job is. An error says nothing about the job.
	ChangeResult(ctx context.Context, jobID string, cards []Card) (JobResult, error)
}

// JobResult is how far a batch change is.
type JobResult struct {
	Finished bool
	// Errs has an entry for each card of a finished job, in order, which is nil
	// where the carrier says that it changed the card. No status has been read,
	// so a card that was in that state already has an error too.
	Errs []error
}

// Identifier finds a card's MSISDN from its ICCID, or the reverse.
type Identifier interface {
	// Identify takes at most IdentitiesPerCall cards, and answers for each, in
	// order. It goes by ICCID if every card has one, and otherwise by MSISDN.
	Identify(ctx context.Context, cards []Card) []Identity
}

// Identity is a card with both of its keys, or the reason that they are not known.
type Identity struct {
	Card Card
	Err  error
}
