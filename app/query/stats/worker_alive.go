package stats

import (
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun"
)

// AnyWorkerAlive reports whether some process is working jobs.
func AnyWorkerAlive(ctx context.Context, db bun.IDB) (bool, error) {
	all, err := workers(ctx, db)
	if err != nil {
		return false, fmt.Errorf("list the workers: %w", err)
	}
	return slices.ContainsFunc(all, func(w Worker) bool { return w.Alive }), nil
}
