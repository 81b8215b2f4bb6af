package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/timing"
	"simdesk/app/platform/store"
)

// transactionSettings bound the wait for a holder. Our statements are not prepared, so each generic plan still suits its table's present size.
const transactionSettings = "set local lock_timeout = ?; " + store.GenericPlans

// snapshotSettings give a preview one instant's rows without a lock, and have the database refuse it any write.
const snapshotSettings = "set transaction isolation level repeatable read, read only; "

// Change is one transaction over a set of locked holders. Events edit its rows
// in memory; at the end, what differs from the rows as loaded is written.
type Change struct {
	// Tx lets a caller commit its own rows with the change.
	Tx bun.Tx
	// Now is read once, after the locks are held.
	Now time.Time
	// Timings are added to the roll-ups with the change.
	Timings timing.Tally

	request request
	loaded
	customers customers
	writes    writes
	sales     sales
	// baseline is taken only if the change is to be described.
	baseline *baseline

	ctx    context.Context
	bulk   store.BulkTx
	engine *Engine
}

func newChange(ctx context.Context, e *Engine, r request) *Change {
	return &Change{request: r, loaded: newLoaded(), writes: newWrites(), ctx: ctx, engine: e}
}

// Context is the context in which the change runs.
func (c *Change) Context() context.Context { return c.ctx }

// run is the shape of every transaction: lock, catch up, apply, settle, write.
func (c *Change) run(tx store.BulkTx) error {
	if err := c.lockAndLoad(tx); err != nil {
		return err
	}
	if err := c.renewEnded(); err != nil {
		return err
	}
	c.catchUpAll()
	if err := c.apply(); err != nil {
		return err
	}
	if err := c.countStockUsage(); err != nil {
		return err
	}
	c.settleAll()
	if err := c.conclude(); err != nil {
		return err
	}
	if err := store.InOrder(c.writes.statements...); err != nil {
		return err
	}
	if err := c.save(); err != nil {
		return &saveError{cause: err, holders: len(c.holders), withActivation: c.writes.hasActivation()}
	}
	if err := c.refuseWithoutActivation(); err != nil || c.request.afterSave == nil {
		return err
	}
	return c.request.afterSave(c)
}

func (c *Change) lockAndLoad(tx store.BulkTx) error {
	c.Tx = tx.Tx
	c.bulk = tx
	settings := transactionSettings
	if c.readOnly() {
		settings = snapshotSettings + settings
		c.request.lock.mode = readOnly
	}
	if _, err := tx.ExecContext(c.ctx, settings, c.request.lockTimeout().Milliseconds()); err != nil {
		return fmt.Errorf("set the transaction's limits: %w", err)
	}
	if c.request.membersOf != 0 && !c.readOnly() {
		if err := c.lockMembers(c.request.membersOf); err != nil {
			return err
		}
	}
	holders, err := c.request.lock.take(c.ctx, tx)
	if err != nil {
		return fmt.Errorf("lock the holders: %w", err)
	}
	c.Now = c.engine.db.Clock.Now()
	if err := c.loadRules(); err != nil {
		return err
	}
	if err := c.load(holders); err != nil {
		return fmt.Errorf("load the cards and packages of %d holders: %w", len(holders), err)
	}
	return nil
}

// catchUpAll performs whatever the clock has made due, so that no event can race the sweep.
func (c *Change) catchUpAll() {
	for _, h := range c.holders {
		c.catchUp(h)
	}
	c.catchUpPools()
}

// apply runs the request's event, which sees the levels and holds that catching up has led to.
func (c *Change) apply() error {
	if c.request.work == nil {
		return nil
	}
	c.settlePools()
	for _, h := range c.holders {
		c.settle(h)
	}
	if c.engine.observer != nil {
		c.baseline = c.takeBaseline()
	}
	if err := c.request.work(c); err != nil {
		return err
	}
	return c.checkAgentsActions()
}

// settleAll works out what follows from the event.
func (c *Change) settleAll() {
	c.settlePools()
	for _, h := range c.holders {
		c.logCheck(h, func() { c.settle(h) })
	}
}
