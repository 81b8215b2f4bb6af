// Package diagnosis finds out why a card's device is offline (诊断): its checks, how each answer is judged, and the runs that are kept.
package diagnosis

import (
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/hold"
)

// Name says what a check looks at. The names are part of the API.
type Name string

// The checks.
const (
	Holds       Name = "holds"
	Status      Name = "status"
	RealName    Name = "real_name"
	Binding     Name = "binding"
	DataService Name = "data_service"
	Power       Name = "power"
	Session     Name = "session"
	LastTraffic Name = "last_traffic"
)

// Names lists them in order. An earlier failure causes the later ones, so it is the one to cure.
var Names = []Name{Holds, Status, RealName, Binding, DataService, Power, Session, LastTraffic}

// Result is how a check came out.
type Result string

// The results.
const (
	Pass    Result = "pass"
	Fail    Result = "fail"
	Unknown Result = "unknown"
)

// Finding is what a check found. The findings are part of the API.
type Finding string

// The findings, by check. The last five can be those of any check.
const (
	NoHold  Finding = "no_hold"
	Exempt  Finding = "exempt"
	Held    Finding = "held"
	Retired Finding = "retired"

	Running         Finding = "running"
	ActivatesItself Finding = "activates_itself"
	Stopped         Finding = "stopped"
	Inactive        Finding = "inactive"
	Cancelled       Finding = "cancelled"

	Registered   Finding = "registered"
	Unregistered Finding = "unregistered"
	Together     Finding = "together"
	Separated    Finding = "separated"
	DataOn       Finding = "data_on"
	DataOff      Finding = "data_off"
	PoweredOn    Finding = "powered_on"
	PoweredOff   Finding = "powered_off"
	Online       Finding = "online"
	Offline      Finding = "offline"

	CounterRising Finding = "counter_rising"
	RecentTraffic Finding = "recent_traffic"
	OldTraffic    Finding = "old_traffic"
	NoTrafficYet  Finding = "no_traffic_yet"

	NotOffered  Finding = "not_offered"
	SwitchedOff Finding = "switched_off"
	NoAnswer    Finding = "no_answer"
	Interrupted Finding = "interrupted"
	// Awaited is a check of a run that is under way.
	Awaited Finding = "awaited"
)

// The findings of each result.
var (
	Passes   = []Finding{NoHold, Exempt, Running, ActivatesItself, Registered, Together, DataOn, PoweredOn, Online, CounterRising, RecentTraffic}
	Failures = []Finding{Held, Retired, Stopped, Inactive, Cancelled, Unregistered, Separated, DataOff, PoweredOff, Offline, OldTraffic}
	Unknowns = []Finding{NoTrafficYet, NotOffered, SwitchedOff, NoAnswer, Interrupted, Awaited}
)

// Check is one result of a run. Most fields are empty on most checks.
type Check struct {
	Name    Name      `json:"name"`
	At      time.Time `json:"at"`
	Finding Finding   `json:"finding"`

	Hold    hold.Hold    `json:"hold,omitempty"`
	Reasons hold.Reasons `json:"reasons,omitempty"`
	APNs    []string     `json:"apns,omitempty"`
	IP      string       `json:"ip,omitempty"`
	// Since is the last day with traffic, or the reading that the counter has risen from.
	Since time.Time `json:"since,omitzero"`
	// Error is the carrier's own text, which only staff may see.
	Error     string       `json:"error,omitempty"`
	ErrorKind carrier.Kind `json:"error_kind,omitempty"`
}

// Result sorts the check's finding.
func (c Check) Result() Result {
	switch {
	case slices.Contains(Passes, c.Finding):
		return Pass
	case slices.Contains(Failures, c.Finding):
		return Fail
	default:
		return Unknown
	}
}

// forCustomer leaves out what is between the carrier and us, such as our arrears.
func (c Check) forCustomer() Check {
	c.Reasons = c.Reasons.ForCustomer()
	c.Error = ""
	c.ErrorKind = ""
	return c
}
