// Package brake (熔断) keeps a carrier's fault from stopping cards. First it doubts a figure that has leapt,
// until other cards bear witness. Then it holds back stops when so many come at once that a fault is likelier than the truth.
package brake

import (
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/settings"
	"simdesk/app/platform/clock"
)

// Cause is why a brake is on. It is the topic of its alert.
type Cause string

// The causes. Quota and NoPackage hold back the stops for those holds, and InDoubt every charge.
// DayEndsInDoubt and ClosingsInDoubt hold back only that kind of figure.
const (
	InDoubt         Cause = "doubt"
	DayEndsInDoubt        = Cause(schedule.DayEnd)
	ClosingsInDoubt       = Cause(schedule.Closing)
	Quota                 = Cause(hold.Quota)
	NoPackage             = Cause(hold.NoPackage)
)

// Causes lists them.
var Causes = []Cause{InDoubt, DayEndsInDoubt, ClosingsInDoubt, Quota, NoPackage}

// IsDoubt reports whether the brake holds back figures, and not stops.
func (c Cause) IsDoubt() bool { return c != Quota && c != NoPackage }

// Brake is one account's brake.
type Brake struct {
	bun.BaseModel `bun:"table:brakes,alias:brake"`

	AccountID int64 `bun:",pk"`
	Doubt
	DayEnds  FigureDoubt `bun:"embed:day_end_"`
	Closings FigureDoubt `bun:"embed:closing_"`
	// Rises has the holders that the latest readings which rose left with no data.
	Rises      Window    `bun:",type:jsonb,nullzero"`
	QuotaSince time.Time `bun:",nullzero"`
	// LapsedCards were left with no package on LapseDay.
	LapseDay    time.Time `bun:",nullzero"`
	LapsedCards int64
	LapseSince  time.Time `bun:",nullzero"`
}

// Since returns when the brake came on for one cause, or zero if it is off.
func (b *Brake) Since(cause Cause) time.Time {
	switch cause {
	case InDoubt:
		return b.DoubtSince
	case DayEndsInDoubt, ClosingsInDoubt:
		return b.FigureDoubt(cause).Since
	case Quota:
		return b.QuotaSince
	case NoPackage:
		return b.LapseSince
	default:
		return time.Time{}
	}
}

// Causes lists what the brake is on for.
func (b *Brake) Causes() []Cause {
	return slices.DeleteFunc(slices.Clone(Causes), func(cause Cause) bool { return b.Since(cause).IsZero() })
}

// Activity is what one transaction did on an account.
type Activity struct {
	// Observations has every reading, as it was decided on at a real time, DecidedAt.
	Observations []Observation
	DecidedAt    time.Time
	// Saturated is set when the call budget is short, so that more routine readings are sure to follow at once.
	Saturated bool
	// Rises has for each reading that rose the holder that it left with no data, or zero.
	Rises []int64
	// Lapsed counts the cards that got the no_package hold.
	Lapsed int64
}

// countStops takes in an activity on an account of so many cards, and returns an alert for each cause that it trips.
func (b *Brake) countStops(activity Activity, cards int64, rules settings.Settings, now time.Time) (tripped []*alert.Alert) {
	for _, holderID := range activity.Rises {
		if !b.QuotaSince.IsZero() {
			break
		}
		if holders := b.Rises.Add(holderID, rules.BrakeWindow); holders >= rules.BrakeTrips {
			tripped = append(tripped, &alert.Alert{Cause: b.alertCause(Quota), Value: holders, Threshold: int64(len(b.Rises))})
			b.QuotaSince = now
			b.Rises = nil
		}
	}

	if activity.Lapsed > 0 {
		if today := clock.Day(now, 0); !today.Equal(b.LapseDay) {
			b.LapseDay = today
			b.LapsedCards = 0
		}
		b.LapsedCards += activity.Lapsed
		tooMany := b.LapsedCards >= rules.BrakeLapseCards && b.LapsedCards*100 >= cards*rules.BrakeLapsePercent
		if b.LapseSince.IsZero() && tooMany {
			b.LapseSince = now
			tripped = append(tripped, &alert.Alert{Cause: b.alertCause(NoPackage), Value: b.LapsedCards, Threshold: cards})
		}
	}
	return tripped
}

func (b *Brake) alertCause(cause Cause) alert.Cause {
	return alert.Cause{Kind: alert.Brake, AccountID: b.AccountID, Topic: string(cause)}
}
