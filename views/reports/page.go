// Package reports draws the monthly reports (报表).
package reports

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"golang.org/x/text/width"

	"simdesk/app/domain/meter"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
	"simdesk/app/query/report"
	"simdesk/views/ui"
)

// View is one way to look at a month.
type View string

// The views. ByCard is the cards that differ in one account's cycle, and Unsettled those that have no closing figure for it.
// ByDay is always current, and needs no count.
const (
	ByCustomer View = "customer"
	ByPackage  View = "package"
	ByDay      View = "day"
	ByAccount  View = "account"
	ByCard     View = "card"
	Unsettled  View = "unsettled"
)

func (v View) listsCards() bool { return v == ByCard || v == Unsettled }

// Views lists them.
var Views = []View{ByCustomer, ByPackage, ByDay, ByAccount, ByCard, Unsettled}

// Query is what a report's address asks for.
type Query struct {
	Month string
	By    View
	// Account and Start name the cycle whose cards are listed.
	Account, Start string
}

// ReadQuery reads what URL writes.
func ReadQuery(f *ui.Form) Query {
	return Query{Month: f.Get("month"), By: cmp.Or(View(f.Get("by")), ByCustomer), Account: f.Get("account"), Start: f.Get("start")}
}

// URL puts the query after a path.
func (q Query) URL(path string) string {
	values := url.Values{"month": {q.Month}, "by": {string(q.By)}}
	if q.By.listsCards() {
		values.Set("account", q.Account)
		values.Set("start", q.Start)
	}
	return path + "?" + values.Encode()
}

func (q Query) link(by View) string { return Query{Month: q.Month, By: by}.URL("/reports") }

func (q Query) cardsLink(by View, c *report.Cycle) string {
	return Query{Month: q.Month, By: by, Account: c.AccountCode, Start: c.Start.Format(time.DateOnly)}.URL("/reports")
}

// tab is the view whose tab is marked.
func (q Query) tab() View {
	if q.By.listsCards() {
		return ByAccount
	}
	return q.By
}

// Page is a month's status, with the figures that its view needs.
type Page struct {
	Query
	report.Status
	Form *ui.Form

	Customers   store.Page[*report.Line]
	Packages    []*report.Line
	Days        []*report.DaySales
	Cycles      []*report.Cycle
	Horizon     meter.Horizon
	Cycle       *report.Cycle
	Differences store.Page[*report.Difference]
}

// The most bars and the widest label that fit on a phone. A Chinese character is two wide.
const (
	chartBars  = 5
	labelWidth = 11
)

func label(name string) string {
	taken := 0
	for i, r := range name {
		if taken++; width.LookupRune(r).Kind() == width.EastAsianWide {
			taken++
		}
		if taken > labelWidth {
			return name[:i] + "…"
		}
	}
	return name
}

func lineName(ctx context.Context, by View, l *report.Line) string {
	if by == ByCustomer {
		return cmp.Or(l.Name, ui.T(ctx, "reports.no_customer"))
	}
	return cmp.Or(l.Title, ui.T(ctx, "reports.no_package"))
}

// usageChart stacks usage by what became of it. Its series take their values from addUsage.
func usageChart(ctx context.Context, title string) ui.Chart {
	return ui.Chart{Title: title, Unit: "MB", Series: []ui.Series{
		{Name: ui.T(ctx, "reports.covered"), Tone: ui.Info},
		{Name: ui.T(ctx, "reports.overage"), Tone: ui.Warning},
		{Name: ui.T(ctx, "reports.unpackaged"), Tone: ui.Bad},
	}}
}

func addUsage(chart *ui.Chart, name string, bytes ...int64) {
	chart.Labels = append(chart.Labels, label(name))
	for i, n := range bytes {
		chart.Series[i].Values = append(chart.Series[i].Values, volume.ToMB(n))
	}
}

func lineCharts(ctx context.Context, by View, lines []*report.Line) (usage, sales ui.Chart) {
	usage = usageChart(ctx, ui.T(ctx, "reports.largest"))
	sales = ui.Chart{Title: ui.T(ctx, "reports.their_sales"), Unit: ui.T(ctx, "reports.yuan"), Series: []ui.Series{{Name: ui.T(ctx, "reports.sales"), Tone: ui.Good}}}
	for _, l := range lines[:min(len(lines), chartBars)] {
		addUsage(&usage, lineName(ctx, by, l), l.UsedBytes-l.OverageBytes-l.UnpackagedBytes, l.OverageBytes, l.UnpackagedBytes)
		sales.Series[0].Values = append(sales.Series[0].Values, float64(l.SalesFen)/100)
	}
	sales.Labels = usage.Labels
	return usage, sales
}

// cycleChart's bars are as tall as the counters.
func cycleChart(ctx context.Context, cycles []*report.Cycle) ui.Chart {
	chart := usageChart(ctx, ui.T(ctx, "reports.counters"))
	chart.Series = append(chart.Series, ui.Series{Name: ui.T(ctx, "reports.uncharged")})
	for _, c := range cycles {
		addUsage(&chart, c.AccountName, c.ChargedBytes-c.OverageBytes-c.UnpackagedBytes, c.OverageBytes, c.UnpackagedBytes,
			max(0, c.CounterBytes-c.ChargedBytes))
		if c.Unsplit > 0 {
			chart.Series[0].Name = ui.T(ctx, "reports.other_charges")
		}
		if c.Overage() == nil {
			last := len(chart.Labels) - 1
			chart.Series[1].Values[last] = ui.NoData
			chart.Series[2].Values[last] = ui.NoData
		}
	}
	return chart
}

func knownMB(bytes *int64) string {
	if bytes == nil {
		return ui.Dash
	}
	return ui.MB(*bytes)
}

func cycleDays(ctx context.Context, c *report.Cycle) string {
	return ui.Date(ctx, c.Start) + " – " + ui.Date(ctx, c.LastDay())
}
