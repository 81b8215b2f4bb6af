package store

import (
	"context"

	"github.com/uptrace/bun"
)

// LockName names an advisory lock. They are listed here so that no two collide.
type LockName int32

// The advisory locks.
const (
	LockMigrations LockName = 0x51de0000 + iota
	LockCallClaims
	LockCardCounts
	LockStaff
	LockBatch
)

// Lock waits for an advisory lock, and holds it until tx ends.
func Lock(ctx context.Context, tx bun.Tx, name LockName) error {
	_, err := tx.ExecContext(ctx, "select pg_advisory_xact_lock(?, 0)", name)
	return err
}

// TryLock takes the advisory lock of one row until tx ends, unless another transaction has it.
func TryLock(ctx context.Context, tx bun.Tx, name LockName, id int64) (taken bool, err error) {
	err = tx.NewRaw("select pg_try_advisory_xact_lock(?, hashint8(?))", name, id).Scan(ctx, &taken)
	return taken, err
}
