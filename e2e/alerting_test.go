package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/staff"
	"simdesk/app/work/notify"
	"simdesk/app/work/notify/notifytest"
	"simdesk/e2e/browser"
	"simdesk/views/alerting"
	"simdesk/web/webtest"
)

func TestAnAdminSetsUpAlertsAndCleansUp(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Notifier.Reach, site.Notifier.Word = notify.Loopback, alerting.Word
	receiver := notifytest.New(t, alertchannel.Feishu)
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Admin), webtest.Password)

	b.Visit("/channels/new?service=email")
	b.Audit("new-channel")
	b.Press("Feishu")
	b.WaitText("Webhook URL")
	b.Fill("name", "值班群")
	b.Fill("url", receiver.URL)
	b.Fill("secret", notifytest.Secret)
	b.Click("main form button[type=submit]")
	b.WaitText("值班群 is added.")
	b.Press("Send a test")
	b.WaitText("A test message was sent")
	require.Len(t, receiver.Take(), 1)
	b.Audit("channels")

	receiver.Answer(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	site.Read(site.AddCard(), 200)
	b.Press("Deliveries")
	b.WaitText("The receiver answered HTTP 502.")
	b.Audit("deliveries")
	b.Visit("/channels/1")
	b.Audit("channel")

	b.Visit("/alert-rules/failure_rate")
	b.Fill("threshold", "10")
	b.Audit("alert-rule")
	b.Press("Save")
	b.WaitText("More than 10% of activations")
	b.Audit("alert-rules")

	b.Visit("/retention")
	b.Press("Clean up now")
	b.WaitText("This cannot be undone.")
	b.Audit("clean-up")
	b.Click("main .btn-danger")
	b.WaitText("Running")
	site.Settle()
	b.Wait(`!document.querySelector("#runs[data-live]")`)
	assert.Contains(t, b.Text("#runs tbody tr"), "Done")
	b.Audit("retention")
}
