package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// Violates reports whether err broke the named constraint or unique index.
func Violates(err error, constraint string) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.ConstraintName == constraint
}

// LockTimedOut reports whether err came from waiting too long for a lock.
func LockTimedOut(err error) bool { return hasState(err, "55P03") }

// Deadlocked reports whether the transaction was ended to let another go on.
func Deadlocked(err error) bool { return hasState(err, "40P01") }

// Unavailable reports whether err says that the database is away, read-only or out of
// resources, or that the caller gave up. Such an error is no fault of the rows.
func Unavailable(err error) bool {
	if hasState(err, "08", "53", "57", "58", "25P03", "25006") {
		return true
	}
	_, network := errors.AsType[net.Error](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return network || connecting || pgconn.SafeToRetry(err) ||
		errors.Is(err, context.Canceled) || errors.Is(err, driver.ErrBadConn) ||
		errors.Is(err, sql.ErrTxDone) || errors.Is(err, sql.ErrConnDone) || errors.Is(err, io.ErrUnexpectedEOF)
}

func hasState(err error, prefixes ...string) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	for _, prefix := range prefixes {
		if ok && strings.HasPrefix(refusal.Code, prefix) {
			return true
		}
	}
	return false
}
