package commission

import (
	"time"

	"simdesk/app/carrier"
)

// Call names one read-only call of a check.
type Call string

// The calls.
const (
	SignIn         Call = "sign_in"
	Usage          Call = "usage"
	Status         Call = "status"
	RealName       Call = "real_name"
	DayEnd         Call = "day_end"
	Closing        Call = "closing"
	BatchStatus    Call = "batch_status"
	Identity       Call = "identity"
	Groups         Call = "groups"
	GroupUsage     Call = "group_usage"
	GroupAllowance Call = "group_allowance"
	GroupMembers   Call = "group_members"
	Binding        Call = "binding"
	DataService    Call = "data_service"
	Power          Call = "power"
	Session        Call = "session"
)

// Finding is what one call answered, as SimDesk understood it. Most fields are empty on most findings.
type Finding struct {
	Call Call `json:"call"`
	// Empty is set when the carrier answered with nothing to read, which proves nothing.
	Empty bool `json:"empty,omitempty"`
	// Bytes were used from From until Until. For an allowance they are its size.
	Bytes int64     `json:"bytes,omitempty"`
	From  time.Time `json:"from,omitzero"`
	Until time.Time `json:"until,omitzero"`

	State   carrier.State        `json:"state,omitempty"`
	Reasons []carrier.StopReason `json:"reasons,omitempty"`
	// Yes answers a call that asks whether the card is registered, separated, switched on or online.
	Yes   bool `json:"yes,omitempty"`
	Count int  `json:"count,omitempty"`
	// Names are the group, number, APNs or address that the answer gave.
	Names []string `json:"names,omitempty"`

	Error     string       `json:"error,omitempty"`
	ErrorKind carrier.Kind `json:"error_kind,omitempty"`
}

// Failed reports whether the call was refused, unanswered or not understood.
func (f Finding) Failed() bool { return f.Error != "" }

// Trial is the stop and resume of a check.
type Trial struct {
	Stage Stage `json:"stage"`
	// StoppedAt is when the carrier accepted the stop.
	StoppedAt time.Time `json:"stopped_at,omitzero"`
	// Refusals counts the resumes that the carrier refused. The cool-down is longer than
	// RefusedAfter, when the last of them was sent, and no longer than AcceptedAfter.
	Refusals      int           `json:"refusals,omitempty"`
	RefusedAfter  time.Duration `json:"refused_after,omitempty"`
	AcceptedAfter time.Duration `json:"accepted_after,omitempty"`
	// Setting is the cool-down that the account had.
	Setting time.Duration `json:"setting"`

	Error     string       `json:"error,omitempty"`
	ErrorKind carrier.Kind `json:"error_kind,omitempty"`
}

// SettingTooShort reports whether the carrier refused a resume that the account's setting allows.
func (t *Trial) SettingTooShort() bool {
	return t.Stage == Resumed && t.Refusals > 0 && t.RefusedAfter >= t.Setting
}

// Stage is how far a trial has come.
type Stage string

// The stages.
const (
	Planned Stage = "planned"
	// Unfit is a card that was not running freely, and got no command.
	Unfit Stage = "unfit"
	// NotStopped is a stop that is known to have changed nothing.
	NotStopped Stage = "not_stopped"
	// Waiting lasts from the stop until the card is seen running again. If the check ends in it, the workers resume the card.
	Waiting Stage = "waiting"
	Resumed Stage = "resumed"
	// ResumedElsewhere is a card that runs again with no resume of ours, so nothing was measured.
	ResumedElsewhere Stage = "resumed_elsewhere"
	// Held is a card that was given a hold meanwhile, and stays stopped for that.
	Held Stage = "held"
)

// Stages lists them.
var Stages = []Stage{Planned, Unfit, NotStopped, Waiting, Resumed, ResumedElsewhere, Held}
