// Package diagnose asks the carrier why a card is offline, and for the repairs that it offers.
// It works in the process that was asked, so that no backlog of jobs can delay it.
package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/diagnosis"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
	"simdesk/app/work/poll"
)

// carrierPatience is how long a run waits for the carrier in all. The rest of its time limit is for storing it.
const carrierPatience = diagnosis.TimeLimit - 3*time.Second

var errNoTime = &carrier.Error{Kind: carrier.KindNoReply, Message: "there was no answer in time"}

// Diagnoser runs diagnoses and repairs.
type Diagnoser struct {
	DB     *store.DB
	Poller *poll.Poller
	Log    *slog.Logger
	// Patience replaces carrierPatience where it is set.
	Patience time.Duration
}

// subject is a card with what its checks need.
type subject struct {
	*fleet.Card
	account *carrieraccount.Account
	traffic diagnosis.Traffic
	// numberTaken is set when the carrier would answer about another card.
	numberTaken bool
}

func (d *Diagnoser) find(ctx context.Context, scope customer.Scope, iccid string) (*subject, error) {
	card, err := fleet.FindCard(ctx, d.DB, scope, iccid)
	if err != nil {
		return nil, err
	}
	accounts, err := carrieraccount.All(ctx, d.DB)
	if err != nil {
		return nil, err
	}
	s := &subject{Card: card, account: accounts.ByID(card.AccountID)}
	taken, err := poll.NumbersTaken(ctx, d.DB, s.account, []int64{card.ID})
	if err != nil {
		return nil, err
	}
	s.numberTaken = len(taken) > 0
	s.traffic, err = diagnosis.LoadTraffic(ctx, d.DB, card.ID)
	return s, err
}

// Diagnose runs every check on a card, and returns once all results are in. The run is kept even if the caller goes away.
func (d *Diagnoser) Diagnose(ctx context.Context, scope customer.Scope, actor oplog.Actor, iccid string) (*diagnosis.Run, error) {
	card, err := d.find(ctx, scope, iccid)
	if err != nil {
		return nil, err
	}
	run, err := d.begin(ctx, scope, actor, card)
	if err != nil {
		return nil, err
	}
	if err := d.carryOut(ctx, run, card); err != nil {
		return nil, err
	}
	return diagnosis.Find(ctx, d.DB, scope, card.ID, run.ID)
}

// Start is Diagnose for a page, which follows the run by its id. A card that has one under way gets no second.
func (d *Diagnoser) Start(ctx context.Context, scope customer.Scope, actor oplog.Actor, iccid string) (runID int64, err error) {
	card, err := d.find(ctx, scope, iccid)
	if err != nil {
		return 0, err
	}
	if runID, err = diagnosis.UnderWayOn(ctx, d.DB, scope, card.ID); runID != 0 || err != nil {
		return runID, err
	}
	run, err := d.begin(ctx, scope, actor, card)
	if err != nil {
		return 0, err
	}
	go func() {
		if err := d.carryOut(ctx, run, card); err != nil {
			d.Log.Error("a diagnosis was interrupted", "iccid", card.ICCID, "error", err)
		}
	}()
	return run.ID, nil
}

func (d *Diagnoser) begin(ctx context.Context, scope customer.Scope, actor oplog.Actor, card *subject) (*diagnosis.Run, error) {
	run := &diagnosis.Run{CardID: card.ID, CustomerID: card.CustomerID, Actor: actor, StartedAt: d.DB.Clock.Now()}
	holds := diagnosis.OfHolds(&card.Service)
	holds.Name = diagnosis.Holds
	holds.At = run.StartedAt
	run.Arrived = []diagnosis.Check{holds}
	for _, question := range questions {
		if card.account.IsOff(question.ability) {
			run.Arrived = append(run.Arrived, diagnosis.Check{Name: question.name, At: run.StartedAt, Finding: diagnosis.SwitchedOff})
		} else if !question.offered(card.account.Protocol()) {
			run.Arrived = append(run.Arrived, diagnosis.Check{Name: question.name, At: run.StartedAt, Finding: diagnosis.NotOffered})
		}
	}
	return run, d.DB.Tx(ctx, func(tx bun.Tx) error {
		if err := customer.CountCheck(ctx, tx, scope, customer.Diagnosis, card.ID); err != nil {
			return err
		}
		return run.Begin(ctx, tx)
	})
}

