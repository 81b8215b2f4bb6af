package oplog

// Type says what an entry records.
type Type string

// Types lists every type, for filters and for checking translations.
var Types []Type

func define(name Type) Type {
	Types = append(Types, name)
	return name
}

// What happens to packages.
var (
	Ordered           = define("ordered")
	Activated         = define("activated")
	Expired           = define("expired")
	Cancelled         = define("cancelled")
	Voided            = define("voided")
	EndedEarly        = define("ended_early")
	Corrected         = define("corrected")
	ActivationFailed  = define("activation_failed")
	ActivationRetried = define("activation_retried")
)

// What happens to a card's counter.
var (
	Anomaly      = define("anomaly")
	SetAside     = define("set_aside")
	Credited     = define("credited")
	CreditUndone = define("credit_undone")
)

// What happens to a card's service.
var (
	HoldSet        = define("hold_set")
	HoldLifted     = define("hold_lifted")
	Stopped        = define("stopped")
	Resumed        = define("resumed")
	FoundStopped   = define("found_stopped")
	FoundRunning   = define("found_running")
	CommandFailed  = define("command_failed")
	CommandRetried = define("command_retried")
	ResumeAsked    = define("resume_asked")
	Exempted       = define("exempted")
	ExemptionEnded = define("exemption_ended")
	Adopted        = define("adopted")
	Verified       = define("verified")
)

// What happens to cards and devices.
var (
	CardAdded    = define("card_added")
	DeviceAdded  = define("device_added")
	Edited       = define("edited")
	Tagged       = define("tagged")
	Untagged     = define("untagged")
	Noted        = define("noted")
	JoinedDevice = define("joined_device")
	LeftDevice   = define("left_device")
	GainedCard   = define("gained_card")
	LostCard     = define("lost_card")
	Moved        = define("moved")
	Retired      = define("retired")
	ReplacedBy   = define("replaced_by")
	Replaces     = define("replaces")
)

// What happens to the catalogue and the carrier accounts.
var (
	PackageAdded     = define("package_added")
	PackageEdited    = define("package_edited")
	PackageWithdrawn = define("package_withdrawn")
	PackageRestored  = define("package_restored")
	AccountAdded     = define("account_added")
	AccountEdited    = define("account_edited")
	EnforcementOn    = define("enforcement_on")
	EnforcementOff   = define("enforcement_off")
	BrakeReleased    = define("brake_released")
	DoubtBegan       = define("doubt_began")
	DoubtEnded       = define("doubt_ended")
	FiguresAccepted  = define("figures_accepted")
	SettingsEdited   = define("settings_edited")
)
