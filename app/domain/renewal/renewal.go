// Package renewal says which holders are renewed (续费), and when an automatic renewal (自动续费) is tried.
package renewal

import (
	"time"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/hold"
	"simdesk/app/platform/fault"
)

// MaxPeriods is how many times over one renewal may order its package.
const MaxPeriods = 36

// minDays is the length of the shortest package that is renewed automatically.
const minDays = 7

// Automatic is where a holder's automatic renewal stands.
type Automatic struct {
	AutoRenew bool
	// RenewAt is the next try. It is zero when there is nothing to renew, or the tries are spent.
	RenewAt time.Time `bun:",nullzero"`
	// RenewalUsageID is the main package whose renewal was last tried. Unless there is a RenewalFailure
	// it was ordered, and so is not ordered again, whatever becomes of that order.
	RenewalUsageID int64   `bun:",nullzero"`
	RenewalFailure Failure `bun:",nullzero"`
}

// RenewalFailing reports whether a renewal is wanted, and could not be ordered.
func (a *Automatic) RenewalFailing() bool { return a.RenewalFailure != "" }

// Renewed reports whether the renewal of a main package has been ordered automatically.
func (a *Automatic) Renewed(usageID int64) bool {
	return a.RenewalUsageID == usageID && !a.RenewalFailing()
}

// Failure is why an automatic renewal could not be ordered. The names are part of the API.
type Failure string

// The failures.
const (
	Withdrawn    Failure = "package_withdrawn"
	Withheld     Failure = "package_withheld"
	ShortOfMoney Failure = "short_of_money"
	QueueFull    Failure = "queue_full"
	// Other is an error of SimDesk's own, or a refusal that has no name here.
	Other Failure = "other"
)

// Failures lists them.
var Failures = []Failure{Withdrawn, Withheld, ShortOfMoney, QueueFull, Other}

// FailureOf names an order's refusal.
func FailureOf(refusal *fault.Error) Failure {
	for _, failure := range Failures {
		if refusal.Key == "error."+string(failure) {
			return failure
		}
	}
	return Other
}

// LongEnough reports whether a main package is renewed automatically: it lasts a week or more.
func LongEnough(terms *catalog.Terms) bool {
	return terms.Calendar == catalog.NaturalMonth || terms.Duration >= minDays
}

// The reasons for which a holder is not renewed.
var (
	ErrRetired       = fault.Conflict("error.renewal_retired")
	ErrStoppedByHand = fault.Conflict("error.renewal_stopped_by_hand")
	ErrQueued        = fault.Conflict("error.renewal_queued")
	ErrNoPackage     = fault.Conflict("error.renewal_no_package")
)

// Skip returns why a holder with these cards is passed over, by hand and automatically alike, or nil.
// A device is renewed for as long as one of its cards could use the package.
func Skip(cards []*hold.Service, queued bool) *fault.Error {
	var retired, stopped int
	for _, card := range cards {
		switch {
		case !card.RetiredAt.IsZero():
			retired++
		case card.Holds.Has(hold.Manual):
			stopped++
		}
	}
	switch {
	case retired > 0 && retired == len(cards):
		return ErrRetired
	case stopped > 0 && stopped+retired == len(cards):
		return ErrStoppedByHand
	case queued:
		return ErrQueued
	default:
		return nil
	}
}
