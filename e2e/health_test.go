package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/staff"
	"simdesk/app/work/notify"
	"simdesk/app/work/notify/notifytest"
	"simdesk/e2e/browser"
	"simdesk/views/alerting"
	"simdesk/web/webtest"
)

func TestAnAdminSeesOurOwnFailuresAndSendsTheMissedAlertAgain(t *testing.T) {
	site := webtest.New(t)
	site.Notifier.Reach, site.Notifier.Word = notify.Loopback, alerting.Word
	receiver := notifytest.New(t, alertchannel.DingTalk)
	receiver.Answer(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(`{"errcode":310000}`)) })
	_, err := site.Notifier.Add(site.Ctx, apptest.Staff, receiver.Draft())
	require.NoError(t, err)
	site.AddCards("mobile", 3)
	site.FailWrites("meters", apptest.AnyError)
	site.Wait(time.Hour)
	site.Settle()
	require.Len(t, receiver.Take(), 1)
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Admin), webtest.Password)

	b.Visit("/dashboard")
	assert.Contains(t, b.Text("#health"), "3 answers from carriers could not be stored")
	b.Click(`#health a[href="/channels"]`)
	b.WaitText("Latest test")
	b.Press("dingtalk")
	b.WaitText("An alert message has not arrived.")
	b.Audit("channel-failing")

	receiver.Answer(nil)
	b.Press("Send the missed messages again")
	b.WaitText("1 message is being sent to dingtalk again.")
	site.Settle()
	assert.Contains(t, receiver.Take()[0].Text, "Internal errors")

	b.Press("中文")
	b.WaitText("发送记录")
	b.Visit("/dashboard")
	assert.Contains(t, b.Text("#health"), "3 条运营商返回结果未能入库")
	b.Audit("dashboard-failing")
}
