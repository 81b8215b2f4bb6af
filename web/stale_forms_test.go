package web_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/staff"
	"simdesk/app/work/notify"
	"simdesk/app/work/notify/notifytest"
	"simdesk/views/alerting"
	"simdesk/web/webtest"
)

// withChannel returns a site whose channel 1, "wecom", hears of every kind.
func withChannel(t *testing.T) (*webtest.Site, *notifytest.Receiver) {
	site := webtest.New(t)
	site.Notifier.Reach = notify.Loopback
	site.Notifier.Word = alerting.Word
	receiver := notifytest.New(t, alertchannel.WeCom)
	_, err := site.Notifier.Add(site.Ctx, apptest.Staff, receiver.Draft())
	require.NoError(t, err)
	return site, receiver
}

func TestAnOldFormUndoesNoNewerEdit(t *testing.T) {
	t.Parallel()
	site, _ := withChannel(t)
	site.Sell(apptest.Months("M", 1, 1000))
	admin := site.As(staff.Admin)
	admin.Get("/polling/policies/new").Submit("/polling/policies", "name", "slow").Follow()

	for _, edit := range []struct {
		path         string
		theirs, mine []string
		difference   string
		logged, inZh string
	}{
		{"/accounts/mobile/edit", []string{"calls_per_second", "25"}, []string{"grace_seconds", "3", "grace_seconds_unit", "days"},
			"Call budget, a second 100,000 25", "Grace period: 0 min → 3 days", "到期宽限期：0 分钟 → 3 天"},
		{"/packages/M/edit", []string{"real_data_mb", "100"}, []string{"price_fen", "50.50"},
			"Allowance 1,000 MB 100 MB", "→ ¥50.50", "→ ¥50.50"},
		{"/alert-rules/backlog", []string{"quiet_minutes", "2", "quiet_minutes_unit", "hours"}, []string{"severity", "critical"},
			"2 h", "Severity: Warning → Critical", "级别：警告 → 严重"},
		{"/channels/1", []string{"name", "night shift"}, []string{"kinds", "brake"},
			"Name wecom night shift", "Alerts that it hears of: removed Ability switched off, Late activation,", "接收的告警：移除 通道能力已停用、激活延迟、"},
		{"/polling/policies/1", []string{"state", "stopped"}, []string{"usage_minutes", "6"},
			"Card state — Stopped", "Usage every: 1 h → 6 h", "用量查询间隔：1 小时 → 6 小时"},
		{"/polling/limits", []string{"usage_slots", "7"}, []string{"command_slots", "9"},
			"Usage checks at once 30 7", "Commands at once: 30 → 9", "停复机并发数：30 → 9"},
		{"/polling/settings", []string{"warning_percent", "80"}, []string{"brake_trips", "5"},
			"Warn at, in % 95 80", "over the limit: 20 → 5", "其中判定超额（次）：20 → 5"},
		{"/retention", []string{"alerts_days", "3650"}, []string{"hour", "23"},
			"Resolved alerts, days kept 180 3,650", "→ 23", "→ 23"},
	} {
		old := admin.Get(edit.path)
		admin.Get(edit.path).Submit(edit.path, edit.theirs...).Follow()
		entries := site.Number("select count(*) from operations")

		refused := old.Submit(edit.path, edit.mine...)
		require.Len(t, refused.Difference(), 1, edit.path)
		assert.Contains(t, refused.Difference()[0], edit.difference)
		assert.Equal(t, entries, site.Number("select count(*) from operations"), "%s did something", edit.path)

		refused.Submit(edit.path).Follow()
		saved := admin.Get(edit.path).Fields(edit.path)
		both := slices.Concat(edit.theirs, edit.mine)
		for i := 0; i < len(both); i += 2 {
			assert.Equal(t, []string{both[i+1]}, saved[both[i]], "%s %s", edit.path, both[i])
		}
		latest := "tbody tr:first-child .change"
		assert.Equal(t, 1, admin.Get("/operations").Find(latest).Length(), edit.path)
		assert.Contains(t, admin.Get("/operations").Text(latest), edit.logged)
		assert.Contains(t, admin.With("Accept-Language", "zh").Get("/operations").Text(latest), edit.inZh)
	}
	assert.Contains(t, admin.Get("/exports/operations?format=csv").Body, "mobile · Grace period: 0 min → 3 days")
}

func TestAnOldRuleFormKeepsANewChannelAndTheLogSaysWhoSilencedIt(t *testing.T) {
	t.Parallel()
	site, _ := withChannel(t)
	operator := site.As(staff.Operator)
	const path = "/alert-rules/brake"
	old := operator.Get(path)
	_, err := site.Notifier.Add(site.Ctx, apptest.Staff, notifytest.New(t, alertchannel.Feishu).Draft())
	require.NoError(t, err)

	refused := old.Submit(path, "enabled", "")
	assert.Equal(t, []string{"Alert channels wecom feishu, wecom"}, refused.Difference())
	refused.Submit(path).Follow()
	assert.Equal(t, []string{"feishu", "wecom"}, operator.Get(path).Fields(path)["channels"])
	entry := operator.Get("/operations?type=alert_rule_edited")
	assert.Equal(t, "On: Yes → No", entry.Text(".change"))
	assert.Contains(t, entry.Text("tbody td"), "operator")
}

