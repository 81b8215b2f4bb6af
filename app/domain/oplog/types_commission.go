package oplog

// Commissioning an account. Each has the account's code as its Target.
var (
	// CarrierChecked has the card as its subject.
	CarrierChecked = define("carrier_checked")
	// TrialStopAsked is a check's stop of a card, which is resumed as soon as the carrier allows.
	TrialStopAsked = define("trial_stop_asked")
	// These two have the ability as their Reason, and the first has the carrier's message as its Note.
	AbilitySwitchedOff = define("ability_switched_off")
	AbilitySwitchedOn  = define("ability_switched_on")
)
