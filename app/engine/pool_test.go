package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

// pooled has the pool P, of so many cards, with some packages.
func pooled(t *testing.T, now string, members int, codes ...string) (*apptest.World, []string) {
	t.Helper()
	t.Parallel()
	w := apptest.New(t, now)
	w.Sell(apptest.Months("M1000", 1, 1000), apptest.Months("Y1000", 12, 1000), apptest.AddOn("A500", 500),
		apptest.PerCard(apptest.Months("EACH", 1, 100), 3100), apptest.PerCard(apptest.Months("EACH3", 3, 100), 9200))
	cards := w.AddCards("mobile", members)
	w.AddPool("P", cards...)
	w.OrderForPool("P", codes...)
	return w, cards
}

// stoppedAfterCoolDown waits until the carrier takes commands again, and counts the cards that it then has stopped.
func stoppedAfterCoolDown(w *apptest.World, cards []string) int {
	w.Wait(3 * time.Minute)
	return stoppedAtCarrier(w, cards)
}

func holdsOf(w *apptest.World, card string) []hold.Hold { return w.Card(card).Holds.List() }

func TestAnEmptyPoolStopsEveryMemberUntilItIsToppedUp(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 3, "M1000")
	w.Read(cards[0], 600)
	w.Read(cards[1], 360)
	assert.Equal(t, []float64{960}, w.UsedMB(cards[2]))
	require.Len(t, w.Alerts(alert.UsageWarning), 1)
	assert.Zero(t, stoppedAfterCoolDown(w, cards))

	w.Read(cards[1], 450)
	assert.Equal(t, 3, stoppedAfterCoolDown(w, cards))
	assert.Equal(t, []hold.Hold{hold.Quota}, holdsOf(w, cards[2]))
	assert.EqualValues(t, 3, w.Pool("P").Pool.Stopped)
	require.Len(t, w.Alerts(alert.UsageExceeded), 1)
	requireSound(w)

	w.OrderForPool("P", "A500")
	assert.Zero(t, stoppedAfterCoolDown(w, cards))
	w.Read(cards[2], 20)
	assert.Equal(t, []float64{1050, 20}, w.UsedMB(cards[0]))
	requireSound(w)
}

func TestAPoolHandsOverLapsesAndComesBack(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 2, "M1000", "M1000")
	w.Read(cards[0], 1000)
	w.GoTo("2026-04-01 00:00:01")
	assert.Zero(t, stoppedAfterCoolDown(w, cards))
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(cards[1]))

	w.GoTo("2026-05-01 00:00:01")
	assert.Equal(t, []hold.Hold{hold.NoPackage}, holdsOf(w, cards[1]))
	assert.Equal(t, 2, stoppedAfterCoolDown(w, cards))
	requireSound(w)
	w.OrderForPool("P", "M1000")
	assert.Zero(t, stoppedAfterCoolDown(w, cards))
	requireSound(w)
}

func TestTheCardLimitStopsOneMemberUntilTheNextPeriod(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 2, "Y1000")
	w.CapPool("P", 300)
	w.Read(cards[0], 299)
	assert.Empty(t, holdsOf(w, cards[0]))
	w.Read(cards[0], 320)
	assert.Equal(t, []hold.Hold{hold.CardLimit}, holdsOf(w, cards[0]))
	assert.Equal(t, 1, stoppedAfterCoolDown(w, cards))
	evidence := w.Entries(oplog.HoldSet)[0]
	assert.Equal(t, [2]int64{320 * volume.MB, 300 * volume.MB}, [2]int64{*evidence.UsedBytes, evidence.LimitBytes})
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, cards[0], engine.Resume("asked", time.Time{})), "error.held_for_card_limit")

	w.OrderForPool("P", "A500")
	w.LeavePool("P", cards[0])
	w.JoinPool("P", cards[0])
	assert.Equal(t, []hold.Hold{hold.CardLimit}, holdsOf(w, cards[0]), "neither a top-up nor coming back frees it")
	w.CapPool("P", 400)
	assert.Zero(t, stoppedAfterCoolDown(w, cards))
	w.CapPool("P", 100)
	assert.Equal(t, 1, stoppedAfterCoolDown(w, cards))
	requireSound(w)

	w.GoTo("2026-04-01 00:00:01")
	assert.Zero(t, stoppedAfterCoolDown(w, cards))
	requireSound(w)
}

func TestOnlyAMembersTrafficWhileItIsInThePoolCounts(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 1, "M1000")
	late := w.AddCard()
	w.Use(late, 70)
	w.Clock.Set(apptest.Time("2026-03-10 09:05"))
	w.JoinPool("P", late)
	w.Clock.Set(apptest.Time("2026-03-10 09:06"))
	w.Read(late, 100)
	assert.Equal(t, []float64{30}, w.UsedMB(cards[0]))

	w.Use(late, 110)
	w.Clock.Set(apptest.Time("2026-03-10 09:07"))
	w.LeavePool("P", late)
	assert.Equal(t, []hold.Hold{hold.NoPackage}, holdsOf(w, late))
	w.Clock.Set(apptest.Time("2026-03-10 09:08"))
	w.Read(late, 150)
	assert.Equal(t, []float64{40}, w.UsedMB(cards[0]))
	requireSound(w)
}

