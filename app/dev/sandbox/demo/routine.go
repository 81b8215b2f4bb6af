package demo

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"golang.org/x/sync/errgroup"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/app/work/monitor"
)

// never is a polling interval, in seconds, that outlasts the history.
const never = 365 * 24 * 3600

// routine is the polling. All of it would be millions of calls, so each card is
// read once a day, and once more over the last day and over the last hour.
func (h *history) routine() []event {
	events := []event{
		{h.daysAgo(historyDays, deliveryTime-time.Minute), h.exec(
			"insert into polling_policies (position, name, usage_seconds, status_seconds, real_name_seconds) values (0, 'history', ?0, ?0, ?0)", never)},
		{h.end.Add(-24 * time.Hour), h.exec("update polling_policies set status_seconds = ?, real_name_seconds = ?",
			schedule.DefaultIntervals.Status.Seconds(), schedule.DefaultIntervals.RealName.Seconds())},
		{h.end.Add(-time.Hour), h.exec("delete from polling_policies")},
		h.putOffAccountWork(),
	}
	for days := range historyDays {
		// A stop after the evening's reading has cooled down by midnight, when packages hand over.
		midnight := clock.Earliest(h.daysAgo(days, time.Second), h.end)
		events = append(events, event{h.daysAgo(days, -5*time.Minute), h.readAll},
			event{midnight, func(ctx context.Context) error { return monitor.Run(ctx, h.DB) }})
	}
	return slices.Concat(events, h.round(24*time.Hour, 24, schedule.Status, schedule.Usage), h.round(time.Hour, 60, schedule.Usage))
}

// sweptDays is how many of the history's last days have day-end figures, closing figures and group totals.
const sweptDays = 2

// putOffAccountWork keeps the poller from work on whole accounts, until the event that it returns.
func (h *history) putOffAccountWork() event {
	work := h.Poller.AccountWork
	h.Poller.AccountWork = nil
	return event{h.daysAgo(sweptDays, 0), func(ctx context.Context) error {
		h.Poller.AccountWork = work
		return h.exec("delete from account_work")(ctx) // Work with no row is due.
	}}
}

// round checks every card once, a part of the fleet at a time, over the span
// that ends at the present. The checks then go on coming due as evenly.
func (h *history) round(span time.Duration, mostParts int, kinds ...schedule.Kind) (events []event) {
	parts := max(1, mostParts*min(len(h.cards), fullHistory)/fullHistory)
	for part := range parts {
		at := h.end.Add(-span * time.Duration(part) / time.Duration(parts))
		events = append(events, event{at, h.exec("update calls set due_at = ? where kind in (?) and card_id % ? = ?", at, bun.List(kinds), parts, part)})
	}
	return events
}

func (h *history) exec(query string, args ...any) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := h.DB.ExecContext(ctx, query, args...)
		return err
	}
}

// live moves on to an event, and does the work that comes due with it.
func (h *history) live(ctx context.Context, e event) error {
	if err := h.useData(ctx, e.at); err != nil {
		return err
	}
	h.clock.Set(e.at)
	for more := true; more; {
		var err error
		if more, err = h.Engine.Sweep(ctx); err != nil {
			return err
		}
	}
	if err := h.renew(ctx); err != nil {
		return err
	}
	if err := e.happen(ctx); err != nil {
		return err
	}
	if err := h.settlePools(ctx); err != nil {
		return err
	}
	return h.makeCalls(ctx)
}

// makeCalls works the accounts side by side, until no call is due.
func (h *history) makeCalls(ctx context.Context) error {
	for {
		lanes, err := callbudget.OpenLanes(ctx, h.DB, h.clock.Now())
		if err != nil || len(lanes) == 0 {
			return err
		}
		var accounts errgroup.Group
		for _, a := range h.accounts {
			if slices.ContainsFunc(lanes, func(lane callbudget.Lane) bool { return lane.AccountID == a.ID }) {
				accounts.Go(func() error {
					_, err := h.Poller.Step(ctx, a.ID)
					return err
				})
			}
		}
		if err := accounts.Wait(); err != nil {
			return err
		}
	}
}

// useData moves the simulated counters on to a time. Cards with a story keep their pace exactly.
func (h *history) useData(ctx context.Context, until time.Time) error {
	spans := make(map[int64]simulator.Span, len(h.accounts))
	for _, a := range h.accounts {
		spans[a.ID] = simulator.NewSpan(h.clock.Now(), until, a.Billing().CycleAt)
	}
	live := func(iccid string, accountID int64, pace float64) error {
		_, err := h.carriers.Cards.Update(ctx, iccid, func(simulated *simulator.Card) { simulated.Live(spans[accountID], pace) })
		return err
	}
	for _, c := range h.cards {
		spurt := 0.4 + 1.2*h.random.Float64()
		if c.story != nil {
			spurt = 1
		}
		if c.ID == 0 { // It has not been delivered.
			continue
		}
		if err := live(c.ICCID, c.AccountID, spurt); err != nil {
			return err
		}
	}
	for _, s := range h.strays {
		if err := live(s.iccid, s.accountID, 1); err != nil {
			return err
		}
	}
	return nil
}

// readAll gives the engine every delivered card's counter, without the calls that would fetch them.
func (h *history) readAll(ctx context.Context) error {
	delivered := slices.DeleteFunc(slices.Clone(h.cards), func(c *card) bool { return c.ID == 0 })
	return h.onCards(ctx, oplog.System, delivered, func(change *engine.Change, locked []*fleet.Card, _ map[int64]*card) error {
		var readings []engine.Reading
		for _, c := range locked {
			simulated, err := h.carriers.Card(ctx, c.ICCID)
			if err != nil {
				return err
			}
			if !simulated.Failing && !c.IsRetired() {
				readings = append(readings, engine.Reading{
					Card: c, Reading: meter.Reading{Bytes: simulated.UsageBytes, At: change.Now}, RequestedAt: change.Now,
				})
			}
		}
		return change.ApplyReadings(readings)
	})
}
