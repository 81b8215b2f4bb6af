package api_test

import (
	"bytes"
	"log/slog"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"simdesk/app"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/secret"
	"simdesk/app/platform/store/storetest"
	"simdesk/jobs/jobstest"
	"simdesk/web"
)

// sandboxSite is a sandbox with real workers, and an admin's client.
type sandboxSite struct {
	client
	echo *echo.Echo
	box  *sandbox.Sandbox
}

func newSandbox(t *testing.T) sandboxSite {
	now, key := apptest.Time("2026-03-10 10:00"), make([]byte, secret.KeySize)
	sealer, err := secret.NewBox(key)
	require.NoError(t, err)
	a := app.New(storetest.Open(t, clock.NewManual(now)), sealer, slog.New(slog.DiscardHandler))
	box := jobstest.StartSandbox(t, a, now)
	e := web.New(web.Config{App: a, CookieKey: key, Sandbox: box})
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	return sandboxSite{newClient(t, a.DB, server.URL, staff.Admin), e, box}
}

func TestSandboxCardAndClock(t *testing.T) {
	t.Parallel()
	api := newSandbox(t)
	const card = "89860400000000000001"
	api.call(`PUT /sandbox/cards/%s {"usage_mb": 40, "stopped": true}`, card).is(200, `{"usage_mb": 40, "real_name": true, "failing": false}`)
	api.call(`POST /admin/cards {"iccid": %q, "carrier_account": "mobile"}`, card).is(201, `{}`)
	api.call("POST /sandbox/clock {}").is(200, `{"now": "2026-03-10T10:00:00+08:00"}`)
	api.call("GET /admin/cards/%s", card).is(200, `{"state": "found_stopped", "current_month_usage_mb": 40}`)

	api.call(`POST /admin/cards/%s/resume {"reason": "ours"}`, card).is(200, `{}`)
	api.call(`POST /sandbox/clock {"now": "2026-03-11T00:00:00Z"}`).is(200, `{"now": "2026-03-11T08:00:00+08:00"}`)
	api.call("GET /sandbox/cards/%s", card).is(200, `{"stopped": false, "stop_calls": 0, "resume_calls": 1}`)
	api.refuses(400, "now: ", `POST /sandbox/clock {"now": "2026-03-01T00:00:00Z"}`)
	api.refuses(400, "usage_mb: ", `PUT /sandbox/cards/%s {"usage_mb": -1}`, card)
}

func TestSandboxFiguresGroupsAndFaults(t *testing.T) {
	t.Parallel()
	api := newSandbox(t)
	const card = "89860400000000000001"
	assert.False(t, api.call(`PUT /sandbox/cards/%s {"usage_mb": 40}`, card).is(200, `{"group": ""}`).Get("day_end_mb").Exists())
	api.call(`PUT /sandbox/cards/%s {"day_end_mb": 30, "closing_mb": 460.5, "group": "7", "unlisted": true}`, card).is(200, `{}`)
	api.call(`PUT /sandbox/cards/%s {"usage_mb": 50}`, card).is(200, `{"day_end_mb": 30, "closing_mb": 460.5, "group": "7", "unlisted": true}`)
	api.refuses(400, "day_end_mb: ", `PUT /sandbox/cards/%s {"day_end_mb": -1}`, card)
	api.refuses(400, "closing_mb: ", `PUT /sandbox/cards/%s {"closing_mb": 1e30}`, card)
	api.refuses(400, "group: ", `PUT /sandbox/cards/%s {"group": "a b"}`, card)

	api.call(`PUT /sandbox/groups/7 {"allowance_mb": 1024}`).is(200, `{"name": "7", "allowance_mb": 1024}`)
	api.refuses(400, "allowance_mb: ", `PUT /sandbox/groups/7 {"allowance_mb": -1}`)

	api.call(`PUT /sandbox/faults/mobile {"day_end_delay_hours": 6, "missing_percent": 25}`).is(200, `{"missing_percent": 25}`)
	api.refuses(400, "day_end_delay_hours: ", `PUT /sandbox/faults/mobile {"day_end_delay_hours": 49}`)
	faults, err := api.box.Faults(t.Context(), "mobile")
	require.NoError(t, err)
	assert.Equal(t, simulator.Faults{DayEndDelayHours: 6, MissingRate: 0.25}, faults)
}

