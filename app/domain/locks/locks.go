// Package locks lists the product's advisory locks, so that no two collide.
package locks

import "simdesk/app/platform/store"

// Add a lock at the end: during an upgrade, two versions of the program must agree on the numbers.
const (
	// CallClaims is held while a worker claims carrier calls, or an account's credentials change.
	CallClaims = store.LockMigrations + 1 + iota
	// CardCounts is held while the counts of cards are folded.
	CardCounts
	// Staff is held while a user is changed.
	Staff
	// Batch is taken with a batch's id, by the worker that runs it.
	Batch
	// SalesTotals is held while the changes to the sales are folded.
	SalesTotals
)
