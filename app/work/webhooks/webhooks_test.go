package webhooks_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/job"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/webhook"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/work/notify"
	"simdesk/app/work/retention"
	"simdesk/app/work/webhooks"
	"simdesk/app/work/webhooks/webhookstest"
)

// world has one subscription to orders and expiries. A message's data is the entry's target.
type world struct {
	*apptest.World
	shop  *webhookstest.Shop
	id    int64
	draft webhooks.Draft
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{World: apptest.New(t, "2026-03-10 12:00"), shop: webhookstest.New(t)}
	w.Notifier.Reach = notify.Loopback
	w.Webhooks.Encode = func(_ string, event *find.Operation) ([]byte, error) { return json.Marshal(event.Target) }
	w.draft = webhooks.Draft{Name: "shop", URL: w.shop.URL, Types: []oplog.Type{oplog.Ordered, oplog.Expired}, Language: "en", Enabled: true}
	w.log(oplog.Ordered, "before the subscription")
	sub, secret, err := w.Webhooks.Add(w.Ctx, apptest.Staff, w.draft)
	require.NoError(t, err)
	w.id = sub.ID
	w.shop.Trust(secret)
	return w
}

func (w *world) log(what oplog.Type, targets ...string) {
	entries := entriesFor(targets...)
	for _, entry := range entries {
		entry.At = w.Clock.Now()
		entry.Type = what
	}
	require.NoError(w.T, w.DB.Tx(w.Ctx, func(tx bun.Tx) error { return oplog.Write(w.Ctx, tx, entries...) }))
}

// send moves the clock on, does the subscriptions' work alone, and returns what the shop was sent.
func (w *world) send(after time.Duration) []webhookstest.Message {
	w.Clock.Set(w.Clock.Now().Add(after))
	for more := true; more; {
		var err error
		more, err = w.Step(w.Ctx, job.Webhooks{})
		require.NoError(w.T, err)
	}
	due, err := webhooks.Due(w.DB, w.Clock.Now()).Exists(w.Ctx)
	require.NoError(w.T, err)
	require.False(w.T, due, "work is due that no step does")
	return w.shop.Take()
}

func (w *world) answer(status int) {
	w.shop.Answer(func(http.Header, webhookstest.Message) int { return status })
}

func (w *world) deliveries(state webhook.State) []*webhook.Delivery {
	page, err := webhook.Deliveries(w.Ctx, w.DB, w.id, state, store.PageRequest{})
	require.NoError(w.T, err)
	return page.Items
}

func targetsOf(messages []webhookstest.Message) (targets []string) {
	for _, m := range messages {
		targets = append(targets, strings.Trim(string(m.Data), `"`))
	}
	return targets
}

func numbered(n int) (targets []string) {
	for i := range n {
		targets = append(targets, fmt.Sprintf("%04d", i))
	}
	return targets
}

func TestAMessageIsTriedForThreeDaysUnderOneIDAndHoldsUpNoOther(t *testing.T) {
	w := newWorld(t)
	w.shop.Answer(func(_ http.Header, m webhookstest.Message) int {
		if m.Type == "expired" {
			return http.StatusInternalServerError
		}
		return http.StatusOK
	})
	w.log(oplog.Expired, "refused")
	w.log(oplog.Stopped, "not chosen")
	first := w.send(0)
	require.Equal(t, []string{"refused"}, targetsOf(first))
	began := w.Clock.Now()
	assert.Empty(t, w.send(4*time.Second))

	for len(w.deliveries(webhook.Pending)) > 0 {
		assert.Equal(t, first, w.send(w.deliveries(webhook.Pending)[0].DueAt.Sub(w.Clock.Now())))
		w.log(oplog.Ordered, "another")
		assert.Equal(t, []string{"another"}, targetsOf(w.send(0)))
	}
	givenUp := w.deliveries(webhook.GivenUp)[0]
	assert.WithinRange(t, givenUp.TriedAt, began.Add(72*time.Hour), began.Add(77*time.Hour))
	assert.Equal(t, &alertchannel.Failure{Reason: alertchannel.HTTPStatus, Code: 500}, givenUp.Failure)
	w.Settle()
	require.Len(t, w.Alerts(alert.WebhookFailing), 1)

	w.shop.Answer(nil)
	retried, err := w.Webhooks.Retry(w.Ctx, apptest.Staff, w.id)
	require.NoError(t, err)
	assert.EqualValues(t, 1, retried)
	assert.Equal(t, first[0].ID, w.send(0)[0].ID)
	w.Settle()
	assert.NotZero(t, w.Alerts(alert.WebhookFailing)[0].ResolvedAt)
	assert.NotContains(t, w.Logged(), "marked-shop-token")
}

