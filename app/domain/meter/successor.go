package meter

// PassTo hands the counter to the meter of a SIM that takes over this one's
// number, so that it is neither charged again nor counted twice. What the cycle
// has charged so far stays with this card, whose ledger entries those are.
func (m *Meter) PassTo(successor *Meter) {
	passed := *m
	passed.CardID = successor.CardID
	passed.InheritedBytes = m.countedBytes()
	passed.CycleBytes = 0
	passed.BackdatedBytes = 0
	passed.UnmeteredBytes = 0
	passed.Credits = nil
	*successor = passed
	m.MarkBytes = 0
}
