package engine_test

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

// readMember stores one reading as the poller would, and calls meanwhile before each try is written. It does not settle.
func readMember(w *apptest.World, id int64, mb int64, meanwhile func()) error {
	claim := engine.Claim{Kind: schedule.Usage, CardIDs: []int64{id}, HolderOf: func(id int64) int64 { return id }}
	left, err := w.Engine.OnClaimed(w.Ctx, claim, func(c *engine.Change, cards []*fleet.Card) error {
		defer meanwhile()
		return c.ApplyReadings([]engine.Reading{{Card: cards[0], Reading: meter.Reading{Bytes: mb * volume.MB, At: c.Now}, RequestedAt: c.Now}})
	})
	if err != nil {
		return err
	}
	return left[id]
}

func TestReadingsThatOverlapFillThePoolAsIfInTurn(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 3, "M1000", "A500")
	for _, card := range cards {
		w.Read(card, 10)
	}
	ids := []int64{w.Card(cards[0]).ID, w.Card(cards[1]).ID, w.Card(cards[2]).ID}
	// Each inner reading commits while the outer one is under way, which it could not if that held the pool.
	require.NoError(t, readMember(w, ids[0], 100, sync.OnceFunc(func() { assert.NoError(t, readMember(w, ids[1], 200, func() {})) })))
	assert.Equal(t, []float64{310, 0}, w.UsedMB(cards[0]))
	require.NoError(t, readMember(w, ids[0], 600, sync.OnceFunc(func() { assert.NoError(t, readMember(w, ids[2], 400, func() {})) })))
	assert.Equal(t, []float64{1000, 200}, w.UsedMB(cards[0]), "the one that came second spills into the add-on")
	w.Settle()
	requireSound(w)
}

func TestATopUpCancelsTheStopsThatAreNotYetSent(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 3, "M1000")
	for _, card := range cards {
		w.Use(card, 10)
	}
	w.Wait(time.Hour)
	w.Clock.Set(w.Clock.Now().Add(10 * time.Minute))
	for i, mb := range []int64{50, 900, 100} {
		w.Use(cards[i], float64(mb))
		require.NoError(t, readMember(w, w.Card(cards[i]).ID, mb, func() {}))
	}
	for more := true; more; {
		var err error
		more, err = w.Engine.SettleMembers(w.Ctx)
		require.NoError(t, err)
	}
	var order []string
	require.NoError(t, w.DB.NewRaw("select iccid from calls join cards on id = card_id where kind = 'command' order by due_at").Scan(w.Ctx, &order))
	assert.Equal(t, []string{cards[1], cards[2], cards[0]}, order, "the fastest first")

	_, err := w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: engine.Target{PoolNo: "P"}, PackageCode: "A500"})
	require.NoError(t, err)
	_, err = w.Poller.Step(w.Ctx, w.Card(cards[0]).AccountID) // Before the members have been settled again.
	require.NoError(t, err)
	w.Settle()
	assert.Empty(t, w.Entries(oplog.Stopped))
	requireSound(w)
}

func TestAHoldFromAPoolAsItWasIsLiftedAfterATopUp(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 2, "M1000")
	require.NoError(t, readMember(w, w.Card(cards[0]).ID, 1000, func() {}))
	require.NoError(t, readMember(w, w.Card(cards[1]).ID, 0, sync.OnceFunc(func() {
		_, err := w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: engine.Target{PoolNo: "P"}, PackageCode: "A500"})
		assert.NoError(t, err)
	})))
	w.Use(cards[0], 1000)
	w.Settle()
	assert.Empty(t, slices.Concat(holdsOf(w, cards[0]), holdsOf(w, cards[1])))
	assert.Empty(t, w.Entries(oplog.Stopped))
}

func TestAPoolIsOneEventForTheBrake(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 30, "M1000")
	w.Exec("update settings set brake_trips = 2, brake_lapse_cards = 2")
	w.CapPool("P", 35)
	for _, card := range cards {
		w.Use(card, 40)
	}
	w.Wait(time.Hour)
	assert.Equal(t, []hold.Hold{hold.Quota, hold.CardLimit}, holdsOf(w, cards[0]))
	assert.Equal(t, 30, stoppedAtCarrier(w, cards))
	w.GoTo("2026-04-01 09:00")
	assert.Equal(t, []hold.Hold{hold.NoPackage}, holdsOf(w, cards[0]))
	assert.Empty(t, w.Alerts(alert.Brake))
	requireSound(w)
}

func TestAMembersCreditTakesThePlaceOfThePoolsCorrection(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 2)
	usageID := w.OrderForPool("P", "M1000")
	w.CapPool("P", 500)
	w.Read(cards[0], 100, 700)
	w.Read(cards[1], 50, 90)
	require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, usageID, 190, "a false figure"))
	w.Read(cards[0], 100, 100, 100)
	assert.Equal(t, []float64{190}, w.UsedMB(cards[0]))
	assert.Empty(t, holdsOf(w, cards[0]))
	w.Read(cards[1], 50, 50, 50)
	assert.Equal(t, []float64{150}, w.UsedMB(cards[0]), "the correction is not allowed for twice")
	requireSound(w)
}

func TestAMemberThatCannotBeWrittenHoldsUpNoOther(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 4, "M1000")
	w.Exec("alter table cards add constraint broken check (iccid <> ? or holds = 0) not valid", cards[1])
	w.Read(cards[0], 1000)
	assert.Equal(t, 3, stoppedAtCarrier(w, cards))
	w.Exec("alter table cards drop constraint broken")
	w.Wait(time.Minute)
	assert.Equal(t, 4, stoppedAtCarrier(w, cards))
	requireSound(w)
}

func TestOrdersJoinsAndReadingsAtOnceLeaveAPoolSound(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 4, "EACH")
	joiners := w.AddCards("mobile", 3)
	var all sync.WaitGroup
	for _, card := range cards {
		w.Read(card, 10)
	}
	for _, card := range cards {
		id := w.Card(card).ID
		all.Go(func() {
			for mb := int64(50); mb <= 250; mb += 50 {
				readErr := readMember(w, id, mb, func() {})
				_, err := w.Engine.SettleMembers(w.Ctx)
				assert.NoError(t, errors.Join(readErr, err))
			}
		})
		w.Use(card, 250)
	}
	all.Go(func() {
		var joinErr error
		for _, card := range joiners {
			joinErr = errors.Join(joinErr, w.Engine.JoinPool(w.Ctx, apptest.Staff, "P", card))
		}
		_, err := w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: engine.Target{PoolNo: "P"}, PackageCode: "A500"})
		assert.NoError(t, errors.Join(joinErr, err))
	})
	all.Wait()
	w.Settle()
	assert.Equal(t, 1000*volume.MB, w.Pool("P").Packages.SumCurrent().UsedBytes)
	assert.Empty(t, w.Entries(oplog.Stopped))
	requireSound(w)
}

func TestAnIdleMembersReadingLocksNeitherItNorItsPool(t *testing.T) {
	w, _ := pooled(t, "2026-03-10 09:00", 2, "M1000")
	w.Clock.Set(apptest.Time("2026-03-10 11:00"))
	readLocked(w)
	assert.EqualValues(t, 2, w.Number("select count(*) from meters where marked_at = ?", w.Clock.Now()))
}
