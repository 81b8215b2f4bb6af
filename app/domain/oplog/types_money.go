package oplog

// What happens to a customer's money. Target is the customer's name, and Changes has its balance or price.
var (
	PaymentRecorded = define("payment_recorded")
	BalanceAdjusted = define("balance_adjusted")
	BalanceLow      = define("balance_low")
	PriceSet        = define("price_set")
)
