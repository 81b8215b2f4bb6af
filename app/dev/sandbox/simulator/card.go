package simulator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"simdesk/app/carrier"
)

// ErrInvalid marks a refused setting. The error's text names the field.
var ErrInvalid = errors.New("invalid")

// MaxUsageBytes is the highest counter that a card can have.
const MaxUsageBytes = 1 << 51

var iccidShape = regexp.MustCompile(`^[0-9A-Za-z]{1,32}$`)

// Card is a SIM as its carrier sees it.
type Card struct {
	ICCID      string `json:"iccid" bun:"iccid,pk"`
	UsageBytes int64  `json:"usage_bytes"`
	// BytesPerHour is the pace at which Table.Advance adds usage.
	BytesPerHour int64 `json:"bytes_per_hour"`
	RealName     bool  `json:"real_name"`
	Stopped      bool  `json:"stopped"`
	// StopReason is why it is stopped. Empty means at the customer's request,
	// and a card that is stopped for any other reason cannot be resumed.
	StopReason carrier.StopReason `json:"stop_reason"`
	Cancelled  bool               `json:"cancelled"`
	// Inactive is a card that awaits activation. It takes no stop or resume.
	Inactive bool `json:"inactive"`
	// Transferred is a card that now belongs to another customer.
	Transferred bool `json:"transferred"`
	// Failing makes every call fail for this card alone.
	Failing bool `json:"failing"`
	// StopCalls and ResumeCalls count what arrived, refused calls included.
	StopCalls   int `json:"stop_calls"`
	ResumeCalls int `json:"resume_calls"`
	// ChangedAt is the last stop or resume, on the simulator's clock.
	ChangedAt     time.Time `json:"changed_at,omitzero" bun:",nullzero"`
	CoolDownUntil time.Time `json:"cool_down_until,omitzero" bun:",nullzero"`
	// BeforeResetBytes is what the counter lost at ResetAt, which is real time.
	BeforeResetBytes int64     `json:"-"`
	ResetAt          time.Time `json:"-" bun:",nullzero"`
}

// NewCard is a card that nobody has touched: running, verified and unused.
func NewCard(iccid string) Card { return Card{ICCID: iccid, RealName: true} }

// Edit changes the fields that are set.
type Edit struct {
	UsageBytes   *int64              `json:"usage_bytes"`
	BytesPerHour *int64              `json:"bytes_per_hour"`
	RealName     *bool               `json:"real_name"`
	Stopped      *bool               `json:"stopped"`
	StopReason   *carrier.StopReason `json:"stop_reason"`
	Cancelled    *bool               `json:"cancelled"`
	Inactive     *bool               `json:"inactive"`
	Transferred  *bool               `json:"transferred"`
	Failing      *bool               `json:"failing"`
}

// Card returns a card's state. Every ICCID is known.
func (s *Simulator) Card(ctx context.Context, iccid string) (Card, error) {
	if err := checkICCID(iccid); err != nil {
		return Card{}, err
	}
	cards, err := s.Cards.Get(ctx, []string{iccid})
	if err != nil {
		return Card{}, err
	}
	return cards[0], nil
}

// Set changes a card behind its owner's back, so it starts no cool-down.
func (s *Simulator) Set(ctx context.Context, iccid string, edit Edit) (Card, error) {
	if err := cmp.Or(checkICCID(iccid), edit.check()); err != nil {
		return Card{}, err
	}
	now := s.Clock.Now()
	return s.Cards.Update(ctx, iccid, func(card *Card) { edit.apply(card, now) })
}

func checkICCID(iccid string) error {
	if !iccidShape.MatchString(iccid) {
		return fmt.Errorf("%w iccid: use up to 32 letters and digits", ErrInvalid)
	}
	return nil
}

func (e Edit) check() error {
	if e.StopReason != nil && *e.StopReason != "" && oneLinkReasonPositions[*e.StopReason] == 0 {
		return fmt.Errorf("%w stop_reason: no such reason", ErrInvalid)
	}
	return cmp.Or(inRange("usage_bytes", e.UsageBytes, MaxUsageBytes), inRange("bytes_per_hour", e.BytesPerHour, MaxUsageBytes))
}

func inRange[N int | int64 | float64](field string, value *N, most N) error {
	if value == nil || (*value >= 0 && *value <= most) {
		return nil
	}
	return fmt.Errorf("%w %s: use 0 to %v", ErrInvalid, field, most)
}

func (e Edit) apply(card *Card, now time.Time) {
	if e.UsageBytes != nil && *e.UsageBytes < card.UsageBytes {
		card.BeforeResetBytes = card.UsageBytes
		card.ResetAt = time.Now()
	}
	if e.Stopped != nil && *e.Stopped != card.Stopped {
		card.turn(*e.Stopped, now)
	}
	assign(&card.UsageBytes, e.UsageBytes)
	assign(&card.BytesPerHour, e.BytesPerHour)
	assign(&card.RealName, e.RealName)
	assign(&card.Cancelled, e.Cancelled)
	assign(&card.Inactive, e.Inactive)
	assign(&card.Transferred, e.Transferred)
	assign(&card.Failing, e.Failing)
	if card.Stopped {
		assign(&card.StopReason, e.StopReason)
	}
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func (c *Card) turn(stopped bool, now time.Time) {
	c.Stopped = stopped
	c.StopReason = ""
	c.ChangedAt = now
}

// imposed reports whether the carrier, and not its customer, stopped the card.
func (c *Card) imposed() bool {
	return c.Stopped && c.StopReason != "" && c.StopReason != carrier.ReasonRequested
}

// stateWords are a protocol's words for a card's states.
type stateWords struct{ running, stopped, inactive, cancelled string }

func (c *Card) state(words stateWords) string {
	switch {
	case c.Cancelled:
		return words.cancelled
	case c.Inactive:
		return words.inactive
	case c.Stopped:
		return words.stopped
	default:
		return words.running
	}
}

// retired reports whether the card is in the state that Cisco and Unicom call so.
func (c *Card) retired() bool { return c.StopReason == carrier.ReasonRetired }

// verdict is how a carrier takes a call about a card.
type verdict int

const (
	accepted verdict = iota
	unknownCard
	othersCard
	failingCard
	// wrongState is a repeated change, or any change of a card that is cancelled or not yet active.
	wrongState
	imposedStop
	coolingDown
)

// reachable is how the carrier takes any call about the card.
func (c *Card) reachable() verdict {
	switch {
	case c.Failing:
		return failingCard
	case c.Transferred:
		return othersCard
	default:
		return accepted
	}
}

// command carries out a stop or a resume that arrived over the wire.
func (c *Card) command(stop bool, now time.Time, coolDown time.Duration) verdict {
	if stop {
		c.StopCalls++
	} else {
		c.ResumeCalls++
	}
	switch {
	case c.reachable() != accepted:
		return c.reachable()
	case c.Cancelled || c.Inactive || c.Stopped == stop:
		return wrongState
	case c.imposed():
		return imposedStop
	case coolDown > 0 && now.Before(c.CoolDownUntil):
		return coolingDown
	}
	c.turn(stop, now)
	c.CoolDownUntil = now.Add(coolDown)
	return accepted
}
