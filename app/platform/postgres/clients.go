package postgres

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
)

// Client is one installed version of a program such as pg_dump.
type Client struct {
	Path  string
	Major int
}

// Clients lists the installed versions of a program, oldest first.
func Clients(ctx context.Context, program string) []Client {
	return defaultSources().clients(ctx, program)
}

func (s sources) clients(ctx context.Context, program string) (found []Client) {
	paths := make(map[int]string)
	for _, bin := range s.bins() {
		// Of two alike the later wins, since on PATH it may be a wrapper.
		if major, err := (tools{bin: bin}).version(ctx, program); err == nil {
			paths[major] = filepath.Join(bin, program)
		}
	}
	for _, major := range slices.Sorted(maps.Keys(paths)) {
		found = append(found, Client{Path: paths[major], Major: major})
	}
	return found
}
