package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
	"simdesk/app/query/find"
	"simdesk/app/query/report"
	"simdesk/app/work/merge"
	"simdesk/app/work/verify"
)

func customersWorld(t *testing.T) *apptest.World {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Costing(apptest.Days("quarter", 90, 1000), 1500))
	return w
}

func assertSound(w *apptest.World) {
	w.T.Helper()
	_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { w.T.Error(f) })
	require.NoError(w.T, err)
}

// reported counts a month, and returns each customer's megabytes and sales in fen.
func reported(w *apptest.World, month string) map[string][2]int64 {
	w.T.Helper()
	status, err := report.Open(w.Ctx, w.DB, apptest.Time(month+"-01"))
	require.NoError(w.T, err)
	page, err := status.Ready.Customers(w.Ctx, w.DB, store.PageRequest{})
	require.NoError(w.T, err)
	lines := make(map[string][2]int64)
	for _, line := range page.Items {
		lines[line.Name] = [2]int64{line.UsedBytes / volume.MB, line.SalesFen}
	}
	return lines
}

func customersOf(w *apptest.World, iccids ...string) (names []string) {
	for _, iccid := range iccids {
		names = append(names, w.Card(iccid).Customer)
	}
	return names
}

func cardsOnList(w *apptest.World, list find.WorkList) (iccids []string) {
	page, err := find.Cards(w.Ctx, w.DB, customer.Everyone, find.CardFilter{List: list}, store.PageRequest{})
	require.NoError(w.T, err)
	for _, card := range page.Items {
		iccids = append(iccids, card.ICCID)
	}
	return iccids
}

func TestUsageAndOrdersStayWithWhoeverHadTheCard(t *testing.T) {
	w := customersWorld(t)
	card := w.AddCard()
	w.Assign("First", card)
	w.Order(card, "quarter")
	w.Wait(time.Hour)
	w.Read(card, 100)
	w.Use(card, 130) // Not yet read when the card changes hands.
	w.Clock.Set(w.Clock.Now().Add(time.Minute))
	w.Assign("Second", card)
	w.Wait(time.Hour)
	w.Read(card, 180)
	w.Order(card, "quarter")
	march := map[string][2]int64{"First": {130, 1500}, "Second": {50, 1500}}
	assert.Equal(t, march, reported(w, "2026-03"), "one day is split between the two")

	w.GoTo("2026-03-31 23:50")
	w.Read(card, 180)
	w.Clock.Set(apptest.Time("2026-04-01 00:10"))
	w.AtCarrier(card, simulator.Edit{UsageBytes: new(int64(0)), ClosingBytes: new(200 * volume.MB)})
	w.Assign("Third", card)
	w.Settle()
	w.GoTo("2026-04-06") // Only the closing figure tells of March's last 20 MB.
	w.Read(card, 7)
	march["Second"] = [2]int64{70, 1500}
	assert.Equal(t, march, reported(w, "2026-03"))
	assert.Equal(t, map[string][2]int64{"Third": {7, 0}}, reported(w, "2026-04"))
	assertSound(w)
}

func TestACardInADeviceOrPoolIsThatOnesCustomers(t *testing.T) {
	w := customersWorld(t)
	c := w.AddCards("mobile", 5)
	assign := func(iccid, name string) error { return w.Engine.Do(w.Ctx, apptest.Staff, iccid, engine.Assign(name)) }
	w.Assign("Maker", c[1])
	w.Assign("Other", c[2])
	w.AddDevice("gate", c[:3]...)
	assert.Equal(t, []string{"Maker", "Maker", "Maker"}, customersOf(w, c[:3]...))

	apptest.Refused(t, assign(c[0], "Unheard of"), "error.customer_of_device")
	apptest.Refused(t, assign(c[0], ""), "error.customer_of_device")
	require.NoError(t, assign(c[0], "MAKER"))
	assert.EqualValues(t, 2, w.Number("select count(*) from customers"))

	require.NoError(t, w.Engine.Leave(w.Ctx, apptest.Staff, c[2]))
	require.NoError(t, w.Engine.EditDevice(w.Ctx, apptest.Staff, "gate", "other"))
	require.NoError(t, w.Engine.Replace(w.Ctx, apptest.Staff, engine.Replacement{OldICCID: c[0], New: fleet.Draft{ICCID: c[3]}, Reason: "broken"}))
	assert.Equal(t, []string{"Other", "Other", "Maker", "Other"}, customersOf(w, c[:4]...))

	w.AddPool("shared", c[4])
	apptest.Refused(t, assign(c[4], "Maker"), "error.customer_of_pool")
	w.Settle()
	assertSound(w)
}

func TestAPreviewOfANewNameAddsNoCustomer(t *testing.T) {
	w := customersWorld(t)
	card := w.Card(w.AddCard())
	outcome, refusals, err := w.Engine.PreviewEach(w.Ctx, []int64{card.ID}, engine.Assign("Newcomer"))
	require.NoError(t, err)
	assert.Empty(t, refusals)
	assert.Equal(t, "Newcomer", outcome.Cards[0].Entries[0].Target)
	assert.Zero(t, w.Number("select count(*) from customers"))
}

