package oplog

// What operators do to the polling. Target is the policy, kind of check or account.
var (
	PolicyAdded        = define("policy_added")
	PolicyEdited       = define("policy_edited")
	PolicyMoved        = define("policy_moved")
	PolicyDeleted      = define("policy_deleted")
	ConcurrencyChanged = define("concurrency_changed")
	BudgetChanged      = define("budget_changed")
	PollingPaused      = define("polling_paused")
	PollingContinued   = define("polling_continued")
)
