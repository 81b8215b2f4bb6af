package brake

import (
	"time"

	"simdesk/app/domain/meter"
	"simdesk/app/platform/volume"
)

// suspectBytes is the most that a leap may add and still be charged without witnesses.
const suspectBytes = 100 * volume.MB

// Effect is what believing a figure would do.
type Effect struct {
	// AddsBytes would be charged. That Warns when it takes the holder to the warning level, and Stops when it leaves no data.
	AddsBytes    int64
	Warns, Stops bool
}

// matters reports whether a leap with this effect is too large to be charged without witnesses.
func (e Effect) matters() bool { return e.AddsBytes > suspectBytes || e.Warns || e.Stops }

// Figure is a reading that has yet to be applied, with what believing it would do.
type Figure struct {
	Meter   *meter.Meter
	Reading meter.Reading
	Billing meter.Billing
	// AskedAt is a real time before the carrier was asked.
	AskedAt time.Time
	Effect

	// How the reading stands to the meter.
	baseline         int64
	leaps, continues bool
}

// NewFigure compares a reading with its meter, which must not change until the figure has been decided on and observed.
func NewFigure(m *meter.Meter, r meter.Reading, billing meter.Billing, askedAt time.Time, effect Effect) Figure {
	f := Figure{Meter: m, Reading: r, Billing: billing, AskedAt: askedAt, Effect: effect, baseline: m.Baseline(r, billing)}
	f.leaps = meter.IsLeap(f.baseline, r.Bytes) || effect.Stops && m.OutpacesLastCycle(r, billing)
	f.continues = m.Continues(r, billing)
	return f
}

// Decision is what to do with a figure.
type Decision int

// The decisions.
const (
	// Believe applies it.
	Believe Decision = iota
	// Accepted applies it on an operator's word, so the stop that it causes is no sign of a fault.
	Accepted
	// Suspect sets it aside until witnesses have been read.
	Suspect
	// StillSuspect is Suspect for a card that is read again before they have.
	StillSuspect
	// Withhold sets it aside because the account is in doubt.
	Withhold
	// Undo is Withhold for a card whose mark is in doubt too, so that its last leap is credited.
	Undo
)

// Applies reports whether the reading goes to the meter.
func (d Decision) Applies() bool { return d == Believe || d == Accepted }

// AwaitsWitnesses reports whether the reading is set aside as suspect.
func (d Decision) AwaitsWitnesses() bool { return d == Suspect || d == StillSuspect }

// Decide says what to do with a figure on the account.
func (d *Doubt) Decide(f Figure) Decision {
	m := f.Meter
	switch {
	case f.Reading.At.Before(m.ReadAt):
		return Believe // The meter ignores it.
	case d.inDoubt():
		return d.decideInDoubt(f)
	case !d.suspects(f):
		return Believe
	case d.acceptsSetAside(f):
		return Accepted
	case d.acceptsUnread(m):
		return Believe
	case !d.alreadySuspect(f):
		return Suspect
	case m.SetAsideAt.After(d.SoundAt):
		return StillSuspect
	default:
		return Believe
	}
}

// suspects reports whether a figure needs witnesses: it is a leap that matters, or it would
// stop a card on top of a leap that no witness has vouched for.
func (d *Doubt) suspects(f Figure) bool {
	if f.leaps {
		return f.matters()
	}
	return f.Stops && d.unvouched(f.Meter)
}

// unvouched reports whether a mark has leapt since the last sound witness. Until an account has had one, every mark has just risen from zero.
func (d *Doubt) unvouched(m *meter.Meter) bool {
	return m.LeaptAt.After(d.SoundAt) && (m.LeaptFromBytes > 0 || !d.SoundAt.IsZero())
}

func (d *Doubt) decideInDoubt(f Figure) Decision {
	m := f.Meter
	inUnitOfMark := !m.InLaterCycle(f.Reading, f.Billing) && !meter.IsLeap(m.MarkBytes, f.Reading.Bytes)
	switch {
	case d.DoubtsMark(m) && inUnitOfMark:
		return Undo
	case f.AddsBytes > 0 || f.leaps:
		return Withhold
	default:
		return Believe
	}
}

