package dashboard

import (
	"context"
	"math"
	"time"

	"simdesk/app/domain/alert"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/health"
	"simdesk/app/query/stats"
	"simdesk/views/accounts"
	"simdesk/views/ui"
)

// View is a snapshot, seen over the last hour or day, with its work narrowed to one account or not.
type View struct {
	*stats.Snapshot
	day bool
	// code is blank for all accounts, and work is that account's or the fleet's.
	code string
	work []stats.Work
}

// NewView refuses an account that the snapshot does not have.
func NewView(s *stats.Snapshot, accountCode string, day bool) (View, error) {
	v := View{Snapshot: s, day: day, code: accountCode, work: s.Work}
	if accountCode != "" {
		a := s.Account(accountCode)
		if a == nil {
			return v, fault.NotFound("error.account_unknown", accountCode)
		}
		v.work = a.Work
	}
	return v, nil
}

func address(code string, day bool) string {
	if day {
		return accounts.Scoped("/dashboard?window=day", code)
	}
	return accounts.Scoped("/dashboard", code)
}

func (v View) address() string { return address(v.code, v.day) }

func (v View) accountTabs(ctx context.Context) []ui.Link {
	tabs := []ui.Link{{Text: ui.T(ctx, "polling.all_accounts"), URL: address("", v.day)}}
	for _, a := range v.Accounts {
		tabs = append(tabs, ui.Link{Text: a.Name, URL: address(a.Code, v.day)})
	}
	return tabs
}

func (v View) tiles(ctx context.Context) []ui.Stat {
	total := accounts.Sum(v.Work, v.day)
	activation := v.Of(stats.Activation).Over(v.day)
	backlog := ui.Stat{Label: ui.T(ctx, "dashboard.backlog"), Value: accounts.Due(total.Backlog), URL: accounts.DuePath(total.Longest, "")}
	if total.Backlog != nil {
		backlog.Hint = ui.T(ctx, "dashboard.counted", ui.Relative(ctx, *v.BacklogAsOf))
	}
	return []ui.Stat{
		{Label: ui.T(ctx, "dashboard.calls_per_minute"), Value: rate(total.PerMinute), Hint: ui.T(ctx, "dashboard.in_all", total.Succeeded+total.Failed), URL: "/polling/limits"},
		v.successTile(ctx, total),
		backlog,
		{
			Label: ui.T(ctx, "dashboard.activation_delay"), Value: accounts.Seconds(ctx, activation.P95Seconds),
			Hint: orNoData(ctx, activation, ui.T(ctx, "dashboard.longest", accounts.Seconds(ctx, activation.MaxSeconds))),
			URL:  accounts.DuePath(stats.Activation, ""), Tone: warnIf(activation.P95Seconds != nil && *activation.P95Seconds > stats.LateAfter.Seconds()),
		},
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
		URL: accounts.FailingPath(total.Worst, ""), Tone: warnIf(failing(total.Window)),
	}
}

func (v View) alertTile(ctx context.Context) ui.Stat {
	tile := ui.Stat{Label: ui.T(ctx, "dashboard.open_alerts"), URL: "/alerts?open=1"}
	var all stats.Bounded
	for _, open := range v.OpenAlerts {
		all.Count += open.Count
		all.More = all.More || open.More
		if open.Severity == alert.Critical {
			tile.Hint = ui.T(ctx, "dashboard.n_critical", bounded(open.Bounded))
			if open.Count > 0 {
				tile.Tone = ui.Bad
			}
		}
	}
	tile.Value = bounded(all)
	return tile
}

func bounded(b stats.Bounded) string {
	if b.More {
		return ui.Number(b.Count) + "+"
	}
	return ui.Number(b.Count)
}

// rate drops the decimals of a figure that is large enough to do without.
func rate(perMinute float64) string {
	if perMinute >= 10 {
		perMinute = math.Round(perMinute)
	}
	return ui.Decimal(perMinute)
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

// chart starts a chart over the view's window.
func (v View) chart(title, unit string) ui.Chart {
	c := ui.Chart{Title: title, Unit: unit}
	for _, p := range v.Stops.Over(v.day).Series {
		c.Labels = append(c.Labels, p.Start.In(v.At.Location()).Format("15:04"))
	}
	return c
}

// series adds up a figure of some activities, point by point.
func (v View) series(name string, tone ui.Tone, figure func(stats.Point) float64, of ...stats.Activity) ui.Series {
	s := ui.Series{Name: name, Tone: tone, Values: make([]float64, len(v.Stops.Over(v.day).Series))}
	for _, activity := range of {
		for i, p := range activity.Over(v.day).Series {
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
	for _, w := range v.work {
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

func (v View) durationChart(ctx context.Context) ui.Chart {
	c := v.chart(ui.T(ctx, "dashboard.mean_duration"), "ms")
	for _, w := range v.work {
		if w.Slots != nil {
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

// outlookChart also returns the sum of the lapses.
func outlookChart(ctx context.Context, o *stats.Outlook) (c ui.Chart, lapsing int64) {
	handOvers := ui.Series{Name: ui.T(ctx, "dashboard.hand_overs"), Tone: ui.Info}
	lapses := ui.Series{Name: ui.T(ctx, "dashboard.lapses"), Tone: ui.Warning}
	for _, day := range o.Days {
		c.Labels = append(c.Labels, ui.Date(ctx, day.Day)[len("2006-"):])
		handOvers.Values = append(handOvers.Values, float64(day.HandOvers))
		lapses.Values = append(lapses.Values, float64(day.Lapses))
		lapsing += day.Lapses
	}
	c.Title = ui.T(ctx, "dashboard.outlook")
	c.Series = []ui.Series{handOvers, lapses}
	return c, lapsing
}

const refresh = 5 * time.Second
