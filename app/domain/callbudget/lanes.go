// Package callbudget says which of the calls that are due may go out now, who is making
// them, and how late an account's call budget makes its routine checks.
package callbudget

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/schedule"
)

// Lane is the calls of one kind and class on one account.
type Lane struct {
	AccountID int64
	Kind      schedule.Kind
	Class     schedule.Class
	// Oldest is when its longest-waiting call came due.
	Oldest time.Time
	Gate
}

// Gate is what can hold an account's calls of one kind back.
type Gate struct {
	Enforcing    bool
	Paused       bool
	QuotaBraked  bool
	LapsesBraked bool
	// BackingOff is set while the carrier is throttling or down.
	BackingOff bool
}

// Open reports whether calls of a class may go out.
func (g Gate) Open(class schedule.Class) bool {
	switch {
	case g.BackingOff:
		return false
	case class == schedule.ResumeByHand, class == schedule.StopByHand, class == schedule.OneCard:
		return true // Somebody is waiting for it.
	case class == schedule.StopForQuota && g.QuotaBraked, class == schedule.StopForNoPackage && g.LapsesBraked:
		return false
	case class.Automatic():
		return g.Enforcing
	default:
		return !g.Paused
	}
}

type laneName struct {
	Kind  schedule.Kind
	Class schedule.Class
}

// DueLanes returns the lanes that have a call due, open or not. It probes the
// index once for each, so it costs the same at any size of fleet or backlog.
func DueLanes(ctx context.Context, db bun.IDB, now time.Time) (lanes []Lane, err error) {
	var names []laneName
	for _, kind := range schedule.Kinds {
		for _, class := range schedule.ClassesOf(kind) {
			names = append(names, laneName{kind, class})
		}
	}
	err = db.NewSelect().With("name", db.NewValues(&names)).
		ColumnExpr("account.id as account_id, name.kind, name.class, first.due_at as oldest").
		ColumnExpr("account.enforcing, account.paused or kind.paused as paused").
		ColumnExpr("brake.quota_since is not null as quota_braked, brake.lapse_since is not null as lapses_braked").
		ColumnExpr("coalesce(budget.backoff_until > clock_timestamp(), false) as backing_off").
		TableExpr(`accounts account
			join brakes brake on brake.account_id = account.id
			join call_budgets budget on budget.account_id = account.id
			cross join name
			join call_kinds kind on kind.kind = name.kind
			cross join lateral (
				select due_at from calls
				where account_id = account.id and kind = name.kind and class = name.class and due_at <= ?
				order by due_at limit 1) first`, now).
		Scan(ctx, &lanes)
	if err != nil {
		return nil, fmt.Errorf("find the calls that are due: %w", err)
	}
	return lanes, nil
}

// OpenLanes returns the lanes that have a call due which may go out.
func OpenLanes(ctx context.Context, db bun.IDB, now time.Time) ([]Lane, error) {
	lanes, err := DueLanes(ctx, db, now)
	return slices.DeleteFunc(lanes, func(l Lane) bool { return !l.Open(l.Class) }), err
}
