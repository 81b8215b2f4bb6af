// Package poll makes the carrier calls that are due: it leases a batch within
// the limits, asks the carrier, and hands the answers to the engine.
package poll

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/timing"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// Gateways opens the gateway of an account.
type Gateways interface {
	Gateway(*carrieraccount.Account) (carrier.Gateway, error)
}

// Poller works through due calls. Any number can run on one database.
type Poller struct {
	DB       *store.DB
	Engine   *engine.Engine
	Gateways Gateways
	Log      *slog.Logger
	// Report takes the outcomes of calls that batches asked for, in the transaction that applies them.
	Report func(context.Context, bun.Tx, []schedule.Outcome) error

	claims turnstile
	held   holdings
}

// Step makes one batch of an account's due calls, and reports whether it left a backlog.
func (p *Poller) Step(ctx context.Context, accountID int64) (more bool, err error) {
	began := time.Now()
	b, err := p.claim(ctx, accountID)
	if b == nil || err != nil {
		return false, err
	}
	defer p.held.remove(b.lease)
	ctx, release := b.lease.Keep(ctx, p.DB)
	defer release()

	gateway, err := p.Gateways.Gateway(b.account)
	if err != nil {
		return false, p.backOff(ctx, b.account, err.Error(), true)
	}
	if b.lease.Kind == schedule.Command {
		if err := p.beginCommands(ctx, b); err != nil {
			return false, err
		}
	}
	if b.lease.Kind == schedule.Usage {
		if b.delay, err = callbudget.UsageDelay(ctx, p.DB, b.account); err != nil {
			return false, err
		}
	}
	b.ask(ctx, gateway, p.DB.Clock)
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	if err := p.apply(ctx, b); err != nil {
		return false, err
	}
	p.logBatch(b, time.Since(began))
	return b.leftBacklog, p.judgeCarrier(ctx, b)
}

// beginCommands keeps the tasks whose cards still need a command, once each is on record as being sent.
func (p *Poller) beginCommands(ctx context.Context, b *batch) error {
	tasks := b.byCard()
	left, err := p.Engine.OnClaimed(ctx, b.claim(tasks), func(c *engine.Change, cards []*fleet.Card) error {
		for _, card := range cards {
			t := tasks[card.ID]
			t.attempt, t.begun = c.BeginCommand(card, b.account.ID, b.gate.Open)
			t.keys = card.Keys()
			t.followUp = c.CommandTurn(card)
		}
		return nil
	})
	p.countUnstored(ctx, b, left, err)
	if err != nil {
		return err
	}
	b.tasks = slices.DeleteFunc(b.tasks, func(t *task) bool { return !t.begun || left[t.cardID] != nil })
	for _, t := range b.tasks {
		t.calls[0].DueAt, t.calls[0].Class = t.followUp.At, t.followUp.Class
	}
	return p.setAside(ctx, tasks, left)
}

// apply gives the answers to the engine.
func (p *Poller) apply(ctx context.Context, b *batch) error {
	tasks := b.byCard()
	left, err := p.Engine.OnClaimed(ctx, b.claim(tasks), func(c *engine.Change, cards []*fleet.Card) error {
		var (
			readings []engine.Reading
			outcomes []schedule.Outcome
			failures []schedule.Failure
		)
		for _, card := range cards {
			t := tasks[card.ID]
			if card.AccountID != b.account.ID && b.lease.Kind != schedule.Command {
				continue // It has moved since, and its calls with it.
			}
			if b.account.Protocol().NeedsMSISDN && card.MSISDN != t.keys.MSISDN {
				continue // The answer is about a number that is no longer its own.
			}
			c.Timings.Add(t.timingKind(b.lease.Kind), b.account.ID, t.took, t.err == nil)
			outcomes = append(outcomes, t.close(c)...)
			switch {
			case b.lease.Kind == schedule.Command:
				c.FinishCommand(card, t.attempt, t.change, t.err)
			case t.err != nil:
				failures = append(failures, t.failures()...)
			case b.lease.Kind == schedule.Usage:
				readings = append(readings, engine.Reading{
					Card: card, Reading: t.reading, RequestedAt: t.requestedAt, AskedAt: b.askedAt, Delay: b.delay, ByHand: t.byHand(),
				})
			case b.lease.Kind == schedule.Status:
				c.ApplyStatus(card, t.change.Status, t.requestedAt)
			default:
				if err := c.ApplyRealName(card, t.verified, t.awaited()); err != nil {
					return err
				}
			}
		}
		if err := c.ApplyReadings(readings); err != nil {
			return err
		}
		if err := schedule.Postpone(ctx, c.Tx, failures, c.Now); err != nil {
			return err
		}
		return p.report(ctx, c.Tx, outcomes)
	})
	p.countUnstored(ctx, b, left, err)
	if err != nil {
		return err
	}
	return p.setAside(ctx, tasks, left)
}

