// Package demo fills a new sandbox with a fleet that has a past. It lives that
// past through: the real engine runs under a clock that starts weeks ago, so
// every balance, log entry and alert agrees with the others.
package demo

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"simdesk/app"
	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/platform/clock"
)

// MaxCards is the size of the largest demo.
const MaxCards = 100_000

// history is the demo's past while it is being made.
type history struct {
	*app.App
	clock    *clock.Manual
	carriers *sandbox.Carriers
	accounts carrieraccount.Accounts
	random   *rand.Rand
	cards    []*card
	strays   []stray
	// end is the present, which the history leads up to.
	end time.Time
}

// event is something that happens at one instant of the history.
type event struct {
	at     time.Time
	happen func(context.Context) error
}

// Fill gives a sandbox a fleet of a size, in place of whatever an interrupted
// call has left. It says on progress how far it has got.
func Fill(ctx context.Context, live *app.App, size int, progress io.Writer) (err error) {
	if err := discard(ctx, live); err != nil || size == 0 {
		return err
	}
	h := &history{end: live.DB.Clock.Now(), random: rand.New(rand.NewPCG(1, 2))}
	h.clock = clock.NewManual(h.daysAgo(historyDays, 0))
	db := *live.DB
	db.Clock = h.clock
	h.App = app.New(&db, live.Accounts.Box, slog.New(slog.DiscardHandler))
	if h.accounts, err = carrieraccount.All(ctx, h.DB); err != nil {
		return err
	}
	if h.carriers, err = sandbox.StartCarriers(h.App, simulator.NewMemory()); err != nil {
		return err
	}
	defer h.carriers.Close()

	fmt.Fprintf(progress, "Making %d cards and %d days of their history, once:", size, historyDays)
	defer fmt.Fprintln(progress)
	h.invent(size)
	if err := h.formGroups(ctx); err != nil {
		return err
	}
	shop := h.openShop()
	defer shop.server.Close()
	events := slices.Concat(shop.story(), h.business(), h.poolEvents(), h.money(), h.routine())
	slices.SortStableFunc(events, func(a, b event) int { return a.at.Compare(b.at) })
	for i, e := range events {
		if err := h.live(ctx, e); err != nil {
			return fmt.Errorf("make the demo's history at %s: %w", e.at.Format(time.DateTime), err)
		}
		if tenths := 10 * (i + 1) / len(events); tenths > 10*i/len(events) {
			fmt.Fprintf(progress, " %d%%", 10*tenths)
		}
	}
	return h.handOver(ctx)
}

// discard leaves the accounts. A history begins with its catalogue, so without one there is nothing to discard.
func discard(ctx context.Context, live *app.App) error {
	begun, err := live.DB.NewSelect().Table("packages").Exists(ctx)
	if err != nil || !begun {
		return err
	}
	_, err = live.DB.ExecContext(ctx, `
		truncate holders, customers, past_customers, card_counts, card_activity, package_terms, usage_entries, cycle_totals, calls, call_leases,
			polling_policies, operations, alerts, timings, simulated_cards, simulated_groups, brakes,
			unnumbered_batches, event_batches, customer_batches, webhook_subscriptions, webhook_deliveries,
			day_end_probes, day_end_passes, closing_passes, account_work, command_jobs, carrier_fees, spent_calls,
			account_abilities, carrier_checks, sales_totals, sales_changes restart identity cascade;
		insert into brakes (account_id) select id from accounts`)
	return err
}

// daysAgo is a time of day, on a day before the last.
func (h *history) daysAgo(days int, timeOfDay time.Duration) time.Time {
	return clock.Day(h.end, -days).Add(timeOfDay)
}

// handOver passes the simulated cards on to the sandbox's own simulator.
func (h *history) handOver(ctx context.Context) error {
	iccids := make([]string, 0, len(h.cards)+len(h.strays))
	for _, c := range h.cards {
		iccids = append(iccids, c.ICCID)
	}
	for _, s := range h.strays {
		iccids = append(iccids, s.iccid)
	}
	simulated, err := h.carriers.Cards.Get(ctx, iccids)
	if err != nil {
		return err
	}
	if err := simulator.NewTable(h.DB).Seed(ctx, simulated); err != nil {
		return err
	}
	if err := h.handOverGroups(ctx); err != nil {
		return err
	}
	return h.analyze(ctx)
}

// analyze stands in for autovacuum, which takes a minute to notice that tables have grown.
func (h *history) analyze(ctx context.Context) error {
	_, err := h.DB.ExecContext(ctx, "analyze holders, cards, meters, calls, package_usages, usage_entries, alerts, operations, simulated_cards")
	return err
}
