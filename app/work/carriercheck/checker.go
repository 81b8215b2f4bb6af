// Package carriercheck proves a carrier account on one card: it makes every read-only call that the
// adapter has, and on request stops and resumes the card. It works in the process that was asked.
package carriercheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/commission"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/work/poll"
)

// Checker runs checks.
type Checker struct {
	DB     *store.DB
	Engine *engine.Engine
	Poller *poll.Poller
	Log    *slog.Logger
	// Pause replaces the wait between two tries of a resume, where it is set.
	Pause func(context.Context) error
}

// Request asks for a check.
type Request struct {
	Actor          oplog.Actor
	Account, ICCID string
	// StopAndResume cuts the card off for as long as the carrier's cool-down lasts.
	StopAndResume bool
	// Progress is called, where it is set, each time that the check has come further.
	Progress func(*commission.Check)
}

// run is a check under way.
type run struct {
	*Checker
	check      *commission.Check
	account    *carrieraccount.Account
	card       *fleet.Card
	progress   func(*commission.Check)
	transcript carrier.Transcript
	// group is the first of the account's groups, once they have been listed.
	group carrier.Group
}

// Run checks an account. Once the check has begun it is returned even with an error, to tell how its card was left.
func (c *Checker) Run(ctx context.Context, request Request) (*commission.Check, error) {
	r, err := c.begin(ctx, request)
	if err != nil {
		return nil, err
	}
	return r.check, r.carryOut(ctx)
}

// Start is Run for a page, which follows the check by its id. The check outlives the context.
func (c *Checker) Start(ctx context.Context, request Request) (checkID int64, err error) {
	r, err := c.begin(ctx, request)
	if err != nil {
		return 0, err
	}
	go func() {
		if err := r.carryOut(context.WithoutCancel(ctx)); err != nil {
			c.Log.Error("a carrier check was interrupted", "account", r.account.Code, "error", err)
		}
	}()
	return r.check.ID, nil
}

func (c *Checker) begin(ctx context.Context, request Request) (r *run, err error) {
	r = &run{Checker: c, progress: request.Progress}
	if r.account, err = carrieraccount.Get(ctx, c.DB, request.Account); err != nil {
		return nil, err
	}
	if r.card, err = fleet.FindCard(ctx, c.DB, customer.Everyone, request.ICCID); err != nil {
		return nil, err
	}
	switch {
	case r.card.AccountID != r.account.ID:
		return nil, fault.Invalid("iccid", "error.card_of_other_account", r.account.Code)
	case r.card.IsRetired(): // Its number may be another card's by now.
		return nil, fault.Invalid("iccid", "error.check_of_retired_card")
	case request.StopAndResume && r.card.Cause() != "":
		return nil, fault.Invalid("iccid", "error.trial_of_held_card")
	case r.account.Protocol().NeedsMSISDN && !r.card.Keys().HasNumber():
		return nil, fault.Invalid("iccid", "error.check_needs_number")
	}
	r.check = &commission.Check{AccountID: r.account.ID, ICCID: r.card.ICCID, Actor: request.Actor, StartedAt: c.DB.Clock.Now()}
	if request.StopAndResume {
		r.check.Trial = &commission.Trial{Stage: commission.Planned, Setting: r.account.CoolDown()}
	}
	return r, c.DB.Tx(ctx, func(tx bun.Tx) error {
		if err := r.check.Begin(ctx, tx); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{
			At: r.check.StartedAt, Type: oplog.CarrierChecked, Actor: request.Actor, Target: r.account.Code, SubjectID: r.card.ID, CustomerID: r.card.CustomerID,
		})
	})
}

func (r *run) carryOut(ctx context.Context) error {
	ctx = r.transcript.In(ctx)
	err := r.askAll(ctx)
	if err == nil && r.check.Trial != nil {
		err = r.stopAndResume(ctx)
	}
	ctx = context.WithoutCancel(ctx)
	if err != nil {
		return errors.Join(fmt.Errorf("check account %s: %w", r.account.Code, err), r.save(ctx), r.check.Abandon(ctx, r.DB))
	}
	r.check.FinishedAt = r.DB.Clock.Now()
	return r.save(ctx)
}

func (r *run) save(ctx context.Context) error {
	private := []string{r.card.ICCID, r.card.MSISDN}
	if address, err := url.Parse(r.account.BaseURL); err == nil {
		private = append(private, address.Hostname())
	}
	heading := fmt.Sprintf("SimDesk carrier check: adapter %s, cycle from day %d in %s\n", r.account.Adapter, r.account.CycleStartDay, r.account.CycleZone)
	r.check.Exchange = heading + commission.Redact(r.transcript.Exchanges(), r.check.Findings, private...)
	if r.progress != nil {
		r.progress(r.check)
	}
	return r.check.Save(ctx, r.DB)
}

// weigh stores the outcome of the check's calls of an ability.
func (r *run) weigh(ctx context.Context, ability carrier.Ability, outcome error) error {
	evidence := commission.Evidence{Ability: ability, Answered: outcome == nil, ByCheck: true}
	if outcome != nil {
		evidence.Refusal = carrier.Failure(outcome)
		evidence.Cards = []string{r.card.ICCID}
	}
	return commission.Weigh(ctx, r.DB, r.check.Actor, r.account.ID, evidence)
}

// askAll asks each question in a turn of its own, so that the account's other work goes on between them.
// Abilities that are switched off are asked about too, since proving one switches it on.
func (r *run) askAll(ctx context.Context) error {
	ordinaryWorks := false
	for _, ability := range abilitiesAsked {
		if !r.account.FullProtocol().Offers(ability.name) {
			continue
		}
		proved, failure, err := r.askAbout(ctx, ability)
		switch {
		case err != nil:
			return err
		case failure == nil && proved, ordinaryWorks && commission.MayBeRefusal(failure):
			if err := r.weigh(ctx, ability.name, failure); err != nil {
				return err
			}
		case failure != nil && ability.name == carrier.AbilitySignIn && carrier.Failure(failure).Remedy == carrier.Wait:
			return nil // Every other call would fail alike, and some carriers lock an account for that.
		}
		ordinaryWorks = ordinaryWorks || ability.name == carrier.AbilityStatus && proved
	}
	return nil
}

// askAbout reports whether any of an ability's calls gave something to read, and returns the carrier's first failure apart from our own error.
func (r *run) askAbout(ctx context.Context, ability abilityAsked) (proved bool, failure, err error) {
	for _, q := range ability.questions {
		var finding commission.Finding
		var failed error
		err := r.Poller.CallNow(ctx, r.account, func(ctx context.Context, gateway carrier.Gateway) error {
			finding, failed = q.ask(r, ctx, gateway)
			return nil
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return false, nil, err
		}
		if failed != nil {
			finding = commission.Finding{Error: failed.Error(), ErrorKind: carrier.Failure(failed).Kind}
			failure = cmp.Or(failure, failed)
		}
		finding.Call = q.call
		proved = proved || failed == nil && !finding.Empty && !q.provesNothing
		r.check.Findings = append(r.check.Findings, finding)
		if err := r.save(ctx); err != nil {
			return false, nil, err
		}
	}
	return proved, failure, nil
}
