package postgres

import (
	"context"
	"fmt"
	"path/filepath"
)

// Client returns the path of a program such as pg_dump, in the oldest installed version
// that can work with a server. A newer one writes statements that the server may not know.
func Client(ctx context.Context, program string, serverMajor int) (string, error) {
	return defaultSources().client(ctx, program, serverMajor)
}

func (s sources) client(ctx context.Context, program string, serverMajor int) (string, error) {
	best, bestMajor, found := "", 0, "is not installed"
	for _, bin := range s.bins() {
		switch major, err := (tools{bin: bin}).version(ctx, program); {
		case err != nil:
		case major < serverMajor:
			found = fmt.Sprintf("is of version %d, which is too old", major)
		case best == "" || major <= bestMajor: // Of two alike the later wins, since on PATH it may be a wrapper.
			best, bestMajor = filepath.Join(bin, program), major
		}
	}
	if best == "" {
		return "", fmt.Errorf("%s %s: install PostgreSQL's client programs, version %d or later "+
			"(on Debian or Ubuntu, `apt-get install postgresql-client-%[3]d`; elsewhere, put their bin folder on PATH)", program, found, serverMajor)
	}
	return best, nil
}
