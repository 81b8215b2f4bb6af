// Package docs is the manual, embedded so that the console can serve it. Only the
// wiring imports it, so that an edit of a page recompiles nothing else.
package docs

import "embed"

// Files has the pages, their pictures and the sample files.
//
//go:embed *.md */*
var Files embed.FS
