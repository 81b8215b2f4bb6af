package demo_test

import (
	"context"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/demo"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

const size = 150

func filled(t *testing.T, now string) (*webtest.Site, *sandbox.Sandbox) {
	t.Helper()
	w := webtest.New(t)
	box, err := sandbox.Open(w.Ctx, w.App, sandbox.Plan{Now: apptest.Time(now), Fill: func(ctx context.Context, a *app.App) error {
		return demo.Fill(ctx, a, size, io.Discard)
	}})
	require.NoError(t, err)
	t.Cleanup(box.Close)
	w.Settle()
	return w, box
}

func TestTheDemoHasEveryStateOnAnyDay(t *testing.T) {
	t.Parallel()
	for _, now := range []string{"2027-03-01 00:00", "2026-07-31 23:30"} {
		t.Run(now, func(t *testing.T) {
			t.Parallel()
			w, box := filled(t, now)
			assert.EqualValues(t, size, w.Number("select count(*) from cards"))
			for state, which := range map[string]string{
				"near its limit":        "supply = 'low'",
				"stopped for quota":     "state = 'stopped' and holds = 1",
				"lapsed":                "state = 'stopped' and holds = 2",
				"stopped by hand":       "state = 'stopped' and holds = 4",
				"exempt":                "state = 'running' and holds = 1 and exempt_until is not null",
				"found stopped":         "state = 'found_stopped'",
				"failing":               "failing = 'resume' and needs_person",
				"in stock":              "state = 'inactive'",
				"waiting for real name": "verified_at is null and supply = 'none' and id in (select holder_id from package_usages where status = 0)",
				"in its silent period":  "id in (select holder_id from package_usages where status = 0 and test_used_bytes > 0)",
				"started by first use":  "id in (select holder_id from package_usages where started_by_use)",
				"never read":            "id in (select card_id from meters where read_at is null)",
				"retired":               "state = 'retired'",
				"cancelled":             "cancelled_at is not null",
				"activated":             "id in (select subject_id from operations where type = 'card_activated')",
				"diagnosed":             "id in (select subject_id from operations where type = 'diagnosed' and reason = 'powered_off')",
				"restarted":             "state = 'retired' and id in (select subject_id from alerts where kind = 'retired_running')",
				"a replacement":         "replaces_id is not null and state = 'running'",
				"renewed automatically": "state = 'running' and id in (select holder_id from orders where created_by = '')",
				"failing to renew":      "state = 'running' and id in (select id from holders where renewal_failure is not null)",
				"in a device":           "holder_id <> id and supply = 'ample'",
				"in a pool":             "pool_id is not null and state = 'running'",
				"at its card limit":     "state = 'stopped' and holds = 8",
				"topped up":             "state = 'running' and id in (select holder_id from package_usages where master_usage_id is not null)",
			} {
				assert.Positive(t, w.Number("select count(*) from cards where "+which), state)
			}
			assert.Greater(t, w.Number("select count(distinct day) from usage_entries"), int64(30))
			assert.Zero(t, w.Number("select count(*) from operations where at > ?", apptest.Time(now)), "nothing lies in the future")
			assert.Zero(t, w.Number("select count(*) from polling_policies"))
			assert.Zero(t, w.Number("select count(*) from calls join cards on id = card_id where state <> 'retired' and why is distinct from 'unused' and due_at > ?",
				apptest.Time(now).AddDate(0, 0, 1)))
			assert.Zero(t, w.Number("select count(*) from cards join simulated_cards using (iccid) where stopped <> (network_status = 2)"))

			checkFirstDashboard(t, w)

			access, err := demo.Admit(w.Ctx, w.DB, t.TempDir())
			require.NoError(t, err)
			assert.True(t, access.HasAgent)

			const activations = "select count(*) from operations where type = 'activated'"
			before := w.Number(activations)
			require.NoError(t, box.NextMonth(w.Ctx))
			w.Settle()
			assert.Greater(t, w.Number(activations), before+size/4, "next month brings hand-overs")
			assert.Less(t, w.Number("select count(*) from cards where holds = 2"), int64(size/5), "and fewer lapses than trip the brake")
		})
	}
}

// checkFirstDashboard wants a healthy fleet, with two or three things that are worth a click.
func checkFirstDashboard(t *testing.T, site *webtest.Site) {
	site.Exec("insert into workers values ('w', 'host', 7, now(), now() + interval '1 hour')")
	page := site.As(staff.Reviewer).Get("/dashboard")
	assert.Contains(t, []int{2, 3}, page.Find("#health li").Length(), page.Text("#health"))
	assert.Empty(t, page.Text("#health .tone-bad, .tile.tone-bad, .tile.tone-warning"))
	assert.Equal(t, "100%", page.Text("#work-command td:nth-child(5)"), "commands have gone out in the last hour, and none has failed")
}

func TestFillingAgainReplacesWhatWasThere(t *testing.T) {
	t.Parallel()
	w, _ := filled(t, "2026-03-10 10:00")
	require.NoError(t, demo.Fill(w.Ctx, w.App, 1, io.Discard))
	assert.EqualValues(t, 1, w.Number("select count(*) from cards"))
	assert.EqualValues(t, 1, w.Number("select sum(cards) from card_counts"))
	assert.EqualValues(t, 1, w.Number("select count(*) from simulated_cards"))
}
