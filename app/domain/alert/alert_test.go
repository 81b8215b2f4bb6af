package alert_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/volume"
)

func TestEveryKindComesReady(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	rules, err := alert.LoadRules(w.Ctx, w.DB)
	require.NoError(t, err)
	require.Len(t, rules, len(alert.Kinds))
	bySeverity := map[alert.Severity][]alert.Kind{}
	for _, kind := range alert.Kinds {
		assert.True(t, rules[kind].Enabled)
		require.NoError(t, alert.SaveRule(w.Ctx, w.DB, apptest.Staff, rules[kind], nil))
		bySeverity[rules[kind].Severity] = append(bySeverity[rules[kind].Severity], kind)
	}
	assert.Equal(t, []alert.Kind{alert.ActivationDelay, alert.ActivationFailed, alert.Brake, alert.VerifyFailed, alert.DatabaseUnwritable, alert.InternalErrors, alert.GroupExceeded}, bySeverity[alert.Critical])
	assert.Equal(t, []alert.Kind{alert.UsageWarning}, bySeverity[alert.Info])

	rule := rules[alert.FailureRate]
	apptest.Refused(t, alert.SaveRule(w.Ctx, w.DB, apptest.Staff, rule, []int64{7}), "error.channel_unknown")
	rule.Threshold = 100
	require.EqualError(t, alert.SaveRule(w.Ctx, w.DB, apptest.Staff, rule, nil), "error.out_of_range threshold 0 99")
}

func TestTheEngineFollowsEditedRules(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.EditRule(alert.UsageWarning, func(r *alert.Rule) { r.Enabled = false })
	w.EditRule(alert.UsageExceeded, func(r *alert.Rule) { r.Severity = alert.Critical })
	w.EditRule(alert.UnmeteredUsage, func(r *alert.Rule) { r.Threshold = 500 })
	w.EditRule(alert.ActivationDelay, func(r *alert.Rule) { r.Threshold, r.DurationMinutes = 300, 5 })
	w.Sell(apptest.Months("month", 1, 1000))
	packaged, bare := w.AddCard(), w.AddCard()
	w.Order(packaged, "month", "month", "month")

	w.Read(packaged, 960, 1000)
	assert.Empty(t, w.Alerts(alert.UsageWarning))
	assert.Equal(t, alert.Critical, w.Alerts(alert.UsageExceeded)[0].Severity)
	w.Read(bare, 500)
	assert.Empty(t, w.Alerts(alert.UnmeteredUsage))
	w.Read(bare, 501)
	assert.Equal(t, 500*volume.MB, w.Alerts(alert.UnmeteredUsage)[0].Threshold)

	w.GoTo("2026-04-01 00:10")
	assert.Empty(t, w.Alerts(alert.ActivationDelay))
	w.GoTo("2026-05-01 00:10:01")
	assert.Len(t, w.Alerts(alert.ActivationDelay), 1)
}

func TestTheFirstAcknowledgementStands(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	card := w.AddCard()
	w.Read(card, 200)
	id := w.Alerts(alert.UnmeteredUsage)[0].ID

	acknowledged, err := alert.Acknowledge(w.Ctx, w.DB, "first", id)
	require.NoError(t, err)
	assert.Equal(t, 1, acknowledged)
	acknowledged, err = alert.Acknowledge(w.Ctx, w.DB, "second", id)
	require.NoError(t, err)
	assert.Zero(t, acknowledged)
	seen := w.Alerts(alert.UnmeteredUsage)[0]
	assert.Equal(t, oplog.Actor("first"), seen.AcknowledgedBy)
	assert.Zero(t, seen.ResolvedAt)
	entries := w.Entries(oplog.AlertAcknowledged)
	require.Len(t, entries, 1)
	assert.Equal(t, w.Card(card).ID, entries[0].SubjectID)
	_, err = alert.Acknowledge(w.Ctx, w.DB, "first", id+1)
	apptest.Refused(t, err, "error.alert_unknown")
}
