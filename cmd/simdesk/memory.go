package main

import (
	"os"
	"runtime/debug"
)

// memoryLimit leaves room under 256 MB for the program's own code. It includes the headroom, which takes no memory.
const memoryLimit = 200<<20 + headroom

// limitMemory has the collector run sooner as a serving process nears 256 MB. GOMEMLIMIT sets another limit.
func limitMemory() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimit)
	}
}
