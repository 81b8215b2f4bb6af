package figures_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
)

func TestMain(m *testing.M) { historytest.Main(m, 3) }

func TestClosedCycleEqualsTheCarriersAfterARandomHistory(t *testing.T) {
	t.Parallel()
	historytest.Check(t, func(trial historytest.Trial) {
		rt := trial.Rapid
		w := newWorld(trial, "2026-03-28 09:00")
		cards := w.AddCards("mobile", 3)
		w.AddDevice("gate", cards[1:]...)
		w.keepOwnFigures(cards...)
		w.setFaults(simulator.Faults{DayEndDelayHours: rapid.SampledFrom([]int{0, 8, 30}).Draw(rt, "late")})
		used := make(map[string]float64)
		march := make(map[string]float64)
		for now := w.Clock.Now(); now.Before(apptest.Time("2026-04-04")); {
			now = now.Add(time.Duration(rapid.SampledFrom([]int{14, 5, 10, 24}).Draw(rt, "hours")) * time.Hour)
			if now.Month() != w.Clock.Now().Month() {
				w.beginCycle("2026-04-01", cards...)
				march = used
				used = make(map[string]float64)
			}
			w.Clock.Set(now)
			for _, card := range cards {
				if !w.Simulated(card).Stopped {
					used[card] += rapid.SampledFrom([]float64{40, 0, 3, 300}).Draw(rt, "MB")
					w.Use(card, used[card])
				}
			}
			card := rapid.SampledFrom(cards).Draw(rt, "card")
			holder := rapid.SampledFrom([]string{cards[0], "gate"}).Draw(rt, "holder")
			switch rapid.SampledFrom([]string{"order", "read", "false", "wait"}).Draw(rt, "event") {
			case "order":
				w.Order(holder, rapid.SampledFrom([]string{"two-days", "monthly", "small"}).Draw(rt, "package"))
			case "read":
				w.Check(card, schedule.Usage)
			case "false":
				w.Read(card, used[card]+500)
				w.Use(card, used[card])
			default:
				w.Settle()
			}
		}
		w.Wait(time.Hour)
		if w.Number("select count(*) from cycle_totals where withheld") > 0 {
			w.accept(brake.ClosingsInDoubt) // A true figure is withheld too, if it is far from the mark and would stop the card.
		}
		for _, card := range cards {
			if march[card] > 0 { // Zero is no figure.
				require.InDelta(rt, march[card], w.ledgerMB(card, "2026-03-01", "2026-04-01"), 0, card)
			}
		}
		w.Wait(time.Hour)
		for _, card := range cards {
			stored := w.Card(card)
			left, _ := stored.Holder.Packages.Left()
			require.False(rt, left > 0 && w.Simulated(card).Stopped, "%s has data left, and is stopped", card)
		}
		w.requireSound()
		trial.Count("cards settled", w.Number("select count(*) from cycle_totals where settled_at is not null"))
		trial.CountLogged(w.World, oplog.CycleSettled)
	})
}
