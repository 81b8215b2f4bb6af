package poll

import (
	"context"
	"errors"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
)

// apply gives the answers to the engine.
func (p *Poller) apply(ctx context.Context, b *batch) error {
	tasks := b.byCard()
	left, err := p.Engine.OnRead(ctx, b.claim(tasks), b.counters(), func(c *engine.Change, cards []*fleet.Card) error {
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
				failures = append(failures, t.failures(card)...)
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
		if len(outcomes) == 0 {
			return nil
		}
		if err := c.LockPools(); err != nil { // A batch's row is shared.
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
func (t *task) failures(card *fleet.Card) (failures []schedule.Failure) {
	for _, asked := range t.calls {
		if asked.BatchID == 0 {
			failures = append(failures, schedule.Failure{
				Call: asked, Cause: carrier.Failure(t.err), AccountWide: t.accountWide(), Retired: card.State == hold.Retired,
			})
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
		return schedule.Postpone(ctx, tx, []schedule.Failure{{Call: asked, Cause: carrier.Failure(errNotStored)}}, p.DB.Clock.Now())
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
		return schedule.Outcome{Call: asked, Failure: carrier.Failure(err)}
	}
	return schedule.Outcome{Call: asked}
}
