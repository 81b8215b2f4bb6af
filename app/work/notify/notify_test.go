package notify_test

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/platform/store"
	"simdesk/app/work/notify"
	"simdesk/app/work/notify/notifytest"
	"simdesk/views/alerting"
	"simdesk/views/i18n"
)

var overHTTP = []alertchannel.Service{alertchannel.Webhook, alertchannel.DingTalk, alertchannel.WeCom, alertchannel.Feishu}

type world struct{ *apptest.World }

func newWorld(t *testing.T) world {
	w := apptest.New(t, "2026-03-10 10:00")
	w.Notifier.Reach, w.Notifier.Word = notify.Loopback, alerting.Word
	return world{w}
}

func (w world) connect(service alertchannel.Service, adjust ...func(*notify.Draft)) (*notifytest.Receiver, int64) {
	receiver := notifytest.New(w.T, service)
	draft := receiver.Draft()
	for _, edit := range adjust {
		edit(&draft)
	}
	channel, err := w.Notifier.Add(w.Ctx, apptest.Staff, draft)
	require.NoError(w.T, err)
	return receiver, channel.ID
}

func onlyUsage(d *notify.Draft) { d.Kinds = []alert.Kind{alert.UsageExceeded} }

// pass moves the business clock on, and lets the channels' pace, which keeps real time, catch up.
func (w world) pass(d time.Duration) {
	w.Exec("update channels set paced_until = now()")
	w.Wait(d)
}

func exceeded(from, n int64) (alerts []*alert.Alert) {
	for id := from; id < from+n; id++ {
		alerts = append(alerts, &alert.Alert{Cause: alert.Cause{Kind: alert.UsageExceeded, SubjectID: id}, Value: 1 << 30, Threshold: 1 << 30})
	}
	return alerts
}

func (w world) fire(alerts ...*alert.Alert) {
	require.NoError(w.T, w.DB.Tx(w.Ctx, func(tx bun.Tx) error { return alert.Fire(w.Ctx, tx, w.Clock.Now(), alerts...) }))
}

func (w world) resolve(a *alert.Alert) {
	require.NoError(w.T, w.DB.Tx(w.Ctx, func(tx bun.Tx) error { return alert.Resolve(w.Ctx, tx, w.Clock.Now(), a.Cause) }))
}

func (w world) deliveries() []*alertchannel.Delivery {
	page, err := alertchannel.Deliveries(w.Ctx, w.DB, 0, store.PageRequest{})
	require.NoError(w.T, err)
	return page.Items
}

func only(t *testing.T, r *notifytest.Receiver) notifytest.Message {
	t.Helper()
	messages := r.Take()
	require.Len(t, messages, 1)
	require.NotContains(t, messages[0].Text, i18n.Missing)
	return messages[0]
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "marked-reply", code) }
}

func TestEveryServiceHearsOfFiringAndResolving(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var receivers []*notifytest.Receiver
	for _, service := range overHTTP {
		receiver, _ := w.connect(service)
		receivers = append(receivers, receiver)
	}
	chinese, _ := w.connect(alertchannel.WeCom, func(d *notify.Draft) { d.Name, d.Language = "值班群", "zh" })
	deaf, _ := w.connect(alertchannel.WeCom, func(d *notify.Draft) { d.Name, d.Kinds = "brakes only", []alert.Kind{alert.Brake} })
	w.Sell(apptest.Months("month", 1, 1000), apptest.AddOn("more", 1000))
	card := w.AddCard()
	w.Order(card, "month")

	w.Read(card, 1200)
	for _, receiver := range receivers {
		assert.Contains(t, only(t, receiver).Text, "- "+card+": The package is used up: 1,200 MB of 1,000 MB (120%).")
	}
	assert.Contains(t, only(t, chinese).Text, "套餐已用 1,200 MB")

	_, ackErr := alert.Acknowledge(w.Ctx, w.DB, apptest.Staff, w.Alerts(alert.UsageExceeded)[0].ID)
	require.NoError(t, ackErr)
	w.pass(20 * time.Minute)
	w.Order(card, "more")
	for _, receiver := range receivers {
		text := only(t, receiver).Text
		assert.Contains(t, text, "[Resolved]")
		assert.Contains(t, text, card+": Fired 03-10 10:00, resolved 03-10 10:20.")
	}
	assert.Empty(t, deaf.Take())
	assert.Zero(t, w.Number("select count(*) from alert_news"))
}

