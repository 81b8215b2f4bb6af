package oplog

// What happens to users and API tokens. Target is the name, and Reason the role where one is given.
var (
	UserAdded       = define("user_added")
	RoleChanged     = define("role_changed")
	UserDisabled    = define("user_disabled")
	UserEnabled     = define("user_enabled")
	PasswordChanged = define("password_changed")
	PasswordReset   = define("password_reset")
	TokenCreated    = define("token_created")
	TokenRevoked    = define("token_revoked")
)
