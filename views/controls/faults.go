package controls

import (
	"context"
	"math"
	"strconv"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/views/ui"
)

// Carrier is an account's simulated carrier.
type Carrier struct {
	*carrieraccount.Account
	Faults simulator.Faults
}

func (c Carrier) url() string { return "/sandbox/carriers/" + c.Code }

// dial is a fault with a size, and toggle one that is on or off. Each is named as its field is.
type (
	dial struct {
		name  string
		value int
	}
	toggle struct {
		name string
		on   bool
	}
)

func dials(f simulator.Faults) []dial {
	return []dial{
		{"latency_ms", f.LatencyMS}, {"error_percent", int(math.Round(100 * f.ErrorRate))},
		{"calls_per_second", f.CallsPerSecond}, {"token_life_ms", f.TokenLifeMS},
		{"day_end_delay_hours", f.DayEndDelayHours}, {"missing_percent", int(math.Round(100 * f.MissingRate))},
	}
}

func toggles(f simulator.Faults) []toggle {
	return []toggle{
		{"outage", f.Outage}, {"hang", f.Hang}, {"drop_replies", f.DropReplies}, {"late_reset", f.LateReset}, {"unit_error", f.UnitError},
	}
}

// FaultsForm fills in the form that Faults draws.
func FaultsForm(faults simulator.Faults) *ui.Form {
	f := ui.NewForm()
	for _, d := range dials(faults) {
		f.Set(d.name, strconv.Itoa(d.value))
	}
	for _, t := range toggles(faults) {
		f.Set(t.name, strconv.FormatBool(t.on))
	}
	return f
}

// troubles puts the faults that are on into words.
func (c Carrier) troubles(ctx context.Context) (words []string) {
	for _, d := range dials(c.Faults) {
		if d.value != 0 {
			words = append(words, ui.T(ctx, "ui.labelled", ui.T(ctx, "sandbox.fault."+d.name), ui.Number(d.value)+" "+ui.T(ctx, "sandbox.unit."+d.name)))
		}
	}
	for _, t := range toggles(c.Faults) {
		if t.on {
			words = append(words, ui.T(ctx, "sandbox.fault."+t.name))
		}
	}
	return words
}

func faultField(ctx context.Context, name, unit string) ui.Field {
	return ui.Field{Name: name, Label: ui.T(ctx, "sandbox.fault."+name), Hint: ui.T(ctx, "sandbox.hint."+name), Unit: unit}
}
