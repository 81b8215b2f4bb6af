package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/staff"
	"simdesk/app/work/notify"
	"simdesk/app/work/notify/notifytest"
	"simdesk/app/work/retention"
	"simdesk/views/alerting"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

func TestAlertingWordsAreDefined(t *testing.T) {
	assert.Empty(t, i18n.Undefined("alert_when.", alert.Kinds...))
	assert.Empty(t, i18n.Undefined("channel_service.", alertchannel.Services...))
	assert.Empty(t, i18n.Undefined("delivery_state.", alertchannel.States...))
	assert.Empty(t, i18n.Undefined("delivery_failure.", alertchannel.Reasons...))
	assert.Empty(t, i18n.Undefined("retention_hint.", retention.Kinds...))
}

func TestEditingAnAlertRule(t *testing.T) {
	site := webtest.New(t)
	site.Notifier.Reach = notify.Loopback
	_, err := site.Notifier.Add(site.Ctx, apptest.Staff, notifytest.New(t, alertchannel.WeCom).Draft())
	require.NoError(t, err)
	c := site.As(staff.Operator)
	for _, kind := range alert.Kinds {
		assert.Equal(t, 1, c.Get("/alert-rules/"+string(kind)).Find("[name=channels][checked]").Length(), kind)
	}
	save := func(threshold string) *webtest.Reply {
		return c.Post("/alert-rules/backlog", "enabled", "true", "threshold", threshold, "duration_minutes", "2", "quiet_minutes", "0", "severity", "critical")
	}

	refused := save("-1")
	assert.Equal(t, "Enter a number from 0 to 100000.", refused.FieldError("threshold"))
	assert.Equal(t, "2", refused.Value("duration_minutes"))
	list := save("2,500").Follow()
	assert.Contains(t, list.Text("#rule-backlog td"), "More than 2,500 activations or commands have waited over a minute Critical 2 min None Console only")
	assert.Contains(t, list.Text("#rule-brake td"), "wecom")
	assert.Zero(t, site.As(staff.Reviewer).Get("/alert-rules").Find("tbody a").Length())
}

func TestAChannelFromAddingToDeleting(t *testing.T) {
	site := webtest.New(t)
	site.Notifier.Reach, site.Notifier.Word = notify.Loopback, alerting.Word
	receiver, c := notifytest.New(t, alertchannel.DingTalk), site.As(staff.Admin)
	for _, service := range alertchannel.Services {
		assert.Equal(t, string(service), c.Get("/channels/new?service="+string(service)).Value("service"))
	}
	post := func(path, name, url, secret string) *webtest.Reply {
		return c.Post(path, "service", "dingtalk", "name", name, "language", "zh", "enabled", "true", "kinds", "brake", "url", url, "secret", secret)
	}

	refused := post("/channels", "", receiver.URL, notifytest.Secret)
	assert.Equal(t, "This is required.", refused.FieldError("name"))
	assert.Contains(t, post("/channels", "<b>ops</b>", receiver.URL, "SECwrong").Follow().Text("tbody a"), "<b>ops</b>")
	failed := c.Post("/channels/1/test").Follow()
	assert.Contains(t, failed.Text(".notice"), "The robot refused the message with code 310000.")

	post("/channels/1", "ops", "", notifytest.Secret).Follow()
	assert.Equal(t, "A test message was sent to ops.", c.Post("/channels/1/test").Follow().Flash())
	assert.Contains(t, receiver.Take()[0].Text, "测试消息")
	deliveries := c.Get("/channels/deliveries?channel=1")
	assert.Equal(t, "Sent Failed", deliveries.Text("tbody .dot"))
	assert.Equal(t, http.StatusUnprocessableEntity, c.Get("/channels/deliveries?channel=x").Status)
	for _, page := range []*webtest.Reply{refused, failed, deliveries, c.Get("/channels"), c.Get("/channels/1")} {
		assert.NotContains(t, page.Body, notifytest.Token)
		assert.NotContains(t, page.Body, notifytest.Secret)
	}

	assert.Equal(t, "ops is deleted.", c.Post("/channels/1/delete").Follow().Flash())
	assert.Equal(t, http.StatusNotFound, c.Get("/channels/1").Status)

	c.Post("/channels", "service", "email", "name", "mail", "language", "en", "host", "localhost", "port", "1", "security", "none",
		"from", "a@example.com", "to", "b@example.com；c@example.com\r\n").Follow()
	assert.Equal(t, []string{"b@example.com", "c@example.com"}, strings.Fields(c.Get("/channels/2").Text("textarea")))
}

func TestRetentionIsPreviewedSavedAndRun(t *testing.T) {
	site := webtest.New(t)
	site.Exec("insert into alerts (kind, severity, fired_at, resolved_at) values ('brake', 'critical', '2026-01-01', '2026-01-02')")
	c := site.As(staff.Admin)
	post := func(usageDays string, more ...string) *webtest.Reply {
		return c.Post("/retention", append(more,
			"statistics_days", "30", "results_days", "30", "alerts_days", "10", "jobs_days", "7", "usage_days", usageDays, "cycles_days", "1100", "hour", "4")...)
	}

	assert.Equal(t, "Enter a number from 90 to 3660.", post("30").FieldError("usage_days"))
	assert.Equal(t, "Resolved alerts 2026-02-28 1", post("400", "preview", "true").Text("#preview-alerts td"))
	assert.Equal(t, "Resolved alerts 2025-09-11 0", c.Get("/retention").Text("#preview-alerts td"), "a preview saves nothing")
	asked := post("400").Follow().Submit("/retention", "run", "true").Follow()
	assert.Contains(t, asked.Text("main form p"), "Old records to delete: 1.")

	running := asked.Submit("/retention/start").Follow()
	assert.Contains(t, running.Text("#runs"), "Running")
	assert.Equal(t, "A clean-up is under way already.", asked.Submit("/retention/start").Text("[data-summary]"))
	site.Settle()
	after := c.Htmx("/retention").Get(running.Find("#preview").AttrOr("hx-get", ""))
	assert.Equal(t, "Resolved alerts 2026-02-28 0", after.Text("#preview-alerts td"), "the preview follows the run")
	assert.Equal(t, "0 0 1 0 0 0", c.Htmx("/retention").Get("/retention/runs").Text("td.num"))
}
