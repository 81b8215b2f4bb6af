package stats

import (
	"context"
	"net/url"
	"slices"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// Scope is what a dashboard looks at.
type Scope struct {
	// Account is a code, or blank for all.
	Account string
	// Day chooses the last day, and not the last hour.
	Day bool
}

// Listed is the length of a list, with the query that opens it. Both come from one filter.
type Listed struct {
	find.Count
	Query url.Values
}

// Lists are the dashboard's figures that are lengths of lists.
type Lists struct {
	// OpenAlerts, CriticalAlerts, FailingCommands and FailingChecks are those of the scope's account.
	OpenAlerts, CriticalAlerts, FailingCommands Listed
	FailingChecks                               map[Kind]Listed
	// Stops and Resumes are the log's entries in the scope's window.
	Stops, Resumes Listed
	// Ending are the cards that need a renewal within 30 days.
	Ending Listed
}

// CountLists counts the lists to show beside a snapshot.
func CountLists(ctx context.Context, db *store.DB, s *Snapshot, scope Scope) (Lists, error) {
	lists := Lists{FailingChecks: make(map[Kind]Listed)}
	window := find.Since(s.Stops.Over(scope.Day).Series[0].Start.In(s.At.Location()))
	for listed, filter := range map[*Listed]find.Filter{
		&lists.OpenAlerts:      find.AlertFilter{Open: true, Account: scope.Account},
		&lists.CriticalAlerts:  find.AlertFilter{Open: true, Account: scope.Account, Severity: alert.Critical},
		&lists.FailingCommands: find.CardFilter{List: find.CommandFailing, Account: scope.Account},
		&lists.Stops:           find.OperationFilter{Type: oplog.Stopped, Period: window},
		&lists.Resumes:         find.OperationFilter{Type: oplog.Resumed, Period: window},
		&lists.Ending:          find.CardFilter{List: find.Ending30},
	} {
		count, err := find.CountOf(ctx, db, customer.Everyone, filter)
		if err != nil {
			return Lists{}, err
		}
		*listed = Listed{count, filter.Values()}
	}
	for _, kind := range schedule.Kinds {
		if kind == schedule.Command || !slices.Contains(Kinds, Kind(kind)) {
			continue
		}
		filter := find.CallFilter{State: find.CallsFailing, Kind: kind, Account: scope.Account}
		count, err := find.CountCalls(ctx, db, customer.Everyone, filter)
		if err != nil {
			return Lists{}, err
		}
		lists.FailingChecks[Kind(kind)] = Listed{count, filter.Values()}
	}
	return lists, nil
}