// close removes the task's one-off calls.
func (t *task) close(c *engine.Change) (outcomes []schedule.Outcome) {
	for _, asked := range t.calls {
		if asked.BatchID != 0 {
			c.Discard(asked)
			outcomes = append(outcomes, outcomeOf(asked, t.err))
		}
	}
	return outcomes
}

// failures returns the task's standing call, if it has one, as failed.
func (t *task) failures() (failures []schedule.Failure) {
	for _, asked := range t.calls {
		if asked.BatchID == 0 {
			failures = append(failures, schedule.Failure{Call: asked, Cause: t.err.Error(), AccountWide: t.accountWide()})
		}
	}
	return failures
}

// setAside postpones the calls of cards that the engine could not take, so that they do not block the rest.
func (p *Poller) setAside(ctx context.Context, tasks map[int64]*task, left map[int64]error) error {
	for id, cause := range left {
		p.Log.Error("a card's call was set aside", "iccid", tasks[id].keys.ICCID, "error", cause)
		err := p.DB.Tx(ctx, func(tx bun.Tx) error {
			for _, asked := range tasks[id].calls {
				if err := p.postpone(ctx, tx, asked); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

var errNotStored = errors.New("the answer could not be stored")

func (p *Poller) postpone(ctx context.Context, tx bun.Tx, asked *schedule.Call) error {
	if asked.BatchID == 0 {
		return schedule.Postpone(ctx, tx, []schedule.Failure{{Call: asked, Cause: errNotStored.Error()}}, p.DB.Clock.Now())
	}
	if err := schedule.Remove(ctx, tx, []*schedule.Call{asked}); err != nil {
		return err
	}
	return p.report(ctx, tx, []schedule.Outcome{outcomeOf(asked, errNotStored)})
}

func (p *Poller) report(ctx context.Context, tx bun.Tx, outcomes []schedule.Outcome) error {
	outcomes = slices.DeleteFunc(outcomes, func(o schedule.Outcome) bool { return o.BatchID == schedule.Once })
	if len(outcomes) == 0 {
		return nil
	}
	return p.Report(ctx, tx, outcomes)
}

func outcomeOf(asked *schedule.Call, err error) schedule.Outcome {
	if err != nil {
		return schedule.Outcome{Call: asked, Failure: err.Error()}
	}
	return schedule.Outcome{Call: asked}
}

func (p *Poller) logBatch(b *batch, took time.Duration) {
	failed := slices.DeleteFunc(slices.Clone(b.tasks), func(t *task) bool { return t.err == nil })
	log := p.Log.With("account", b.account.Code, "kind", b.lease.Kind)
	log.Info("carrier batch", "cards", len(b.tasks), "failed", len(failed), "duration", took)
	if b.lease.Kind == schedule.Command {
		return // The engine logs each command.
	}
	// One line for each cause keeps an outage from flooding the log.
	byCause := make(map[string][]string)
	for _, t := range failed {
		byCause[t.err.Error()] = append(byCause[t.err.Error()], t.keys.ICCID)
	}
	for cause, iccids := range byCause {
		log.Error("check failed", "cards", len(iccids), "iccid", iccids[0], "error", cause)
	}
}

func (t *task) timingKind(kind schedule.Kind) timing.Kind {
	if kind == schedule.Command {
		return timing.Kind(t.attempt.Command)
	}
	return timing.Kind(kind)
}

func (t *task) awaited() bool {
	return slices.ContainsFunc(t.calls, func(c *schedule.Call) bool { return c.Class == schedule.Awaited })
}

func (t *task) byHand() bool {
	return slices.ContainsFunc(t.calls, func(c *schedule.Call) bool { return c.BatchID != 0 })
}

func (b *batch) claim(tasks map[int64]*task) engine.Claim {
	return engine.Claim{Kind: b.lease.Kind, CardIDs: b.cardIDs(), HolderOf: func(cardID int64) int64 { return tasks[cardID].holderID }}
}

func (b *batch) byCard() map[int64]*task {
	tasks := make(map[int64]*task, len(b.tasks))
	for _, t := range b.tasks {
		tasks[t.cardID] = t
	}
	return tasks
}

func (b *batch) cardIDs() []int64 {
	ids := make([]int64, len(b.tasks))
	for i, t := range b.tasks {
		ids[i] = t.cardID
	}
	return ids
}