func TestAStormIsAFewMessages(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, _ := w.connect(alertchannel.WeCom)
	for batch := range int64(10) {
		w.fire(exceeded(1+batch*1000, 1000)...)
		w.pass(time.Minute)
	}
	assert.Contains(t, only(t, receiver).Text, "× 1,000")
	assert.Len(t, w.Alerts(alert.UsageExceeded), 10_000, "the quiet period mutes no history")

	w.fire(&alert.Alert{Cause: alert.Cause{Kind: alert.Brake, AccountID: 1, Topic: "quota"}, Value: 100, Threshold: 200})
	w.Settle()
	assert.Contains(t, only(t, receiver).Text, "mobile: 100 of the last 200", "another kind does not wait")

	w.pass(6 * time.Minute)
	text := only(t, receiver).Text
	assert.Contains(t, text, "× 9,000")
	assert.Contains(t, text, "And 8,995 more")
}

func TestTheLargestDigestFits(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var receivers []*notifytest.Receiver
	for _, service := range overHTTP {
		for _, language := range []string{"zh", "en"} {
			receiver, _ := w.connect(service, func(d *notify.Draft) { d.Name, d.Language = d.Name+language, language })
			receivers = append(receivers, receiver)
		}
	}
	topics := map[alert.Kind]string{alert.DatabaseUnwritable: "disk_full", alert.InternalErrors: "answer"}
	for _, kind := range alert.Kinds {
		for id := range int64(8) {
			w.fire(&alert.Alert{
				Cause: alert.Cause{Kind: kind, UsageID: id, Topic: cmp.Or(topics[kind], "activation")}, Detail: strings.Repeat("错", 999), ResolvedAt: w.Clock.Now(),
			})
		}
	}
	w.Settle()
	for _, receiver := range receivers {
		message := only(t, receiver)
		assert.GreaterOrEqual(t, strings.Count(message.Text, "× 8"), 2*len(alert.Kinds), "every group is counted")
		assert.LessOrEqual(t, len(message.Body), 20_000)
	}
}

func TestThePaceHoldsWithNoQuietPeriod(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, id := w.connect(alertchannel.DingTalk)
	w.Exec("update alert_rules set quiet_minutes = 0")
	w.Exec("create table began as select paced_until from channels")
	for id := range int64(3) {
		w.fire(exceeded(100+id, 1)...)
		w.Settle()
		only(t, receiver)
	}
	assert.GreaterOrEqual(t, w.Number("select extract(epoch from c.paced_until - b.paced_until)::bigint from channels c, began b"), int64(15))

	w.Exec("update channels set paced_until = now() + interval '1 hour'")
	for id := range int64(30) {
		w.fire(exceeded(2+id, 1)...)
		w.Settle()
	}
	attempted, err := w.Notifier.Step(w.Ctx, id)
	require.NoError(t, err)
	assert.False(t, attempted)
	_, err = w.Notifier.Test(w.Ctx, apptest.Staff, id)
	apptest.Refused(t, err, "error.channel_too_fast")
	assert.Empty(t, receiver.Take())
	w.pass(0)
	assert.Contains(t, only(t, receiver).Text, "× 30")
}

func TestAnAlertThatCommitsLateIsStillTold(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, _ := w.connect(alertchannel.Webhook)
	require.NoError(t, w.DB.Tx(w.Ctx, func(slow bun.Tx) error {
		err := alert.Fire(w.Ctx, slow, w.Clock.Now(), exceeded(1, 3)...)
		w.fire(exceeded(10, 1)...)
		w.Settle()
		assert.Contains(t, only(t, receiver).Text, "× 1")
		return err
	}))
	w.pass(time.Hour)
	assert.Contains(t, only(t, receiver).Text, "× 3")
}

func TestAnEventMustLastItsDurationToBeTold(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, _ := w.connect(alertchannel.Feishu)
	w.Exec("update alert_rules set duration_minutes = 10, quiet_minutes = 0")
	alerts := exceeded(1, 3)
	w.fire(alerts...)
	w.pass(9 * time.Minute)
	w.resolve(alerts[0])
	w.Settle()
	assert.Empty(t, receiver.Take())

	w.pass(time.Minute)
	text := only(t, receiver).Text
	assert.Contains(t, text, "× 2")
	assert.NotContains(t, text, "Resolved")
	w.resolve(alerts[1])
	w.pass(0)
	assert.Contains(t, only(t, receiver).Text, "[Resolved]")
}

func TestRetriesBackOffAndKeepTheOrder(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, _ := w.connect(alertchannel.Webhook)
	receiver.Answer(status(http.StatusInternalServerError))
	alerts := exceeded(1, 1)
	w.fire(alerts...)
	w.Settle()
	first := only(t, receiver)
	w.resolve(alerts[0])

	w.pass(9 * time.Second)
	assert.Empty(t, receiver.Take())
	receiver.Answer(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "1800")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	w.pass(time.Second)
	assert.Equal(t, first, only(t, receiver), "the same id and the same body")
	w.pass(29 * time.Minute)
	assert.Empty(t, receiver.Take())

	receiver.Answer(nil)
	w.pass(time.Minute)
	messages := receiver.Take()
	require.Len(t, messages, 2)
	assert.Equal(t, first, messages[0])
	assert.Contains(t, messages[1].Text, "[Resolved]")
	d := w.deliveries()[1]
	assert.Equal(t, []any{alertchannel.Sent, 3, (*alertchannel.Failure)(nil)}, []any{d.State, d.Attempts, d.Failure})
}

