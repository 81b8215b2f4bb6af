// Package migrations embeds the schema. A released file is never edited: a
// change is a new file with a higher number.
package migrations

import "embed"

// Files holds the numbered migrations, in goose's format.
//
//go:embed *.sql
var Files embed.FS
