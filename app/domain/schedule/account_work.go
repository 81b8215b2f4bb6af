package schedule

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
)

// The kinds of work on a whole account. Each keeps its own place in the account's cards or groups, and has no rows in calls.
const (
	DayEnd       Kind = "day_end"
	Closing      Kind = "closing"
	GroupTotals  Kind = "group_totals"
	GroupMembers Kind = "group_members"
	// CommandJobs asks what became of the stops and resumes that went in batches.
	CommandJobs Kind = "command_jobs"
)

// AccountKinds lists them.
var AccountKinds = []Kind{DayEnd, Closing, GroupTotals, GroupMembers, CommandJobs}

// OfAccount reports whether the kind is one of AccountKinds.
func (k Kind) OfAccount() bool { return slices.Contains(AccountKinds, k) }

// LimitedAs is the kind whose pause and concurrency limit apply.
func (k Kind) LimitedAs() Kind {
	switch {
	case k == CommandJobs:
		return Command
	case k.OfAccount():
		return Usage
	default:
		return k
	}
}

// ClassOfAccountWork ranks one of AccountKinds, and reports whether a carrier offers its calls.
func ClassOfAccountWork(kind Kind, can carrier.Abilities) (class Class, offered bool) {
	switch {
	case kind == DayEnd:
		return DayEndSweep, can.DayEndsPerCall > 0
	case kind == GroupTotals:
		return GroupWatch, can.MembersPerCall > 0
	case kind == GroupMembers:
		return GroupListing, can.MembersPerCall > 0
	case kind == CommandJobs:
		return ResumeByHand, can.ChangesPerCall > 0 // As for verifying one card, nothing holds it back.
	case can.ClosingsPerCall > 1:
		return ClosingInBatches, true
	default:
		return ClosingByCard, can.ClosingsPerCall > 0
	}
}

// WakeAccountWork has a kind of work on an account come due no later than at, also if a turn of it is under way.
func WakeAccountWork(ctx context.Context, db bun.IDB, accountID int64, kind Kind, at time.Time) error {
	_, err := db.ExecContext(ctx, `update account_work set due_at = least(due_at, ?2), woken_for = least(woken_for, ?2)
		where account_id = ?0 and kind = ?1 and (woken_for is null or woken_for > ?2)`, accountID, kind, at)
	if err != nil {
		return fmt.Errorf("wake the %s work of account %d: %w", kind, accountID, err)
	}
	return nil
}

// BeginAccountWork notes that a turn begins, which will see whatever the work was woken for until now.
func BeginAccountWork(ctx context.Context, db bun.IDB, accountID int64, kind Kind, now time.Time) error {
	_, err := db.ExecContext(ctx, `insert into account_work (account_id, kind, due_at) values (?0, ?1, ?2)
		on conflict (account_id, kind) do update set woken_for = null where account_work.woken_for is not null`, accountID, kind, now)
	if err != nil {
		return fmt.Errorf("begin the %s work of account %d: %w", kind, accountID, err)
	}
	return nil
}

// EndAccountWork sets when the next turn is due, unless the work was woken for earlier. With a zero time it waits to be woken.
func EndAccountWork(ctx context.Context, db bun.IDB, accountID int64, kind Kind, next time.Time) error {
	_, err := db.ExecContext(ctx, "update account_work set due_at = least(?2::timestamptz, woken_for) where account_id = ?0 and kind = ?1",
		accountID, kind, bun.NullTime{Time: next})
	if err != nil {
		return fmt.Errorf("schedule the %s work of account %d: %w", kind, accountID, err)
	}
	return nil
}
