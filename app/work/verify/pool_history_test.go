package verify_test

import (
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/hold"
	"simdesk/app/platform/volume"
	"simdesk/app/work/verify"
)

// With fixed packages and the same members throughout, a pool is to the model just a device.
func TestRandomHistoriesOfAPoolAgreeWithTheModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		h := &history{World: newShop(trial{t, rt}), holders: []*modelHolder{{name: "pool"}}}
		iccids := h.AddCards("mobile", 3)
		h.AddPool("pool", iccids...)
		for _, iccid := range iccids {
			h.cards = append(h.cards, &modelCard{iccid: iccid, holder: h.holders[0], readAt: h.Clock.Now()})
		}
		rt.Repeat(map[string]func(*rapid.T){
			"order": h.order, "order again": h.order, "use": h.use, "use again": h.use,
			"withdraw": h.withdraw, "jump": h.jump, "outage": h.toggleOutage, "": h.agrees,
		})
		h.calmDown(rt)
	})
}

const shareMB = 100

// sharedHistory has cards come and go in a pool with a per-card package that refills monthly. Its model counts in whole megabytes.
type sharedHistory struct {
	*apptest.World
	cards []string
	// members are in the pool now. The month's limit has a share for each of counted, and paid have ever had one.
	members, counted, paid map[string]bool
	// counters are the carrier's, and used what the pool was charged this month.
	counters, used map[string]int
	cap            int
}

func (h *sharedHistory) comeOrGo(t *rapid.T) {
	h.Wait(10 * time.Minute)
	card := pick(t, "card", h.cards)
	if h.members[card] {
		h.LeavePool("pool", card)
		delete(h.members, card)
		return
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

func (h *sharedHistory) nextMonth(*rapid.T) {
	for _, card := range h.cards {
		h.Use(card, 0)
	}
	h.Clock.Set(firstOfMonth(h.Clock.Now(), 1).AddDate(0, 0, 5))
	h.Settle()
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
	require.EqualValues(t, total, main.UsedBytes/volume.MB)
	require.EqualValues(t, shareMB*len(h.counted), main.Terms.LimitBytes/volume.MB)
	require.EqualValues(t, len(h.paid), h.Number("select coalesce(sum(joined_cards), 0) from orders"), "each card pays once")
	for card := range h.members {
		holds := hold.Set(0).With(hold.Quota, total >= shareMB*len(h.counted)).With(hold.CardLimit, h.cap > 0 && h.used[card] >= h.cap)
		require.Equal(t, holds.List(), h.Card(card).Holds.List(), card)
	}
	require.Empty(t, findings(h.World))
}

func TestRandomComingsAndGoingsKeepSharesAndCardLimits(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		h := &sharedHistory{
			World: apptest.New(trial{t, rt}, "2026-03-10 09:00"), members: map[string]bool{}, counted: map[string]bool{}, paid: map[string]bool{},
			counters: map[string]int{}, used: map[string]int{},
		}
		h.Sell(apptest.PerCard(apptest.Months("each", 120, shareMB), 100))
		h.cards = h.AddCards("mobile", 3)
		h.AddPool("pool")
		h.OrderForPool("pool", "each")
		rt.Repeat(map[string]func(*rapid.T){
			"come or go": h.comeOrGo, "come or go again": h.comeOrGo, "use": h.use, "use again": h.use, "cap": h.setCap, "next month": h.nextMonth, "": h.agrees,
		})
	})
}

func TestTheSelfCheckFindsWhatIsWrongInAPool(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 09:00")
	w.Sell(apptest.PerCard(apptest.Months("each", 1, shareMB), 100))
	cards := w.AddCards("mobile", 2)
	w.AddPool("pool", cards...)
	w.OrderForPool("pool", "each")
	w.Read(cards[0], 30)
	for _, damage := range [][2]string{
		{"update pools set members = members + 1", "update pools set members = members - 1"},
		{"update pools set stopped = 1", "update pools set stopped = 0"},
		{"update pool_entries set bytes = bytes + 1", "update pool_entries set bytes = bytes - 1"},
		{"update pool_members set used_bytes = 2 * used_bytes", "update pool_members set used_bytes = used_bytes / 2"},
		{"update package_usages set shares = 1", "update package_usages set shares = 2"},
		{"update pools set card_limit_bytes = 1", "update pools set card_limit_bytes = null"},
	} {
		require.Empty(t, findings(w))
		w.Exec(damage[0])
		var broken []verify.Invariant
		_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { broken = append(broken, f.Invariant) })
		require.NoError(t, err)
		assert.Contains(t, broken, verify.Pools, damage[0])
		w.Exec(damage[1])
	}
}