func TestAMergeTakesCardsHistoryBalanceAndNames(t *testing.T) {
	w := customersWorld(t)
	branchID, cards := w.AddPrepaid("Branch", 5000, 2)
	groupID, _ := w.AddPrepaid("Group", 700, 1)
	w.AddDevice("gate", cards[1])
	w.Order(cards[0], "quarter")
	w.Wait(time.Hour)
	w.Read(cards[0], 40)
	require.NoError(t, w.Engine.SetAutoRenew(w.Ctx, apptest.Staff, w.Card(cards[0]).ID, true))

	agentsOrder := func(id int64) string {
		order, err := w.Engine.Scoped(customer.Only(id)).Order(w.Ctx, "agent", engine.OrderRequest{Target: engine.Target{DeviceNo: "gate"}, PackageCode: "quarter", Key: "k"})
		require.NoError(t, err)
		return order.OrderNo
	}
	orderNo := agentsOrder(branchID)

	busy, err := w.DB.BeginTx(w.Ctx, nil)
	require.NoError(t, err)
	_, err = busy.ExecContext(w.Ctx, "select from holders where id = ? for no key update", w.Card(cards[0]).ID)
	require.NoError(t, err)
	_, err = merge.Start(w.Ctx, w.DB, apptest.Staff, branchID, "group")
	require.NoError(t, err)
	require.NoError(t, busy.Rollback())
	assert.Equal(t, []string{"Branch", "Group"}, customersOf(w, cards...), "a busy card waits for the next batch")
	assertSound(w)
	w.Order(cards[0], "quarter")

	w.Settle()
	assert.Equal(t, []string{"Group", "Group"}, customersOf(w, cards...))
	assert.True(t, w.Card(cards[0]).Holder.AutoRenew, "it is no assignment")
	assert.Equal(t, orderNo, agentsOrder(groupID), "the agent's key still stands for its order")
	assert.EqualValues(t, 5000+700-3*1500, w.Balance(groupID))
	assert.Equal(t, map[string][2]int64{"Group": {40, 4500}}, reported(w, "2026-03"))
	assert.Equal(t, groupID, w.Customer("BRANCH").ID)
	assert.Zero(t, w.Number("select (select count(*) from customer_merges) + (select count(*) from operations where customer_id = ?)", branchID))
	assertSound(w)

	_, err = merge.Start(w.Ctx, w.DB, apptest.Staff, branchID, "Group")
	apptest.Refused(t, err, "error.customer_merged")
	_, err = merge.Start(w.Ctx, w.DB, apptest.Staff, groupID, "Branch")
	apptest.Refused(t, err, "error.merge_with_itself")
	holdingID, _ := w.AddPrepaid("Holding", 1, 1)
	_, err = merge.Start(w.Ctx, w.DB, apptest.Staff, groupID, "Holding")
	require.NoError(t, err)
	assert.Equal(t, holdingID, w.Customer("Branch").ID)
	assert.Equal(t, map[string][2]int64{"Holding": {40, 4500}}, reported(w, "2026-03"))
}

func TestAnAccountStopsStockThatPassesItsAmount(t *testing.T) {
	w := customersWorld(t)
	limit := func(mb float64) {
		require.NoError(t, w.Accounts.Revise(w.Ctx, apptest.Staff, "mobile", func(d *carrieraccount.Draft) {
			d.StockLimitMB = mb
			d.GraceSeconds = 7 * 24 * 3600
		}))
		w.Wait(time.Hour)
	}
	c := w.AddCards("mobile", 5)
	runaway, tested, customers, packaged, returned := c[0], c[1], c[2], c[3], c[4]
	w.Assign("Acme", customers, returned)
	w.Order(packaged, "quarter")
	limit(10)
	w.Read(returned, 50)
	w.Assign("", returned)
	w.Wait(time.Hour)
	assert.Equal(t, []string{returned, tested, runaway}, cardsOnList(w, find.Stock))

	w.Read(runaway, 6, 11)
	w.Read(tested, 10)
	w.Read(customers, 50)
	w.Read(packaged, 50)
	w.Read(returned, 55)
	for _, iccid := range c {
		assert.Equal(t, iccid == runaway, w.Simulated(iccid).Stopped, iccid)
	}
	assert.Equal(t, []hold.Hold{hold.NoPackage}, w.Card(runaway).Holds.List())
	assert.Empty(t, cardsOnList(w, find.Lapsed))
	assertSound(w)

	limit(20)
	w.Wait(time.Hour)
	assert.False(t, w.Simulated(runaway).Stopped, "the amount was raised")
	w.Read(runaway, 21)
	w.Wait(time.Hour)
	require.True(t, w.Simulated(runaway).Stopped)
	w.Assign("Acme", runaway)
	w.Order(runaway, "quarter")
	w.Wait(time.Hour)
	assert.False(t, w.Simulated(runaway).Stopped)
	assert.Equal(t, []float64{0}, w.UsedMB(runaway), "its customer pays for none of that")
	assertSound(w)
}
