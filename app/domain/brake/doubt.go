package brake

import (
	"math"
	"slices"
	"time"

	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
)

const (
	// witnessesKept is how many cards an account remembers that could bear witness, and witnessesAsked how many it asks at once.
	witnessesKept  = 16
	witnessesAsked = 5
	// soundInARow is how many routine witnesses show that the account is sound.
	soundInARow = 3
	// An error on only some cards passes most witnesses by. It shows as leapsToDoubt among leapWindow readings.
	leapsToDoubt = 20
	leapWindow   = 200
)

// Doubt is what an account knows of whether its carrier's figures are in the usual unit.
// Times that are not said to be on the clock are real, as in meter.Leaps.
type Doubt struct {
	// DoubtSince is set while the account is in doubt, on the clock.
	DoubtSince time.Time `bun:",nullzero"`
	// EndedAt is when it last was. AcceptedAt is the same on the clock, if an operator ended it.
	EndedAt    time.Time `bun:"doubt_ended_at,nullzero"`
	AcceptedAt time.Time `bun:",nullzero"`
	// Partial is set when the latest doubt has passed some witnesses by. Accepting it then covers only what was set aside.
	Partial bool
	// SoundAt is when the latest sound witnesses were asked. They vouch for every figure from before then.
	SoundAt time.Time `bun:",nullzero"`
	// SoundRun counts the sound witnesses in a row since, the first of them asked at SoundRunFrom.
	SoundRun     int
	SoundRunFrom time.Time `bun:",nullzero"`
	// The latest suspect, which cannot be its own witness.
	SuspectID int64     `bun:",nullzero"`
	SuspectAt time.Time `bun:",nullzero"`
	// Leaps are the alarming suspects among the latest readings, the first of them asked at LeapsFrom.
	Leaps     Window    `bun:",type:jsonb,nullzero"`
	LeapsFrom time.Time `bun:",nullzero"`
	// Witnesses are cards to ask, the most trusted first.
	Witnesses []int64 `bun:",type:jsonb,nullzero"`
	// WitnessCheck is the witnesses that are being asked: once for a suspect, and again and again in doubt.
	WitnessCheck *WitnessCheck `bun:",type:jsonb"`
	// RereadAfterID is how far the pass that has cards read again has got. It is nil when none is under way.
	RereadAfterID *int64
}

// Moment is the time on the clock, and the real time.
type Moment struct{ Clock, Real time.Time }

func (d *Doubt) inDoubt() bool { return !d.DoubtSince.IsZero() }

// Waiting reports whether a suspect waits for witnesses.
func (d *Doubt) Waiting() bool { return !d.inDoubt() && d.SuspectAt.After(d.SoundAt) }

// takeIn counts one transaction's readings, which were decided on at a real time.
func (d *Doubt) takeIn(observed []Observation, decidedAt time.Time, now Moment) {
	d.Partial = d.Partial || slices.ContainsFunc(observed, func(seen Observation) bool { return seen.Unaffected })
	if d.inDoubt() {
		d.takeInDuringDoubt(observed, now)
		return
	}
	var leaps int64
	smallest := int64(math.MaxInt64)
	for _, seen := range observed {
		d.remember(seen)
		asked := d.WitnessCheck.record(seen, now)
		d.countSound(seen)
		if !asked || seen.CountsAsLeap {
			leaps = max(leaps, d.countLeap(seen))
		}
		// Of several suspects, the one to leave out as a witness is the least able to be one.
		if seen.Decision.AwaitsWitnesses() && seen.Baseline < smallest {
			smallest = seen.Baseline
			d.SuspectID = seen.CardID
		}
		if seen.Decision == Suspect {
			d.SuspectAt = clock.Latest(d.SuspectAt, decidedAt)
		}
	}
	if leaps >= leapsToDoubt {
		if d.LeapsFrom.Before(d.SoundAt) {
			d.SoundAt = d.LeapsFrom // Witnesses that the error passed by have vouched for false figures.
		}
		leaptIDs := d.Leaps
		d.begin(leaptIDs, observed, now)
		d.Partial = slices.Contains(leaptIDs, 0)
		return
	}
	d.closeWitnessCheck(observed, now)
}

// remember keeps the list of witnesses fresh. Only a sound one can push another out, so false marks never do.
func (d *Doubt) remember(seen Observation) {
	known := slices.Contains(d.Witnesses, seen.CardID)
	switch {
	case seen.Shows == Sound && !known:
		d.Witnesses = slices.Insert(d.Witnesses[:min(len(d.Witnesses), witnessesKept-1)], 0, seen.CardID)
	case seen.MarkBytes >= meter.WitnessBytes:
		if !known && len(d.Witnesses) < witnessesKept {
			d.Witnesses = append(d.Witnesses, seen.CardID)
		}
	case known && seen.Baseline < meter.WitnessBytes:
		d.forget(seen.CardID)
	}
}

func (d *Doubt) forget(cardID int64) {
	d.Witnesses = slices.DeleteFunc(d.Witnesses, func(id int64) bool { return id == cardID })
}

