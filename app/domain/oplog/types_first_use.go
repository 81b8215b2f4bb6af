package oplog

// What happens to a package that waits. Each start is followed by Activated.
var (
	// AwaitsFirstUse has the last second of the silent period as Until.
	AwaitsFirstUse = define("awaits_first_use")
	// FirstUsed has the traffic since the wait began as AmountBytes.
	FirstUsed         = define("first_used")
	SilentPeriodEnded = define("silent_period_ended")
	StartedByHand     = define("started_by_hand")
	// FirstUseUndone is a package that waits again, since the traffic that started it was credited.
	FirstUseUndone = define("first_use_undone")
)