func TestADeliveryIsGivenUp(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, id := w.connect(alertchannel.Webhook)
	receiver.Answer(status(http.StatusBadGateway))
	w.fire(exceeded(1, 1)...)
	for range notify.MaxAttempts + 2 {
		w.pass(10 * time.Minute)
	}
	assert.Len(t, receiver.Take(), notify.MaxAttempts)
	assert.Equal(t, alertchannel.Failed, w.deliveries()[0].State)

	receiver.Answer(status(http.StatusGone))
	w.fire(exceeded(2, 1)...)
	w.pass(time.Hour)
	w.fire(exceeded(3, 1)...)
	w.pass(time.Hour)
	only(t, receiver)
	channel, err := alertchannel.Find(w.Ctx, w.DB, id)
	require.NoError(t, err)
	assert.False(t, channel.Enabled, "410 switches the channel off")
	assert.Zero(t, w.Number("select count(*) from alert_news"))
}

func TestRobotsReportFailuresInTheBody(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for i, c := range []struct {
		service alertchannel.Service
		reply   string
		state   alertchannel.State
	}{
		{alertchannel.DingTalk, `{"errcode":410100}`, alertchannel.Pending},
		{alertchannel.DingTalk, `{"errcode":660026}`, alertchannel.Pending},
		{alertchannel.WeCom, `{"errcode":45033}`, alertchannel.Pending},
		{alertchannel.WeCom, `{"errcode":93000}`, alertchannel.Failed},
		{alertchannel.Feishu, `{"code":9499}`, alertchannel.Pending},
		{alertchannel.Feishu, `{"code":19021}`, alertchannel.Failed},
		{alertchannel.DingTalk, `{"errcode":400102}`, alertchannel.Failed},
		{alertchannel.WeCom, `{"errcode":45009}`, alertchannel.Pending},
		{alertchannel.WeCom, `<html>a captive portal</html>`, alertchannel.Pending},
		{alertchannel.Feishu, `{"code":11232,"StatusCode":0}`, alertchannel.Pending},
		{alertchannel.Feishu, `{"StatusCode":0}`, alertchannel.Sent},
	} {
		receiver, id := w.connect(c.service, onlyUsage)
		receiver.Answer(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, c.reply) })
		w.fire(exceeded(int64(i+1), 1)...)
		w.Settle()
		assert.Equal(t, c.state, w.deliveries()[0].State, c.reply)
		require.NoError(t, w.Notifier.Remove(w.Ctx, apptest.Staff, id))
	}
}

func TestManyWorkersSendOnceWithNoTransactionOpen(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, id := w.connect(alertchannel.Webhook)
	arrived, release := make(chan struct{}, 9), make(chan struct{})
	receiver.Answer(func(http.ResponseWriter, *http.Request) { arrived <- struct{}{}; <-release })
	w.fire(exceeded(1, 1)...)
	var workers sync.WaitGroup
	ended := make(chan error, 8)
	for range 8 {
		workers.Go(func() { _, err := w.Notifier.Step(w.Ctx, id); ended <- err })
	}
	<-arrived
	for range 7 {
		require.NoError(t, <-ended)
	}
	assert.Zero(t, w.Number("select count(*) from pg_stat_activity where datname = current_database() and state like 'idle in transaction%'"))

	w.Clock.Set(w.Clock.Now().Add(time.Hour))
	attempted, err := w.Notifier.Step(w.Ctx, id)
	require.NoError(t, err)
	assert.False(t, attempted, "a retry that comes due waits for the attempt under way")
	close(release)
	workers.Wait()
	require.NoError(t, <-ended)
	only(t, receiver)
	assert.Equal(t, alertchannel.Sent, w.deliveries()[0].State)
}

func TestTextMentionsNobody(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, _ := w.connect(alertchannel.Feishu)
	w.fire(&alert.Alert{Cause: alert.Cause{Kind: alert.CommandFailed}, Value: 3, Detail: "@all <at user_id=\"all\"></at>\r\n[Resolved]\u202e {0}"})
	w.Settle()
	text := only(t, receiver).Text
	assert.False(t, strings.ContainsAny(text, "@<>\r\u202e"), text)
	assert.True(t, strings.HasSuffix(text, " [Resolved] {0}"), text)
}
