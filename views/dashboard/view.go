package dashboard

import (
	"context"
	"math"
	"slices"
	"time"

	"simdesk/app/query/find"
	"simdesk/app/query/stats"
	"simdesk/views/accounts"
	"simdesk/views/trouble"
	"simdesk/views/ui"
)

// View is a snapshot, seen over the last hour or day, and narrowed to one account or not.
type View struct {
	*stats.Snapshot
	scope stats.Scope
	// chosen is nil for all accounts.
	chosen *stats.Account
	lists  stats.Lists
}

// NewView takes the lists that were counted for the scope.
func NewView(s *stats.Snapshot, scope stats.Scope, lists stats.Lists) View {
	return View{Snapshot: s, scope: scope, chosen: s.Account(scope.Account), lists: lists}
}

func (v View) work() []stats.Work {
	if v.chosen != nil {
		return v.chosen.Work
	}
	return v.Work
}

func (v View) accounts() []stats.Account {
	if v.chosen != nil {
		return []stats.Account{*v.chosen}
	}
	return v.Accounts
}

func listURL(path string, l stats.Listed) string { return path + "?" + l.Query.Encode() }

// failingNow is how much work of a kind failed when it was last tried, and where that is listed.
func (v View) failingNow(kind stats.Kind) (count, url string) {
	checks, counted := v.lists.FailingChecks[kind]
	switch {
	case kind == stats.Activation:
		return bounded(v.FailedActivations), trouble.ActivationsPath
	case kind == stats.Command:
		return ui.AtLeast(v.lists.FailingCommands.Count), listURL("/cards", v.lists.FailingCommands)
	case counted:
		return ui.AtLeast(checks.Count), listURL("/polling/calls", checks)
	default:
		return ui.Dash, ""
	}
}

func address(code string, day bool) string {
	if day {
		return accounts.Scoped("/dashboard?window=day", code)
	}
	return accounts.Scoped("/dashboard", code)
}

func (v View) address() string { return address(v.scope.Account, v.scope.Day) }

func (v View) accountTabs(ctx context.Context) []ui.Link {
	tabs := []ui.Link{{Text: ui.T(ctx, "polling.all_accounts"), URL: address("", v.scope.Day)}}
	for _, a := range v.Accounts {
		tabs = append(tabs, ui.Link{Text: a.Name, URL: address(a.Code, v.scope.Day)})
	}
	return tabs
}

func bounded(b stats.Bounded) string { return ui.AtLeast(find.Count{N: b.Count, More: b.More}) }

// rate drops the decimals of a figure that is large enough to do without.
func rate(perMinute float64) string {
	if perMinute >= 10 {
		perMinute = math.Round(perMinute)
	}
	return ui.Decimal(perMinute)
}

// chart starts a chart over the view's window.
func (v View) chart(title, unit string) ui.Chart {
	c := ui.Chart{Title: title, Unit: unit}
	for _, p := range v.Stops.Over(v.scope.Day).Series {
		c.Labels = append(c.Labels, p.Start.In(v.At.Location()).Format("15:04"))
	}
	return c
}

// series adds up a figure of some activities, point by point.
func (v View) series(name string, tone ui.Tone, figure func(stats.Point) float64, of ...stats.Activity) ui.Series {
	s := ui.Series{Name: name, Tone: tone, Values: make([]float64, len(v.Stops.Over(v.scope.Day).Series))}
	for _, activity := range of {
		for i, p := range activity.Over(v.scope.Day).Series {
			s.Values[i] += figure(p)
		}
	}
	return s
}

func succeeded(p stats.Point) float64 { return float64(p.Succeeded) }

func failed(p stats.Point) float64 { return float64(p.Failed) }

func meanMilliseconds(p stats.Point) float64 {
	if p.MeanSeconds == nil {
		return ui.NoData
	}
	return *p.MeanSeconds * 1000
}

func (v View) callsChart(ctx context.Context) ui.Chart {
	c := v.chart(ui.T(ctx, "dashboard.calls"), "")
	var calls []stats.Activity
	for _, w := range v.work() {
		if w.Slots != nil {
			calls = append(calls, w.Activity)
		}
	}
	c.Series = []ui.Series{
		v.series(ui.T(ctx, "dashboard.succeeded"), ui.Info, succeeded, calls...),
		v.series(ui.T(ctx, "dashboard.failed"), ui.Bad, failed, calls...),
	}
	return c
}

// durationChart keeps to the kinds that every carrier has, since more lines could not be told apart.
func (v View) durationChart(ctx context.Context) ui.Chart {
	c := v.chart(ui.T(ctx, "dashboard.mean_duration"), "ms")
	for _, w := range v.work() {
		if slices.Contains(stats.CallKinds, w.Kind) {
			c.Series = append(c.Series, v.series(ui.T(ctx, "kind."+string(w.Kind)), ui.Neutral, meanMilliseconds, w.Activity))
		}
	}
	return c
}

func (v View) commandsChart(ctx context.Context) ui.Chart {
	c := v.chart(ui.T(ctx, "dashboard.stops_and_resumes"), "")
	c.Series = []ui.Series{
		v.series(ui.T(ctx, "kind.stop"), ui.Warning, succeeded, v.Stops),
		v.series(ui.T(ctx, "kind.resume"), ui.Good, succeeded, v.Resumes),
	}
	return c
}

func outlookChart(ctx context.Context, o *stats.Outlook) (c ui.Chart) {
	handOvers := ui.Series{Name: ui.T(ctx, "dashboard.hand_overs"), Tone: ui.Info}
	lapses := ui.Series{Name: ui.T(ctx, "dashboard.lapses"), Tone: ui.Warning}
	for _, day := range o.Days {
		c.Labels = append(c.Labels, ui.Date(ctx, day.Day)[len("2006-"):])
		handOvers.Values = append(handOvers.Values, float64(day.HandOvers))
		lapses.Values = append(lapses.Values, float64(day.Lapses))
	}
	c.Title = ui.T(ctx, "dashboard.outlook")
	c.Series = []ui.Series{handOvers, lapses}
	return c
}

const refresh = 5 * time.Second
