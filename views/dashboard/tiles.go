package dashboard

import (
	"context"

	"simdesk/app/platform/health"
	"simdesk/app/query/find"
	"simdesk/app/query/stats"
	"simdesk/views/accounts"
	"simdesk/views/ui"
)

// workURL is the table that breaks a tile's figure down by kind.
const workURL = "#work"

// tiles are of the chosen account, or else of the fleet.
func (v View) tiles(ctx context.Context) []ui.Stat {
	total := accounts.Sum(v.work(), v.scope.Day)
	backlog := ui.Stat{Label: ui.T(ctx, "dashboard.backlog"), Value: accounts.Due(total.Backlog), URL: accounts.CallsPath(find.CallsInBacklog, "", v.scope.Account)}
	if total.Backlog != nil {
		backlog.Hint = ui.T(ctx, "dashboard.counted", ui.Relative(ctx, *v.BacklogAsOf))
	}
	// Activations belong to no account, since a device's cards may be on several.
	fourth := v.activationTile(ctx)
	if v.chosen != nil {
		fourth = ui.Stat{
			Label: ui.T(ctx, "dashboard.cards_in_service"), Value: ui.Number(stats.InService(v.chosen.Cards)),
			URL: accounts.CardsPath(find.CardFilter{State: find.InService, Account: v.chosen.Code}),
		}
	}
	return []ui.Stat{
		{Label: ui.T(ctx, "dashboard.calls_per_minute"), Value: rate(total.PerMinute), Hint: ui.T(ctx, "dashboard.in_all", total.Succeeded+total.Failed), URL: workURL},
		v.successTile(ctx, total),
		backlog,
		fourth,
		v.alertTile(ctx),
	}
}

// successTile shows no rate while failures cannot be recorded, since it would be of the successes alone.
func (v View) successTile(ctx context.Context, total accounts.Total) ui.Stat {
	label := ui.T(ctx, "dashboard.success_rate")
	if v.Unwritable != health.NoProblem {
		return ui.Stat{Label: label, Value: ui.Dash, Hint: ui.T(ctx, "dashboard.not_recorded"), URL: selfURL, Tone: ui.Bad}
	}
	return ui.Stat{
		Label: label, Value: accounts.SuccessRate(total.Window), Hint: orNoData(ctx, total.Window, ui.T(ctx, "dashboard.n_failed", total.Failed)),
		URL: workURL, Tone: warnIf(failing(total.Window)),
	}
}

func (v View) activationTile(ctx context.Context) ui.Stat {
	activation := v.Of(stats.Activation).Over(v.scope.Day)
	return ui.Stat{
		Label: ui.T(ctx, "dashboard.activation_delay"), Value: accounts.Seconds(ctx, activation.P95Seconds),
		Hint: orNoData(ctx, activation, ui.T(ctx, "dashboard.longest", accounts.Seconds(ctx, activation.MaxSeconds))),
		URL:  workURL, Tone: warnIf(activation.P95Seconds != nil && *activation.P95Seconds > stats.LateAfter.Seconds()),
	}
}

func (v View) alertTile(ctx context.Context) ui.Stat {
	tile := ui.Stat{
		Label: ui.T(ctx, "dashboard.open_alerts"), Value: ui.AtLeast(v.lists.OpenAlerts.Count), URL: listURL("/alerts", v.lists.OpenAlerts),
		Hint: ui.T(ctx, "dashboard.n_critical", ui.AtLeast(v.lists.CriticalAlerts.Count)),
	}
	if v.lists.CriticalAlerts.N > 0 {
		tile.Tone = ui.Bad
	}
	return tile
}

func orNoData(ctx context.Context, w stats.Window, hint string) string {
	if w.Succeeded+w.Failed == 0 {
		return ui.T(ctx, "ui.no_data")
	}
	return hint
}

func warnIf(bad bool) ui.Tone {
	if bad {
		return ui.Warning
	}
	return ui.Neutral
}
