package drill

import (
	"cmp"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/secret"
	"simdesk/app/work/notify"
	"simdesk/app/work/webhooks"
	"simdesk/app/work/webhooks/webhookstest"
)

var subscribedTypes = []oplog.Type{oplog.Ordered, oplog.Activated, oplog.Expired, oplog.DataUsedUp, oplog.Stopped, oplog.Resumed, oplog.RenewalFailed}

// follower is a shop that both reads the feed and is sent webhooks.
type follower struct {
	*site
	shop *webhookstest.Shop
	// subscribedAfter is the last log entry from before its subscription.
	subscribedAfter int
	cursor          string
	// read is the feed so far. Only heardRenewalFail may be looked at while the load runs.
	read             []event
	heardRenewalFail atomic.Bool
}

type event struct {
	ID      int64      `json:"id"`
	Type    oplog.Type `json:"type"`
	ICCID   string     `json:"iccid"`
	Target  string     `json:"target"`
	Reason  string     `json:"reason"`
	UsageID int64      `json:"usage_id"`
}

// heard counts the events that match.
func (f *follower) heard(match func(event) bool) (n int) {
	for _, e := range f.read {
		if match(e) {
			n++
		}
	}
	return n
}

// startFollower comes before the load.
func startFollower(s *site) *follower {
	f := &follower{site: s, shop: webhookstest.New(s)}
	box, err := secret.Source{Dir: s.dir}.Present()
	require.NoError(s, err)
	admin := app.New(s.db, box, slog.New(slog.DiscardHandler))
	admin.Notifier.Reach = notify.Loopback
	_, key, err := admin.Webhooks.Add(s.Context(), "drill", webhooks.Draft{Name: "shop", URL: f.shop.URL, Types: subscribedTypes, Language: "en", Enabled: true})
	require.NoError(s, err)
	f.shop.Trust(key)
	f.subscribedAfter = s.count("select max(id) from operations")
	return f
}

// readOn reads one page from either web process, and reports whether it reached the end. A page that fails is asked for again.
func (f *follower) readOn(dice *rand.Rand) (atEnd bool) {
	status, answer := request{method: http.MethodGet, path: "/api/admin/events?limit=100&after=" + f.cursor}.try(f.web(dice.IntN(2)))
	var page struct {
		Items []event
		Next  string
		More  bool
	}
	if status != http.StatusOK {
		return false
	}
	if err := json.Unmarshal(answer, &page); err != nil {
		f.Errorf("read a page of events: %v", err)
		return false
	}
	f.read = append(f.read, page.Items...)
	if slices.ContainsFunc(page.Items, func(e event) bool { return e.Type == oplog.RenewalFailed }) {
		f.heardRenewalFail.Store(true)
	}
	f.cursor = page.Next
	return !page.More
}

// check reads the feed to its end, once all is settled, and compares it with what else is known.
func (f *follower) check(b *books) {
	f.until(func() error {
		if !f.readOn(f.dice) {
			return errors.New("the feed has not ended")
		}
		return nil
	})
	f.checkAgainstLog()
	f.checkAgainstBooks(b)
	f.checkAgainstCarriers()
	f.checkWebhooks()
}

func (f *follower) checkAgainstLog() {
	var logged, read []int64
	require.NoError(f, f.db.NewRaw("select id from operations order by id").Scan(f.Context(), &logged))
	for _, e := range f.read {
		read = append(read, e.ID)
	}
	assert.Equal(f, logged, slices.Sorted(slices.Values(read)), "the feed has each log entry once")
	f.exercised("events read from the feed", len(read))
}

// checkAgainstBooks would find an order or a refund that was never logged.
func (f *follower) checkAgainstBooks(b *books) {
	ordered := make(map[string]int)
	voided := make(map[int64]int)
	for _, e := range f.read {
		switch e.Type {
		case oplog.Ordered:
			ordered[e.Target]++
		case oplog.Voided:
			voided[e.UsageID]++
		}
	}
	for _, o := range b.orders {
		assert.Equal(f, 1, ordered[o.OrderNo], "events of order %s", o.OrderNo)
	}
	assert.Len(f, voided, len(b.refunds))
	for usageID := range b.refunds {
		assert.Equal(f, 1, voided[usageID], "events of the voiding of package %d", usageID)
	}
}

// checkAgainstCarriers wants an event for each stop and resume that a carrier carried out, in their order, and for no other.
func (f *follower) checkAgainstCarriers() {
	told := make(map[string][]bool)
	for _, e := range f.read {
		if slices.Contains([]oplog.Type{oplog.Stopped, oplog.Resumed, oplog.FoundStopped, oplog.FoundRunning}, e.Type) {
			told[e.ICCID] = append(told[e.ICCID], e.Type == oplog.Stopped || e.Type == oplog.FoundStopped)
		}
	}
	for _, card := range f.cardsAtCarriers() {
		assert.Equal(f, card.Changes, told[card.ICCID], "the stops (true) and resumes of %s", card.ICCID)
	}
}

func (f *follower) checkWebhooks() {
	var subscribed []int64
	sentAs := make(map[int64]string)
	for _, message := range f.shop.Take() {
		var e event
		require.NoError(f, json.Unmarshal(message.Data, &e))
		assert.Equal(f, cmp.Or(sentAs[e.ID], message.ID), message.ID, "an event keeps its message's id")
		if e.ID > int64(f.subscribedAfter) {
			sentAs[e.ID] = message.ID
		}
	}
	require.NoError(f, f.db.NewRaw("select id from operations where id > ? and type in (?) order by id",
		f.subscribedAfter, bun.List(subscribedTypes)).Scan(f.Context(), &subscribed))
	f.exercised("events sent as webhooks", len(sentAs))
	assert.Equal(f, subscribed, slices.Sorted(maps.Keys(sentAs)), "the shop was sent each event")
}
