package hold

import (
	"simdesk/app/carrier"
	"simdesk/app/domain/oplog"
)

// AwaitsCancellation (待销户) reports whether the card is retired, and the carrier still keeps it and charges for it.
func (s *Service) AwaitsCancellation() bool {
	return !s.RetiredAt.IsZero() && s.CarrierState != carrier.Cancelled
}

// AwaitsCancellationSQL is AwaitsCancellation as a condition on cards, which a partial index serves.
const AwaitsCancellationSQL = "retired_at is not null and carrier_state is distinct from 'cancelled'"

// RestartedSince reports whether a retired card has been found running since it stood as before.
// A stop that the carrier accepted and did not carry out is no restart.
func (s *Service) RestartedSince(before *Service) bool {
	wasAtRest := before.CarrierState == carrier.Inactive || before.CarrierState == carrier.Stopped && before.Progress != Accepted
	return wasAtRest && before.AwaitsCancellation() && s.AwaitsCancellation() && s.CarrierState == carrier.Running
}

// StoppedAgainSince reports whether the stop of a retired card that was restarted has been confirmed since it stood as before.
// The first stop is that of whoever retired it, and only a later one is the system's.
func (s *Service) StoppedAgainSince(before *Service) bool {
	cameToRest := before.State != Retired && s.State == Retired
	return cameToRest && before.AwaitsCancellation() && s.AwaitsCancellation() && s.StopAskedBy == oplog.System
}
