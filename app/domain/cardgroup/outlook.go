package cardgroup

import (
	"time"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/clock"
)

// Level is how a group stands against its allowance.
type Level string

// The levels. The names are part of the API.
const (
	// Unknown is a group with no total yet, or for which the carrier names no allowance.
	Unknown Level = "unknown"
	// Lasts is one whose allowance outlasts the billing cycle at its pace.
	Lasts    Level = "lasts"
	RunsOut  Level = "runs_out"
	Exceeded Level = "exceeded"
)

// Levels lists them.
var Levels = []Level{Unknown, Lasts, RunsOut, Exceeded}

// calmPace is how many times its pace a group must be able to bear for its warning to end, so that it does not come and go.
const calmPace = 1.2

// Level says how the group stood at its last total.
func (g *Group) Level() Level {
	switch {
	case g.ReadAt.IsZero() || g.AllowanceBytes == 0:
		return Unknown
	case g.UsedBytes >= g.AllowanceBytes:
		return Exceeded
	case !g.RunsOutAt.IsZero():
		return RunsOut
	default:
		return Lasts
	}
}

// IsShort reports whether the group is overrun, or will run out in its billing cycle.
func (g *Group) IsShort() bool { return g.Level() == RunsOut || g.Level() == Exceeded }

// IsShortSQL is IsShort as a condition on card_groups.
const IsShortSQL = "(runs_out_at is not null or allowance_bytes > 0 and used_bytes >= allowance_bytes)"

// LeftBytes is what remains of the allowance. It is negative once that is overrun.
func (g *Group) LeftBytes() int64 { return g.AllowanceBytes - g.UsedBytes }

// Forecast sets RunsOutAt from the latest total and allowance.
func (g *Group) Forecast(billing meter.Billing) {
	g.RunsOutAt = g.runsOutAt(float64(g.PerHour), billing)
}

// runsOutAt returns when the allowance is gone at a pace, or zero unless that is still to come in this cycle.
func (g *Group) runsOutAt(perHour float64, billing meter.Billing) time.Time {
	if g.ReadAt.IsZero() || g.LeftBytes() <= 0 {
		return time.Time{}
	}
	cycleEnd := billing.StartOf(clock.Day(clock.Month(g.CycleStart, 1), billing.CycleStartDay-1))
	hours := float64(g.LeftBytes()) / perHour
	if hours >= cycleEnd.Sub(g.ReadAt).Hours() {
		return time.Time{}
	}
	return g.ReadAt.Add(time.Duration(hours * float64(time.Hour))).Truncate(time.Minute)
}

// Alerts returns the alerts that the group calls for, and the causes that are gone.
func (g *Group) Alerts(rules alert.Rules, billing meter.Billing) (fire []*alert.Alert, gone []alert.Cause) {
	notice := time.Duration(rules[alert.GroupRunningOut].Threshold) * day
	within := func(at time.Time) bool { return !at.IsZero() && at.Sub(g.ReadAt) < notice }
	switch {
	case g.Level() == Exceeded:
		return []*alert.Alert{g.alert(alert.GroupExceeded)}, []alert.Cause{g.cause(alert.GroupRunningOut)}
	case within(g.RunsOutAt):
		return []*alert.Alert{g.alert(alert.GroupRunningOut)}, []alert.Cause{g.cause(alert.GroupExceeded)}
	case within(g.runsOutAt(calmPace*float64(g.PerHour), billing)):
		return nil, []alert.Cause{g.cause(alert.GroupExceeded)}
	default:
		return nil, g.causes()
	}
}

func (g *Group) alert(kind alert.Kind) *alert.Alert {
	return &alert.Alert{Cause: g.cause(kind), Value: g.UsedBytes, Threshold: g.AllowanceBytes, Detail: g.Name}
}

func (g *Group) cause(kind alert.Kind) alert.Cause {
	return alert.Cause{Kind: kind, AccountID: g.AccountID, Topic: g.Code}
}

func (g *Group) causes() []alert.Cause {
	return []alert.Cause{g.cause(alert.GroupRunningOut), g.cause(alert.GroupExceeded)}
}

// NeedsAllowance reports whether to ask for the allowance with the next total: daily, in a
// new cycle, and hourly while it is short, so that a top-up at the carrier soon ends the alert.
func (g *Group) NeedsAllowance(billing meter.Billing, now time.Time) bool {
	keptFor := day
	if g.IsShort() {
		keptFor = time.Hour
	}
	return now.Sub(g.AllowanceAt) >= keptFor || g.AllowanceAt.Before(billing.CycleAt(now))
}
