package oplog

// What happens to a holder's automatic renewal. The reason of a failure is a renewal.Failure.
var (
	AutoRenewOn   = define("auto_renew_on")
	AutoRenewOff  = define("auto_renew_off")
	RenewalFailed = define("renewal_failed")
)
