package verify_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/volume"
)

func TestMain(m *testing.M) { historytest.Main(m, 6) }

var (
	mainOffers = []offer{
		{code: "month", months: 1, refill: "monthly", limit: 100},
		{code: "two-months", months: 2, refill: "monthly", limit: 100},
		{code: "ten-days", days: 10, refill: "none", limit: 100},
		{code: "three-days", days: 3, refill: "daily", limit: 50},
	}
	addOn = offer{code: "extra", limit: 40}
)

func newShop(t historytest.Trial) *apptest.World {
	w := apptest.New(t, rapid.SampledFrom([]string{"2026-03-10 09:00", "2026-12-31 23:00", "2028-01-30"}).Draw(t.Rapid, "start"))
	w.Sell(apptest.AddOn(addOn.code, float64(addOn.limit)))
	for _, o := range mainOffers {
		draft := apptest.Days(o.code, int64(o.days), float64(o.limit))
		if o.months > 0 {
			draft = apptest.Months(o.code, int64(o.months), float64(o.limit))
		}
		draft.Reset = catalog.Reset(o.refill)
		w.Sell(draft)
	}
	return w
}

// history does the same things to the product and to the model: a card on its own, and a device with two.
type history struct {
	*apptest.World
	holders []*modelHolder
	cards   []*modelCard
}

func newHistory(t historytest.Trial) *history {
	h := &history{World: newShop(t)}
	iccids := h.AddCards("mobile", 3)
	h.AddDevice("gate", iccids[1:]...)
	h.holders = []*modelHolder{{name: iccids[0]}, {name: "gate"}}
	for i, iccid := range iccids {
		h.cards = append(h.cards, &modelCard{iccid: iccid, holder: h.holders[min(i, 1)], readAt: h.Clock.Now()})
	}
	return h
}

func pick[T any](t *rapid.T, label string, from []T) T {
	return from[rapid.IntRange(0, len(from)-1).Draw(t, label)]
}

func (h *history) order(t *rapid.T) {
	holder, o := pick(t, "holder", h.holders), pick(t, "package", mainOffers)
	if len(holder.current()) > 0 && rapid.Bool().Draw(t, "add-on") {
		o = addOn
	}
	holder.order(o, h.Order(holder.name, o.code), h.Clock.Now())
}

// withdraw cancels or voids a package, or ends it early for the next.
func (h *history) withdraw(t *rapid.T) {
	holder, now := pick(t, "holder", h.holders), h.Clock.Now()
	live := slices.Concat(holder.current(), holder.pending())
	if len(live) == 0 {
		return
	}
	switch b := pick(t, "package", live); {
	case b.status == subscription.Pending:
		require.NoError(t, h.Engine.Cancel(h.Ctx, apptest.Staff, b.id))
		b.status = subscription.Cancelled
	case b.main == nil && len(holder.pending()) > 0 && rapid.Bool().Draw(t, "start next"):
		require.NoError(t, h.Engine.StartNext(h.Ctx, apptest.Staff, b.id, "asked for"))
		holder.end(b, subscription.Expired, now, now)
	default:
		require.NoError(t, h.Engine.Void(h.Ctx, apptest.Staff, b.id, "a mistake"))
		holder.end(b, subscription.Cancelled, now, now)
	}
	h.Settle()
}

func (h *history) toggleOutage(t *rapid.T) {
	card := pick(t, "card", h.cards)
	card.failing = !card.failing
	h.AtCarrier(card.iccid, simulator.Edit{Failing: &card.failing})
	h.readAll()
}

func (h *history) use(t *rapid.T) {
	h.moveClock(h.Clock.Now().Add(10 * time.Minute))
	h.addTraffic(t)
	h.readAll()
}

func (h *history) jump(t *rapid.T) {
	now := h.Clock.Now()
	h.moveClock(pick(t, "to", []time.Time{midnight(now, 1), now.AddDate(0, 0, 4), firstOfMonth(now, 1), now.AddDate(0, 0, 11), now.AddDate(0, 0, 45)}))
	h.addTraffic(t)
	h.readAll()
}

func (h *history) addTraffic(t *rapid.T) {
	card, mb := pick(t, "card", h.cards), rapid.SampledFrom([]int{60, 40, 99, 1, 0, 150}).Draw(t, "MB")
	if h.Clock.Now().Day() > 4 && !h.Simulated(card.iccid).Stopped {
		card.counter += mb
		h.Use(card.iccid, float64(card.counter))
	}
}

func (h *history) moveClock(to time.Time) {
	for _, card := range h.cards {
		if h.Clock.Now().Before(firstOfMonth(to, 0)) {
			card.counter = 0
			h.Use(card.iccid, 0)
		}
		card.holder.catchUp(to)
	}
	h.Clock.Set(to)
}

