package oplog

// What happens to a customer. Target is its name. A card or device that changes hands is Edited.
var (
	CustomerAdded  = define("customer_added")
	CustomerEdited = define("customer_edited")
	// CustomerMerged has in its Changes the name that became an alias.
	CustomerMerged = define("customer_merged")
)
