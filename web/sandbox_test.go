package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/staff"
	"simdesk/jobs/jobstest"
	"simdesk/web"
	"simdesk/web/webtest"
)

func sandboxSite(t *testing.T) (site *webtest.Site, box *sandbox.Sandbox) {
	t.Helper()
	site = webtest.New(t, func(c *web.Config) {
		box = jobstest.StartSandbox(t, c.App, apptest.Time("2026-03-10 10:00"))
		c.Sandbox = box
	})
	return site, box
}

func TestOnlyASandboxHasControls(t *testing.T) {
	t.Parallel()
	admin := webtest.New(t).As(staff.Admin)
	assert.Equal(t, http.StatusNotFound, admin.Get("/sandbox").Status)
	assert.Equal(t, http.StatusNotFound, admin.Post("/sandbox/clock", "jump", "1h").Status)
	assert.Empty(t, admin.Get("/users").Text(".banner.sandbox"))
}

func TestSandboxClockControls(t *testing.T) {
	t.Parallel()
	site, _ := sandboxSite(t)
	assert.Contains(t, site.Stranger().Get("/sign-in").Text(".banner.sandbox"), "simulated")
	assert.Equal(t, http.StatusForbidden, site.As(staff.Reviewer).Post("/sandbox/clock", "jump", "1h").Status)

	support := site.As(staff.Support)
	for _, step := range [][3]string{
		{"jump", "3m", "2026-03-10 10:03"}, {"jump", "1h", "2026-03-10 11:03"}, {"jump", "24h", "2026-03-11 11:03"},
		{"jump", "month", "2026-04-01 00:00"}, {"now", "2026-05-02T08:30", "2026-05-02 08:30"},
	} {
		assert.Contains(t, support.Post("/sandbox/clock", step[0], step[1]).Follow().Text("#clock"), step[2])
	}
	refused := support.Post("/sandbox/clock", "now", "2026-05-01T08:30")
	assert.Contains(t, refused.FieldError("now"), "only moves forward")
	assert.Equal(t, "2026-05-01T08:30", refused.Value("now"))
	assert.NotEmpty(t, support.Post("/sandbox/clock", "jump", "-1h").FieldError("now"))
}

func TestSandboxPanelDrivesACard(t *testing.T) {
	t.Parallel()
	site, box := sandboxSite(t)
	iccid := site.NextICCID()
	_, err := fleet.AddCard(site.Ctx, site.DB, apptest.Staff, fleet.Draft{ICCID: iccid, Account: "cisco"})
	require.NoError(t, err)
	require.NoError(t, box.Settle(site.Ctx))
	support, panel := site.As(staff.Support), "/sandbox/cards/"+iccid
	counter := func() int64 {
		require.NoError(t, box.Settle(site.Ctx))
		return site.Number("select counter_bytes >> 20 from meters")
	}

	assert.Equal(t, "/cards/"+iccid, support.Post(panel+"?poll=later", "usage_mb", "5").Location)
	assert.EqualValues(t, 0, counter())
	support.Post(panel, "usage_mb", "7")
	assert.EqualValues(t, 7, counter())
	support.Post(panel, "stopped", "true")
	assert.EqualValues(t, 7, counter())
	assert.Equal(t, hold.FoundStopped, site.Card(iccid).State)
	assert.Contains(t, support.Htmx("/cards/"+iccid).Get(panel).Text("section"), "7 MB this cycle Stopped")

	support.Post(panel+"?poll=later", "closing_mb", "460")
	simulated, err := box.Card(site.Ctx, iccid)
	require.NoError(t, err)
	require.Len(t, simulated.Figures.Closings, 1)
	assert.EqualValues(t, 460<<20, simulated.Figures.Closings[0].Bytes)
	assert.EqualValues(t, 7<<20, simulated.UsageBytes)

	assert.NotEmpty(t, support.Post(panel, "usage_mb", "-1").FieldError("usage_mb"))
	assert.NotEmpty(t, support.Post(panel, "usage_mb", "").FieldError("usage_mb"))
	assert.NotEmpty(t, support.Post(panel, "closing_mb", "").FieldError("closing_mb"))
	assert.Equal(t, http.StatusForbidden, site.As(staff.Reviewer).Post(panel, "usage_mb", "1").Status)
}

func TestSandboxFaultControls(t *testing.T) {
	t.Parallel()
	site, _ := sandboxSite(t)
	operator := site.As(staff.Operator)
	set := func(percent string) *webtest.Reply {
		return operator.Post("/sandbox/carriers/unicom",
			"latency_ms", "250", "error_percent", percent, "calls_per_second", "0", "token_life_ms", "0", "outage", "true",
			"day_end_delay_hours", "6", "missing_percent", "7")
	}

	assert.NotEmpty(t, set("101").FieldError("error_percent"))
	assert.Equal(t, "Latency: 250 ms Errors: 29 % Late day-end: 6 hours Missing cards: 7 % Outage", set("29").Follow().Text("tbody .pill"))
	assert.Equal(t, "29", operator.Get("/sandbox/carriers/unicom").Value("error_percent"))
	assert.Equal(t, http.StatusForbidden, site.As(staff.Support).Post("/sandbox/carriers/unicom/heal").Status)
	assert.Contains(t, operator.Post("/sandbox/carriers/unicom/heal").Follow().Text("tbody tr:last-child"), "Healthy")
}
