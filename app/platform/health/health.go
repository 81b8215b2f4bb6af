// Package health knows of SimDesk's own failures: its internal errors, whether
// its database can be written, and how full the disk is. A process keeps what it
// knows in memory first, so that it can tell of a database that takes no writes.
//
// It has no figure on the program's work. Those are recorded by timing and read by stats.
package health

import (
	"sync"

	"golang.org/x/sync/singleflight"
)

// Tracker is what one process knows. Its zero value is ready for use.
type Tracker struct {
	// DatabaseFolder is where a managed PostgreSQL keeps its files. It is set
	// before any work is done, and stays blank for an external one.
	DatabaseFolder string

	probes singleflight.Group
	// saving keeps two callers from saving the same errors.
	saving sync.Mutex

	mu      sync.Mutex
	unsaved map[Source]Errors
	// sawDiskFull is set from a write that failed for lack of space, until a probe has put that on record.
	sawDiskFull bool
	// probed is what the last probe found.
	probed Problem
	// awayProbes counts the probes in a row that found the database Away.
	awayProbes int
}
