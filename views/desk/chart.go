package desk

import (
	"context"
	"maps"
	"slices"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/volume"
	"simdesk/app/query/overview"
	"simdesk/views/ui"
)

// dailyChart has a series for each card. A day on which a card could not
// have been read is a gap, not zero, and so is one that is folded into its month.
func dailyChart(ctx context.Context, d *overview.Detail) ui.Chart {
	chart := ui.Chart{Title: ui.T(ctx, "desk.daily"), Unit: "MB"}
	for i := range overview.ChartDays {
		chart.Labels = append(chart.Labels, clock.Day(d.ChartStart, i).Format("01-02"))
	}
	if d.IsPoolItself() {
		return poolChart(d, chart)
	}
	var iccids []string
	seriesOf := func(iccid string) []float64 {
		i := slices.Index(iccids, iccid)
		if i < 0 {
			i = len(iccids)
			iccids = append(iccids, iccid)
			name := ui.T(ctx, "desk.daily_added")
			if iccid != "" {
				name = "…" + iccid[len(iccid)-6:]
			}
			chart.Series = append(chart.Series, ui.Series{Name: name, Values: slices.Repeat([]float64{ui.NoData}, overview.ChartDays)})
		}
		return chart.Series[i].Values
	}

	for _, card := range d.Cards {
		values := seriesOf(card.ICCID)
		firstKnown := clock.Latest(clock.Day(card.CreatedAt, 0), d.FoldedBefore)
		for i := range values {
			if day := clock.Day(d.ChartStart, i); !day.Before(firstKnown) && !day.After(card.Meter.ReadAt) {
				values[i] = 0
			}
		}
	}
	for _, day := range d.Days {
		if !day.WholeMonth {
			seriesOf(day.ICCID)[slices.Index(chart.Labels, day.Day.Format("01-02"))] = volume.ToMB(day.Bytes)
		}
	}
	return chart
}

const monthLayout = "2006-01"

// foldedMonths says what was used in each month of the chart that has no days any more.
func foldedMonths(ctx context.Context, d *overview.Detail) (lines []string) {
	totals := make(map[string]int64)
	for _, day := range d.Days {
		if day.WholeMonth {
			totals[day.Day.Format(monthLayout)] += day.Bytes
		}
	}
	for _, month := range slices.Sorted(maps.Keys(totals)) {
		lines = append(lines, ui.T(ctx, "desk.daily_month", month, ui.MB(totals[month])))
	}
	return lines
}

func anyCorrected(days []overview.Day) bool {
	return slices.ContainsFunc(days, func(day overview.Day) bool { return day.CorrectedBytes != 0 })
}
