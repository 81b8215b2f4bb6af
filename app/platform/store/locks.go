package store

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
)

// LockName names an advisory lock.
type LockName int32

// LockMigrations is this package's one lock. The program numbers its own upwards from it.
const LockMigrations LockName = 0x51de0000

// Lock waits for an advisory lock, and holds it until tx ends.
func Lock(ctx context.Context, tx bun.Tx, name LockName) error {
	if _, err := tx.ExecContext(ctx, "select pg_advisory_xact_lock(?, 0)", name); err != nil {
		return fmt.Errorf("take advisory lock %#x: %w", name, err)
	}
	return nil
}

// TryLock takes the advisory lock of one row until tx ends, unless another transaction has it.
func TryLock(ctx context.Context, tx bun.Tx, name LockName, id int64) (taken bool, err error) {
	if err := tx.NewRaw("select pg_try_advisory_xact_lock(?, hashint8(?))", name, id).Scan(ctx, &taken); err != nil {
		return false, fmt.Errorf("try advisory lock %#x of row %d: %w", name, id, err)
	}
	return taken, nil
}
