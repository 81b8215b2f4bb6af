package poll

import (
	"context"
	"fmt"
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// callsPerChange is what it takes to start a batch change: one call for the cards' numbers, and one for the change.
const callsPerChange = 2

// changer is a gateway that can stop or resume many cards in one call.
type changer interface {
	carrier.Identifier
	carrier.BatchChanger
}

// chooseChange keeps, of a backlog of commands, those that can go in one call with
// the first. If that one must go alone, it keeps a wave of such commands.
func (b *batch) chooseChange(ctx context.Context, tx store.BulkTx, wave int) error {
	rows, err := store.LoadAll[fleet.Card](ctx, tx, "where id = any($1)", b.cardIDs())
	if err != nil {
		return fmt.Errorf("load the cards whose commands wait: %w", err)
	}
	cards := make(map[int64]*fleet.Card, len(rows))
	for _, row := range rows {
		cards[row.Now.ID] = row.Now
	}
	first := cards[b.tasks[0].cardID]
	command, _ := first.Next(0)
	together := command != "" && first.JoinsBatch(command)
	b.tasks = slices.DeleteFunc(b.tasks, func(t *task) bool {
		card := cards[t.cardID]
		if together {
			return !card.JoinsBatch(command)
		}
		own, _ := card.Next(0)
		return own != "" && card.JoinsBatch(own)
	})
	size := wave
	if together && len(b.tasks) > callsPerChange {
		b.change = command
		size = b.account.Protocol().ChangesPerCall
	}
	b.tasks = b.tasks[:min(size, len(b.tasks))]
	return nil
}

// sendChange asks for the batch's commands in one call, once each is on record as being sent.
// The carrier takes them as a job, about which askAboutJobs asks later.
func (p *Poller) sendChange(ctx context.Context, b *batch, gateway carrier.Gateway) error {
	dueAt := make(map[int64]time.Time, len(b.tasks))
	for _, t := range b.tasks {
		dueAt[t.cardID] = t.calls[0].DueAt
	}
	batches, able := gateway.(changer)
	if !able {
		return p.keepOutOfBatch(ctx, b.tasks, dueAt)
	}
	if err := p.identify(ctx, b, batches, dueAt); err != nil {
		return fmt.Errorf("find the numbers of cards on account %s: %w", b.account.Code, err)
	}
	if err := p.beginCommands(ctx, b); err != nil {
		return fmt.Errorf("begin the commands on account %s: %w", b.account.Code, err)
	}
	if len(b.tasks) == 0 {
		return nil
	}
	var (
		jobID string
		call  result
	)
	call.took = carrieraccount.Timed(ctx, func(ctx context.Context) {
		jobID, call.err = batches.StartChange(ctx, keysOf(b.tasks), b.change.Wants())
	})
	call.err = b.abilities.noteFailure(ctx, carrier.AbilityBatchCommands, call.err)
	if err := p.storeChange(ctx, b, jobID, call, dueAt); err != nil {
		return fmt.Errorf("store a batch of commands on account %s: %w", b.account.Code, err)
	}
	log := p.Log.With("account", b.account.Code, "command", b.change, "cards", len(b.tasks))
	if call.err != nil {
		log.Error("a batch of commands failed, so they go one by one", "error", call.err)
	} else {
		log.Info("the carrier took a batch of commands", "job", jobID)
	}
	return p.judgeCarrier(ctx, b.account, []result{call})
}

// identify keeps the tasks whose cards' numbers the carrier gives. A batch goes by number, and
// one that staff typed or imported may be another card's by now, so ours are never used.
func (p *Poller) identify(ctx context.Context, b *batch, gateway carrier.Identifier, dueAt map[int64]time.Time) error {
	var known, unknown []*task
	for group := range slices.Chunk(b.tasks, b.account.Protocol().IdentitiesPerCall) {
		identities := gateway.Identify(ctx, keysOf(group))
		noneKnown := !slices.ContainsFunc(identities, func(identity carrier.Identity) bool { return identity.Err == nil })
		for i, identity := range identities {
			t := group[i]
			t.err = identity.Err
			if noneKnown {
				t.err = b.abilities.noteFailure(ctx, carrier.AbilityBatchCommands, t.err)
			}
			if t.err != nil {
				unknown = append(unknown, t)
				continue
			}
			t.keys = identity.Card
			known = append(known, t)
		}
	}
	results := b.results()
	b.tasks = known
	if err := p.keepOutOfBatch(ctx, unknown, dueAt); err != nil {
		return err
	}
	return p.judgeCarrier(ctx, b.account, results)
}

// keepOutOfBatch has the tasks' commands go one by one. A card that is left out is claimed again.
func (p *Poller) keepOutOfBatch(ctx context.Context, tasks []*task, dueAt map[int64]time.Time) error {
	out := batch{tasks: tasks}
	_, err := p.Engine.OnCards(ctx, oplog.System, out.cardIDs(), func(c *engine.Change, cards []*fleet.Card) error {
		for _, card := range cards {
			c.KeepOutOfBatch(card, dueAt[card.ID])
		}
		return nil
	})
	return err
}

// storeChange records the carrier's answer to a batch change. A card that is left out stays on record as being sent, and is verified.
func (p *Poller) storeChange(ctx context.Context, b *batch, jobID string, call result, dueAt map[int64]time.Time) error {
	tasks := b.byCard()
	left, err := p.Engine.OnClaimed(ctx, b.claim(tasks), func(c *engine.Change, cards []*fleet.Card) error {
		job := &commandJob{AccountID: b.account.ID, CarrierID: jobID, StartedAt: c.Now, AskAt: c.Now, TookMicros: call.took.Microseconds()}
		for _, card := range cards {
			t := tasks[card.ID]
			switch {
			case call.err == nil:
				card.Queue(c.Now)
				job.Cards = append(job.Cards, jobCard{ID: card.ID, ICCID: t.keys.ICCID, MSISDN: t.keys.MSISDN, Attempt: t.attempt, DueAt: dueAt[card.ID]})
			case carrier.Failure(call.err).NoEffect:
				c.LeaveBatch(card, t.attempt, call.err, dueAt[card.ID])
			default: // A job may be running, so the card waits before its command is repeated.
				c.Timings.Add(t.timingKind(schedule.Command), b.account.ID, call.took, false)
				c.FinishCommand(card, t.attempt, carrier.Change{}, call.err)
			}
		}
		if len(job.Cards) == 0 {
			return nil
		}
		if _, err := c.Tx.NewInsert().Model(job).Exec(ctx); err != nil {
			return fmt.Errorf("record the carrier's job: %w", err)
		}
		return schedule.WakeAccountWork(ctx, c.Tx, b.account.ID, schedule.CommandJobs, c.Now)
	})
	p.countUnstored(ctx, b, left, err)
	return err
}
