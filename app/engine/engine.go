// Package engine owns every transaction that crosses the rules. Each one locks
// its holders, brings them up to date with the clock, applies an event, works
// out the holds, and writes what changed. One path serves one card and a thousand.
package engine

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// BatchSize is how many holders or cards one transaction takes on.
const BatchSize = 1000

// transactionSettings bound the wait for a holder, and keep the planner from weighing a thousand ids one by one.
// Our statements are not prepared, so each plan still suits its table's present size.
const transactionSettings = "set local lock_timeout = ?; set local plan_cache_mode = force_generic_plan"

// Engine applies events to holders.
type Engine struct {
	db     *store.DB
	log    *slog.Logger
	spare  *spare
	orders *orderLines
}

// New returns an engine on a database.
func New(db *store.DB, log *slog.Logger) *Engine {
	return &Engine{db: db, log: log, spare: newSpare(), orders: newOrderLines()}
}

// request is one transaction's worth of work.
type request struct {
	actor oplog.Actor
	lock  lock
	// waitUntil is when a person stops waiting for the lock. It is zero in the background.
	waitUntil time.Time
	// work applies the event. It is nil when only the clock has moved.
	work func(*Change) error
	// metering is set when work only applies readings, which seldom concern a pending package.
	metering bool
	// activationErr is why the same request failed while it activated a package.
	// With it, the activation is recorded as failed instead of being tried.
	activationErr error
}

// attempt runs a request once. The change that it returns says how far it got.
func (e *Engine) attempt(ctx context.Context, r request) (*Change, error) {
	c := newChange(ctx, e, r)
	err := e.db.BulkTx(ctx, c.run)
	if err == nil {
		for _, report := range c.reports {
			report()
		}
	}
	return c, err
}

func (c *Change) run(tx store.BulkTx) error {
	if _, err := tx.ExecContext(c.ctx, transactionSettings, c.lockTimeout().Milliseconds()); err != nil {
		return err
	}
	holders, err := c.lock.take(c.ctx, tx)
	if err != nil {
		return err
	}
	if err := c.open(tx, holders); err != nil {
		return err
	}
	if c.work != nil {
		if err := c.work(c); err != nil {
			return err
		}
	}
	c.close()
	return c.save()
}

// alone runs a request that cannot be split further. If it fails while
// activating a package, the rest of it commits without the activation.
func (e *Engine) alone(ctx context.Context, r request) error {
	c, err := e.attempt(ctx, r)
	if store.Deadlocked(err) {
		c, err = e.attempt(ctx, r)
	}
	if err != nil && c.activated && fault.As(err) == nil && !store.Unavailable(err) && !store.LockTimedOut(err) {
		e.db.Health.CountError(alert.SourceHandOver, err)
		r.activationErr = err
		_, err = e.attempt(ctx, r)
	}
	return err
}

// split runs a request over ids, and halves it when it fails, so that one bad
// holder delays no other. It returns the ids that failed on their own.
func (e *Engine) split(ctx context.Context, ids []int64, build func([]int64) request, failed map[int64]error) error {
	if len(ids) == 0 {
		return nil
	}
	run := func(r request) (err error) {
		if len(ids) == 1 {
			return e.alone(ctx, r)
		}
		_, err = e.attempt(ctx, r)
		return err
	}
	r := build(ids)
	err := run(r)
	if store.LockTimedOut(err) {
		r.lock.skipBusy = true
		err = run(r)
	}
	switch {
	case err == nil || store.Unavailable(err):
		return err
	case len(ids) == 1:
		failed[ids[0]] = err
		return nil
	}
	if err := e.split(ctx, ids[:len(ids)/2], build, failed); err != nil {
		return err
	}
	return e.split(ctx, ids[len(ids)/2:], build, failed)
}

// OnCards runs work on many cards, in as few transactions as will commit. Work
// may run more than once for a card, but only one run commits. The result holds
// the cards that were left out: their holder was busy, or they failed alone.
func (e *Engine) OnCards(ctx context.Context, actor oplog.Actor, ids []int64, work func(*Change, []*fleet.Card) error) (map[int64]error, error) {
	return e.onCards(ctx, ids, func(part []int64) request { return request{actor: actor, lock: holdersOfCards(part)} }, work)
}

// Claim is the cards of a batch of carrier calls.
type Claim struct {
	Kind    schedule.Kind
	CardIDs []int64
	// HolderOf gives a card's holder at the time of the claim.
	HolderOf func(cardID int64) int64
}

// OnClaimed is OnCards for the system's own calls. On a claim of readings, work may do nothing to packages but ApplyReadings.
func (e *Engine) OnClaimed(ctx context.Context, claim Claim, work func(*Change, []*fleet.Card) error) (map[int64]error, error) {
	if claim.Kind != schedule.Command {
		done := e.spare.giveWay(ctx, len(claim.CardIDs))
		defer done()
	}
	return e.onCards(ctx, claim.CardIDs, func(part []int64) request {
		return request{lock: holdersSince(part, claim.HolderOf), metering: claim.Kind == schedule.Usage}
	}, work)
}

func (e *Engine) onCards(ctx context.Context, ids []int64, build func([]int64) request, work func(*Change, []*fleet.Card) error) (map[int64]error, error) {
	failed := make(map[int64]error)
	err := e.split(ctx, ids, func(part []int64) request {
		r := build(part)
		r.work = func(c *Change) error {
			cards := make([]*fleet.Card, 0, len(part))
			for _, id := range part {
				delete(failed, id)
				if card := c.cards[id]; card != nil {
					cards = append(cards, card.Card)
				} else {
					failed[id] = errBusy
				}
			}
			return work(c, cards)
		}
		return r
	}, failed)
	return failed, err
}

// Action is something that staff do to a card. One that refuses has changed nothing.
type Action func(*Change, *fleet.Card) error

// Do applies an action to the card with an ICCID.
func (e *Engine) Do(ctx context.Context, actor oplog.Actor, iccid string, action Action) error {
	card, err := fleet.FindCard(ctx, e.db, iccid)
	if err != nil {
		return err
	}
	return e.forPerson(ctx, request{actor: actor, lock: holdersOfCards([]int64{card.ID}), work: func(c *Change) error {
		locked, err := c.card(card.ID)
		if err != nil {
			return err
		}
		return action(c, locked)
	}})
}

// Outcomes says of each card what became of an action: nil, or why it was refused.
type Outcomes map[int64]*fault.Error

// DoEach applies an action to many cards, in the order given. Claim runs first
// in each transaction, and returns the cards that are still to be acted on;
// record runs last, so that an outcome commits with its change. The result is as for OnCards.
func (e *Engine) DoEach(ctx context.Context, actor oplog.Actor, ids []int64, action Action,
	claim func(bun.Tx, []*fleet.Card) ([]*fleet.Card, error), record func(bun.Tx, Outcomes) error,
) (map[int64]error, error) {
	return e.OnCards(ctx, actor, ids, func(c *Change, cards []*fleet.Card) error {
		cards, err := claim(c.Tx, cards)
		if err != nil {
			return err
		}
		outcomes := make(Outcomes, len(cards))
		for _, card := range cards {
			err := action(c, card)
			// A failed activation is the one refusal that comes after a change.
			if outcomes[card.ID] = fault.As(err); err != nil && (outcomes[card.ID] == nil || errors.Is(err, errActivation)) {
				return err
			}
		}
		return record(c.Tx, outcomes)
	})
}
