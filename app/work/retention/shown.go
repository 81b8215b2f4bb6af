package retention

import (
	"time"

	"simdesk/app/platform/shown"
)

// Shown is the policy as its form has it.
func (p *Policy) Shown() (values shown.Values) {
	for _, k := range Kinds {
		values = append(values, shown.Number(k.Field(), *p.Days(k)))
	}
	return append(values, shown.Flag("nightly", p.Nightly), shown.Number("hour", p.Hour))
}

// CutOffsShown is what a person agrees to in starting a run: the day before which each kind goes.
func (p *Policy) CutOffsShown(now time.Time) (values shown.Values) {
	for _, k := range Kinds {
		values = append(values, shown.Time(string(k)+"_before", p.cutOff(k, now)))
	}
	return values
}
