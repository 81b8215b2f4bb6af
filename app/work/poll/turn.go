package poll

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/timing"
	"simdesk/app/platform/clock"
)

// retryTurnAfter is how long work whose turn failed leaves the budget to the rest.
const retryTurnAfter = 30 * time.Second

// AccountWork takes one turn of a kind of work on a whole account, and returns when the next is due:
// now if more is left, or zero to wait for schedule.WakeAccountWork. An account has one turn of a kind
// at a time, over all processes. Its context ends if that can no longer be promised, and a turn may be
// repeated after a crash, so it stores its place together with its results.
type AccountWork func(context.Context, *Turn) (next time.Time, err error)

// Turn is the right to make some calls of one kind on an account.
type Turn struct {
	Account *carrieraccount.Account
	Gateway carrier.Gateway
	// Calls is how many calls the turn should make at most.
	Calls int

	slots     int
	ability   carrier.Ability
	abilities *AbilityWatch
	results   []result
}

// Ask runs call for 0 to n-1, several at once, and returns how many it ran: always the first ones.
// It stops early when the carrier is slow or refuses the whole account. Each call makes one request
// through Gateway, outside any transaction, and returns its error if the request failed as a whole.
func (t *Turn) Ask(ctx context.Context, n int, call func(ctx context.Context, i int) error) (asked int) {
	results := callEach(ctx, n, t.slots, true, func(ctx context.Context, i int) error {
		return t.abilities.Note(ctx, t.ability, carrier.Card{}, call(ctx, i))
	})
	t.results = append(t.results, results...)
	return len(results)
}

// takeTurn has the worker of the lease's kind take a turn.
func (p *Poller) takeTurn(ctx context.Context, b *batch, gateway carrier.Gateway) error {
	kind := b.lease.Kind
	if err := schedule.BeginAccountWork(ctx, p.DB, b.account.ID, kind, p.DB.Clock.Now()); err != nil {
		return err
	}
	turn := &Turn{Account: b.account, Gateway: gateway, Calls: b.lease.Calls, slots: b.lease.Slots, ability: abilityOfWork[kind], abilities: b.abilities}
	var next time.Time
	var failure error
	work := p.AccountWork[kind]
	if kind == schedule.CommandJobs {
		work = p.askAboutJobs
	}
	if work != nil {
		next, failure = work(ctx, turn)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if failure != nil {
		failure = fmt.Errorf("the %s work of account %s: %w", kind, b.account.Code, failure)
		next = p.DB.Clock.Now().Add(retryTurnAfter)
	}
	if b.abilities.sparedBackoff && !next.IsZero() { // The work counts on a back-off to space its tries.
		next = clock.Latest(next, p.DB.Clock.Now().Add(retryTurnAfter))
	}
	if err := p.endTurn(ctx, kind, turn, next, failure == nil); err != nil {
		return errors.Join(failure, err)
	}
	return errors.Join(failure, p.judgeCarrier(ctx, b.account, turn.results))
}

func (p *Poller) endTurn(ctx context.Context, kind schedule.Kind, turn *Turn, next time.Time, stored bool) error {
	var timings timing.Tally
	for _, call := range turn.results {
		timings.Add(timing.Kind(kind), turn.Account.ID, call.took, stored && call.err == nil)
	}
	return p.DB.Tx(ctx, func(tx bun.Tx) error {
		if err := schedule.EndAccountWork(ctx, tx, turn.Account.ID, kind, next); err != nil {
			return err
		}
		return timings.Save(ctx, tx, p.DB.Clock.Now())
	})
}
