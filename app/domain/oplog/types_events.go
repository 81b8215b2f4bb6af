package oplog

// What a shop wants to tell its customer. UsageID is the package.
var (
	WarningReached = define("warning_reached")
	DataUsedUp     = define("data_used_up")
	// EndingSoon is a package that ends within seven days, with nothing queued. Until is its expiry.
	EndingSoon = define("ending_soon")
)

// What happens to webhook subscriptions. Target is the name.
var (
	WebhookAdded          = define("webhook_added")
	WebhookEdited         = define("webhook_edited")
	WebhookRemoved        = define("webhook_removed")
	WebhookTested         = define("webhook_tested")
	WebhookSecretReplaced = define("webhook_secret_replaced")
	WebhookRetried        = define("webhook_retried")
	WebhookReplayed       = define("webhook_replayed")
	WebhookGone           = define("webhook_gone")
)
