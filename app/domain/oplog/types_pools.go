package oplog

// What happens to pools. Target is the pool on a card's entry, and how many cards on the pool's.
var (
	PoolAdded  = define("pool_added")
	PoolEdited = define("pool_edited")
	JoinedPool = define("joined_pool")
	LeftPool   = define("left_pool")
	PoolGained = define("pool_gained")
	PoolLost   = define("pool_lost")
	// SharesOrdered has the order of joining cards as its Target.
	SharesOrdered = define("shares_ordered")
)
