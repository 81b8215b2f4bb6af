// Package carrier is the contract between SimDesk and a mobile operator's API.
// Each operator has an adapter in a package below this one.
package carrier

import (
	"context"
	"strings"
	"time"
)

// Gateway talks to one carrier account. It is safe for concurrent use, and
// every error that it returns is an *Error.
type Gateway interface {
	// Test proves that the carrier is reachable and accepts the credentials.
	Test(ctx context.Context) error
	// Counters reads at most Adapter.CountersPerCall cards, and answers for each, in order.
	Counters(ctx context.Context, cards []Card) []Counter
	Status(ctx context.Context, card Card) (Status, error)
	// RealName reports whether the card's user is registered.
	RealName(ctx context.Context, card Card) (bool, error)
	// Stop and Resume succeed when the card ends up in that state, whoever put
	// it there. After a refused or unanswered request they read its status.
	Stop(ctx context.Context, card Card) (Change, error)
	Resume(ctx context.Context, card Card) (Change, error)
}

// Card holds the keys by which carriers address a SIM.
type Card struct {
	ICCID  string
	MSISDN string
}

// HasNumber reports whether the card has an MSISDN, in digits.
func (c Card) HasNumber() bool { return c.MSISDN != "" && strings.Trim(c.MSISDN, "0123456789") == "" }

// ICCIDs lists the cards' ICCIDs, in order.
func ICCIDs(cards []Card) []string {
	iccids := make([]string, len(cards))
	for i, card := range cards {
		iccids[i] = card.ICCID
	}
	return iccids
}

// MSISDNs lists the cards' numbers, in order.
func MSISDNs(cards []Card) []string {
	numbers := make([]string, len(cards))
	for i, card := range cards {
		numbers[i] = card.MSISDN
	}
	return numbers
}

// Counter is one card's traffic as the carrier counts it, or the reason that there is none.
type Counter struct {
	// Bytes is what the card has used so far in the carrier's billing cycle.
	Bytes int64
	// At is when the figure was true. Zero means when it was requested.
	At time.Time
	// Status and RealName are nil unless the same call gave them. See Abilities.
	Status   *Status
	RealName *bool
	Err      error
}

// State is a card's state at the carrier.
type State string

// The states that SimDesk tells apart.
const (
	Running State = "running"
	Stopped State = "stopped"
	// Inactive is a card that is in stock, in test or awaiting activation.
	Inactive State = "inactive"
	// Cancelled is final: the carrier has withdrawn the number.
	Cancelled State = "cancelled"
)

// StopReason is why the carrier says that a card is stopped.
type StopReason string

// The reasons that carriers give.
const (
	ReasonRequested     StopReason = "requested"
	ReasonProductEnded  StopReason = "product_ended"
	ReasonDeviceChanged StopReason = "device_changed"
	ReasonManagement    StopReason = "management"
	ReasonCredit        StopReason = "credit"
	ReasonOutOfRegion   StopReason = "out_of_region"
	ReasonForced        StopReason = "forced"
	ReasonNoRealName    StopReason = "no_real_name"
	// ReasonRetired is a card that was set aside in the carrier's portal, where that can be undone.
	ReasonRetired StopReason = "retired"
	// ReasonNumberPassed is a SIM whose number another has taken over.
	ReasonNumberPassed StopReason = "number_passed"
	// ReasonOther is a cause on the carrier's side that has no name above.
	ReasonOther StopReason = "other"
)

// Status is what the carrier says about a card.
type Status struct {
	State State
	// Reasons is empty unless the card is stopped and the carrier says why.
	Reasons []StopReason
	// ActivatesItself is set on an Inactive card that is known to become Running with its first traffic.
	ActivatesItself bool
}

// Change is the outcome of a stop or resume that succeeded.
type Change struct {
	Status Status
	// Already is set when the carrier refused the request and the card was in
	// that state anyway, so this request was not the cause. A card that is
	// cancelled, or not yet active, counts as already stopped.
	Already bool
}
