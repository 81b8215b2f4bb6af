package verify_test

import (
	"maps"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/volume"
)

// One member's share of a package of two months, at the customer's own price.
const (
	shareMB  = 100
	shareFen = 1000
)

// sharedHistory has cards come and go in a prepaid customer's pool, whose per-card package refills monthly and renews itself.
// The first card always stays. The model counts in whole megabytes, and the customer pays in just what the model says is owed.
type sharedHistory struct {
	*apptest.World
	customerID int64
	cards      []string
	// members are in the pool now. The month's limit has a share for each of counted, and the package is paid for each of paid.
	members, counted, paid map[string]bool
	// counters are the carrier's, and used what the pool was charged this month.
	counters, used map[string]int
	cap            int
	// The current package began on the day start, and ends at end.
	start, end time.Time
	// stopCalls are each card's after the last step, and mayStop has the cards that have been held since then.
	stopCalls map[string]int
	mayStop   map[string]bool
}

func newSharedHistory(trial historytest.Trial) *sharedHistory {
	h := &sharedHistory{
		World: apptest.New(trial, "2026-03-10 09:00"), counters: map[string]int{}, used: map[string]int{},
		stopCalls: map[string]int{}, mayStop: map[string]bool{},
	}
	h.Sell(apptest.PerCard(apptest.Months("each", 2, shareMB), 2*shareFen))
	h.customerID, h.cards = h.AddPrepaid("Acme", shareFen, 3)
	h.SetPrice(billing.Price{CustomerID: h.customerID, PackageCode: "each", PriceFen: new(int64(shareFen))})
	h.AddPool("pool", h.cards[0])
	h.OrderForPool("pool", "each")
	require.NoError(trial, h.Engine.SetAutoRenew(h.Ctx, apptest.Staff, h.Pool("pool").ID, true))
	h.members = map[string]bool{h.cards[0]: true}
	h.counted = maps.Clone(h.members)
	h.beginPackage()
	return h
}

func (h *sharedHistory) beginPackage() {
	h.start = midnight(h.Clock.Now(), 0)
	h.end = firstOfMonth(h.start, 2)
	h.paid = maps.Clone(h.members)
}

func (h *sharedHistory) comeOrGo(t *rapid.T) {
	h.Wait(10 * time.Minute)
	card := pick(t, "card", h.cards[1:])
	if h.members[card] {
		h.LeavePool("pool", card)
		delete(h.members, card)
		return
	}
	if !h.paid[card] {
		partLeft := h.end.Sub(midnight(h.Clock.Now(), 0)).Hours() / h.end.Sub(h.start).Hours()
		h.Pay(h.customerID, int64(math.Round(shareFen*partLeft))-1)
		err := h.Engine.JoinPool(h.Ctx, apptest.Staff, "pool", card)
		require.True(t, billing.IsShortOfMoney(err), "a share was sold for a fen too little: %v", err)
		h.Pay(h.customerID, 1)
	}
	h.JoinPool("pool", card)
	h.members[card] = true
	h.counted[card] = true
	h.paid[card] = true
}

func (h *sharedHistory) use(t *rapid.T) {
	h.Wait(10 * time.Minute)
	card := pick(t, "card", h.cards)
	mb := rapid.SampledFrom([]int{60, 1, 99, 150}).Draw(t, "MB")
	h.counters[card] += mb
	if h.members[card] {
		h.used[card] += mb
	}
	h.Read(card, float64(h.counters[card]))
}

func (h *sharedHistory) setCap(t *rapid.T) {
	h.cap = rapid.SampledFrom([]int{0, 60, 200}).Draw(t, "card limit")
	h.CapPool("pool", float64(h.cap))
}

// nextMonth comes back from downtime. If the package has ended meanwhile, its renewal is paid for in time, or lacks a fen until afterwards.
func (h *sharedHistory) nextMonth(t *rapid.T) {
	to := firstOfMonth(h.Clock.Now(), 1).AddDate(0, 0, 5)
	ends := to.After(h.end)
	var lackingFen int64
	if ends {
		lackingFen = rapid.Int64Range(0, 1).Draw(t, "fen lacking")
		h.Pay(h.customerID, shareFen*int64(len(h.members))-lackingFen)
	}
	for _, card := range h.cards {
		h.Use(card, 0)
	}
	h.Clock.Set(to)
	h.Settle()
	if lackingFen > 0 {
		for card := range h.members {
			require.Equal(t, []hold.Hold{hold.NoPackage}, h.Card(card).Holds.List(), card)
			h.mayStop[card] = true
		}
		h.Pay(h.customerID, lackingFen)
		h.Settle()
	}
	if ends {
		h.beginPackage()
	}
	h.counted = maps.Clone(h.members)
	clear(h.counters)
	clear(h.used)
}

func (h *sharedHistory) agrees(t *rapid.T) {
	var total int
	for _, mb := range h.used {
		total += mb
	}
	main := h.Pool("pool").Packages.Main()
	require.True(t, h.end.Equal(main.EndsAt), "the package ends at %s", main.EndsAt)
	require.EqualValues(t, total, main.UsedBytes/volume.MB)
	require.EqualValues(t, shareMB*len(h.counted), main.Terms.LimitBytes/volume.MB)
	require.Zero(t, h.Balance(h.customerID), "the customer has paid in exactly what it owes")
	for _, card := range h.cards {
		held := true // A card that has left has no package.
		if h.members[card] {
			holds := hold.Set(0).With(hold.Quota, total >= shareMB*len(h.counted)).With(hold.CardLimit, h.cap > 0 && h.used[card] >= h.cap)
			require.Equal(t, holds.List(), h.Card(card).Holds.List(), card)
			held = holds != 0
		}
		stopCalls := h.Simulated(card).StopCalls
		require.False(t, stopCalls > h.stopCalls[card] && !held && !h.mayStop[card], "%s was stopped with data left", card)
		h.stopCalls[card] = stopCalls
		h.mayStop[card] = held
	}
	require.Empty(t, findings(h.World))
}

func TestRandomComingsAndGoingsKeepSharesMoneyAndCardLimits(t *testing.T) {
	t.Parallel()
	historytest.Check(t, func(trial historytest.Trial) {
		h := newSharedHistory(trial)
		trial.Rapid.Repeat(map[string]func(*rapid.T){
			"come or go": h.comeOrGo, "come or go again": h.comeOrGo, "use": h.use, "use again": h.use, "cap": h.setCap, "next month": h.nextMonth, "": h.agrees,
		})
		trial.CountLogged(h.World, oplog.SharesOrdered, oplog.LeftPool, oplog.RenewalFailed, oplog.Stopped, oplog.Resumed)
		trial.Count("automatic renewals", h.Number("select count(*) from orders where created_by = ''"))
		trial.Count("members at the card limit", h.Number("select count(*) from operations where type = 'hold_set' and reason = 'card_limit'"))
	})
}
