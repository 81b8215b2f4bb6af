package groupwatch_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

func readNow(w *apptest.World) int64 {
	return w.Number("select count(*) from meters where read_at = ?", w.Clock.Now())
}

func groupsOf(w *apptest.World) []*find.Group {
	page, err := find.Groups(w.Ctx, w.DB, customer.Everyone, find.GroupFilter{}, store.PageRequest{})
	require.NoError(w.T, err)
	return page.Items
}

func unknownOf(w *apptest.World) (iccids []string) {
	page, err := find.UnknownCards(w.Ctx, w.DB, customer.Everyone, 0, store.PageRequest{})
	require.NoError(w.T, err)
	for _, card := range page.Items {
		iccids = append(iccids, card.ICCID)
	}
	return iccids
}

func TestARunawayIsFoundThroughItsGroupAndStoppedLongBeforeItsTurn(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 08:00")
	w.Sell(apptest.Months("month", 1, 1000))
	cards := w.AddCards("mobile", 70)
	w.OrderForAll(cards, "month")
	for _, iccid := range cards {
		w.Use(iccid, 10)
	}
	w.GoTo("2026-03-10 10:00")
	w.Group("G1", "Meters", 100_000, cards...)
	w.Wait(10 * time.Minute)
	assert.Zero(t, readNow(w), "a quiet group costs no reading")

	runaway := cards[30]
	w.Use(runaway, 1200)
	w.Wait(10 * time.Minute)
	assert.Equal(t, hold.Stopped, w.Card(runaway).State)
	assert.Equal(t, []float64{1200}, w.UsedMB(runaway))
	assert.EqualValues(t, 40, readNow(w), "the search ends with the wave that explains the total")
	found := w.Entries(oplog.GroupRunaway)
	require.Len(t, found, 1)
	assert.Equal(t, w.Card(runaway).ID, found[0].SubjectID)
	assert.Equal(t, "G1 Meters", found[0].Target)

	w.Wait(10 * time.Minute)
	assert.Zero(t, readNow(w))
}

func TestATotalChargesAndStopsNobody(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	w.Sell(apptest.Months("month", 1, 100))
	cards := w.AddCards("mobile", 3)
	w.OrderForAll(cards, "month")
	stranger := w.NextICCID()
	w.Group("G1", "Meters", 1000, append(cards, stranger)...)

	w.Use(stranger, 5000)
	w.Wait(10 * time.Minute)
	assert.EqualValues(t, 3, readNow(w))
	assert.Len(t, w.Entries(oplog.GroupUnexplained), 1)
	assert.Zero(t, w.Number("select count(*) from usage_entries"))
	assert.Zero(t, w.Number("select count(*) from cards where holds <> 0"))
	assert.Len(t, w.Alerts(alert.GroupExceeded), 1)
	assert.Equal(t, []string{stranger}, unknownOf(w))
}

func TestAGroupsAlertsFollowItsAllowance(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-11 00:00")
	open := func() (kinds []alert.Kind) {
		require.NoError(t, w.DB.NewRaw("select kind from alerts where resolved_at is null and topic = 'G1'").Scan(w.Ctx, &kinds))
		return kinds
	}
	card := w.NextICCID()
	w.Use(card, 2400)
	w.Group("G1", "Meters", 3600, card)
	assert.Equal(t, apptest.Time("2026-03-16"), groupsOf(w)[0].RunsOutAt)
	assert.Equal(t, []alert.Kind{alert.GroupRunningOut}, open())

	w.Use(card, 3700)
	w.Wait(time.Hour)
	assert.Equal(t, []alert.Kind{alert.GroupExceeded}, open())

	require.NoError(t, w.Carrier.SetGroup(w.Ctx, simulator.Group{ID: "G1", Name: "Meters", AllowanceBytes: 1 << 40}))
	w.Wait(time.Hour)
	assert.Empty(t, open())
	assert.Equal(t, cardgroup.Lasts, groupsOf(w)[0].Level())
}

func TestACardIsKnownByItsICCIDInEitherForm(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	withoutNumber := w.NextICCID()
	_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: withoutNumber, Account: "mobile"})
	require.NoError(t, err)
	strangers := []string{"89860400000000000107", "89860400000000000205"}
	w.Group("G1", "Meters", 0, append([]string{withoutNumber}, strangers...)...)
	assert.ElementsMatch(t, strangers, unknownOf(w))
	assert.EqualValues(t, 3, groupsOf(w)[0].Cards)

	_, err = fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: strangers[0][:19], Account: "mobile"})
	require.NoError(t, err)
	assert.Equal(t, strangers[1:], unknownOf(w))
}

func TestAddingUnknownCardsTwiceAddsThemOnce(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	strangers := []string{w.NextICCID(), w.NextICCID(), w.NextICCID()}
	w.Group("G1", "Meters", 0, strangers...)
	add := func(choice cardgroup.Choice) int {
		added, err := cardgroup.AddUnknown(w.Ctx, w.DB, apptest.Staff, choice)
		require.NoError(t, err)
		return added
	}
	assert.Equal(t, 1, add(cardgroup.Choice{ICCIDs: strangers[:1]}))
	assert.Zero(t, add(cardgroup.Choice{ICCIDs: strangers[:1]}))
	assert.NotEmpty(t, w.Card(strangers[0]).MSISDN)

	w.AtCarrier(strangers[1], simulator.Edit{Group: new("")})
	w.Wait(6 * time.Hour)
	assert.Equal(t, strangers[2:], unknownOf(w), "one has left the group")
	assert.Equal(t, 1, add(cardgroup.Choice{All: true}))
	assert.Empty(t, unknownOf(w))
	assert.Len(t, w.Entries(oplog.CardAdded), 2)
}

func TestAnOutageIsShownAndLosesNoGroup(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 10:00")
	w.Group("G1", "Meters", 1000, w.NextICCID())
	w.Misbehave(simulator.Faults{Outage: true})
	w.Wait(10 * time.Minute)
	groups := groupsOf(w)
	require.Len(t, groups, 1)
	assert.NotEmpty(t, groups[0].TotalError)
	assert.Equal(t, apptest.Time("2026-03-10 10:00"), groups[0].ReadAt)
}
