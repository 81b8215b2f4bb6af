// Package poll makes the carrier calls that are due: it leases a batch within
// the limits, asks the carrier, and hands the answers to the engine.
package poll

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/schedule"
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
	// AccountWork has the worker for each kind of work on a whole account.
	AccountWork map[schedule.Kind]AccountWork

	claims claimLock
	held   heldLeases
}

// Step makes one batch of an account's due calls, and reports whether it left a backlog.
// A turn of work on the whole account that finds no call to make is not that batch.
func (p *Poller) Step(ctx context.Context, accountID int64) (more bool, err error) {
	for range len(schedule.AccountKinds) + 1 {
		b, err := p.claim(ctx, accountID)
		if b == nil || err != nil {
			return false, err
		}
		if err := p.work(ctx, b); err != nil {
			return false, err
		}
		if !b.lease.Kind.OfAccount() {
			return b.leftBacklog, nil
		}
		if b.spending.Requests() > 0 {
			break
		}
	}
	return true, nil
}

// work makes a batch's calls under its lease, and counts what they took from the budget.
func (p *Poller) work(ctx context.Context, b *batch) (err error) {
	defer p.held.remove(b.lease)
	ctx, release := b.lease.Keep(ctx, p.DB)
	defer release()

	gateway, err := p.Gateways.Gateway(b.account)
	if err != nil {
		b.leftBacklog = false
		return p.backOff(ctx, b.account, err, true)
	}
	b.abilities = p.WatchAbilities(b.account, gateway)
	switch spending := b.spending.In(ctx); {
	case b.lease.Kind.OfAccount():
		err = p.takeTurn(spending, b, gateway)
	case b.change != "":
		err = p.sendChange(spending, b, gateway)
	default:
		err = p.callCards(spending, b, gateway)
	}
	if ctx.Err() != nil {
		return cmp.Or(err, context.Cause(ctx))
	}
	return errors.Join(err, b.abilities.Save(ctx), b.lease.CountSpent(ctx, p.DB, b.spending.Requests()))
}

// callCards makes a batch's checks, or its commands one by one, and stores the answers.
func (p *Poller) callCards(ctx context.Context, b *batch, gateway carrier.Gateway) (err error) {
	began := time.Now()
	if b.lease.Kind == schedule.Command {
		if err := p.beginCommands(ctx, b); err != nil {
			return fmt.Errorf("begin the commands on account %s: %w", b.account.Code, err)
		}
	}
	if b.lease.Kind == schedule.Usage {
		if b.delay, err = callbudget.UsageDelay(ctx, p.DB, b.account); err != nil {
			return err
		}
	}
	if err := p.ask(ctx, b, gateway); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := p.apply(ctx, b); err != nil {
		return fmt.Errorf("store the answers of account %s: %w", b.account.Code, err)
	}
	if err := p.applyPassingAnswers(ctx, b); err != nil {
		return fmt.Errorf("store what came with the answers of account %s: %w", b.account.Code, err)
	}
	if slices.ContainsFunc(b.tasks, (*task).searched) {
		// The search goes on from what these readings explain.
		if err := schedule.WakeAccountWork(ctx, p.DB, b.account.ID, schedule.GroupTotals, p.DB.Clock.Now()); err != nil {
			return err
		}
	}
	p.logBatch(b, time.Since(began))
	return p.judgeCarrier(ctx, b.account, b.results())
}

// beginCommands keeps the tasks whose cards still need a command, once each is on record as being sent.
func (p *Poller) beginCommands(ctx context.Context, b *batch) error {
	tasks := b.byCard()
	left, err := p.Engine.OnClaimed(ctx, b.claim(tasks), func(c *engine.Change, cards []*fleet.Card) error {
		for _, card := range cards {
			t := tasks[card.ID]
			t.begun = false
			if b.change == "" || card.JoinsBatch(b.change) {
				t.attempt, t.begun = c.BeginCommand(card, b.account.ID, b.gate.Open)
			}
			if b.change == "" {
				t.keys = card.Keys()
			}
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
		t.calls[0].DueAt = t.followUp.At
		t.calls[0].Class = t.followUp.Class
	}
	return p.setAside(ctx, tasks, left)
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
