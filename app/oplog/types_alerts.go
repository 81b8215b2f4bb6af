package oplog

// What staff do about alerts, channels and clean-up.
var (
	AlertAcknowledged = define("alert_acknowledged")
	AlertRuleEdited   = define("alert_rule_edited")
	ChannelAdded      = define("channel_added")
	ChannelEdited     = define("channel_edited")
	ChannelRemoved    = define("channel_removed")
	ChannelTested     = define("channel_tested")
	RetentionEdited   = define("retention_edited")
	CleanUpStarted    = define("clean_up_started")
)
