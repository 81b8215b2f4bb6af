// Package schedule is the table of carrier calls that are owed, and the rules of
// when each comes due. Because it is a table, a lost job loses nothing.
package schedule

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/platform/store"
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

// Once stands for the batch of a single try that no batch waits for.
const Once int64 = -1

// Call is one owed call.
type Call struct {
	bun.BaseModel `bun:"table:calls,alias:call"`

	CardID int64 `bun:",pk"`
	Kind   Kind  `bun:",pk"`
	// BatchID is zero on a card's standing check or command. A call that a batch
	// asked for is tried once, and then removed.
	BatchID       int64 `bun:",pk"`
	AccountID     int64
	Class         Class
	DueAt         time.Time
	Why           Why `bun:",nullzero"`
	Failures      int
	LastError     string       `bun:",nullzero"`
	LastErrorKind carrier.Kind `bun:",nullzero"`
	// StaleAt is when the card's reading counts as stale, unless this check succeeds first.
	StaleAt time.Time `bun:",nullzero"`
}

// Turn is when the call is due, with what rank, and why.
func (c *Call) Turn() Turn { return Turn{At: c.DueAt, Class: c.Class, Why: c.Why} }

// Put stores calls, in place of any with the same key.
func Put(ctx context.Context, tx bun.Tx, calls []*Call) error {
	return store.PutAll(ctx, tx, calls, `
		account_id = excluded.account_id, class = excluded.class, due_at = excluded.due_at, why = excluded.why,
		failures = excluded.failures, last_error = excluded.last_error, last_error_kind = excluded.last_error_kind, stale_at = excluded.stale_at`)
}

// Hasten brings standing checks forward, or adds them. It merges turns as Turn.Sooner does.
func Hasten(ctx context.Context, tx bun.Tx, calls []*Call) error {
	return store.PutAll(ctx, tx, calls, `
		due_at = least(calls.due_at, excluded.due_at),
		why = case when excluded.due_at < calls.due_at then excluded.why else calls.why end,
		class = `+betterClass("excluded.class", "calls.class"))
}

// UsageChecks selects the cards of standing usage checks, from the table "call", for BringForward.
func UsageChecks(tx bun.Tx) *bun.SelectQuery {
	return tx.NewSelect().TableExpr("calls as call").Column("call.card_id").Where("call.kind = ? and call.batch_id = 0", Usage)
}

// BringForward is Hasten for UsageChecks whose holders are not locked. So that it
// cannot deadlock, it passes over a check that another transaction is writing.
func BringForward(ctx context.Context, tx bun.Tx, turn Turn, checks *bun.SelectQuery) error {
	_, err := tx.ExecContext(ctx, `update calls
		set due_at = least(due_at, ?1), why = case when ?1 < due_at then ?3 else why end, class = `+betterClass("?2::smallint", "class")+`
		where kind = ?4 and batch_id = 0 and card_id = any(array(?0))`,
		checks.For("update of call skip locked"), turn.At, turn.Class, turn.Why, Usage)
	if err != nil {
		return fmt.Errorf("bring readings forward: %w", err)
	}
	return nil
}

func betterClass(one, other string) string {
	return fmt.Sprintf("case when %s < %s then %s else %s end", rankOf(one), rankOf(other), one, other)
}

// rankOf is the SQL for a class's place in Classes.
func rankOf(column string) string {
	numbers := make([]string, len(Classes))
	for i, class := range Classes {
		numbers[i] = strconv.Itoa(int(class))
	}
	return fmt.Sprintf("array_position('{%s}'::smallint[], %s)", strings.Join(numbers, ","), column)
}

// Remove deletes calls by their keys.
func Remove(ctx context.Context, tx bun.Tx, calls []*Call) error {
	return store.DeleteAll(ctx, tx, calls)
}

// Outcome is what became of a call that a batch asked for.
type Outcome struct {
	*Call
	// Failure is nil when it succeeded.
	Failure *carrier.Error
}
