package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/staff"
	"simdesk/app/work/notify"
	"simdesk/app/work/notify/notifytest"
	"simdesk/views/alerting"
)

func TestAFailingChannelShowsUntilItsMessageArrives(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	site.Notifier.Reach, site.Notifier.Word = notify.Loopback, alerting.Word
	receiver, admin, reviewer := notifytest.New(t, alertchannel.DingTalk), site.As(staff.Admin), site.As(staff.Reviewer)
	mistyped := receiver.Draft()
	mistyped.Secret = "SECwrong"
	channel, err := site.Notifier.Add(site.Ctx, apptest.Staff, mistyped)
	require.NoError(t, err)
	site.Exec("insert into alerts (kind, severity, fired_at) values ('usage_warning', 'info', ?)", site.Clock.Now())
	site.Settle()

	require.NoError(t, site.Notifier.Edit(site.Ctx, apptest.Staff, channel.ID, receiver.Draft()))
	assert.Equal(t, "Failing Failed Sent", admin.Post("/channels/1/test").Follow().Text("tbody .dot"))
	assert.Contains(t, reviewer.Get("/dashboard").Text("#health"), "Alerts are not reaching the channel “dingtalk”.")
	assert.Contains(t, reviewer.Get("/alerts").Text("tbody"), "Channel failing")
	assert.Contains(t, reviewer.Get("/alert-rules").Text("#rule-brake"), "dingtalk (failing)")
	assert.Equal(t, "/channels/1/resend", admin.Get("/channels/1").Find(".notice form").AttrOr("action", ""))

	buttons := admin.Get("/channels/deliveries").Find("tbody form")
	require.Equal(t, 1, buttons.Length(), "a test is not sent again")
	resend := buttons.AttrOr("action", "")
	assert.Equal(t, "1 message is being sent to dingtalk again.", admin.Post(resend).Follow().Flash())
	assert.Equal(t, http.StatusConflict, admin.Post(resend).Status, "from a stale page")
	assert.Equal(t, http.StatusConflict, admin.Post("/channels/1/resend").Status)
	site.Settle()
	assert.Contains(t, receiver.Take()[1].Text, "Near the limit")
	assert.Equal(t, "On Sent Sent", admin.Get("/channels").Text("tbody .dot"))
	assert.Contains(t, reviewer.Get("/dashboard").Text("#health"), "All is well")
}
