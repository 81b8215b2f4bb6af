package notify_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/oplog"
	"simdesk/app/work/notify"
)

const (
	ops   = "ops@example.com"
	left  = "left@example.com"
	night = "night@example.com"
)

func mailDraft(via alertchannel.Mail) notify.Draft {
	return notify.Draft{Name: "mail", Service: alertchannel.Email, Language: "en", Enabled: true, Kinds: alert.Kinds, Mail: via}
}

func (w world) status(channelID int64) alertchannel.Status {
	status, err := alertchannel.StatusOf(w.Ctx, w.DB, channelID)
	require.NoError(w.T, err)
	return status
}

// switchRule saves a rule as on or off, with these channels.
func (w world) switchRule(kind alert.Kind, enabled bool, channelIDs ...int64) {
	rules, err := alert.LoadRules(w.Ctx, w.DB)
	require.NoError(w.T, err)
	rule := rules[kind]
	rule.Enabled = enabled
	require.NoError(w.T, alert.SaveRule(w.Ctx, w.DB, apptest.Staff, rule, channelIDs))
}

func badSignature(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"errcode":310000}`) }

func TestARefusedRecipientSilencesNobodyElse(t *testing.T) {
	t.Parallel()
	w, box := newWorld(t), notify.NewMailbox(t)
	channel, err := w.Notifier.Add(w.Ctx, apptest.Staff, mailDraft(box.Mail(left, ops)))
	require.NoError(t, err)
	box.Refuse(left, "550 no such user")
	w.fire(exceeded(1, 1)...)
	w.Settle()
	assert.Equal(t, [][]string{{ops}}, box.Take())
	d := w.deliveries()[0]
	assert.Equal(t, alertchannel.Partial, d.State)
	assert.Equal(t, &alertchannel.Failure{Reason: alertchannel.RecipientRefused, Code: 550, Recipients: []string{left}}, d.Failure)
	assert.True(t, w.status(channel.ID).Failing())

	require.NoError(t, w.Notifier.Edit(w.Ctx, apptest.Staff, channel.ID, mailDraft(box.Mail(night, ops))))
	require.NoError(t, w.Notifier.Resend(w.Ctx, apptest.Staff, channel.ID, d.ID))
	w.pass(0)
	assert.Equal(t, [][]string{{night}}, box.Take(), "whoever has it does not get it twice")
	assert.Equal(t, alertchannel.Sent, w.deliveries()[0].State)
	assert.False(t, w.status(channel.ID).Failing())
}

func TestAFullMailboxIsRetriedAndHoldsUpNoLaterNews(t *testing.T) {
	t.Parallel()
	w, box := newWorld(t), notify.NewMailbox(t)
	_, err := w.Notifier.Add(w.Ctx, apptest.Staff, mailDraft(box.Mail(ops, night)))
	require.NoError(t, err)
	w.Exec("update alert_rules set quiet_minutes = 0")
	box.Refuse(night, "452 mailbox full")
	for id := range int64(2) {
		w.fire(exceeded(id+1, 1)...)
		w.pass(0)
		assert.Equal(t, [][]string{{ops}}, box.Take())
	}
	w.pass(10 * time.Second)
	assert.Empty(t, box.Take())

	box.Accept(night)
	w.pass(time.Minute)
	assert.Equal(t, [][]string{{night}, {night}}, box.Take())
	assert.Zero(t, w.Number("select count(*) from deliveries where state <> 'sent'"))
}

func TestFailedMessagesAreSentAgainInOrder(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, id := w.connect(alertchannel.DingTalk)
	w.Exec("update alert_rules set quiet_minutes = 0")
	receiver.Answer(badSignature)
	first := exceeded(1, 1)
	w.fire(first...)
	w.pass(0)
	w.resolve(first[0])
	w.pass(0)
	require.Len(t, receiver.Take(), 2)
	assert.Len(t, w.Entries(oplog.DeliveryFailed), 2)

	receiver.Answer(nil)
	test, err := w.Notifier.Test(w.Ctx, apptest.Staff, id)
	require.NoError(t, err)
	only(t, receiver)
	assert.True(t, w.status(id).Stuck(), "a good test brings no alert to anybody")
	apptest.Refused(t, w.Notifier.Resend(w.Ctx, apptest.Staff, id, test.ID), "error.nothing_to_resend")

	queued, err := w.Notifier.ResendMissed(w.Ctx, apptest.Staff, id)
	require.NoError(t, err)
	assert.Equal(t, 2, queued)
	_, err = w.Notifier.ResendMissed(w.Ctx, apptest.Staff, id)
	apptest.Refused(t, err, "error.nothing_to_resend")
	w.pass(0)
	messages := receiver.Take()
	require.Len(t, messages, 2)
	assert.Contains(t, messages[0].Text, "(100%). Fired 03-10 10:00, resolved 03-10 10:00.", "old news does not pass for new")
	assert.Contains(t, messages[1].Text, "[Resolved]")
	assert.False(t, w.status(id).Failing())
	assert.Len(t, w.Entries(oplog.DeliveryResent), 1)
}

func TestAGoodTestHastensAStuckMessageAndDoesNotHideIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, id := w.connect(alertchannel.Webhook)
	receiver.Answer(status(http.StatusBadGateway))
	w.fire(exceeded(1, 1)...)
	w.Settle()
	stuck := only(t, receiver)

	receiver.Answer(nil)
	_, err := w.Notifier.Test(w.Ctx, apptest.Staff, id)
	require.NoError(t, err)
	only(t, receiver)
	assert.True(t, w.status(id).Failing())
	assert.Equal(t, alertchannel.Sent, w.status(id).Test.State)

	w.pass(0)
	assert.Equal(t, stuck, only(t, receiver))
	assert.False(t, w.status(id).Failing())
}

func TestOtherChannelsHearOfOneThatFails(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	broken, _ := w.connect(alertchannel.Webhook)
	sound, _ := w.connect(alertchannel.WeCom, func(d *notify.Draft) { d.Kinds = []alert.Kind{alert.ChannelFailing} })
	broken.Answer(status(http.StatusBadGateway))
	w.fire(exceeded(1, 1)...)
	w.Settle()
	w.pass(10 * time.Second)
	assert.Empty(t, w.Alerts(alert.ChannelFailing), "two failures may be a hiccup")
	w.pass(time.Minute)
	w.pass(0)
	assert.Contains(t, only(t, sound).Text, "Alerts are not reaching the channel “webhook”.")

	broken.Take()
	broken.Answer(nil)
	w.pass(time.Hour)
	w.pass(time.Hour)
	assert.Contains(t, only(t, sound).Text, "[Resolved] Channel failing × 1\n- webhook: Fired")
	assert.Contains(t, only(t, broken).Text, "Limit reached", "it is not told of itself")
}

func TestAChannelThatItsReceiverSwitchedOffStaysInSight(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, id := w.connect(alertchannel.Webhook)
	receiver.Answer(status(http.StatusGone))
	w.fire(exceeded(1, 1)...)
	w.Settle()
	missed := only(t, receiver)
	require.Len(t, w.Entries(oplog.ChannelGone), 1)
	assert.Equal(t, "webhook", w.Entries(oplog.ChannelGone)[0].Target)
	assert.Contains(t, w.Logged(), "alert channel switched off")
	w.pass(24 * time.Hour)
	require.Len(t, w.Alerts(alert.ChannelFailing), 1)
	assert.Zero(t, w.Alerts(alert.ChannelFailing)[0].ResolvedAt)
	_, err := w.Notifier.ResendMissed(w.Ctx, apptest.Staff, id)
	apptest.Refused(t, err, "error.channel_off")

	receiver.Answer(nil)
	require.NoError(t, w.Notifier.Edit(w.Ctx, apptest.Staff, id, receiver.Draft()))
	_, err = w.Notifier.ResendMissed(w.Ctx, apptest.Staff, id)
	require.NoError(t, err)
	w.pass(0)
	assert.Equal(t, missed, only(t, receiver))
	assert.NotZero(t, w.Alerts(alert.ChannelFailing)[0].ResolvedAt)
}

func TestARuleThatIsOffSendsNothingThatWaited(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, id := w.connect(alertchannel.Webhook)
	told := exceeded(1, 1)
	w.fire(told...)
	w.Settle()
	only(t, receiver)

	w.fire(exceeded(2, 1)...)
	w.switchRule(alert.UsageExceeded, false, id)
	w.resolve(told[0])
	w.pass(time.Hour)
	assert.Empty(t, receiver.Take(), "neither what waited out the quiet period, nor what resolves")
	w.switchRule(alert.UsageExceeded, true, id)
	w.pass(time.Hour)
	assert.Empty(t, receiver.Take(), "nor once it is on again")
}

func TestAMessageThatWaitsForARetryLosesTheKindsThatAreSwitchedOff(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	receiver, id := w.connect(alertchannel.Webhook)
	receiver.Answer(status(http.StatusBadGateway))
	w.fire(append(exceeded(1, 1), &alert.Alert{Cause: alert.Cause{Kind: alert.VerifyFailed}, Value: 1})...)
	w.Settle()
	assert.Contains(t, only(t, receiver).Text, "Limit reached")

	w.switchRule(alert.UsageExceeded, false, id)
	w.pass(10 * time.Second)
	text := only(t, receiver).Text
	assert.Contains(t, text, "Self-check failed")
	assert.NotContains(t, text, "Limit reached")

	w.switchRule(alert.VerifyFailed, true) // The rule stays on, and the channel is taken off it.
	w.pass(time.Hour)
	assert.Empty(t, receiver.Take())
	assert.Equal(t, alertchannel.Cancelled, w.deliveries()[0].State)
}
