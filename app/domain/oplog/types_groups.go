package oplog

// What happens to the carrier's groups. Target is the group, or the account whose groups are read again.
var (
	GroupListed     = define("group_listed")
	GroupRemoved    = define("group_removed")
	GroupsRefreshed = define("groups_refreshed")
	// GroupRunaway is about the card that a search of its group found.
	GroupRunaway = define("group_runaway")
	// GroupUnexplained is a search that read every card and found no cause.
	GroupUnexplained = define("group_unexplained")
)
