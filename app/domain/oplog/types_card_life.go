package oplog

// What happens to a card at its carrier, beside stops and resumes.
var (
	CardActivated       = define("card_activated")
	CardActivationAsked = define("card_activation_asked")
	// CardCancelled has an Actor when staff, and not a status check, vouched for it.
	CardCancelled = define("card_cancelled")
	Unretired     = define("unretired")
	// Diagnosed has the run's id as its Target, and the finding of its first failed check as its Reason.
	Diagnosed         = define("diagnosed")
	NetworkResetAsked = define("network_reset_asked")
	UnbindAsked       = define("unbind_asked")
	// RepairFailed has the failed request as its Target, and the carrier's message as its Note.
	RepairFailed = define("repair_failed")
)
