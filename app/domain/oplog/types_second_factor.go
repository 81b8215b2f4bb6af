package oplog

// What happens to second factors. Target is the user.
var (
	SecondFactorEnrolled = define("second_factor_enrolled")
	SecondFactorRemoved  = define("second_factor_removed")
	SecondFactorReset    = define("second_factor_reset")
	// SecondFactorGuessed is a run of wrong codes from somebody who knows the password.
	SecondFactorGuessed    = define("second_factor_guessed")
	SecondFactorRuleEdited = define("second_factor_rule_edited")
	RecoveryCodeUsed       = define("recovery_code_used")
	RecoveryCodesReplaced  = define("recovery_codes_replaced")
)
