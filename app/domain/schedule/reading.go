package schedule

import (
	"time"

	"simdesk/app/platform/clock"
)

const (
	// soonestReading is the shortest time between two readings of a card.
	soonestReading = time.Minute
	// lateMargin aims a reading a little past the moment at which data should run out, since one that comes just before costs a minute.
	lateMargin = 1.1
	// surge is how many times its peak pace a card is taken to be capable of,
	// since readings far apart flatten its bursts.
	surge = 6
	// safeFor is how long a holder's data must last, even at a surge, for its cards to give way.
	safeFor = 7 * 24 * time.Hour
	// longStopped is when a stopped card begins to give way.
	longStopped = 24 * time.Hour
	// recheckBelowMark settles a counter that has fallen, for the first doubtfulReadings.
	recheckBelowMark = 5 * time.Minute
	doubtfulReadings = 2
	// SuspectRecheck is when a suspect is read again, should its witnesses not have answered.
	SuspectRecheck = 30 * time.Second
	// recheckInDoubt is how often the witnesses of an account in doubt are read, to see their counters return.
	recheckInDoubt = 5 * time.Minute
	// An unused card is read daily, which is as soon as a day-end figure would show it, and less often if one does.
	unusedEvery      = 24 * time.Hour
	unusedSweptEvery = 3 * 24 * time.Hour
)

// Why says why a usage check is due when it is. It is blank for the usual interval.
type Why string

// The reasons for a reading out of turn.
const (
	FirstReading Why = "first"
	NewPeriod    Why = "new_period"
	NearingLimit Why = "nearing_limit"
	JustStopped  Why = "just_stopped"
	BelowMark    Why = "below_mark"
	GivesWay     Why = "gives_way"
	Suspect      Why = "suspect"
	Witness      Why = "witness"
	InDoubt      Why = "in_doubt"
	AfterDoubt   Why = "after_doubt"
	RoseSharply  Why = "rose_sharply"
	JustOrdered  Why = "just_ordered"
	Unused       Why = "unused"
)

// Whys lists them.
var Whys = []Why{
	FirstReading, NewPeriod, NearingLimit, JustStopped, BelowMark, GivesWay, Suspect, Witness, InDoubt, AfterDoubt, RoseSharply, JustOrdered, Unused,
}

// SuspectTurn is the next reading of a card whose last is suspect. It and its witnesses
// pass every backlog, since a true runaway goes on until they are in.
func SuspectTurn(now time.Time) Turn {
	return Turn{At: now.Add(SuspectRecheck), Class: OneCard, Why: Suspect}
}

// WitnessTurn is the reading of a card that is asked to bear witness for a suspect.
func WitnessTurn(now time.Time) Turn { return Turn{At: now, Class: OneCard, Why: Witness} }

// WitnessInDoubtTurn is the next reading of a witness on an account in doubt.
func WitnessInDoubtTurn(now time.Time) Turn {
	return Turn{At: now.Add(recheckInDoubt), Class: OneCard, Why: Witness}
}

// Reading is what decides a card's next usage check.
type Reading struct {
	// RequestedAt is when the last one was asked of the carrier.
	RequestedAt time.Time
	// Interval is what the card's policy asks for, and Delay how much longer
	// the account's call budget makes a routine check wait.
	Interval, Delay time.Duration
	Risk            Risk
	// Swept is set when day-end figures show the card daily.
	Swept bool
	// Age is how long ago the counter stood at this figure. It is zero for a live reading.
	Age time.Duration
	// Below counts the readings in a row under the card's mark.
	Below int
	// Boundary is when the card's latest package start or refill will have passed the carrier's lag.
	Boundary time.Time
	// Stopped is set while the carrier has it stopped, since StoppedAt.
	Stopped, ForQuota bool
	StoppedAt         time.Time
	// Unused is set when its package waits for first use, and the reading showed no traffic.
	Unused bool
	// The reading was set aside: as Suspect, or because its account is InDoubt.
	Suspect, InDoubt bool
}

// NextReading schedules the usage check that follows a reading. A card that
// could run out before its routine turn is read before it could. To pay for
// that on a short budget, a card at no risk waits longer.
func NextReading(r Reading, now time.Time) Turn {
	var turn Turn
	switch {
	case r.Suspect:
		return SuspectTurn(now)
	case r.InDoubt:
		turn = Turn{At: now.Add(r.Interval), Class: Routine, Why: InDoubt} // No reading can be charged, so none is urgent.
	case r.Unused:
		turn = r.whileUnused(now)
	default:
		turn = r.byRisk(now)
	}

	if r.RequestedAt.Before(r.Boundary) {
		turn = turn.Sooner(Turn{At: r.Boundary, Class: Fresh, Why: NewPeriod})
	}
	if r.ForQuota && r.RequestedAt.Before(r.StoppedAt) {
		turn = turn.Sooner(AfterQuotaStop(r.StoppedAt))
	}
	if r.Below > 0 && r.Below <= doubtfulReadings {
		turn = turn.Sooner(Turn{At: now.Add(recheckBelowMark), Class: Urgent, Why: BelowMark})
	}
	return turn
}

// AfterDayEnd is the live reading that a day-end figure calls for, if any. Otherwise the card keeps its turn.
func AfterDayEnd(r Reading, now time.Time) (turn Turn, sooner bool) {
	switch {
	case r.Suspect:
		return SuspectTurn(now), true
	case r.InDoubt:
		return Turn{}, false
	}
	turn = r.byRisk(now)
	return turn, turn.Class != Routine
}

func (r Reading) whileUnused(now time.Time) Turn {
	return Turn{At: now.Add(UnusedInterval(r.Interval, r.Swept)), Class: Routine, Why: Unused}
}

// UnusedInterval takes the place of a card's usage interval while its package waits for first use.
func UnusedInterval(interval time.Duration, swept bool) time.Duration {
	if swept {
		return max(interval, unusedSweptEvery)
	}
	return max(interval, unusedEvery)
}

func (r Reading) byRisk(now time.Time) Turn {
	if r.Swept && r.Delay > 0 {
		return r.besideSweep(now)
	}
	lasts := r.Risk.lasts(surge)
	couldRunOut := !r.Stopped && lasts < min(r.Interval+r.Delay+r.Age, safeFor)
	switch {
	case couldRunOut:
		return Turn{At: now.Add(max(lasts-r.Age, r.Risk.soonest())), Class: Urgent, Why: NearingLimit}
	case r.Delay > 0 && r.atNoRisk(now):
		return Turn{At: now.Add(r.Interval + GiveWay(r.Delay)), Class: Routine, Why: GivesWay}
	default:
		return Turn{At: now.Add(r.Interval), Class: Routine}
	}
}

func (r Reading) atNoRisk(now time.Time) bool {
	if r.Stopped {
		return now.Sub(r.StoppedAt) > longStopped
	}
	return r.Risk.safe()
}

// StaleAt is when the reading counts as stale, should the next one not come:
// a whole interval, as the budget stretches it, after that one is expected.
func (r Reading) StaleAt(next Turn, now time.Time) time.Time {
	return clock.Latest(next.At.Add(2*r.Delay+r.Interval), StaleAfter(r.Interval+r.Delay, now))
}

// GiveWay is how much later a card at no risk comes due, on a budget that causes a
// delay. More would leave an idle card that runs away unseen for longer than reading in turn does.
func GiveWay(delay time.Duration) time.Duration { return delay / 4 }
