package accounts

import (
	"cmp"
	"slices"

	"simdesk/app/domain/schedule"
	"simdesk/app/query/find"
	"simdesk/app/query/stats"
)

// CardsPath opens the cards that a filter picks.
func CardsPath(filter find.CardFilter) string { return "/cards?" + filter.Values().Encode() }

// CallsPath opens the calls in a state. Kind and code are blank for all. The path is blank for a kind of work that has no queue of calls.
func CallsPath(state find.CallState, kind stats.Kind, code string) string {
	if kind != "" && !slices.Contains(schedule.Kinds, schedule.Kind(kind)) {
		return ""
	}
	return "/polling/calls?" + find.CallFilter{State: state, Kind: schedule.Kind(kind), Account: code}.Values().Encode()
}

// FailingPath opens the work of a kind that is failing on an account.
func FailingPath(kind stats.Kind, code string) string {
	if kind == stats.Command {
		return CardsPath(find.CardFilter{List: find.CommandFailing, Account: code})
	}
	return cmp.Or(CallsPath(find.CallsFailing, kind, code), Path(code))
}
