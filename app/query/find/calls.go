package find

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

const (
	// MaxCalls is how many calls a list shows. A queue moves too fast to be paged.
	MaxCalls = 100
	// LateAfter is the wait past which due work counts as late.
	LateAfter = time.Minute
)

// CallState is how a call that is owed stands.
type CallState string

// The states. Late calls are a part of the backlog, and a failing one may be in any other state too.
const (
	// CallsInBacklog are due, and wait for nothing but the budget or the carrier.
	CallsInBacklog CallState = ""
	CallsLate      CallState = "late"
	CallsKeptBack  CallState = "kept_back"
	// CallsFailing failed when they were last tried.
	CallsFailing CallState = "failing"
)

// CallStates lists those that have a name.
var CallStates = []CallState{CallsLate, CallsKeptBack, CallsFailing}

// CallFilter picks the calls in one state. Kind and Account, a code, are blank for all.
type CallFilter struct {
	State   CallState
	Kind    schedule.Kind
	Account string
}

func (f *CallFilter) params() params {
	return params{"show": (*string)(&f.State), "kind": (*string)(&f.Kind), "account": &f.Account}
}

// ParseCallFilter reads the call list's query parameters, and refuses any others.
func ParseCallFilter(values url.Values) (f CallFilter, err error) {
	err = f.params().parse(values)
	return f, cmp.Or(err, blankOr("show", f.State, CallStates...), blankOr("kind", f.Kind, schedule.Kinds...))
}

// Values returns the parameters that ParseCallFilter reads.
func (f CallFilter) Values() url.Values { return f.params().values() }

// Call is a carrier call that has not been made yet.
type Call struct {
	schedule.Call
	ICCID       string `bun:"iccid"`
	AccountName string
}

// Calls returns up to MaxCalls calls. Of those that are due, they are the longest waiting.
func Calls(ctx context.Context, db *store.DB, scope customer.Scope, f CallFilter) ([]*Call, error) {
	if err := scope.RequireEveryone(); err != nil {
		return nil, err
	}
	return read(ctx, db, "list the calls that are owed", func(tx bun.Tx) (calls []*Call, err error) {
		heads, err := f.heads(ctx, tx, db.Clock.Now(), "*", MaxCalls)
		if err != nil {
			return nil, err
		}
		err = tx.NewRaw(`select owed.*, (select iccid from cards where id = card_id), (select name from accounts where id = account_id) as account_name
			from (select * from (?) heads order by due_at, card_id limit ?) owed order by due_at, card_id`, heads, MaxCalls).Scan(ctx, &calls)
		return calls, err
	})
}

// CountCalls counts the calls that match, up to CountCap.
func CountCalls(ctx context.Context, db *store.DB, scope customer.Scope, f CallFilter) (Count, error) {
	if err := scope.RequireEveryone(); err != nil {
		return Count{}, err
	}
	return read(ctx, db, "count the calls that are owed", func(tx bun.Tx) (Count, error) {
		heads, err := f.heads(ctx, tx, db.Clock.Now(), "kind", CountCap+1)
		if err != nil {
			return Count{}, err
		}
		var n int64
		err = tx.NewRaw("select count(*) from (select from (?) heads limit ?) first", heads, CountCap+1).Scan(ctx, &n)
		return capped(n, CountCap), err
	})
}

// heads selects the columns of up to limit calls from each range of an index that the filter admits.
func (f CallFilter) heads(ctx context.Context, tx bun.Tx, now time.Time, columns bun.Safe, limit int64) (fragment, error) {
	accounts, err := carrieraccount.All(ctx, tx)
	if err != nil {
		return fragment{}, err
	}
	if f.Account != "" {
		on, err := accounts.ByCode(f.Account)
		if err != nil {
			return fragment{}, pointAt("account", err)
		}
		accounts = carrieraccount.Accounts{on}
	}
	ranges := f.failingRanges(accounts)
	if f.State != CallsFailing {
		if ranges, err = f.dueRanges(ctx, tx, accounts, now); err != nil {
			return fragment{}, err
		}
	}
	heads := []fragment{sql("select ? from calls where false", columns)}
	for _, r := range ranges {
		heads = append(heads, sql("select ? from calls where ? limit ?", columns, r, limit))
	}
	return join(" union all ", heads), nil
}

func (f CallFilter) admits(kind schedule.Kind) bool { return f.Kind == "" || f.Kind == kind }

// failingRanges returns conditions, each with the order that leaves the planner only the index of failing calls.
func (f CallFilter) failingRanges(accounts carrieraccount.Accounts) (ranges []fragment) {
	for _, a := range accounts {
		for _, kind := range schedule.Kinds {
			if f.admits(kind) {
				ranges = append(ranges, sql("failures > 0 and account_id = ?0 and kind >= ?1 and kind <= ?1 order by kind, card_id", a.ID, kind))
			}
		}
	}
	return ranges
}

// dueRanges returns a condition and an order for each lane.
func (f CallFilter) dueRanges(ctx context.Context, tx bun.Tx, accounts carrieraccount.Accounts, now time.Time) (ranges []fragment, err error) {
	due := sql("due_at <= ?", now)
	if f.State == CallsLate {
		due = sql("due_at < ?", now.Add(-LateAfter))
	}
	lanes, err := callbudget.DueLanes(ctx, tx, now)
	for _, lane := range lanes {
		inState := lane.KeptBack() == (f.State == CallsKeptBack)
		if inState && f.admits(lane.Kind) && accounts.ByID(lane.AccountID) != nil {
			ranges = append(ranges, sql("account_id = ? and kind = ? and class = ? and ? order by due_at", lane.AccountID, lane.Kind, lane.Class, due))
		}
	}
	return ranges, err
}
