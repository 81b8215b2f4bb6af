package ui

import (
	"context"
	"math"
	"net/url"
	"slices"
	"strconv"
	"time"

	"simdesk/app/platform/fault"
)

type durationUnit struct {
	name   string
	length time.Duration
}

// durationUnits are those in which a duration is typed, smallest first.
var durationUnits = []durationUnit{{"minutes", time.Minute}, {"hours", time.Hour}, {"days", day}}

// longestDuration is beyond every limit, and far from overflowing.
const longestDuration = 100 * 365 * day

func unitField(name string) string { return name + "_unit" }

// wholeUnit returns the largest unit that divides d, or else minutes.
func wholeUnit(d time.Duration) durationUnit {
	for _, unit := range slices.Backward(durationUnits) {
		if d != 0 && d%unit.length == 0 {
			return unit
		}
	}
	return durationUnits[0]
}

// durationInputs keeps two decimals, which is enough to read any number of seconds back.
func durationInputs(name string, d time.Duration) url.Values {
	unit := wholeUnit(d)
	amount := math.Round(float64(d)/float64(unit.length)*100) / 100
	return url.Values{name: {strconv.FormatFloat(amount, 'f', -1, 64)}, unitField(name): {unit.name}}
}

// exactDuration drops no remainder, so that two different lengths never read alike.
func exactDuration(ctx context.Context, d time.Duration) string {
	if d%time.Minute != 0 {
		return T(ctx, "ui.seconds", int64(d/time.Second))
	}
	unit := wholeUnit(d)
	return T(ctx, "ui."+unit.name, int64(d/unit.length))
}

// Seconds reads a Duration field, to the nearest second.
func (f *Form) Seconds(name string) int64 { return f.duration(name, time.Second) }

// Minutes reads a Duration field that takes whole minutes.
func (f *Form) Minutes(name string) int64 { return f.duration(name, time.Minute) }

func (f *Form) duration(name string, step time.Duration) int64 {
	if f.steps == nil {
		f.steps = map[string]time.Duration{}
	}
	f.steps[name] = step
	unit := durationUnits[0]
	if i := slices.IndexFunc(durationUnits, func(u durationUnit) bool { return u.name == f.Get(unitField(name)) }); i >= 0 {
		unit = durationUnits[i]
	}
	typed := max(-float64(longestDuration), min(f.Float(name)*float64(unit.length), float64(longestDuration)))
	d := time.Duration(typed).Round(time.Second)
	if d%step != 0 {
		f.Refuse(name, "error.not_whole_minutes")
	}
	return int64(d / step)
}

// problem is the form's fault. The range of a duration is put in the units that are typed.
func (f *Form) problem(ctx context.Context) *fault.Error {
	step, isDuration := f.steps[f.Problem.Field]
	if !isDuration || f.Problem.Key != "error.out_of_range" {
		return f.Problem
	}
	var bounds []string
	for _, bound := range f.Problem.Args {
		steps, _ := strconv.ParseInt(bound, 10, 64) // fault.Between wrote it.
		bounds = append(bounds, exactDuration(ctx, time.Duration(steps)*step))
	}
	return fault.Invalid(f.Problem.Field, "error.duration_out_of_range", bounds...)
}
