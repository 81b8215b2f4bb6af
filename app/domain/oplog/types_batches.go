package oplog

// What staff do with batches. The target is the batch's id.
var (
	BatchStarted   = define("batch_started")
	BatchCancelled = define("batch_cancelled")
)