func TestABacklogCostsAReceiverThatIsDownFewRequestsAndArrivesWholeAfterwards(t *testing.T) {
	w := newWorld(t)
	w.answer(http.StatusBadGateway)
	backlog := numbered(1200)
	w.log(oplog.Ordered, backlog...)
	assert.LessOrEqual(t, len(w.send(0)), 32)
	assert.LessOrEqual(t, w.Number("select count(*) from webhook_deliveries"), int64(32), "an event that waits has no row")
	assert.Empty(t, w.send(time.Second))

	w.shop.Answer(nil)
	assert.Equal(t, backlog, slices.Sorted(slices.Values(targetsOf(w.send(time.Minute)))))
}

func TestTheEventsOfOneCardArriveInOrder(t *testing.T) {
	w := newWorld(t)
	w.Exec("insert into operations (at, type, subject_id, target) select ?, 'ordered', 7, to_char(n, 'FM0000') from generate_series(0, 59) n", w.Clock.Now())
	assert.Equal(t, numbered(60), targetsOf(w.send(0)))
}

func TestAReceiverCanAskForAPauseOrForNoMore(t *testing.T) {
	w := newWorld(t)
	w.shop.Answer(func(header http.Header, _ webhookstest.Message) int {
		header.Set("Retry-After", "600")
		return http.StatusTooManyRequests
	})
	w.log(oplog.Ordered, "a")
	assert.Len(t, w.send(0), 1)
	w.log(oplog.Ordered, "b")
	assert.Empty(t, w.send(599*time.Second))

	w.answer(http.StatusGone)
	assert.Len(t, w.send(time.Second), 1)
	assert.Empty(t, w.send(100*time.Hour))
	w.Settle()
	assert.Len(t, w.Entries(oplog.WebhookGone), 1)
	assert.Len(t, w.Alerts(alert.WebhookFailing), 1)

	w.shop.Answer(nil)
	_, err := w.Webhooks.Edit(w.Ctx, apptest.Staff, w.id, w.draft)
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"a", "b"}, targetsOf(w.send(0)), "it kept its place")
}

func TestAReplayRepeatsTheIDsFromItsTimeOnAlsoAfterACleanUp(t *testing.T) {
	w := newWorld(t)
	w.send(time.Hour)
	from := w.Clock.Now()
	w.log(oplog.Ordered, "a", "b")
	sent := w.send(0)
	w.Clock.Set(from.AddDate(1, 0, 0))
	require.NoError(t, retention.Start(w.Ctx, w.DB, apptest.Staff))
	w.Settle()
	assert.Empty(t, w.deliveries(""))

	require.NoError(t, w.Webhooks.Replay(w.Ctx, apptest.Staff, w.id, from))
	assert.ElementsMatch(t, sent, w.send(0))
	require.NoError(t, w.Webhooks.Replay(w.Ctx, apptest.Staff, w.id, from.Add(-time.Hour)))
	assert.ElementsMatch(t, []string{"before the subscription", "a", "b"}, targetsOf(w.send(0)))

	w.log(oplog.Ordered, "waiting")
	w.Clock.Set(w.Clock.Now().Add(time.Hour))
	require.NoError(t, w.Webhooks.Replay(w.Ctx, apptest.Staff, w.id, w.Clock.Now()))
	assert.Equal(t, []string{"waiting"}, targetsOf(w.send(0)), "a replay from a later time skips nothing")
	apptest.Refused(t, w.Webhooks.Replay(w.Ctx, apptest.Staff, w.id, w.Clock.Now().Add(time.Minute)), "error.replay_in_future")
}

func TestAReplayDuringARoundIsNotUndoneByIt(t *testing.T) {
	w := newWorld(t)
	w.log(oplog.Ordered, "a")
	replayed := false
	w.shop.Answer(func(http.Header, webhookstest.Message) int {
		if !replayed {
			assert.NoError(t, w.Webhooks.Replay(w.Ctx, apptest.Staff, w.id, noon))
		}
		replayed = true
		return http.StatusOK
	})
	assert.ElementsMatch(t, []string{"a", "before the subscription", "a"}, targetsOf(w.send(0)))
}

