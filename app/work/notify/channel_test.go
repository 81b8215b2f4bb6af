package notify_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/work/notify"
	"simdesk/app/work/notify/notifytest"
)

func (w world) try(id int64) *alertchannel.Failure {
	w.Exec("update channels set paced_until = now()")
	_, err := w.Notifier.Test(w.Ctx, apptest.Staff, id)
	require.NoError(w.T, err)
	return w.deliveries()[0].Failure
}

func TestATestShowsAWrongSecret(t *testing.T) {
	w := newWorld(t)
	for service, want := range map[alertchannel.Service]alertchannel.Failure{
		alertchannel.Webhook:  {Reason: alertchannel.HTTPStatus, Code: 401},
		alertchannel.DingTalk: {Reason: alertchannel.ServiceCode, Code: 310000},
		alertchannel.Feishu:   {Reason: alertchannel.ServiceCode, Code: 19021},
	} {
		receiver, id := w.connect(service, func(d *notify.Draft) { d.Secret = strings.Repeat("A", 32) })
		assert.Equal(t, &want, w.try(id))

		mended := receiver.Draft()
		mended.URL = ""
		require.NoError(t, w.Notifier.Edit(w.Ctx, apptest.Staff, id, mended))
		assert.Nil(t, w.try(id))
		assert.Contains(t, only(t, receiver).Text, "This channel works")
	}
}

func TestNothingGoesOutOfReachOrAfterARedirect(t *testing.T) {
	w := newWorld(t)
	elsewhere := notifytest.New(t, alertchannel.WeCom)
	receiver, id := w.connect(alertchannel.WeCom, func(d *notify.Draft) { d.URL = strings.Replace(d.URL, "127.0.0.1", "localhost", 1) })
	receiver.Answer(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP)
	assert.Equal(t, &alertchannel.Failure{Reason: alertchannel.HTTPStatus, Code: 307}, w.try(id))
	only(t, receiver)
	assert.Empty(t, elsewhere.Take())

	w.Notifier.Reach = notify.Public
	assert.Equal(t, &alertchannel.Failure{Reason: alertchannel.OutOfReach}, w.try(id), "a name is checked as it is dialled")
	assert.Empty(t, receiver.Take())

	draft := elsewhere.Draft()
	_, err := w.Notifier.Add(w.Ctx, apptest.Staff, draft)
	apptest.Refused(t, err, "error.bad_channel_url")
	draft.URL = strings.Replace(draft.URL, "http:", "https:", 1)
	_, err = w.Notifier.Add(w.Ctx, apptest.Staff, draft)
	apptest.Refused(t, err, "error.out_of_reach")
}

