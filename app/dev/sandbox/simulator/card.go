package simulator

import (
	"regexp"
	"time"

	"simdesk/app/carrier"
)

// MaxUsageBytes is the highest counter that a card can have.
const MaxUsageBytes = 1 << 51

var iccidShape = regexp.MustCompile(`^[0-9A-Za-z]{1,32}$`)

// Card is a SIM as its carrier sees it.
type Card struct {
	ICCID string `json:"iccid" bun:"iccid,pk"`
	// MSISDN is blank until it is set, or a call needs one that Config.MSISDNOf does not know.
	MSISDN     string  `json:"msisdn" bun:"msisdn"`
	GroupID    string  `json:"group"`
	UsageBytes int64   `json:"usage_bytes"`
	Figures    Figures `json:"figures,omitzero" bun:"type:jsonb"`
	// Unlisted leaves the card out of day-end figures, closing figures and batches of states.
	Unlisted bool `json:"unlisted"`
	// BytesPerHour is the pace at which Live adds usage.
	BytesPerHour int64 `json:"bytes_per_hour"`
	RealName     bool  `json:"real_name"`
	Stopped      bool  `json:"stopped"`
	// StopReason is why it is stopped. Empty means at the customer's request,
	// and a card that is stopped for any other reason cannot be resumed.
	StopReason carrier.StopReason `json:"stop_reason"`
	Cancelled  bool               `json:"cancelled"`
	// Inactive is a card that has yet to be activated, from its Stage. It takes no stop.
	Inactive bool  `json:"inactive"`
	Stage    Stage `json:"stage"`
	// PoweredOff and Offline describe its device, and DataOff the carrier's data switch.
	PoweredOff bool `json:"powered_off"`
	Offline    bool `json:"offline"`
	DataOff    bool `json:"data_off"`
	// NetworkResetAt is the last network reset, on the simulator's clock.
	NetworkResetAt time.Time `json:"network_reset_at,omitzero" bun:",nullzero"`
	// Transferred is a card that now belongs to another customer.
	Transferred bool `json:"transferred"`
	// Failing makes every call fail for this card alone.
	Failing bool `json:"failing"`
	// StopCalls, ResumeCalls and ActivateCalls count what arrived, refused calls included.
	StopCalls     int `json:"stop_calls"`
	ResumeCalls   int `json:"resume_calls"`
	ActivateCalls int `json:"activate_calls"`
	// ChangedAt is the last stop or resume, on the simulator's clock.
	ChangedAt     time.Time `json:"changed_at,omitzero" bun:",nullzero"`
	CoolDownUntil time.Time `json:"cool_down_until,omitzero" bun:",nullzero"`
	// BeforeResetBytes is what the counter lost at ResetAt, which is real time.
	BeforeResetBytes int64     `json:"-"`
	ResetAt          time.Time `json:"-" bun:",nullzero"`
}

// NewCard is a card that nobody has touched: running, verified and unused.
func NewCard(iccid string) Card { return Card{ICCID: iccid, RealName: true} }

// lowerCounter remembers a higher counter, from which a late reset carries on.
func (c *Card) lowerCounter(to int64) {
	if to < c.UsageBytes {
		c.BeforeResetBytes = c.UsageBytes
		c.ResetAt = time.Now()
		c.UsageBytes = to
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
type stateWords struct{ running, stopped, awaiting, inTest, inStock, cancelled string }

func (c *Card) state(words stateWords) string {
	switch {
	case c.Cancelled:
		return words.cancelled
	case c.Inactive && c.Stage == InTest:
		return words.inTest
	case c.Inactive && c.Stage == InStock:
		return words.inStock
	case c.Inactive:
		return words.awaiting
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
	c.countCommand(stop)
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

func (c *Card) countCommand(stop bool) {
	if stop {
		c.StopCalls++
	} else {
		c.ResumeCalls++
	}
}