func TestWhatKeepsACardOutOfAPool(t *testing.T) {
	w, members := pooled(t, "2026-03-10 09:00", 1)
	cards := w.AddCards("mobile", 4)
	w.Order(cards[0], "M1000")
	w.AddDevice("D", cards[1])
	w.Do(cards[2], engine.Retire("lost"))
	w.AddPool("Q")
	for card, key := range map[string]string{
		cards[0]: "error.packages_keep_from_pool", cards[1]: "error.card_in_device", cards[2]: "error.retired_joins_no_pool",
		members[0]: "error.card_in_pool", w.NextICCID(): "error.card_unknown",
	} {
		apptest.Refused(t, w.Engine.JoinPool(w.Ctx, apptest.Staff, "Q", cards[3], card), key)
	}
	assert.Zero(t, w.Pool("Q").Pool.Members)

	apptest.Refused(t, w.Engine.Join(w.Ctx, apptest.Staff, "D", members[0]), "error.card_in_pool")
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, members[0], engine.OrderPackage("M1000")), "error.order_for_pool")
	apptest.Refused(t, w.Engine.LeavePool(w.Ctx, apptest.Staff, "Q", members[0]), "error.not_in_that_pool")
	_, err := w.Engine.AddPool(w.Ctx, apptest.Staff, engine.PoolDraft{PoolNo: "P"})
	apptest.Refused(t, err, "error.pool_exists")
	w.Exec("update pools set members = 100000 where pool_no = 'Q'")
	apptest.Refused(t, w.Engine.JoinPool(w.Ctx, apptest.Staff, "Q", cards[3]), "error.pool_full")
}

func TestANearlyEmptyPoolHasItsActiveMembersReadSooner(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 3, "M1000")
	w.Use(cards[0], 1)
	w.Wait(time.Hour)
	dueAt := func(card string) time.Duration {
		seconds := w.Number("select extract(epoch from due_at - ?)::bigint from calls where card_id = ? and kind = ? and batch_id = 0", w.Clock.Now(), w.Card(card).ID, schedule.Usage)
		return time.Duration(seconds) * time.Second
	}
	usual := dueAt(cards[2])
	require.Equal(t, usual, dueAt(cards[0]))
	w.Read(cards[1], 960)
	assert.Less(t, dueAt(cards[0]), usual)
	assert.Equal(t, usual, dueAt(cards[2]), "an idle member keeps its turn")
}

func TestAPoolWaitsForOneMembersRealName(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 2)
	w.Exec("update cards set verified_at = null; update pool_members set verified = 0; update pools set verified = 0")
	named := apptest.Months("NAMED", 1, 1000)
	named.RequiresRealName = true
	w.Sell(named)
	_, err := w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: engine.Target{PoolNo: "P"}, PackageCode: "NAMED"})
	require.NoError(t, err)
	assert.Equal(t, []subscription.Status{subscription.Pending}, w.Statuses(cards[0]))
	w.AtCarrier(cards[1], simulator.Edit{RealName: new(true)})
	w.Settle()
	assert.Equal(t, []subscription.Status{subscription.Active}, w.Statuses(cards[0]))
	requireSound(w)
}

func TestAMemberIsActivatedAtTheCarrierOnceItsPoolHasAPackage(t *testing.T) {
	w, _ := pooled(t, "2026-03-10 09:00", 0)
	card := w.AddCard()
	w.AtCarrier(card, simulator.Edit{Inactive: new(true)})
	w.Check(card, schedule.Status)
	w.JoinPool("P", card)
	assert.True(t, w.Simulated(card).Inactive)
	w.OrderForPool("P", "M1000")
	assert.False(t, w.Simulated(card).Inactive)
}

func TestAMovedMemberStaysInItsPoolAndAFalseFigureStopsNobody(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 4, "M1000")
	for _, card := range cards {
		w.Read(card, 5)
	}
	w.AddAccount("unicom", "unicom")
	w.Do(cards[3], engine.Move("unicom"))
	w.Read(cards[3], 15)
	assert.Equal(t, []float64{30}, w.UsedMB(cards[3]))

	for _, card := range cards[:3] {
		w.Use(card, 5*1024)
	}
	w.Wait(time.Hour)
	assert.Equal(t, []float64{30}, w.UsedMB(cards[3]))
	assert.Empty(t, w.Entries(oplog.HoldSet))
	requireSound(w)
}
