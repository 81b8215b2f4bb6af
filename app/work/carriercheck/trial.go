package carriercheck

import (
	"context"
	"errors"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/commission"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/engine"
)

const (
	// tryEvery is how often a resume is tried, and so how exactly the cool-down is measured.
	tryEvery = 10 * time.Second
	// mostTries outlasts the longest cool-down that is reported, of 30 minutes.
	mostTries = int(40 * time.Minute / tryEvery)
)

var errCardChanged = errors.New("the card was given another account or number meanwhile")

// trial stops and resumes the card of a check. Every command is on the card's record before it is
// sent, so should this process die or give up, the workers find a stop of ours with no hold, and resume it.
type trial struct {
	*run
	*commission.Trial
	// seenStopped is set once the carrier's status has shown the stop.
	seenStopped bool
}

func (r *run) stopAndResume(ctx context.Context) error {
	t := &trial{run: r, Trial: r.check.Trial}
	if err := t.step(ctx, t.stop); err != nil {
		return err
	}
	for tries := 1; t.Stage == commission.Waiting && tries < mostTries; tries++ {
		interrupted := t.pause(ctx)
		if err := t.step(ctx, t.tryResume); err != nil {
			return err
		}
		if interrupted != nil && t.Stage == commission.Waiting {
			return interrupted
		}
	}
	return nil
}

// step runs calls while no worker sends the card a command. It is not cut short, so that their answers are stored.
func (t *trial) step(ctx context.Context, calls func(context.Context, carrier.Gateway) error) error {
	ctx = context.WithoutCancel(ctx)
	if err := t.Poller.CommandNow(ctx, t.account, t.card.ID, calls); err != nil {
		return err
	}
	return t.save(ctx)
}

func (t *trial) pause(ctx context.Context) error {
	if t.Pause != nil {
		return t.Pause(ctx)
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(tryEvery):
		return nil
	}
}

func (t *trial) stop(ctx context.Context, gateway carrier.Gateway) error {
	t.Stage = commission.Unfit
	if answered, err := t.readStatus(ctx, gateway); !answered || err != nil {
		return err
	}
	attempt, begun, err := t.begin(ctx, (*engine.Change).BeginTrialStop)
	if !begun || err != nil {
		return err
	}
	t.Stage = commission.Waiting
	if err := t.save(ctx); err != nil {
		return err
	}
	change, failure := gateway.Stop(ctx, t.card.Keys())
	t.StoppedAt = t.DB.Clock.Now()
	if err := t.finish(ctx, attempt, change, failure); err != nil {
		return err
	}
	if failure != nil && carrier.Failure(failure).NoEffect || failure == nil && change.Already {
		t.Stage = commission.NotStopped
		return nil
	}
	return t.tryResume(ctx, gateway)
}

// tryResume reads the status, and asks for a resume if the card is still stopped.
func (t *trial) tryResume(ctx context.Context, gateway carrier.Gateway) error {
	if err := t.look(ctx, gateway); err != nil || t.Stage != commission.Waiting {
		return err
	}
	attempt, begun, err := t.begin(ctx, (*engine.Change).BeginTrialResume)
	if !begun || err != nil {
		return err
	}
	sentAt := t.DB.Clock.Now()
	change, failure := gateway.Resume(ctx, t.card.Keys())
	if err := t.finish(ctx, attempt, change, failure); err != nil {
		return err
	}
	if failure == nil {
		return t.look(ctx, gateway)
	}
	if carrier.Failure(failure).Kind == carrier.KindRefused {
		t.Refusals++
		t.RefusedAfter = sentAt.Sub(t.StoppedAt)
	}
	return nil
}

// look reads the status, and moves the trial on by it. A command is proved only by a status that has followed it.
func (t *trial) look(ctx context.Context, gateway carrier.Gateway) error {
	if answered, err := t.readStatus(ctx, gateway); !answered || err != nil {
		return err
	}
	running := t.card.CarrierState == carrier.Running
	if !running && !t.seenStopped {
		t.seenStopped = true
		if err := t.weigh(ctx, carrier.AbilityStop, nil); err != nil {
			return err
		}
	}
	switch {
	case running && t.card.Sent == hold.Resume && t.card.Progress == "":
		t.Stage = commission.Resumed
		t.AcceptedAfter = max(t.RefusedAfter, t.card.SentAt.Sub(t.StoppedAt))
		t.noteFailure(nil)
		return t.weigh(ctx, carrier.AbilityResume, nil)
	case t.card.Cause() != "":
		t.Stage = commission.Held
	case running && t.seenStopped:
		t.Stage = commission.ResumedElsewhere
	case running && t.card.StopOwner != hold.Us: // The stop has had its time to land.
		t.Stage = commission.NotStopped
	}
	return nil
}

func (t *trial) readStatus(ctx context.Context, gateway carrier.Gateway) (answered bool, err error) {
	requestedAt := t.DB.Clock.Now()
	status, failure := gateway.Status(ctx, t.card.Keys())
	if failure != nil {
		t.noteFailure(failure)
		return false, nil
	}
	return true, t.onCard(ctx, func(c *engine.Change, card *fleet.Card) {
		if card.Progress != hold.Sending { // Otherwise a worker's command may have overtaken it.
			c.ApplyStatus(card, status, requestedAt)
		}
	})
}

func (t *trial) begin(ctx context.Context, command func(*engine.Change, *fleet.Card) (hold.Attempt, bool)) (attempt hold.Attempt, begun bool, err error) {
	err = t.onCard(ctx, func(c *engine.Change, card *fleet.Card) { attempt, begun = command(c, card) })
	return attempt, begun, err
}

func (t *trial) finish(ctx context.Context, attempt hold.Attempt, change carrier.Change, failure error) error {
	t.noteFailure(failure)
	return t.onCard(ctx, func(c *engine.Change, card *fleet.Card) { c.FinishTrialCommand(card, attempt, change, failure) })
}

// onCard changes the card, and keeps it as it then is. A card that has moved to another account ends the trial.
func (t *trial) onCard(ctx context.Context, change func(*engine.Change, *fleet.Card)) error {
	return t.Engine.Do(ctx, t.check.Actor, t.card.ICCID, func(c *engine.Change, card *fleet.Card) error {
		if card.AccountID != t.account.ID || card.Keys() != t.card.Keys() {
			return errCardChanged
		}
		change(c, card)
		t.card = card
		return nil
	})
}

func (t *trial) noteFailure(failure error) {
	t.Error = ""
	t.ErrorKind = ""
	if failure != nil {
		t.Error = failure.Error()
		t.ErrorKind = carrier.Failure(failure).Kind
	}
}