// readAll also waits out a suspect reading whose witnesses are failing, which takes a minute.
func (h *history) readAll() {
	h.readOnce()
	for range 2 {
		if h.Number("select count(*) from meters where set_aside_at is not null") > 0 {
			h.Clock.Set(h.Clock.Now().Add(schedule.SuspectRecheck))
			h.readOnce()
		}
	}
}

func (h *history) readOnce() {
	var calls []*schedule.Call
	for _, card := range h.cards {
		stored := h.Card(card.iccid)
		calls = append(calls, &schedule.Call{
			CardID: stored.ID, Kind: schedule.Usage, BatchID: schedule.Once, AccountID: stored.AccountID, Class: schedule.OneCard, DueAt: h.Clock.Now(),
		})
		if !card.failing {
			card.read(h.Clock.Now())
		}
	}
	require.NoError(h.T, h.DB.Tx(h.Ctx, func(tx bun.Tx) error { return schedule.Put(h.Ctx, tx, calls) }))
	h.Settle()
}

func (h *history) agrees(t *rapid.T) {
	type summary struct {
		Status subscription.Status
		Ends   string
		MB     int
	}
	now := h.Clock.Now()
	for _, card := range h.cards {
		stored, holds := h.Card(card.iccid), card.holder.holds(now)
		var want, got []summary
		for _, b := range card.holder.packages {
			s := summary{b.status, b.end.Format(time.DateTime), b.latest(now)}
			if s.Status == subscription.Active && s.MB >= b.limit {
				s.Status = subscription.Exhausted
			}
			want = append(want, s)
		}
		for _, u := range stored.Holder.Packages {
			got = append(got, summary{u.Status, u.EndsAt.Format(time.DateTime), int(u.UsedBytes / volume.MB)})
		}
		require.Equal(t, want, got, "the packages of %s at %s", card.iccid, now)
		require.Equal(t, holds, stored.Holds.List())
		require.Equal(t, int64(card.unpackaged)*volume.MB,
			h.Number("select coalesce(sum(bytes), 0) from usage_entries where card_id = ? and usage_id = 0", stored.ID))

		stopCalls := h.Simulated(card.iccid).StopCalls
		require.False(t, stopCalls > card.stopCalls && len(holds) == 0, "%s was stopped with data left", card.iccid)
		card.stopCalls = stopCalls
	}
	require.Empty(t, findings(h.World))
}

// calmDown ends the outages and waits out back-offs and cool-downs. The carrier must then be as the holds say.
func (h *history) calmDown(t *rapid.T) {
	for _, card := range h.cards {
		card.failing = false
		h.AtCarrier(card.iccid, simulator.Edit{Failing: &card.failing})
		h.readAll()
		h.agrees(t)
	}
	for range 2 {
		h.moveClock(h.Clock.Now().Add(time.Hour))
		h.readAll()
		h.agrees(t)
	}
	for _, card := range h.cards {
		require.Equal(t, len(card.holder.holds(h.Clock.Now())) > 0, h.Simulated(card.iccid).Stopped, card.iccid)
	}
}

func (h *history) run(trial historytest.Trial) {
	trial.Rapid.Repeat(map[string]func(*rapid.T){
		"order": h.order, "order again": h.order, "use": h.use, "use again": h.use,
		"withdraw": h.withdraw, "jump": h.jump, "outage": h.toggleOutage, "": h.agrees,
	})
	h.calmDown(trial.Rapid)
	h.feedAgrees(trial.Rapid)
	trial.CountLogged(h.World, oplog.Expired, oplog.Voided, oplog.DataUsedUp, oplog.Stopped, oplog.Resumed)
}

func TestRandomHistoriesAgreeWithTheModel(t *testing.T) {
	t.Parallel()
	historytest.Check(t, func(trial historytest.Trial) {
		newHistory(trial).run(trial)
	})
}

func TestEstimatesEqualActivations(t *testing.T) {
	t.Parallel()
	historytest.Check(t, func(trial historytest.Trial) {
		rt := trial.Rapid
		w := newShop(trial)
		card := w.AddCard()
		for i := range rapid.IntRange(2, 7).Draw(rt, "orders") {
			id := w.Order(card, pick(rt, "package", mainOffers).code)
			if i > 1 && rapid.Bool().Draw(rt, "cancel") {
				require.NoError(rt, w.Engine.Cancel(w.Ctx, apptest.Staff, id))
			}
		}
		estimates := w.Card(card).Holder.Slots
		for next := w.Packages(card).Next(); next != nil; next = w.Packages(card).Next() {
			w.Clock.Set(w.Packages(card).Main().EndsAt)
			w.Settle()
			started := w.Packages(card).Find(next.ID)
			got := subscription.Slot{Start: started.ActivatedAt, End: started.EndsAt}
			require.Equal(rt, estimates[next.ID], got)
		}
		require.Zero(rt, w.Simulated(card).StopCalls)
	})
}
