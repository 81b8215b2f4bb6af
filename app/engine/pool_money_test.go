package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
)

func givePoolACustomer(w *apptest.World) {
	require.NoError(w.T, w.Engine.EditPool(w.Ctx, apptest.Staff, "P", engine.PoolDetails{Customer: new("远山")}))
	w.Settle()
}

func TestJoiningPaysForTheDaysLeftAndForEachQueuedPackage(t *testing.T) {
	w, _ := pooled(t, "2026-03-01 09:00", 2)
	payer, _ := w.AddPrepaid("远山", 20_000, 0)
	givePoolACustomer(w)
	w.OrderForPool("P", "EACH")
	queued := w.OrderForPool("P", "EACH")
	assert.EqualValues(t, 20_000-2*2*3100, w.Balance(payer))

	w.GoTo("2026-03-22 15:00")
	joiners := w.AddCards("mobile", 2)
	apptest.Refused(t, w.Engine.JoinPool(w.Ctx, apptest.Staff, "P", joiners...), "error.short_of_money")
	assert.EqualValues(t, 2, w.Pool("P").Pool.Members)
	w.JoinPool("P", joiners[0])
	assert.EqualValues(t, 7600-1000-3100, w.Balance(payer), "10 days of 31, and April")

	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, queued))
	assert.EqualValues(t, 3500+3*3100, w.Balance(payer), "the joiner's share comes back too")
	requireSound(w)
}

func TestAPoolIsRenewedForItsPresentMembers(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 3, "EACH")
	require.NoError(t, w.Engine.SetAutoRenew(w.Ctx, apptest.Staff, w.Pool("P").ID, true))
	w.LeavePool("P", cards[2])
	w.Clock.Set(apptest.Time("2026-04-01 06:00")) // SimDesk was down across the end, and a reading is first to find it.
	require.NoError(t, readMember(w, w.Card(cards[0]).ID, 0, func() {}))
	w.Settle()
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(cards[0]))
	assert.Equal(t, []float64{300, 200}, poolLimits(w))
	assert.EqualValues(t, 2*3100, w.Number("select price_fen from orders order by id desc limit 1"))
	assert.Len(t, w.Entries(oplog.HoldSet), 1, "only the card that left")
	requireSound(w)
}

func TestMembersFollowTheirPoolsCustomer(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 2, "M1000")
	givePoolACustomer(w)
	joiner := w.AddCard()
	w.Assign("近水", joiner)
	w.JoinPool("P", joiner)
	for _, card := range append(cards, joiner) {
		assert.Equal(t, "远山", w.Card(card).Customer)
	}
	apptest.Refused(t, w.Engine.Do(w.Ctx, apptest.Staff, joiner, engine.Assign("近水")), "error.customer_of_pool")
	w.Do(joiner, engine.Assign("远山"))
	requireSound(w)
}

func TestAnAgentIsNotToldToTopUpACardAtTheCardLimit(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 1, "M1000")
	givePoolACustomer(w)
	w.CapPool("P", 50)
	w.Read(cards[0], 60)
	agent := w.Engine.Scoped(customer.Only(w.Customer("远山").ID))
	apptest.Refused(t, agent.Do(w.Ctx, "agent", cards[0], engine.Resume("asked", time.Time{})), "error.supplier_raises_card_limit")
}

func TestAReplacedSIMThatComesBackPaysForAShareOfItsOwn(t *testing.T) {
	w, cards := pooled(t, "2026-03-01 09:00", 2, "EACH", "EACH")
	require.NoError(t, replace(w, cards[0], w.AddCard()))
	w.Settle()
	w.Do(cards[0], engine.Unretire("found again"))
	w.JoinPool("P", cards[0])
	assert.Equal(t, []float64{300, 300}, poolLimits(w))
	assert.EqualValues(t, 2*3*3100, w.Number("select sum(price_fen) from orders"))
	requireSound(w)
}
