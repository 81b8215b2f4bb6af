// Package oplog is the operation log (操作日志). An entry commits with the change
// that it records, and is never altered or removed.
package oplog

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// Actor is who made a change: a user's name, or "token:" and a token's name.
type Actor string

// System is the actor of everything that happens by itself (系统自动).
const System Actor = ""

// MaxNote is the length of the longest reason that a person may give.
const MaxNote = 500

// Entry is one recorded change. Most fields are empty on most entries.
type Entry struct {
	bun.BaseModel `bun:"table:operations,alias:operation"`

	ID   int64 `bun:",pk,autoincrement"`
	At   time.Time
	Type Type
	// SubjectID is the card or device concerned.
	SubjectID int64 `bun:",nullzero"`
	Actor     Actor `bun:",nullzero"`
	// CustomerID is whose the subject was at the time.
	CustomerID int64 `bun:",nullzero"`
	// Target names what else is concerned: an order, package, account, device or user.
	Target string `bun:",nullzero"`
	// Reason is a name for the cause, such as a hold's. Note is what a person typed.
	Reason  string `bun:",nullzero"`
	Note    string `bun:",nullzero"`
	UsageID int64  `bun:",nullzero"`

	// The evidence: the package's usage and limit, and the reading behind them.
	UsedBytes    *int64
	LimitBytes   int64 `bun:",nullzero"`
	CounterBytes *int64
	ReadAt       time.Time `bun:",nullzero"`
	// AmountBytes is the size of a correction or a credit, or the mark that an anomaly fell below.
	AmountBytes int64 `bun:",nullzero"`
	// Until is the end of a package or an exemption.
	Until time.Time `bun:",nullzero"`

	// Changes are the old and new values of an edit.
	Changes []shown.Change `bun:"type:jsonb,nullzero"`
}

// Write appends entries to the log.
func Write(ctx context.Context, tx bun.Tx, entries ...*Entry) error {
	return store.InsertAll(ctx, tx, entries, "")
}

// LastHoldSet returns the entry that last set a hold on a card, or nil.
func LastHoldSet(ctx context.Context, db bun.IDB, cardID int64, hold string) (*Entry, error) {
	var entries []*Entry
	// The type is tested as an expression, so that the card's own index is used.
	err := db.NewSelect().Model(&entries).Where("subject_id = ? and type || '' = ? and reason = ?", cardID, HoldSet, hold).
		Order("at desc", "id desc").Limit(1).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("look up the last %s hold of card %d: %w", hold, cardID, err)
	}
	if len(entries) == 0 {
		return nil, nil
	}
	return entries[0], nil
}