func TestCredentialsAndRepliesAreKeptNowhere(t *testing.T) {
	w := newWorld(t)
	receiver, _ := w.connect(alertchannel.Webhook)
	receiver.Answer(status(http.StatusBadRequest))
	broken, _ := w.connect(alertchannel.DingTalk)
	broken.Answer(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	w.fire(exceeded(1, 1)...)
	_, err := w.Dispatch(w.Ctx)
	require.NoError(t, err)
	w.Settle()

	var kept string
	require.NoError(t, w.DB.NewRaw(`select concat(
		(select json_agg(c)::text || string_agg(encode(credentials, 'escape'), '') from channels c), (select json_agg(d) from deliveries d),
		(select json_agg(o) from operations o), (select json_agg(j) from river_job j))`).Scan(w.Ctx, &kept))
	kept += w.Logged()
	assert.Contains(t, kept, `"reason":"unreachable"`)
	assert.NotContains(t, kept, "marked-")
	assert.NotContains(t, kept, notifytest.Secret)
}

func TestDraftsAreChecked(t *testing.T) {
	w := newWorld(t)
	receiver, id := w.connect(alertchannel.Webhook)
	letter := func(edit func(*alertchannel.Mail)) func(*notify.Draft) {
		return func(d *notify.Draft) {
			d.Service, d.Mail = alertchannel.Email, alertchannel.Mail{
				Server: alertchannel.Server{Host: "localhost", Port: 465, Security: alertchannel.TLS, User: "ops"}, From: "a@example.com", To: []string{"b@example.com"},
			}
			edit(&d.Mail)
		}
	}
	for want, edit := range map[string]func(*notify.Draft){
		"error.channel_exists name":        func(d *notify.Draft) { d.Name = "webhook" },
		"error.control_characters name":    func(d *notify.Draft) { d.Name = "a\nb" },
		"error.required url":               func(d *notify.Draft) { d.URL = "" },
		"error.bad_channel_url url":        func(d *notify.Draft) { d.URL = "localhost/" + notifytest.Token },
		"error.bad_webhook_secret secret":  func(d *notify.Draft) { d.Secret = "whsec_c2hvcnQ=" },
		"error.one_of language zh, en":     func(d *notify.Draft) { d.Language = "fr" },
		"error.bad_mail_host host":         letter(func(m *alertchannel.Mail) { m.Host = "smtp://localhost" }),
		"error.bad_mail_address from":      letter(func(m *alertchannel.Mail) { m.From = "a@example.com\r\nBcc: c@example.com" }),
		"error.bad_mail_address to":        letter(func(m *alertchannel.Mail) { m.To = append(m.To, "Boss <c@example.com>") }),
		"error.required to":                letter(func(m *alertchannel.Mail) { m.To = nil }),
		"error.required user":              letter(func(m *alertchannel.Mail) { m.User = "" }),
		"error.password_in_clear security": letter(func(m *alertchannel.Mail) { m.Security = alertchannel.Unencrypted }),
	} {
		draft := receiver.Draft()
		draft.Name = "another"
		edit(&draft)
		_, err := w.Notifier.Add(w.Ctx, apptest.Staff, draft)
		require.EqualError(t, err, want)
	}

	moved := receiver.Draft()
	moved.Secret = ""
	apptest.Refused(t, w.Notifier.Edit(w.Ctx, apptest.Staff, id, moved), "error.bad_webhook_secret")

	_, id = w.connect(alertchannel.Email, letter(func(*alertchannel.Mail) {}))
	moved.Name = "email"
	letter(func(m *alertchannel.Mail) { m.To = []string{"c@example.com"} })(&moved)
	require.NoError(t, w.Notifier.Edit(w.Ctx, apptest.Staff, id, moved))
	moved.Mail.Port++
	require.EqualError(t, w.Notifier.Edit(w.Ctx, apptest.Staff, id, moved), "error.required secret", "a stored password goes to no other server")
}

func TestEditingRetriesAtOnceAndSwitchingOffDropsTheNews(t *testing.T) {
	w := newWorld(t)
	receiver, id := w.connect(alertchannel.Webhook)
	receiver.Answer(status(http.StatusNotFound))
	w.fire(exceeded(1, 1)...)
	w.Settle()
	draft := receiver.Draft()
	require.NoError(t, w.Notifier.Edit(w.Ctx, apptest.Staff, id, draft))
	w.Settle()
	assert.Len(t, receiver.Take(), 2)

	w.fire(exceeded(2, 1)...)
	for _, draft.Enabled = range []bool{false, true} {
		require.NoError(t, w.Notifier.Edit(w.Ctx, apptest.Staff, id, draft))
	}
	w.pass(time.Hour)
	assert.Empty(t, receiver.Take())
	assert.Equal(t, alertchannel.Failed, w.deliveries()[0].State)

	w.fire(exceeded(3, 1)...)
	require.NoError(t, w.Notifier.Remove(w.Ctx, apptest.Staff, id))
	w.pass(time.Hour)
	routes, err := alert.Routes(w.Ctx, w.DB)
	require.NoError(t, err)
	assert.Empty(t, routes)
	assert.Empty(t, w.deliveries())
	assert.Zero(t, w.Number("select count(*) from alert_news"))
}
