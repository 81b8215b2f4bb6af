package dashboard

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"simdesk/app/domain/alert"
	"simdesk/app/query/find"
	"simdesk/app/query/stats"
	"simdesk/views/accounts"
	"simdesk/views/outcome"
	"simdesk/views/trouble"
	"simdesk/views/ui"
)

// Work is unhealthy once over failingPercent of it has failed, and at least fewestFailures times.
// One card that is tried again and again stays under that, and is not taken for its account's trouble.
const (
	failingPercent = 5
	fewestFailures = 10
)

func failing(w stats.Window) bool {
	return w.Failed >= fewestFailures && w.Failed*100 > (w.Succeeded+w.Failed)*failingPercent
}

// concern is something that a reviewer should know of, and where to look.
type concern struct {
	tone      ui.Tone
	text, url string
}

type concerns []concern

func (c *concerns) note(stands bool, tone ui.Tone, url, text string) {
	if stands {
		*c = append(*c, concern{tone, text, url})
	}
}

// concerns lists what is not as it should be, the worst first.
func (v View) concerns(ctx context.Context) (c concerns) {
	c.noteSelf(ctx, v.Self)
	c.note(v.WorkersAlive() == 0, ui.Bad, "#workers", ui.T(ctx, "dashboard.no_worker"))
	for _, open := range v.OpenAlerts {
		c.note(open.Severity == alert.Critical && open.Count > 0, ui.Bad, "/alerts?open=1&severity=critical", ui.T(ctx, "dashboard.critical_alerts", bounded(open.Bounded)))
	}
	c.note(v.FailedActivations.Count > 0, ui.Bad, trouble.ActivationsPath, ui.T(ctx, "dashboard.failed_activations", bounded(v.FailedActivations)))
	c.note(v.FailingCommands.Count > 0, ui.Warning, trouble.CommandsPath, ui.T(ctx, "dashboard.failing_commands", bounded(v.FailingCommands)))
	for _, w := range v.Work {
		c.note(w.Paused, ui.Warning, "/polling/limits", ui.T(ctx, "dashboard.kind_paused", ui.T(ctx, "kind."+string(w.Kind))))
		// Checks may queue by design; a customer waits for these two.
		if (w.Kind == stats.Activation || w.Kind == stats.Command) && w.Backlog != nil {
			late := cmp.Or(accounts.CallsPath(find.CallsLate, w.Kind, ""), workURL)
			c.note(w.Backlog.Late > 0, ui.Warning, late, ui.T(ctx, "dashboard.late", ui.T(ctx, "kind."+string(w.Kind)), w.Backlog.Late))
		}
	}
	for _, a := range v.Accounts {
		c.noteAccount(ctx, a)
	}
	slices.SortStableFunc(c, func(a, b concern) int { return int(b.tone - a.tone) })
	return c
}

func (c *concerns) noteAccount(ctx context.Context, a stats.Account) {
	page := accounts.Path(a.Code)
	for _, cause := range a.Braked {
		c.note(true, ui.Bad, "/brake", ui.T(ctx, "brake.holds."+string(cause), a.Name))
	}
	if a.Backoff != nil {
		c.note(true, ui.Bad, page, ui.T(ctx, "dashboard.backing_off", a.Name, outcome.CarrierFailure(ctx, a.Backoff.Kind, a.Backoff.Reason)))
	}
	c.note(a.Paused, ui.Warning, page, ui.T(ctx, "dashboard.account_paused", a.Name))
	c.note(!a.Enforcing, ui.Warning, page, ui.T(ctx, "accounts.banner", a.Name))
	var shares []string
	for _, w := range a.Work {
		if failing(w.Hour) {
			shares = append(shares, ui.T(ctx, "kind."+string(w.Kind))+" "+ui.Percent(w.Hour.Failed, w.Hour.Failed+w.Hour.Succeeded))
		}
	}
	c.note(len(shares) > 0, ui.Warning, accounts.FailingPath(accounts.Sum(a.Work, false).Worst, a.Code),
		ui.T(ctx, "dashboard.failing", a.Name, strings.Join(shares, " · ")))
	if a.StaleReadings != nil {
		c.note(*a.StaleReadings > 0, ui.Warning, accounts.CardsPath(find.CardFilter{List: find.Stale, Account: a.Code}),
			ui.T(ctx, "dashboard.account_stale", *a.StaleReadings, a.Name))
	}
}
