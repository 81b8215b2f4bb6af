package figures_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/figurepass"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/volume"
	"simdesk/app/query/report"
	"simdesk/app/work/pollcontrol"
	"simdesk/app/work/verify"
)

const mb = volume.MB

// world reads cards live only when there is a reason to, as a short budget does.
type world struct{ *apptest.World }

func newWorld(t testing.TB, now string) world {
	w := world{apptest.New(t, now)}
	const rarely = 90 * 24 * 60
	draft := pollcontrol.PolicyDraft{Name: "rarely", UsageMinutes: rarely, StatusMinutes: rarely, RealNameMinutes: rarely}
	require.NoError(t, pollcontrol.AddPolicy(w.Ctx, w.DB, apptest.Staff, draft))
	w.Sell(
		apptest.Days("quarter", 90, 100_000), apptest.Days("small", 90, 800), apptest.Days("two-days", 2, 100_000),
		apptest.Months("monthly", 3, 500), apptest.AddOn("extra", 100),
	)
	return w
}

// cardsOn adds cards with some packages each.
func (w world) cardsOn(accountCode string, n int, packages ...string) []string {
	cards := w.AddCards(accountCode, n)
	w.OrderForAll(cards, packages...)
	w.Settle()
	return cards
}

func (w world) card(packages ...string) string { return w.cardsOn("mobile", 1, packages...)[0] }

// readAll has every card read live at one figure.
func (w world) readAll(cards []string, used float64) {
	for _, card := range cards {
		w.Use(card, used)
	}
	w.Exec(`update calls set due_at = ? where kind = ? and card_id in (select id from cards where iccid = any(?))`,
		w.Clock.Now(), schedule.Usage, pgdialect.Array(cards))
	w.Settle()
}

func (w world) keepOwnFigures(cards ...string) {
	for _, card := range cards {
		w.AtCarrier(card, simulator.Edit{OwnFigures: new(true)})
	}
}

func (w world) setDayEnd(used float64, cards ...string) {
	for _, card := range cards {
		w.AtCarrier(card, simulator.Edit{DayEndBytes: new(int64(used * float64(mb)))})
	}
}

func (w world) setClosing(used float64, cards ...string) {
	for _, card := range cards {
		w.AtCarrier(card, simulator.Edit{ClosingBytes: new(int64(used * float64(mb)))})
	}
}

// beginCycle moves the clock into a cycle with the cards' counters reset, and does no work.
func (w world) beginCycle(now string, cards ...string) {
	w.Clock.Set(apptest.Time(now))
	for _, card := range cards {
		w.Use(card, 0)
	}
}

func (w world) account() *carrieraccount.Account {
	on, err := carrieraccount.Find(w.Ctx, w.DB, "mobile")
	require.NoError(w.T, err)
	return on
}

func (w world) askAgain() {
	require.NoError(w.T, figurepass.AskAgain(w.Ctx, w.DB, w.account().ID, w.Clock.Now()))
	w.Settle()
}

func (w world) status() figurepass.Status {
	status, err := figurepass.LoadStatus(w.Ctx, w.DB, w.account())
	require.NoError(w.T, err)
	return status
}

func (w world) setFaults(faults simulator.Faults) {
	require.NoError(w.T, w.Carrier.SetFaults(w.Ctx, "onelink", faults))
}

func (w world) calls(protocol string, kind simulator.Kind) int {
	return w.Carrier.Peaks(protocol)[kind].Calls
}

func (w world) openDoubts() (topics []string) {
	for _, a := range w.Alerts(alert.Brake) {
		if a.ResolvedAt.IsZero() {
			topics = append(topics, a.Topic)
		}
	}
	return topics
}

func (w world) accept(cause brake.Cause) {
	require.NoError(w.T, brake.Release(w.Ctx, w.DB, apptest.Staff, w.account(), cause, "checked against the bill"))
	w.Settle()
}

// ledgerMB is what a card was charged on the days from one up to another.
func (w world) ledgerMB(card, from, until string) float64 {
	return volume.ToMB(w.Number("select coalesce(sum(bytes), 0) from usage_entries where card_id = ? and layer >= 0 and day >= ? and day < ?",
		w.Card(card).ID, apptest.Time(from), apptest.Time(until)))
}

// marchReport returns the one cycle that ends in March.
func (w world) marchReport() *report.Cycle {
	status, err := report.Open(w.Ctx, w.DB, time.Date(2026, time.March, 1, 0, 0, 0, 0, apptest.Zone))
	require.NoError(w.T, err)
	cycles, err := status.Ready.Cycles(w.Ctx, w.DB)
	require.NoError(w.T, err)
	require.Len(w.T, cycles, 1)
	return cycles[0]
}

func (w world) requireSound() {
	w.T.Helper()
	var found []string
	_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { found = append(found, f.String()) })
	require.NoError(w.T, err)
	require.Empty(w.T, found)
	require.NotContains(w.T, w.Logged(), "was not stored")
}
