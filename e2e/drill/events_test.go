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

var subscribedTypes = []oplog.Type{oplog.Ordered, oplog.Activated, oplog.Expired, oplog.DataUsedUp, oplog.Stopped, oplog.Resumed}

// follower is a shop that both reads the feed and is sent webhooks.
type follower struct {
	*site
	shop *webhookstest.Shop
	// subscribedAfter is the last log entry from before its subscription.
	subscribedAfter int
	cursor          string
	read            []int64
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
	api := f.web(dice.IntN(2))
	request, _ := http.NewRequestWithContext(f.Context(), http.MethodGet, api.Base+"/api/admin/events?limit=100&after="+f.cursor, nil) // It is well formed.
	request.Header.Set("Authorization", "Bearer "+api.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	var page struct {
		Items []struct{ ID int64 }
		Next  string
		More  bool
	}
	if response.StatusCode != http.StatusOK || json.NewDecoder(response.Body).Decode(&page) != nil {
		return false
	}
	for _, event := range page.Items {
		f.read = append(f.read, event.ID)
	}
	f.cursor = page.Next
	return !page.More
}

// check compares both ways of hearing with the log, once all is settled.
func (f *follower) check() {
	f.until(func() error {
		if !f.readOn(f.dice) {
			return errors.New("the feed has not ended")
		}
		return nil
	})
	var logged, subscribed []int64
	require.NoError(f, f.db.NewRaw("select id from operations order by id").Scan(f.Context(), &logged))
	assert.Equal(f, logged, slices.Sorted(slices.Values(f.read)), "the feed has each log entry once")

	sentAs := make(map[int64]string)
	for _, message := range f.shop.Take() {
		var event struct{ ID int64 }
		require.NoError(f, json.Unmarshal(message.Data, &event))
		assert.Equal(f, cmp.Or(sentAs[event.ID], message.ID), message.ID, "an event keeps its message's id")
		if event.ID > int64(f.subscribedAfter) {
			sentAs[event.ID] = message.ID
		}
	}
	require.NoError(f, f.db.NewRaw("select id from operations where id > ? and type in (?) order by id",
		f.subscribedAfter, bun.List(subscribedTypes)).Scan(f.Context(), &subscribed))
	require.NotEmpty(f, subscribed)
	assert.Equal(f, subscribed, slices.Sorted(maps.Keys(sentAs)), "the shop was sent each event")
}