func (d *Doubt) countSound(seen Observation) {
	if seen.Shows == Leapt {
		d.SoundRun = 0
		d.SoundRunFrom = time.Time{}
	}
	if seen.Shows != Sound {
		return
	}
	d.SoundRun++
	d.SoundRunFrom = clock.Earliest(d.SoundRunFrom, seen.AskedAt)
	if d.SoundRun == soundInARow {
		d.SoundAt = clock.Latest(d.SoundAt, d.SoundRunFrom)
		d.SoundRun = 0
		d.SoundRunFrom = time.Time{}
	}
}

// countLeap leaves out idle cards, which would hide an error among the others.
func (d *Doubt) countLeap(seen Observation) (leaps int64) {
	switch {
	case seen.CountsAsLeap:
		if len(d.Leaps) == 0 {
			d.LeapsFrom = seen.AskedAt
		}
		return d.Leaps.Add(seen.CardID, leapWindow)
	case seen.Baseline > 0 && len(d.Leaps) > 0:
		return d.Leaps.Add(0, leapWindow)
	default:
		return 0
	}
}

// closeWitnessCheck ends the check once most witnesses agree, all have answered, or its time is up. A tie is doubt.
func (d *Doubt) closeWitnessCheck(observed []Observation, now Moment) {
	check := d.WitnessCheck
	if check == nil {
		return
	}
	leapt := check.cards(Leapt)
	sound := check.cards(Sound, NoLeap)
	decided := 2*max(len(leapt), len(sound)) > len(check.Answers) || len(check.cards("")) == 0
	switch {
	case !d.SoundAt.Before(check.AskedAt):
		d.WitnessCheck = nil // Routine readings came first.
	case !decided && now.Clock.Before(check.Until):
	case len(leapt) > 0 && len(leapt) >= len(sound):
		d.begin(leapt, observed, now)
		d.Partial = len(sound) > 0
	case len(sound) > 0:
		d.SoundAt = check.AskedAt
		d.WitnessCheck = nil
	case !decided && !check.Repeated:
		check.Repeated = true
		check.Until = now.Clock.Add(schedule.SuspectRecheck)
	default:
		for _, answer := range check.Answers {
			d.forget(answer.CardID)
		}
		d.WitnessCheck = nil
	}
}

// ask opens a witness check for the suspects so far. If no card can bear witness, they are believed.
func (d *Doubt) ask(witnesses []int64, now Moment) {
	witnesses = slices.DeleteFunc(slices.Clone(witnesses), func(id int64) bool { return id == d.SuspectID })
	if len(witnesses) == 0 {
		d.SoundAt = now.Real
		return
	}
	d.WitnessCheck = &WitnessCheck{AskedAt: now.Real, Until: now.Clock.Add(schedule.SuspectRecheck)}
	for _, id := range witnesses[:min(len(witnesses), witnessesAsked)] {
		d.WitnessCheck.Answers = append(d.WitnessCheck.Answers, Answer{CardID: id})
	}
}

// begin puts the account in doubt, and watches some of the cards that leapt for their counters to return.
func (d *Doubt) begin(leapt []int64, observed []Observation, now Moment) {
	watched := &WitnessCheck{AskedAt: now.Real}
	watch := func(id int64) {
		if id != 0 && len(watched.Answers) < witnessesAsked && watched.answerOf(id) == nil {
			watched.Answers = append(watched.Answers, Answer{CardID: id, Shows: Leapt, ReadAt: now.Clock})
		}
	}
	for _, seen := range observed {
		if seen.Shows == Leapt {
			watch(seen.CardID)
		}
	}
	for _, id := range leapt {
		watch(id)
	}
	*d = Doubt{DoubtSince: now.Clock, EndedAt: d.EndedAt, SoundAt: d.SoundAt, Witnesses: d.Witnesses, WitnessCheck: watched}
	d.restartRereading()
}

// takeInDuringDoubt ends the doubt once most of the watched counters have returned. Cards that never leapt have no say.
func (d *Doubt) takeInDuringDoubt(observed []Observation, now Moment) {
	check := d.WitnessCheck
	for _, seen := range observed {
		if seen.AskedAt.Before(check.AskedAt) {
			continue
		}
		answer := check.answerOf(seen.CardID)
		if answer == nil && (seen.Shows == Leapt || seen.HadLeapt && seen.Returned) {
			answer = check.silentAnswer(now)
		}
		switch {
		case answer == nil:
		case seen.Returned:
			*answer = Answer{CardID: seen.CardID, Shows: Sound, ReadAt: now.Clock}
		case seen.Shows == Leapt:
			*answer = Answer{CardID: seen.CardID, Shows: Leapt, ReadAt: now.Clock}
		case seen.Shows != NoWitness:
			answer.ReadAt = now.Clock
		}
	}
	if 2*len(check.cards(Sound)) > len(check.Answers) {
		d.end(now)
	}
}

func (d *Doubt) end(now Moment) {
	*d = Doubt{EndedAt: now.Real, Partial: d.Partial, SoundAt: now.Real, Witnesses: d.Witnesses}
	d.restartRereading()
}

func (d *Doubt) restartRereading() { d.RereadAfterID = new(int64) }