func TestWhatBothEditedStaysAsTyped(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin := site.As(staff.Admin)
	page := "/users/" + site.User(staff.Reviewer)
	old := admin.Get(page)
	admin.Get(page).Submit(page+"/role", "role", "support").Follow()

	refused := old.Submit(page+"/role", "role", "operator")
	assert.Equal(t, []string{"Role Reviewer Support"}, refused.Difference())
	refused.Submit(page + "/role").Follow()
	assert.Equal(t, "Role: Support → Operator Role: Reviewer → Support", admin.Get("/operations").Text(".change"))
}

func TestAnOldButtonSaysWhatChangedOnItsPage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin := site.As(staff.Admin).With("Referer", site.URL+"/tokens")
	admin.Post("/tokens", "name", "shop", "role", "reviewer")
	old := admin.Get("/tokens")
	old.Submit("/tokens/shop/revoke").Follow()
	assert.NotEmpty(t, old.Submit("/tokens/shop/revoke").Follow().Text(".flash.tone-warning"), "a second press ends on no error page")

	admin.Post("/tokens", "name", "shop", "role", "support")
	assert.Contains(t, old.Submit("/tokens/shop/revoke").Follow().Flash(), "Role: Reviewer → Support")
	assert.EqualValues(t, 1, site.Number("select count(*) from api_tokens where revoked_at is null"))
	assert.Equal(t, http.StatusBadRequest, admin.Post("/tokens/shop/revoke", "shown", "{").Status)
	assert.Equal(t, "/channels", admin.With("Referer", site.URL+"/channels/7").Post("/channels/7/delete").Location, "its own page is gone")
}

func TestCleanUpNowKeepsToWhatThePageShows(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin := site.As(staff.Admin)
	page := admin.Get("/retention").Submit("/retention", "alerts_days", "1").Follow()

	unsaved := page.Submit("/retention", "alerts_days", "3650", "run", "true")
	assert.Contains(t, unsaved.Text("[data-summary]"), "Save them first.")
	asked := unsaved.Submit("/retention").Follow().Submit("/retention", "run", "true").Follow()

	admin.Get("/retention").Submit("/retention", "alerts_days", "1").Follow()
	assert.Equal(t, []string{"Resolved alerts from before 2016-03-12 00:00 2026-03-09 00:00"}, asked.Submit("/retention/start").Difference())
	asked = admin.Get("/retention/start")
	site.Wait(24 * time.Hour)
	assert.NotEmpty(t, asked.Submit("/retention/start").Difference(), "a day later it would delete more")
	assert.Zero(t, site.Number("select count(*) from clean_ups where actor is not null"))
}

func TestATypedAddressIsTestedAndOutlastsARefusal(t *testing.T) {
	t.Parallel()
	site, stored := withChannel(t)
	typed := notifytest.New(t, alertchannel.WeCom)
	admin := site.As(staff.Admin)
	const path = "/channels/1"

	tested := admin.Get(path).Submit(path, "url", typed.URL, "test", "true")
	assert.Contains(t, tested.Text(".notice"), "not saved yet")
	assert.Len(t, typed.Take(), 1)
	assert.Empty(t, stored.Take())
	assert.Zero(t, site.Number("select count(*) from deliveries"), "it says nothing of the stored address")

	refused := tested.Submit(path, "name", "")
	assert.Equal(t, "This is required.", refused.FieldError("name"))
	kept := refused.Value("kept_url")
	assert.Equal(t, "Type this again.", admin.Get("/channels/new?service=wecom").Submit("/channels", "name", "x", "kept_url", kept).FieldError("url"))
	refused.Submit(path, "name", "wecom").Follow()
	admin.Post(path + "/test").Follow()
	assert.Len(t, typed.Take(), 1, "the next Save stored the new address")

	log := admin.Get("/operations")
	assert.Contains(t, log.Text(".change"), "Address or secret: replaced")
	for _, page := range []*webtest.Reply{tested, refused, log} {
		assert.NotContains(t, page.Body, notifytest.Token)
	}
	assert.Zero(t, site.Number("select count(*) from operations where strpos(changes::text, ?) > 0", notifytest.Token))
}

func TestNewCredentialsOutlastARefusalAndEndTheBackoff(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin := site.As(staff.Admin)
	site.Exec("update call_budgets set backoffs = 3, backoff_reason = 'bad password', backoff_until = now() + interval '1 minute'")
	const path = "/accounts/mobile/edit"
	assert.Contains(t, admin.Get(path).Submit(path, "name", "Renamed").Follow().Text("main"), "bad password")

	refused := admin.Get(path).Submit(path, "app_id", "marked-id", "secret", "marked-secret", "cool_down_seconds", "2", "cool_down_seconds_unit", "hours")
	assert.Equal(t, "Enter a length of time from 0 min to 1 h.", refused.FieldError("cool_down_seconds"))
	assert.NotContains(t, refused.Body, "marked-")
	assert.NotContains(t, refused.Submit(path, "cool_down_seconds", "0.5").Follow().Text("main"), "bad password")
	assert.Contains(t, admin.Get("/operations").Text(".change"), "→ 30 min Credentials: replaced")
}

func TestATestThatPassesEndsTheBackoff(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Exec("update call_budgets set backoff_reason = 'it was down'")
	page := site.As(staff.Admin).Get("/accounts/mobile")
	assert.Contains(t, page.Text("main"), "it was down")
	assert.NotContains(t, page.Submit("/accounts/mobile/test").Follow().Text("main"), "it was down")
}
