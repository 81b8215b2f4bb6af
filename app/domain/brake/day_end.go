package brake

import "simdesk/app/domain/meter"

// SuspectsDayEnd reports whether a day-end figure has to be checked by a live reading, in place of being
// applied. Witnesses cannot clear it, since they are read by another call, which may be in another unit.
func (b *Brake) SuspectsDayEnd(m *meter.Meter, f meter.DayEnd, billing meter.Billing, effect Effect) bool {
	switch {
	case b.DayEnds.Accepts(f.Midnight):
		return false
	case meter.IsLeap(m.DayEndBaseline(f, billing), f.Bytes):
		return effect.matters() && !b.acceptsUnread(m)
	case !effect.Stops:
		return false
	default:
		// The probes that showed a day to be complete have shown its unit too.
		unitKnown := f.Complete || m.HasConfirmedMark(f, billing)
		return !unitKnown || b.unvouched(m) || m.Contradicts(f, billing)
	}
}

// WithholdsDayEnd reports whether a card gets no day-end figure for now: the account is in doubt, or its own reading waits for witnesses.
func (b *Brake) WithholdsDayEnd(m *meter.Meter) bool {
	return b.inDoubt() || !b.DayEnds.Since.IsZero() || m.SetAsideAt.After(b.EndedAt)
}

// CompareDayEnd returns what a figure shows of its carrier's unit, if its card is a witness.
func (b *Brake) CompareDayEnd(m *meter.Meter, f meter.DayEnd, billing meter.Billing) (_ Comparison, isWitness bool) {
	baseline := m.DayEndBaseline(f, billing)
	compared := Comparison{CardID: m.CardID, BaselineBytes: baseline, Bytes: f.Bytes, Far: meter.IsLeap(baseline, f.Bytes) && !b.acceptsUnread(m)}
	return compared, baseline >= meter.WitnessBytes && f.Bytes > 0
}
