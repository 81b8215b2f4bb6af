package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/feed"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/query/find"
	"simdesk/app/work/merge"
)

func TestAnAgentsTagsStayItsOwnOnANewSIM(t *testing.T) {
	w := newMoneyShop(t)
	acme, cards := w.AddPrepaid("Acme", 100, 1)
	other, spares := w.AddPrepaid("Other", 100, 1)
	tag := func(scope customer.Scope, iccid, name string) {
		require.NoError(t, fleet.AddTags(w.Ctx, w.DB, scope, apptest.Staff, w.Card(iccid).ID, name))
	}
	spareID := w.Card(spares[0]).ID
	sparesTags := func() []string {
		tags, err := fleet.TagsOf(w.Ctx, w.DB, customer.Everyone, spareID)
		require.NoError(t, err)
		return tags[spareID]
	}
	tag(customer.Everyone, cards[0], "staff")
	tag(customer.Only(acme), cards[0], "acme")
	tag(customer.Only(other), spares[0], "other")

	replacement := engine.Replacement{OldICCID: cards[0], New: fleet.Draft{ICCID: spares[0]}, Reason: "broken"}
	require.NoError(t, w.Engine.Replace(w.Ctx, apptest.Staff, replacement))
	assert.ElementsMatch(t, []string{"acme", "staff"}, sparesTags())
	w.Assign("Other", spares[0])
	assert.Equal(t, []string{"staff"}, sparesTags())
}

func TestACustomersFeedMissesNothingWhileItIsMerged(t *testing.T) {
	w := newMoneyShop(t)
	branchID, cards := w.AddPrepaid("Branch", 5000, 1)
	groupID, _ := w.AddPrepaid("Group", 700, 1)
	_, strangers := w.AddPrepaid("Stranger", 5000, 1)
	request := find.EventRequest{Types: []oplog.Type{oplog.Ordered}, Limit: 10}
	readOn := func(id int64) []*find.Event {
		require.NoError(t, feed.Number(w.Ctx, w.DB))
		page, err := find.Events(w.Ctx, w.DB, customer.Only(id), request)
		require.NoError(t, err)
		request.After = page.Next
		return page.Events
	}
	w.Order(cards[0], "month")
	require.Len(t, readOn(branchID), 1)
	w.Order(cards[0], "month")
	w.Order(strangers[0], "month")

	// A busy card keeps the merge from reaching the log.
	busy, err := w.DB.BeginTx(w.Ctx, nil)
	require.NoError(t, err)
	_, err = busy.ExecContext(w.Ctx, "select from holders where id = ? for no key update", w.Card(cards[0]).ID)
	require.NoError(t, err)
	_, err = merge.Start(w.Ctx, w.DB, apptest.Staff, branchID, "Group")
	require.NoError(t, err)
	require.NoError(t, busy.Rollback())
	require.NotZero(t, w.Number("select count(*) from operations where customer_id = ?", branchID))

	unread := readOn(groupID)
	require.Len(t, unread, 1)
	key := find.EventKey{Position: unread[0].Position, At: unread[0].At, EntryID: unread[0].ID}
	retried, err := find.EventsByKey(w.Ctx, w.DB, customer.Only(groupID), []find.EventKey{key})
	require.NoError(t, err)
	assert.Len(t, retried, 1, "a webhook's retry finds it too")
	w.Settle()
	assert.Empty(t, readOn(groupID))
}
