package engine

import (
	"math"
	"slices"
	"time"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/volume"
)

// PeriodValue names the value that says which allowance period is corrected.
const PeriodValue = "allowance_period"

// Shown is what matters about an outcome to a person who confirms it. The values allow for less harm
// than was shown, since traffic goes on meanwhile, and leave out what the person types.
func (o *Outcome) Shown() shown.Values {
	var (
		ending, starting, waiting []string
		ordered                   shown.Values
		period, end               time.Time
		lost                      int64
		stopped, offline          int
	)
	for _, p := range o.Packages {
		switch p.Effect {
		case Ends, Dequeued:
			ending = append(ending, p.Terms.Name)
			lost += p.LostBytes
		case Starts:
			starting = append(starting, p.Terms.Name)
			end = clock.Latest(end, p.Slot.End)
		case AwaitsFirstUse, Queued, AwaitsRealName:
			waiting = append(waiting, p.Terms.Name)
			end = clock.Latest(end, p.Slot.End)
		case Corrected:
			period = p.PeriodStart
		case Stranded, Transferred:
		}
		if p.Ordered {
			ordered = p.Terms.Shown()
		}
	}
	for _, card := range o.Cards {
		if card.Retired || !card.Offline() {
			continue
		}
		offline++
		if card.Effect == Stops || card.Effect == StopsLater {
			stopped++
		}
	}
	return slices.Concat(o.withSale(ordered), o.poolsShown(), shown.Values{
		shown.List("packages_ending", "", ending),
		shown.List("packages_starting", "", starting),
		shown.List("packages_waiting", "", waiting),
		shown.Time("package_expiry", end.Add(-time.Second)).If(!end.IsZero()),
		shown.Time(PeriodValue, period),
		shown.Number("lost_mb", lost/volume.MB).Allowing(math.MaxInt64, 0),
		shown.Number("cards_stopped", stopped).Allowing(math.MaxInt64, 0),
		shown.Number("cards_offline", offline).Allowing(math.MaxInt64, 0),
	})
}
