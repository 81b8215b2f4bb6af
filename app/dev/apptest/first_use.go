package apptest

import "simdesk/app/domain/catalog"

// FirstUse makes a main package one that starts on first use.
func FirstUse(draft catalog.Draft, testMB float64, withinDays int64) catalog.Draft {
	draft.StartOnFirstUse = true
	draft.TestDataMB = &testMB
	draft.StartWithinDays = &withinDays
	return draft
}
