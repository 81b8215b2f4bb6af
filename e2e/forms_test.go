package e2e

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
	"simdesk/app/work/pollcontrol"
	"simdesk/e2e/browser"
	"simdesk/views/alerting"
	"simdesk/web/webtest"
)

func TestAnOldFormShowsTheDifferenceAndThenSaves(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Admin), webtest.Password)

	b.Visit("/accounts/mobile/edit")
	require.NoError(t, pollcontrol.SetBudget(site.Ctx, site.DB, apptest.Staff, "mobile", 25))
	b.Fill("grace_seconds", "3")
	b.Fill("grace_seconds_unit", "days")
	b.Fill("app_id", apptest.Credentials.AppID)
	b.Fill("secret", apptest.Credentials.Secret)
	b.Press("Save")
	b.WaitText("Nothing was done")
	b.Audit("stale-account")
	b.Press("Save")
	b.WaitText("3 days")
	assert.EqualValues(t, 25, site.Number("select calls_per_second from accounts"))

	b.Visit("/operations")
	b.Click(`[name=language]`)
	b.WaitText("到期宽限期：0 分钟 → 3 天")
	b.WaitText("接口凭证：已更换")
	b.Audit("log-changes")
}

func TestAPhoneShowsStatusAndActionWithoutScrollingSideways(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Notifier.Reach = notify.Loopback
	site.Notifier.Word = alerting.Word
	receiver := notifytest.New(t, alertchannel.Webhook)
	receiver.Answer(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	_, err := site.Notifier.Add(site.Ctx, apptest.Staff, receiver.Draft())
	require.NoError(t, err)
	site.Read(site.AddCard(), 200)
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Admin), webtest.Password)

	for name, path := range map[string]string{"phone-alerts": "/alerts", "phone-deliveries": "/channels/deliveries"} {
		b.Visit(path)
		b.Audit(name)
		b.Resize(browser.Phone)
		edges := browser.Eval[[]float64](b, `[...document.querySelectorAll("tbody :is(.dot, .btn)")].map((e) => e.getBoundingClientRect().right)`)
		require.GreaterOrEqual(t, len(edges), 2, path)
		for _, right := range edges {
			assert.Less(t, right, float64(browser.Phone.Width), path)
		}
	}
}