func TestAClosingFigureThatIsSetLateIsChargedOnEveryAccount(t *testing.T) {
	t.Parallel()
	api := newSandbox(t)
	cards := map[string]string{"mobile": "89860400000000000001", "unicom": "89860600000000000002", "telecom": "89861100000000000003", "cisco": "89860900000000000004"}
	setAll := func(fields, now string) {
		for _, card := range cards {
			api.call("PUT /sandbox/cards/%s {%s}", card, fields).is(200, `{}`)
		}
		api.call(`POST /sandbox/clock {"now": "%s:00:00+08:00"}`, now).is(200, `{}`)
	}
	for account, card := range cards {
		api.call(`POST /admin/cards {"iccid": %q, "msisdn": "144%s", "carrier_account": %q}`, card, card[10:], account).is(201, `{}`)
	}
	setAll(`"usage_mb": 0`, "2026-03-10T10")
	setAll(`"usage_mb": 400`, "2026-03-20T10")
	setAll(`"usage_mb": 100`, "2026-04-05T10")
	setAll(`"closing_mb": 460`, "2026-04-05T10")

	var chargedMB []int64
	require.NoError(t, api.db.NewRaw("select sum(bytes)::bigint >> 20 from usage_entries group by card_id").Scan(t.Context(), &chargedMB))
	assert.Equal(t, []int64{560, 560, 560, 560}, chargedMB)
}

func TestClockNamesWhatRemainsWhenItGivesUp(t *testing.T) {
	t.Parallel()
	api := newSandbox(t)
	api.box.Patience = 0
	_, err := api.db.ExecContext(t.Context(), `insert into call_leases (account_id, kind, class, slots, calls, card_ids, expires_at)
		values (1, 'usage', 1, 1, 1, '{}', now() + interval '1 hour')`)
	require.NoError(t, err)
	assert.Contains(t, api.call("POST /sandbox/clock {}").is(504, `{"code": "CodeTimeout"}`).Get("message").Str, "calls under way")
}

func TestWalkThroughInTheManual(t *testing.T) {
	t.Parallel()
	walkThrough(t, "../../docs/api.md")
}

func TestTheGuideToConnectingAShop(t *testing.T) {
	t.Parallel()
	walkThrough(t, "../../docs/shop.md")
}

func TestTheWalkThroughOfAReleaseRunsUnchanged(t *testing.T) {
	t.Parallel()
	walkThrough(t, "../../e2e/testdata/release-15/walk-through.md")
}

// walkThrough runs a page's commands. A comment line of JSON under one shows part of its answer.
func walkThrough(t *testing.T, page string) {
	api := newSandbox(t)
	manual, err := os.ReadFile(page)
	require.NoError(t, err)
	var script []byte
	for _, block := range regexp.MustCompile("(?s)```bash\n(.*?)```").FindAllSubmatch(manual, -1) {
		script = append(script, block[1]...)
	}
	shown := regexp.MustCompile(`(?m)^# (\{.*\})$`)
	promised := shown.FindAllSubmatch(script, -1)
	require.NotEmpty(t, promised)

	shell := exec.CommandContext(t.Context(), "bash", "-eu")
	shell.Stdin, shell.Stderr = bytes.NewReader(shown.ReplaceAll(script, []byte("echo checkpoint"))), t.Output()
	shell.Env = []string{"PATH=" + os.Getenv("PATH"), "SIMDESK=" + api.url, "TOKEN=" + strings.TrimPrefix(api.header.Get("Authorization"), "Bearer ")}
	shop := newClient(t, api.db, api.url, staff.Support)
	shell.Env = append(shell.Env, "SHOP_TOKEN="+strings.TrimPrefix(shop.header.Get("Authorization"), "Bearer "))
	output, err := shell.Output()
	require.NoError(t, err, "%s", output)

	stretches := strings.Split(string(output), "checkpoint\n")
	require.Len(t, stretches, len(promised)+1)
	for i, promise := range promised {
		answers := strings.Split(strings.TrimSpace(stretches[i]), "\n")
		assertShows(t, gjson.ParseBytes(promise[1]), gjson.Parse(answers[len(answers)-1]))
	}
}

func assertShows(t *testing.T, part, whole gjson.Result) {
	if !part.IsObject() && !part.IsArray() || part.Raw == "[]" {
		assert.JSONEq(t, part.Raw, whole.Raw)
		return
	}
	for name, value := range part.ForEach {
		assertShows(t, value, whole.Get(name.String()))
	}
}
