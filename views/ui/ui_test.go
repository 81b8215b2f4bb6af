package ui

import (
	"context"
	"net/url"
	"testing"
	"time"

	"github.com/a-h/templ"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/views/i18n"
)

var now = time.Date(2026, time.April, 1, 0, 0, 0, 0, time.FixedZone("CST", 8*60*60))

func english(t *testing.T) context.Context {
	return With(i18n.With(t.Context(), i18n.English), &Frame{Now: now, URL: &url.URL{Path: "/cards", RawQuery: "cursor=a&tag=b"}})
}

func draw(t *testing.T, view templ.Component) string {
	html, err := templ.ToGoHTML(english(t), view)
	require.NoError(t, err)
	return string(html)
}

func TestFormats(t *testing.T) {
	ctx := english(t)
	for _, c := range [][2]string{
		{"10,000", Count(10000, 10000)}, {"10,000+", Count(10001, 10000)},
		{"0 MB", Bytes(0)}, {"1 B", Bytes(1)}, {"1.5 GB", Bytes(3 << 29)}, {"-2 MB", Bytes(-2 << 20)}, {"1,536 MB", MB(3 << 29)},
		{"¥1,234.05", Money(123405)}, {"-¥0.50", Money(-50)},
		{"99.9%", Percent(99999, 100000)}, {"57%", Percent(57, 100)}, {Dash, Percent(0, 0)},
		{"0 s", Duration(ctx, 0)}, {"250 ms", Duration(ctx, time.Second/4)}, {"1 h 30 min", Duration(ctx, 90*time.Minute)}, {"1 day", Duration(ctx, day+time.Minute)},
		{"just now", Relative(ctx, now)}, {"5 min ago", Relative(ctx, now.Add(-5*time.Minute))}, {"in 3 days", Relative(ctx, now.Add(3*day))},
		{Dash, Relative(ctx, time.Time{})}, {"2026-04-01 00:00", DateTime(ctx, now.UTC())},
		{"/cards?cursor=c&tag=b", Here(ctx, "cursor", "c")}, {"/cards", Here(ctx, "tag", "")},
	} {
		assert.Equal(t, c[0], c[1])
	}
	assert.Contains(t, draw(t, End(now)), ">2026-03-31 23:59:59<")
	assert.Contains(t, draw(t, End(time.Time{})), Dash)
}

func TestFormReadsNumbers(t *testing.T) {
	for typed, want := range map[string]float64{"12": 12, "１０２４．５": 1024.5, "1,024": 1024, "-3": -3} {
		f := NewForm().Set("mb", typed)
		assert.InDelta(t, want, f.Float("mb"), 0, typed)
		require.NoError(t, f.Err())
	}
	for _, typed := range []string{"", "NaN", "Inf", "1e3", "0x10", "1,5", "0,500", "1_0"} {
		f := NewForm().Set("mb", typed)
		f.Float("mb")
		require.Error(t, f.Err(), typed)
		assert.Equal(t, "mb", f.Problem.Field)
	}
	for typed, want := range map[string]int64{"": 0, "19.9": 1990, "0.07": 7, "1,200": 120000} {
		assert.Equal(t, want, NewForm().Set("price", typed).Fen("price"), typed)
	}
	f := NewForm().Set("price", "1.005").Set("days", "9223372036854775808")
	assert.Zero(t, f.Fen("price"))
	assert.Nil(t, f.OptionalInt("days"))
	assert.Equal(t, "error.not_money", f.Problem.Key, "the first fault stands")
}

func TestFormReadsTimes(t *testing.T) {
	f := NewForm().Set("from", "2026-04-01").Set("to", "2026-02-30")
	assert.Equal(t, now, f.Time("from", now.Location()))
	assert.Zero(t, f.Time("to", now.Location()))
	assert.Equal(t, "to", f.Problem.Field)
}

func TestChartTellsNoDataFromZero(t *testing.T) {
	chart := Chart{Unit: "MB", Labels: []string{"a", "b", "c", "d"}, Series: []Series{{Name: "Used", Values: []float64{0, 150, NoData, 75}}}}
	points, top := chart.place(false)
	assert.InDelta(t, 160, top, 0)
	assert.Equal(t, []bool{false, true, false}, []bool{points[0].joined, points[1].joined, points[2].joined})
	html := draw(t, Bars(chart))
	assert.Contains(t, html, ">0 MB<")
	assert.Contains(t, html, ">No data<")
	assert.NotContains(t, html, "NaN")
	assert.Contains(t, draw(t, Lines(Chart{})), "No data")
}
