// Package hold decides whether a card should be stopped, and what to ask of
// the carrier to make it so. Its rules are pure.
package hold

import (
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
)

// Hold (停机原因) is one reason for a card to be stopped.
type Hold string

// The holds.
const (
	Quota     Hold = "quota"
	NoPackage Hold = "no_package"
	Manual    Hold = "manual"
	// CardLimit is on a pool's member that has used all that one card may.
	CardLimit Hold = "card_limit"
)

// All lists the holds in the order of their bits in a Set.
var All = []Hold{Quota, NoPackage, Manual, CardLimit}

// ForUsage reports whether the hold rests on a carrier's figure.
func (h Hold) ForUsage() bool { return h == Quota || h == CardLimit }

// Set is the holds that stand on a card.
type Set int16

func bit(h Hold) Set {
	for i, known := range All {
		if known == h {
			return 1 << i
		}
	}
	return 0
}

// Has reports whether a hold stands.
func (s Set) Has(h Hold) bool { return s&bit(h) != 0 }

// With returns the set with one hold set or lifted.
func (s Set) With(h Hold, stands bool) Set {
	if stands {
		return s | bit(h)
	}
	return s &^ bit(h)
}

// List returns the holds that stand. It is never nil.
func (s Set) List() []Hold {
	holds := []Hold{}
	for _, h := range All {
		if s.Has(h) {
			holds = append(holds, h)
		}
	}
	return holds
}

// Supply is how much data the card's holder has left.
type Supply string

// The supplies.
const (
	NoSupply Supply = "none"
	Ample    Supply = "ample"
	// Low means that every package with data left is at the warning level.
	Low   Supply = "low"
	Spent Supply = "spent"
)

// HasDataLeft reports whether the customer has paid for data that is not used yet.
func (s Supply) HasDataLeft() bool { return s == Ample || s == Low }

// Network is what the carrier last confirmed. The numbers are part of the API.
type Network int16

// The network statuses.
const (
	NetworkUnknown Network = iota
	NetworkRunning
	NetworkStopped
)

// Owner says whose stop it is. We resume only our own.
type Owner string

// The owners. A stop that is nobody's was found.
const (
	Us Owner = "us"
	// Adopted becomes Us once the card has a package with data left.
	Adopted Owner = "adopted"
)

// State sums up what we want and what the carrier confirmed.
type State string

// The states.
const (
	Unknown State = "unknown"
	// Inactive is a card that the carrier has yet to activate. Its holds wait for that.
	Inactive State = "inactive"
	Running  State = "running"
	// Stopping is a card that should be stopped and is not known to be.
	Stopping State = "stopping"
	Stopped  State = "stopped"
	Resuming State = "resuming"
	// FoundStopped is a stop that is not ours, on a card with no hold.
	FoundStopped State = "found_stopped"
	Retired      State = "retired"
)

// States lists every state, in the order in which pages show them.
var States = []State{Running, Stopping, Stopped, Resuming, FoundStopped, Inactive, Unknown, Retired}

