package ui

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
)

// NoData is the value of a point at which nothing is known. It is drawn as a gap, never as zero.
var NoData = math.NaN()

// Chart is figures, none negative, over a row of labels such as days.
type Chart struct {
	// Title names the chart to screen readers; the Section around it names it to the eye.
	Title string
	// Unit is that of the values: MB, ms.
	Unit   string
	Labels []string
	Series []Series
}

// Series has a value for each of its chart's labels.
type Series struct {
	Name string
	// Tone, left out, is one that differs from its neighbours'.
	Tone   Tone
	Values []float64
}

// point is one value's place, in percent of the plot from its top left.
type point struct {
	tone         Tone
	x, y, height float64
	// joined is set when the value before it is known too, and lies at fromY.
	joined bool
	fromY  float64
}

func (c Chart) tone(series int) Tone {
	if tone := c.Series[series].Tone; tone != Neutral {
		return tone
	}
	return [...]Tone{Info, Good, Warning, Neutral, Bad}[series%5]
}

func (c Chart) slotWidth() float64 { return 100 / float64(len(c.Labels)) }

func (c Chart) middle(slot int) float64 { return (float64(slot) + 0.5) * c.slotWidth() }

func (c Chart) known(slot int) bool {
	for _, s := range c.Series {
		if !math.IsNaN(s.Values[slot]) {
			return true
		}
	}
	return false
}

// place lays the known values out under a round top, which halves evenly.
func (c Chart) place(stacked bool) (points []point, top float64) {
	peak := 0.0
	below := make([]float64, len(c.Labels))
	for i, s := range c.Series {
		for slot, value := range s.Values {
			if math.IsNaN(value) {
				continue
			}
			p := point{tone: c.tone(i), x: c.middle(slot), y: below[slot] + value, height: value}
			if stacked {
				below[slot] = p.y
			} else if slot > 0 && !math.IsNaN(s.Values[slot-1]) {
				p.joined = true
				p.fromY = s.Values[slot-1]
			}
			points = append(points, p)
			peak = max(peak, p.y)
		}
	}
	top = 2
	if peak > 0 {
		step := 2 * math.Pow(10, math.Floor(math.Log10(max(peak, 0.02)/2)))
		top = math.Ceil(peak/step) * step
	}
	for i, p := range points {
		points[i].y = 100 - 100*p.y/top
		points[i].fromY = 100 - 100*p.fromY/top
		points[i].height = 100 * p.height / top
	}
	return points, top
}

// labelled reports whether a slot is one of the few whose labels fit on a phone.
func (c Chart) labelled(slot int) bool {
	every := (len(c.Labels) + 4) / 5
	return slot%every == every/2
}

// hasLongLabels reports whether neighbouring labels would meet on a phone.
func (c Chart) hasLongLabels() bool {
	return slices.ContainsFunc(c.Labels, func(label string) bool { return len(label) > len("2006-01") })
}

func (c Chart) figure(ctx context.Context, value float64) string {
	if math.IsNaN(value) {
		return T(ctx, "ui.no_data")
	}
	return strings.TrimSpace(Decimal(value) + " " + c.Unit)
}

func (c Chart) tooltip(ctx context.Context, slot int) string {
	lines := []string{c.Labels[slot]}
	for _, s := range c.Series {
		lines = append(lines, T(ctx, "ui.labelled", s.Name, c.figure(ctx, s.Values[slot])))
	}
	return strings.Join(lines, "\n")
}

func (c Chart) columns() []Column {
	columns := []Column{{title: c.Title, unseen: true}}
	for _, s := range c.Series {
		columns = append(columns, NumCol(s.Name))
	}
	return columns
}

func percent(x float64) string { return strconv.FormatFloat(x, 'f', 2, 64) + "%" }

// tick shortens an axis's figure to fit beside the plot.
func tick(x float64) string {
	switch {
	case x >= 1e6:
		return Decimal(x/1e6) + "M"
	case x >= 1e4:
		return Decimal(x/1e3) + "k"
	default:
		return Decimal(x)
	}
}