// DoubtsMark reports whether the account is in doubt, and the card was charged a leap since the last sound witness.
func (d *Doubt) DoubtsMark(m *meter.Meter) bool { return d.inDoubt() && m.LeaptSince(d.SoundAt) }

// alreadySuspect reports whether much the same figure was set aside, since the account was last in doubt.
func (d *Doubt) alreadySuspect(f Figure) bool {
	return f.Meter.SetAsideAt.After(d.EndedAt) && !meter.IsLeap(f.Meter.SetAsideBytes, f.Reading.Bytes)
}

// acceptsSetAside reports whether much the same figure was set aside when an operator accepted the figures.
func (d *Doubt) acceptsSetAside(f Figure) bool {
	m := f.Meter
	wasSetAside := !m.SetAsideAt.IsZero() && !m.SetAsideAt.After(d.EndedAt)
	return !d.AcceptedAt.IsZero() && wasSetAside && !meter.IsLeap(m.SetAsideBytes, f.Reading.Bytes)
}

// acceptsUnread reports whether the mark is from before an operator accepted a leap of every counter.
func (d *Doubt) acceptsUnread(m *meter.Meter) bool {
	markIsOlder := !m.ReadAt.IsZero() && !m.MarkedAt.After(d.AcceptedAt) && !m.LeaptAt.After(d.EndedAt)
	return !d.AcceptedAt.IsZero() && !d.Partial && markIsOlder
}

// Shows is what a reading shows of its carrier's unit.
type Shows string

// What a reading can show. A card that has not been read shows nothing, which is blank.
const (
	// Leapt is a witness at 500 times its mark.
	Leapt Shows = "leapt"
	// Sound is a witness that carries on from a proven mark.
	Sound Shows = "sound"
	// NoLeap is any other witness with a counter. It counts only from a card that was asked.
	NoLeap Shows = "no_leap"
	// NoWitness has too small a mark, or a counter of zero.
	NoWitness Shows = "no_witness"
)

// Observation is what one reading tells the account's brake.
type Observation struct {
	CardID   int64
	AskedAt  time.Time
	Shows    Shows
	Decision Decision
	// Baseline is what the reading was compared with, and MarkBytes the mark that it left.
	Baseline, MarkBytes int64
	// CountsAsLeap is set on a new suspect that rose from a mark, and is a witness or would stop its card.
	CountsAsLeap bool
	// HadLeapt is set when the card's last reading was a leap that was set aside, and Returned when this one would end it.
	HadLeapt, Returned bool
	// Unaffected is set on a witness that has not leapt with the others, in a doubt or after one that was accepted.
	Unaffected bool
	// MarkLeapt is set when this reading is a leap that was applied.
	MarkLeapt bool
}

// Observe returns what a figure tells, given the decision on it. The caller adds what applying it did.
func (d *Doubt) Observe(f Figure, decision Decision) Observation {
	m := f.Meter
	baseline := f.baseline
	seen := Observation{CardID: m.CardID, AskedAt: f.AskedAt, Decision: decision, Baseline: baseline}
	seen.HadLeapt = meter.IsLeap(baseline, m.SetAsideBytes)
	seen.Returned = d.inDoubt() && decision != Undo && m.Returned(f.Reading, f.Billing)
	isWitness := baseline >= meter.WitnessBytes
	markIsOlder := d.inDoubt() && !d.DoubtsMark(m) || d.acceptsUnread(m)
	seen.Unaffected = isWitness && markIsOlder && !seen.HadLeapt && f.continues
	seen.CountsAsLeap = decision == Suspect && f.leaps && baseline > 0 && (isWitness || f.Stops)
	switch {
	case !isWitness || f.Reading.Bytes == 0 || f.leaps && (decision == Accepted || d.acceptsUnread(m)):
		seen.Shows = NoWitness
	case f.leaps:
		seen.Shows = Leapt
	case f.continues && m.Proven(f.Reading, d.SoundAt):
		seen.Shows = Sound
	default:
		seen.Shows = NoLeap
	}
	return seen
}