// Service is the part of a card that concerns stopping and resuming.
type Service struct {
	Holds Set
	// LapsedAt is when the card was left with no package. NoPackage follows after the grace period.
	LapsedAt    time.Time `bun:",nullzero"`
	ExemptUntil time.Time `bun:",nullzero"`
	// OverStockBytes is what the card used in stock, if that is more than its account allows. NoPackage follows at once.
	OverStockBytes int64     `bun:",nullzero"`
	RetiredAt      time.Time `bun:",nullzero"`
	// DormantCycle is a billing cycle that began with the card stopped for having no package.
	DormantCycle time.Time `bun:",nullzero"`
	Supply       Supply

	Network          Network       `bun:"network_status"`
	NetworkChangedAt time.Time     `bun:",nullzero"`
	CarrierState     carrier.State `bun:",nullzero"`
	CarrierReasons   Reasons       `bun:",nullzero"`
	// LeftInactiveAt is when a card that was seen inactive was first seen otherwise, which starts the carrier's fee.
	LeftInactiveAt time.Time `bun:",nullzero"`
	// CancelledAt is when the carrier was first known to have cancelled the card (销户).
	CancelledAt time.Time `bun:",nullzero"`
	// ActivatesItself is the carrier's word on an inactive card. LeftToFirstUse is set while that is waited for.
	ActivatesItself, LeftToFirstUse bool
	// StopOwner is claimed before a stop is sent, so that a lost reply cannot disown it.
	StopOwner Owner `bun:",nullzero"`

	// A command that a person asked for goes out on an observing account too.
	ResumeAskedBy oplog.Actor `bun:",nullzero"`
	StopAskedBy   oplog.Actor `bun:",nullzero"`
	// ResumeIfStopped is a person's resume that waits for the card's status to be read.
	ResumeIfStopped bool
	// Sent is our last command that the carrier did not refuse, and SentReason the hold behind it.
	Sent       Command   `bun:",nullzero"`
	SentReason Hold      `bun:",nullzero"`
	SentAt     time.Time `bun:",nullzero"`
	Progress   Progress  `bun:",nullzero"`
	// SentUnconfirmed is set until the carrier accepts that command, or the card is seen to have followed it.
	SentUnconfirmed bool
	// Failing is the command that has failed Failures times.
	Failing       Command `bun:",nullzero"`
	Failures      int
	RetryAt       time.Time    `bun:",nullzero"`
	LastError     string       `bun:",nullzero"`
	LastErrorKind carrier.Kind `bun:",nullzero"`
	NeedsPerson   bool
	Precedence

	State State
}

// Cause returns the hold for which the card should be stopped, or blank if it should run.
func (s *Service) Cause() Hold {
	switch {
	case s.Holds.Has(Manual):
		return Manual
	case !s.ExemptUntil.IsZero():
		return ""
	case s.Holds.Has(CardLimit):
		return CardLimit
	case s.Holds.Has(Quota):
		return Quota
	case s.Holds.Has(NoPackage):
		return NoPackage
	default:
		return ""
	}
}

// CauseBesidesManual is the Cause that a resume by hand would leave. Only an exemption gets round it.
func (s *Service) CauseBesidesManual() Hold {
	resumed := *s
	resumed.Holds = s.Holds.With(Manual, false)
	return resumed.Cause()
}

// Adoptable reports whether the carrier has the card stopped, and that stop is neither ours nor adopted yet.
func (s *Service) Adoptable() bool { return s.CarrierState == carrier.Stopped && s.StopOwner == "" }

// Settle works out the holds that follow from the packages, and the state that
// follows from the holds. It returns when the clock alone would next change them.
func (s *Service) Settle(supply Supply, grace time.Duration, now time.Time) (dueAt time.Time) {
	s.Supply = supply
	if supply != NoSupply {
		s.LapsedAt = time.Time{}
		s.OverStockBytes = 0
	}
	if !s.ExemptUntil.After(now) {
		s.ExemptUntil = time.Time{}
	}
	graceEnd := s.LapsedAt.Add(grace)
	lapsed := !s.LapsedAt.IsZero()
	s.Holds = s.Holds.With(Quota, supply == Spent).With(NoPackage, lapsed && !graceEnd.After(now) || s.OverStockBytes > 0)

	if s.StopOwner == Adopted && supply.HasDataLeft() {
		s.StopOwner = Us
	}
	if s.Cause() != "" {
		s.ResumeIfStopped = false
	}
	resumeAwaited := s.Cause() == "" && (s.Network == NetworkStopped || s.ResumeIfStopped || s.ActivationDue())
	if !resumeAwaited && !s.inTrialStop() {
		s.ResumeAskedBy = oplog.System
	}
	s.forgetPastFailures()
	s.State = s.state()

	if lapsed && graceEnd.After(now) {
		dueAt = graceEnd
	}
	return clock.Earliest(dueAt, s.ExemptUntil)
}

func (s *Service) state() State {
	held := s.Cause() != ""
	switch stopped := s.Network == NetworkStopped; {
	case stopped && !s.RetiredAt.IsZero() && s.Progress == "":
		return Retired
	case stopped && (held || s.StopOwner == Adopted):
		return Stopped
	case stopped && s.StopOwner == Us:
		return Resuming
	case stopped:
		return FoundStopped
	case s.CarrierState == carrier.Inactive:
		return Inactive
	case held:
		return Stopping
	case s.Network == NetworkRunning:
		return Running
	default:
		return Unknown
	}
}
