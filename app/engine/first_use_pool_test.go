package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/hold"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// newBoxedPool has the pool P1 of three cards, which had used 50 MB each when its package began to wait.
func newBoxedPool(t *testing.T, draft string) (boxed, []string) {
	w := newBoxed(t)
	w.Sell(apptest.PerCard(apptest.FirstUse(apptest.Days("EACH", 30, 1000), 1, 20), 100))
	members := append(w.AddCards("mobile", 2), w.card)
	w.AddPool("P1", members...)
	for _, card := range members {
		w.Use(card, 50)
	}
	w.OrderForPool("P1", draft)
	w.requireWaiting(0)
	return w, members
}

func TestPoolWaitsUntilItsMembersTogetherPassTheTestData(t *testing.T) {
	w, members := newBoxedPool(t, "BOX")
	w.Wait(time.Hour)
	assert.Equal(t, 24*time.Hour, w.nextReadingIn())
	w.Read(members[0], 50.75)
	w.requireWaiting(0.75)

	w.GoTo("2026-03-10 15:00")
	w.Read(members[1], 60)
	w.requireRunning("2026-04-08", 9.75)
	assert.Less(t, w.nextReadingIn(), 12*time.Hour, "the other members are read as usual again")

	w.Read(members[1], 50.125, 50.125, 50.125)
	w.requireWaiting(0.875)
}

func TestPerCardPoolHasTestDataForEachMember(t *testing.T) {
	w, members := newBoxedPool(t, "EACH")
	w.JoinPool("P1", w.AddCard())
	w.Read(members[0], 54)
	w.requireWaiting(4)
	w.Read(members[1], 51)
	w.requireRunning("2026-04-08", 1)
}

func TestUnusedPoolIsListedAndStartsByItself(t *testing.T) {
	w, members := newBoxedPool(t, "EACH")
	var listed []string
	for request := (store.PageRequest{Size: 2}); ; {
		page, err := find.Cards(w.Ctx, w.DB, customer.Everyone, find.CardFilter{List: find.Silent30}, request)
		require.NoError(t, err)
		for _, card := range page.Items {
			listed = append(listed, card.ICCID)
		}
		if request.Cursor = page.Next; page.Next == "" {
			break
		}
	}
	assert.ElementsMatch(t, members, listed)

	w.GoTo("2026-03-30")
	w.requireRunning("2026-04-28", 0)
}

func TestCancellingAPoolsWaitingPackageLapsesItsMembers(t *testing.T) {
	w, members := newBoxedPool(t, "BOX")
	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, w.first().ID))
	w.Settle()
	for _, card := range members {
		assert.Equal(t, []hold.Hold{hold.NoPackage}, w.Card(card).Holds.List())
	}
	w.requireConsistent()
}
