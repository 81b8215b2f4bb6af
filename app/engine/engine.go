// Package engine owns every transaction that changes a holder. Each one locks
// its holders, brings them up to date with the clock, applies an event, works
// out the holds, and writes what changed. One path serves one card and a thousand.
package engine

import (
	"log/slog"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
)

// BatchSize is how many holders or cards one transaction takes on.
const BatchSize = 1000

// Engine applies events to holders.
type Engine struct {
	db           *store.DB
	log          *slog.Logger
	pagePriority *pagePriority
	orders       *orderLines
	// scope is whose holders its look-ups find, and its actions reach.
	scope customer.Scope
	// previewedFen is what earlier parts of a preview would have added to each customer's balance.
	previewedFen map[int64]int64
	// observer is set only on the copy that Preview or Perform hands to an operation.
	observer *observer
}

// New returns an engine on a database.
func New(db *store.DB, log *slog.Logger) *Engine {
	return &Engine{db: db, log: log, pagePriority: newPagePriority(), orders: newOrderLines(), scope: customer.Everyone}
}

// Scoped returns the engine as it serves one person or program.
func (e *Engine) Scoped(scope customer.Scope) *Engine {
	scoped := *e
	scoped.scope = scope
	return &scoped
}

// Scope is that of the person or program that the engine serves.
func (e *Engine) Scope() customer.Scope { return e.scope }

// Scope is that of whoever asked for the change.
func (c *Change) Scope() customer.Scope { return c.engine.scope }
