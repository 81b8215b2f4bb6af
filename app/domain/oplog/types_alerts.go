package oplog

// What staff do about alerts, channels and clean-up, and what befalls a channel.
var (
	AlertAcknowledged = define("alert_acknowledged")
	AlertRuleEdited   = define("alert_rule_edited")
	ChannelAdded      = define("channel_added")
	ChannelEdited     = define("channel_edited")
	ChannelRemoved    = define("channel_removed")
	ChannelTested     = define("channel_tested")
	ChannelGone       = define("channel_gone")
	DeliveryFailed    = define("delivery_failed")
	DeliveryResent    = define("delivery_resent")
	RetentionEdited   = define("retention_edited")
	CleanUpStarted    = define("clean_up_started")
)
