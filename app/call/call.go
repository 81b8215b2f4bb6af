// Package call is the table of carrier calls that are owed, and the rules of
// when each comes due. Because it is a table, a lost job loses nothing.
package call

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/store"
)

// Kind is what a call asks of the carrier.
type Kind string

// The kinds of call.
const (
	Usage    Kind = "usage"
	Status   Kind = "status"
	RealName Kind = "real_name"
	Command  Kind = "command"
)

// Checks are the kinds that only ask. Kinds adds the command.
var (
	Checks = []Kind{Usage, Status, RealName}
	Kinds  = []Kind{Command, Usage, Status, RealName}
)

// Class ranks calls when an account's budget is short: the lower goes first.
type Class int16

// The classes. Commands are split by cause, since observing and the brake hold back only some.
const (
	ResumeByHand Class = iota + 1
	ResumeAutomatic
	OneCard
	StopByHand
	// StopAgain is for a card with a manual hold that was found running.
	StopAgain
	StopForQuota
	StopForNoPackage
	// Urgent is a card about to run out, or one whose figures are in doubt.
	Urgent
	Batch
	// Fresh is a new card, a package that just started, or a command to follow up.
	Fresh
	Routine
)

// TurnOfTheLast gives every so-manyth batch to the worst class, so that nothing starves it.
const TurnOfTheLast = 8

// Automatic reports whether the class is of commands that nobody asked for, which an observing account holds back.
func (c Class) Automatic() bool {
	return c == ResumeAutomatic || c == StopAgain || c == StopForQuota || c == StopForNoPackage
}

// ClassesOf lists the classes in which calls of a kind can stand, best first.
func ClassesOf(kind Kind) []Class {
	if kind == Command {
		return []Class{ResumeByHand, ResumeAutomatic, StopByHand, StopAgain, StopForQuota, StopForNoPackage}
	}
	return []Class{OneCard, Urgent, Batch, Fresh, Routine}
}

// Once stands for the batch of a single try that no batch waits for.
const Once int64 = -1

// Call is one owed call.
type Call struct {
	bun.BaseModel `bun:"table:calls,alias:call"`

	CardID int64 `bun:",pk"`
	Kind   Kind  `bun:",pk"`
	// BatchID is zero on a card's standing check or command. A call that a batch
	// asked for is tried once, and then removed.
	BatchID   int64 `bun:",pk"`
	AccountID int64
	Class     Class
	DueAt     time.Time
	Why       Why `bun:",nullzero"`
	Failures  int
	LastError string `bun:",nullzero"`
	// StaleAt is when the card's reading counts as stale, unless this check succeeds first.
	StaleAt time.Time `bun:",nullzero"`
}

// Turn is when the call is due, with what rank, and why.
func (c *Call) Turn() Turn { return Turn{At: c.DueAt, Class: c.Class, Why: c.Why} }

// Put stores calls, in place of any with the same key.
func Put(ctx context.Context, tx bun.Tx, calls []*Call) error {
	return store.PutAll(ctx, tx, calls, `
		account_id = excluded.account_id, class = excluded.class, due_at = excluded.due_at, why = excluded.why,
		failures = excluded.failures, last_error = excluded.last_error, stale_at = excluded.stale_at`)
}

// Hasten brings standing checks forward, or adds them. A check of a worse class
// gives way to the new one even if it was due sooner, which saves a call.
func Hasten(ctx context.Context, tx bun.Tx, calls []*Call) error {
	return store.PutAll(ctx, tx, calls, `
		due_at = case when calls.class > excluded.class then excluded.due_at else least(calls.due_at, excluded.due_at) end,
		why = case when calls.class > excluded.class or calls.due_at > excluded.due_at then excluded.why else calls.why end,
		class = least(calls.class, excluded.class)`)
}

// Remove deletes calls by their keys.
func Remove(ctx context.Context, tx bun.Tx, calls []*Call) error {
	return store.DeleteAll(ctx, tx, calls)
}

// Outcome is what became of a call that a batch asked for.
type Outcome struct {
	*Call
	// Failure is blank when it succeeded.
	Failure string
}
