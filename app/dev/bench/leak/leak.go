package leak

import (
	"container/heap"
	"time"

	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/volume"
)

// Scenario is one month, played both ways.
type Scenario struct {
	// PassHours is how long the call budget takes to read every card once.
	PassHours  float64 `json:"pass_hours"`
	LagMinutes float64 `json:"lag_minutes"`
	// InTurn and Scheduled are the megabytes used past the limit.
	InTurn    Leak `json:"in_turn_mb"`
	Scheduled Leak `json:"scheduled_mb"`
	// BudgetUsed is the share of the calls that the scheduler made.
	BudgetUsed float64 `json:"budget_used"`
	// LongestGapHours is the longest that the scheduler left any card unread.
	LongestGapHours float64 `json:"longest_gap_hours"`
}

// Leak is megabytes by class of card. Idle cards have none.
type Leak struct {
	Steady  float64 `json:"steady"`
	Bursty  float64 `json:"bursty"`
	Runaway float64 `json:"runaway"`
}

// Foreseeable leaves out the runaways, which no scheduler can see coming.
func (l Leak) Foreseeable() float64 { return l.Steady + l.Bursty }

// Total is the whole fleet's.
func (l Leak) Total() float64 { return l.Foreseeable() + l.Runaway }

// Play runs a month on a seeded fleet.
func Play(cards int, seed uint64, pass, lag time.Duration) Scenario {
	fleet := generate(cards, seed)
	s := Scenario{PassHours: pass.Hours(), LagMinutes: lag.Minutes()}
	gap := pass.Minutes() / float64(cards)
	s.InTurn = leakOf(fleet, readInTurn(fleet, gap, s.LagMinutes))
	s.Scheduled = leakOf(fleet, s.readOnSchedule(fleet, gap, pass, lag))
	return s
}

// leakOf adds up what was used past the limit until each card was stopped, or else the month ended.
func leakOf(fleet []traffic, stoppedAt []float64) (leak Leak) {
	for i, t := range fleet {
		over := volume.ToMB(max(0, t.used(stoppedAt[i])-limitBytes))
		switch t.class {
		case Steady:
			leak.Steady += over
		case Bursty:
			leak.Bursty += over
		default:
			leak.Runaway += over
		}
	}
	return leak
}

func readInTurn(fleet []traffic, gap, lag float64) (stoppedAt []float64) {
	stoppedAt = make([]float64, len(fleet))
	for i := range fleet {
		minute := float64(i) * gap
		for minute < month && fleet[i].used(minute-lag) < limitBytes {
			minute += gap * float64(len(fleet))
		}
		stoppedAt[i] = min(minute, month)
	}
	return stoppedAt
}

// readOnSchedule gives each call of the budget to the card that the poller
// would choose. The scheduler sees readings, and nothing else of the traffic.
func (s *Scenario) readOnSchedule(fleet []traffic, gap float64, pass, lag time.Duration) (stoppedAt []float64) {
	start := time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)
	at := func(minute float64) time.Time { return start.Add(time.Duration(minute * float64(time.Minute))) }
	billing := meter.Billing{CycleStartDay: 1, Lag: lag}
	interval := schedule.DefaultIntervals.Usage
	meters := make([]meter.Meter, len(fleet))
	stoppedAt = make([]float64, len(fleet))
	var urgent, routine turns
	for i := range fleet {
		stoppedAt[i] = month
		routine = append(routine, turn{card: i})
	}

	slots := int(month / gap)
	calls := 0
	for slot := range slots {
		minute := float64(slot) * gap
		from := &routine
		if urgent.due(minute) && (slot%schedule.TurnOfTheLast != 0 || !routine.due(minute)) {
			from = &urgent
		}
		if !from.due(minute) {
			continue
		}
		calls++
		i := heap.Pop(from).(turn).card
		now := at(minute)
		m := &meters[i]
		if !m.ReadAt.IsZero() {
			s.LongestGapHours = max(s.LongestGapHours, now.Sub(m.ReadAt).Hours())
		}
		counter := fleet[i].used(min(minute-s.LagMinutes, stoppedAt[i]))
		m.Apply(meter.Reading{Bytes: counter, At: now}, billing, false)

		facts := schedule.Reading{RequestedAt: now, Interval: interval, Delay: max(0, pass-interval), Risk: schedule.Risk{LeftBytes: limitBytes - counter}}
		facts.Risk.Add(m.Pace)
		if counter >= limitBytes {
			stoppedAt[i] = min(stoppedAt[i], minute)
			facts.Stopped = true
			facts.ForQuota = true
			facts.StoppedAt = at(stoppedAt[i]).Add(time.Second)
		}
		next := schedule.NextReading(facts, now)
		into := &routine
		if next.Class == schedule.Urgent {
			into = &urgent
		}
		heap.Push(into, turn{minute: next.At.Sub(start).Minutes(), card: i})
	}
	s.BudgetUsed = float64(calls) / float64(slots)
	return stoppedAt
}

type turn struct {
	minute float64
	card   int
}

// turns is a heap, with the longest waiting on top.
type turns []turn

func (t turns) due(minute float64) bool { return len(t) > 0 && t[0].minute <= minute }
func (t turns) Len() int                { return len(t) }
func (t turns) Less(i, j int) bool      { return t[i].minute < t[j].minute }
func (t turns) Swap(i, j int)           { t[i], t[j] = t[j], t[i] }
func (t *turns) Push(x any)             { *t = append(*t, x.(turn)) }

func (t *turns) Pop() any {
	last := (*t)[len(*t)-1]
	*t = (*t)[:len(*t)-1]
	return last
}
