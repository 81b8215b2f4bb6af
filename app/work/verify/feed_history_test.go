package verify_test

import (
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/feed"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

func (h *history) readFeed(t *rapid.T) (events []*find.Event) {
	require.NoError(t, feed.Number(h.Ctx, h.DB))
	for page := (find.EventPage{More: true}); page.More; {
		var err error
		page, err = find.Events(h.Ctx, h.DB, customer.Everyone, find.EventRequest{After: page.Next, Limit: store.MaxPageSize})
		require.NoError(t, err)
		events = append(events, page.Events...)
	}
	return events
}

// feedAgrees wants a shop that reads only the feed to know each main package's life as the model has it, and each card's state at its carrier.
func (h *history) feedAgrees(t *rapid.T) {
	lives := make(map[int64][]string)
	stopped := make(map[string]bool)
	for _, event := range h.readFeed(t) {
		switch event.Type {
		case oplog.Ordered, oplog.Activated:
			lives[event.UsageID] = append(lives[event.UsageID], string(event.Type))
		case oplog.Expired, oplog.EndedEarly, oplog.Cancelled, oplog.Voided:
			lives[event.UsageID] = append(lives[event.UsageID], "ended")
		case oplog.Stopped, oplog.Resumed:
			require.NotEqual(t, stopped[event.ICCID], event.Type == oplog.Stopped, "%s was %s twice in a row", event.ICCID, event.Type)
			stopped[event.ICCID] = event.Type == oplog.Stopped
		}
	}
	for _, holder := range h.holders {
		for _, b := range holder.with(func(b *bought) bool { return b.main == nil }) {
			want := []string{"ordered"}
			if !b.start.IsZero() {
				want = append(want, "activated")
			}
			if b.status >= subscription.Expired {
				want = append(want, "ended")
			}
			require.Equal(t, want, lives[b.id], "the events of package %d", b.id)
		}
	}
	for _, card := range h.cards {
		require.Equal(t, h.Simulated(card.iccid).Stopped, stopped[card.iccid], card.iccid)
	}
}