func TestBothSecretsSignAfterOneIsReplaced(t *testing.T) {
	w := newWorld(t)
	secret, err := w.Webhooks.ReplaceSecret(w.Ctx, apptest.Staff, w.id)
	require.NoError(t, err)
	w.log(oplog.Ordered, "by the old")
	assert.Len(t, w.send(0), 1)
	w.shop.Trust(secret)
	w.log(oplog.Ordered, "by the new")
	assert.Len(t, w.send(0), 1)
}

func TestTheChannelsLimitsOnAddressesApply(t *testing.T) {
	w := newWorld(t)
	w.Notifier.Reach = notify.Public
	w.log(oplog.Ordered, "a")
	assert.Empty(t, w.send(0))
	assert.Equal(t, alertchannel.OutOfReach, w.deliveries(webhook.Pending)[0].Failure.Reason)
	_, err := w.Webhooks.Edit(w.Ctx, apptest.Staff, w.id, w.draft)
	apptest.Refused(t, err, "error.bad_channel_url")
	w.draft.URL = strings.Replace(w.shop.URL, "http:", "https:", 1)
	_, err = w.Webhooks.Edit(w.Ctx, apptest.Staff, w.id, w.draft)
	apptest.Refused(t, err, "error.out_of_reach")

	w.Notifier.Reach = notify.Loopback
	w.shop.Answer(func(header http.Header, _ webhookstest.Message) int {
		header.Set("Location", w.shop.URL)
		return http.StatusTemporaryRedirect
	})
	assert.Len(t, w.send(time.Minute), 1, "no redirect is followed")
}

func TestABacklogGivesWayToHandOvers(t *testing.T) {
	w := newWorld(t)
	w.AddCard()
	w.Exec("update holders set due_at = ?", w.Clock.Now())
	w.log(oplog.Ordered, numbered(600)...)
	_, err := w.Step(w.Ctx, job.Webhooks{})
	require.NoError(t, err)
	assert.EqualValues(t, 1, w.Number("select count(leased_until) from webhook_subscriptions"))
}

func TestEveryEventArrivesOnceWhateverTheReceiverAndTheAdminDo(t *testing.T) {
	w := newWorld(t)
	var serial int
	historytest.Check(t, func(trial historytest.Trial) {
		t := trial.Rapid
		var refused int64
		accepted := make(map[string]int)
		want := make(map[string]int)
		send := func(after time.Duration) {
			for _, m := range w.send(after) {
				if m.Accepted {
					accepted[strings.Trim(string(m.Data), `"`)]++
				} else {
					refused++
				}
			}
		}
		enable := func(on bool) {
			w.draft.Enabled = on
			_, err := w.Webhooks.Edit(w.Ctx, apptest.Staff, w.id, w.draft)
			require.NoError(t, err)
		}
		t.Repeat(map[string]func(*rapid.T){
			"log": func(t *rapid.T) {
				var targets []string
				for range rapid.SampledFrom([]int{1, 3, 40}).Draw(t, "events") {
					serial++
					targets = append(targets, fmt.Sprint(serial))
					want[fmt.Sprint(serial)] = 1
				}
				w.log(oplog.Ordered, targets...)
			},
			"answer": func(t *rapid.T) {
				statuses := rapid.SliceOfN(rapid.SampledFrom([]int{200, 200, 400, 410, 429, 500}), 1, 3).Draw(t, "statuses")
				var n int
				w.shop.Answer(func(http.Header, webhookstest.Message) int { n++; return statuses[n%len(statuses)] })
			},
			"switch": func(t *rapid.T) { enable(rapid.Bool().Draw(t, "on")) },
			"wait": func(t *rapid.T) {
				send(rapid.SampledFrom([]time.Duration{0, 10 * time.Second, 10 * time.Minute}).Draw(t, "wait"))
			},
		})
		w.shop.Answer(nil)
		enable(true)
		send(5 * time.Hour)
		require.True(t, maps.Equal(want, accepted), "want %v, got %v", want, accepted)
		trial.Count("events", int64(len(want)))
		trial.Count("messages that were refused", refused)
	})
}
