package desk

import (
	"context"
	"slices"

	"simdesk/app/clock"
	"simdesk/app/overview"
	"simdesk/app/volume"
	"simdesk/views/ui"
)

// dailyChart has a series for each card. A day on which a card could not have been read is a gap, not zero.
func dailyChart(ctx context.Context, d *overview.Dossier) ui.Chart {
	chart := ui.Chart{Title: ui.T(ctx, "desk.daily"), Unit: "MB"}
	for i := range overview.ChartDays {
		chart.Labels = append(chart.Labels, clock.Day(d.ChartStart, i).Format("01-02"))
	}
	var iccids []string
	seriesOf := func(iccid string) []float64 {
		i := slices.Index(iccids, iccid)
		if i < 0 {
			i, iccids = len(iccids), append(iccids, iccid)
			name := "…" + iccid[len(iccid)-6:]
			chart.Series = append(chart.Series, ui.Series{Name: name, Values: slices.Repeat([]float64{ui.NoData}, overview.ChartDays)})
		}
		return chart.Series[i].Values
	}

	for _, card := range d.Cards {
		values := seriesOf(card.ICCID)
		for i := range values {
			if day := clock.Day(d.ChartStart, i); !day.Before(clock.Day(card.CreatedAt, 0)) && !day.After(card.Meter.ReadAt) {
				values[i] = 0
			}
		}
	}
	for _, day := range d.Days {
		seriesOf(day.ICCID)[slices.Index(chart.Labels, day.Day.Format("01-02"))] = volume.ToMB(day.Bytes)
	}
	return chart
}