// carryOut asks the carrier, and finishes the run. It outlives the context.
func (d *Diagnoser) carryOut(ctx context.Context, run *diagnosis.Run, card *subject) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), diagnosis.TimeLimit)
	defer cancel()
	if err := d.askCarrier(ctx, run.ID, card); err != nil {
		return fmt.Errorf("diagnose card %s: %w", card.ICCID, err)
	}
	return d.DB.Tx(ctx, func(tx bun.Tx) error {
		now := d.DB.Clock.Now()
		if err := run.Finish(ctx, tx, now); err != nil {
			return err
		}
		return d.checkNow(ctx, tx, card, card.newsIn(run)...)
	})
}

// askCarrier stores a result for each question that the carrier offers, as it comes.
func (d *Diagnoser) askCarrier(ctx context.Context, runID int64, card *subject) error {
	protocol := card.account.Protocol()
	offered := slices.DeleteFunc(slices.Clone(questions), func(q question) bool { return !q.offered(protocol) })
	stored := make([]error, len(offered))
	record := func(i int, check diagnosis.Check) {
		check.Name = offered[i].name
		check.At = d.DB.Clock.Now()
		stored[i] = diagnosis.Add(ctx, d.DB, runID, check)
	}

	asking, cancel := context.WithTimeout(ctx, d.patience())
	defer cancel()
	var abilities *poll.AbilityWatch
	notAsked := d.callNow(asking, card, func(ctx context.Context, gateway carrier.Gateway) error {
		var running sync.WaitGroup
		abilities = d.Poller.WatchAbilities(card.account, gateway)
		for i, q := range offered {
			running.Go(func() {
				check, err := q.ask(ctx, inquiry{gateway: gateway, card: card, now: d.DB.Clock.Now()})
				if q.ability.Optional() {
					err = abilities.Note(ctx, q.ability, card.Keys(), err)
				}
				if err != nil {
					check = diagnosis.Unanswered(lateOr(asking, err))
				}
				record(i, check)
			})
			if protocol.OneAtATime {
				running.Wait()
			}
		}
		running.Wait()
		return nil
	})
	if notAsked != nil {
		for i := range offered {
			record(i, diagnosis.Unanswered(lateOr(asking, notAsked)))
		}
		return errors.Join(stored...)
	}
	return errors.Join(errors.Join(stored...), abilities.Save(ctx))
}

func (d *Diagnoser) patience() time.Duration { return cmp.Or(d.Patience, carrierPatience) }

// lateOr words the failure of a call that was cut short, in place of the context's own error.
func lateOr(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return errNoTime
	}
	return err
}

// callNow keeps an error of our own out of what staff are shown, and logs it.
func (d *Diagnoser) callNow(ctx context.Context, card *subject, calls func(context.Context, carrier.Gateway) error) error {
	if card.numberTaken {
		return poll.ErrNumberTaken
	}
	err := d.Poller.CallNow(ctx, card.account, calls)
	if _, ofCarrier := errors.AsType[*carrier.Error](err); err != nil && !ofCarrier {
		d.Log.Error("the carrier could not be asked", "iccid", card.ICCID, "error", err)
		return &carrier.Error{Message: "not sent: the log says why", NoEffect: true}
	}
	return err
}

// newsIn returns the kinds of check whose answers in a run differ from what SimDesk knows.
func (s *subject) newsIn(run *diagnosis.Run) (kinds []schedule.Kind) {
	known := diagnosis.OfStatus(carrier.Status{State: s.CarrierState, ActivatesItself: s.ActivatesItself})
	for _, check := range run.Arrived {
		switch {
		case check.Result() == diagnosis.Unknown:
		case check.Name == diagnosis.Status && (s.CarrierState == "" || check.Finding != known.Finding):
			kinds = append(kinds, schedule.Status)
		case check.Finding == diagnosis.Registered && s.VerifiedAt.IsZero() && !s.IsRetired():
			kinds = append(kinds, schedule.RealName)
		}
	}
	return kinds
}

// checkNow asks for ordinary checks of a card. Only those change the card, so a diagnosis cannot race a command.
func (d *Diagnoser) checkNow(ctx context.Context, tx bun.Tx, card *subject, kinds ...schedule.Kind) error {
	if len(kinds) == 0 {
		return nil
	}
	var calls []*schedule.Call
	for _, kind := range kinds {
		calls = append(calls, &schedule.Call{
			CardID: card.ID, Kind: kind, BatchID: schedule.Once, AccountID: card.AccountID, Class: schedule.OneCard, DueAt: d.DB.Clock.Now(),
		})
	}
	if err := schedule.Put(ctx, tx, calls); err != nil {
		return fmt.Errorf("have card %s checked again: %w", card.ICCID, err)
	}
	return schedule.Wake(ctx, d.DB, tx, card.AccountID)
}
