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

// WillRenew reports whether a renewal is planned, and none of its tries has failed.
func (a *Automatic) WillRenew() bool { return !a.RenewAt.IsZero() && !a.RenewalFailing() }

// WillRenewSQL is WillRenew as a condition on holders.
const WillRenewSQL = "renew_at is not null and renewal_failure is null"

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
	ErrNoCards       = fault.Conflict("error.renewal_no_cards")
	ErrQueued        = fault.Conflict("error.renewal_queued")
	ErrNoPackage     = fault.Conflict("error.renewal_no_package")
)

// Cards counts a holder's cards. Those that are Retired are not among those StoppedByHand.
type Cards struct{ All, Retired, StoppedByHand int64 }

// Add counts one more.
func (c *Cards) Add(card *hold.Service) {
	c.All++
	switch {
	case !card.RetiredAt.IsZero():
		c.Retired++
	case card.Holds.Has(hold.Manual):
		c.StoppedByHand++
	}
}

// Skip returns why a holder with these cards is passed over, by hand and automatically alike, or nil.
// A device or a pool is renewed for as long as one of its cards could use the package.
func Skip(cards Cards, queued bool) *fault.Error {
	switch {
	case cards.All == 0:
		return ErrNoCards
	case cards.Retired == cards.All:
		return ErrRetired
	case cards.StoppedByHand+cards.Retired == cards.All:
		return ErrStoppedByHand
	case queued:
		return ErrQueued
	default:
		return nil
	}
}
