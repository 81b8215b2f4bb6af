package apptest

import (
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/alert"
)

// EditRule changes the rule of a kind of alert, and leaves it with no channels.
func (w *World) EditRule(kind alert.Kind, edit func(*alert.Rule)) {
	w.T.Helper()
	rules, err := alert.LoadRules(w.Ctx, w.DB)
	require.NoError(w.T, err)
	rule := rules[kind]
	edit(&rule)
	require.NoError(w.T, alert.SaveRule(w.Ctx, w.DB, Staff, rule, nil))
}
