package verify_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/volume"
)

// The terms of the package that waits. It is long and large, so that it neither ends nor fills.
const (
	boxTestMB     = 10
	boxWithinDays = 40
	boxDays       = 3000
)

// boxHistory does the same things to a device of two cards and to a model of its latest package.
type boxHistory struct {
	*apptest.World
	counters map[string]int
	cards    []string
	// misreported has the cards with a credit in this cycle. A second false figure would undo that credit first.
	misreported map[string]bool

	// id is zero while the device has no package.
	id             int64
	startsBy, end  time.Time
	testMB, usedMB int
}

func (h *boxHistory) waiting() bool { return h.id != 0 && h.end.IsZero() }

func (h *boxHistory) start() { h.end = midnight(h.Clock.Now(), boxDays) }

// reorder takes the package back, and orders another while the counters hold traffic that was never read.
func (h *boxHistory) reorder(t *rapid.T) {
	if h.id != 0 {
		require.NoError(t, h.Engine.Void(h.Ctx, apptest.Staff, h.id, "a mistake"))
	}
	h.addTraffic(t)
	*h = boxHistory{World: h.World, counters: h.counters, cards: h.cards, misreported: h.misreported, startsBy: midnight(h.Clock.Now(), boxWithinDays)}
	h.id = h.Order("gate", "box")
}

// addTraffic leaves out a month's first days, whose doubts the meter's own properties cover.
func (h *boxHistory) addTraffic(t *rapid.T) (card string, mb int) {
	card = pick(t, "card", h.cards)
	if h.Clock.Now().Day() > 4 {
		mb = pick(t, "MB", []int{1, 4, 5, 0, 30})
	}
	h.counters[card] += mb
	h.Use(card, float64(h.counters[card]))
	return card, mb
}

func (h *boxHistory) use(t *rapid.T) {
	h.Clock.Set(h.Clock.Now().Add(time.Minute))
	card, mb := h.addTraffic(t)
	h.Read(card, float64(h.counters[card]))
	if h.waiting() {
		free := min(mb, boxTestMB-h.testMB)
		h.testMB += free
		if mb -= free; mb > 0 {
			h.start()
		}
	}
	h.usedMB += mb
}

// misreport has the carrier show too much and then take it back, which must leave no trace.
func (h *boxHistory) misreport(t *rapid.T) {
	card := pick(t, "card", h.cards)
	if truth := float64(h.counters[card]); truth > 0 && !h.misreported[card] {
		h.misreported[card] = true
		h.Read(card, truth+1000, truth, truth, truth)
		h.Read(card, truth)
	}
}

func (h *boxHistory) jump(t *rapid.T) {
	now := h.Clock.Now()
	to := pick(t, "to", []time.Time{midnight(now, 1), now.AddDate(0, 0, 9), now.AddDate(0, 0, 25)})
	h.Clock.Set(to)
	for _, card := range h.cards {
		if now.Before(firstOfMonth(to, 0)) {
			h.counters[card] = 0
			delete(h.misreported, card)
			h.Use(card, 0)
		}
	}
	for _, card := range h.cards {
		h.Read(card, float64(h.counters[card]))
	}
	if h.waiting() && !to.Before(h.startsBy) {
		h.start()
	}
	h.Wait(time.Minute)
}

func (h *boxHistory) startByHand(t *rapid.T) {
	if h.waiting() {
		h.Clock.Set(h.Clock.Now().Add(time.Minute))
		require.NoError(t, h.Engine.Start(h.Ctx, apptest.Staff, h.id, "installed"))
		h.Settle()
		h.start()
	}
}

func (h *boxHistory) agrees(t *rapid.T) {
	u := h.Packages(h.cards[0]).Find(h.id)
	require.Equal(t, h.waiting(), u.Status == subscription.Pending)
	require.Equal(t, h.end.Format(time.DateTime), u.EndsAt.Format(time.DateTime))
	require.Equal(t, []int64{int64(h.testMB), int64(h.usedMB)}, []int64{u.TestUsedBytes / volume.MB, u.UsedBytes / volume.MB})
	require.Zero(t, h.Number("select count(*) from cards where holds <> 0"))
}

func TestRandomFirstUsesAgreeWithTheModel(t *testing.T) {
	t.Parallel()
	historytest.Check(t, func(trial historytest.Trial) {
		rt := trial.Rapid
		w := apptest.New(trial, "2026-03-10 09:00")
		w.Sell(apptest.FirstUse(apptest.Days("box", boxDays, 1e6), boxTestMB, boxWithinDays))
		h := &boxHistory{World: w, counters: make(map[string]int), misreported: make(map[string]bool), cards: w.AddCards("mobile", 2)}
		w.AddDevice("gate", h.cards...)
		h.reorder(rt)
		rt.Repeat(map[string]func(*rapid.T){
			"reorder": h.reorder, "use": h.use, "use again": h.use, "misreport": h.misreport, "jump": h.jump, "start": h.startByHand, "": h.agrees,
		})
		require.Empty(rt, findings(w))
		trial.CountLogged(w, oplog.FirstUsed, oplog.FirstUseUndone, oplog.StartedByHand)
	})
}

func TestDamageToAWaitingPackageIsFound(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 09:00")
	w.Sell(apptest.FirstUse(apptest.Days("box", 30, 1000), 1, 90))
	card := w.AddCard()
	w.Order(card, "box", "box")
	w.Read(card, 0.5)
	for want, damage := range map[string][2]string{
		"its entries add up to":    {"package_usages set test_used_bytes = test_used_bytes + 1 where priority = 1", "package_usages set test_used_bytes = test_used_bytes - 1 where priority = 1"},
		"has been charged":         {"package_usages set used_bytes = 5 where priority = 1", "package_usages set used_bytes = 0"},
		"should have started":      {"package_usages set starts_by = starts_by - interval '1 year'", "package_usages set starts_by = starts_by + interval '1 year'"},
		"no sweep is due":          {"holders set due_at = due_at + interval '1 day'", "holders set due_at = due_at - interval '1 day'"},
		"the no_package hold, and": {"cards set holds = 2", "cards set holds = 0"},
		"beside another": {
			"package_usages set waiting_since = now(), starts_by = now() + interval '99 years' where priority = 2",
			"package_usages set waiting_since = null, starts_by = null where priority = 2",
		},
	} {
		require.Empty(t, findings(w))
		w.Exec("update " + damage[0])
		assert.Contains(t, fmt.Sprint(findings(w)), want)
		w.Exec("update " + damage[1])
	}
}
