package engine

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
)

// OnCards runs work on many cards, in as few transactions as will commit. Work
// may run more than once for a card, but only one run commits. The result holds
// the cards that were left out: their holder was busy, or they failed alone.
func (e *Engine) OnCards(ctx context.Context, actor oplog.Actor, ids []int64, work func(*Change, []*fleet.Card) error) (map[int64]error, error) {
	return e.onCards(ctx, ids, func(part []int64) request {
		return request{doing: fmt.Sprintf("change %d cards", len(part)), actor: actor, lock: holdersOfCards(part)}
	}, work)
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
		done := e.pagePriority.waitForTurn(ctx, len(claim.CardIDs))
		defer done()
	}
	return e.onCards(ctx, claim.CardIDs, func(part []int64) request {
		r := request{doing: fmt.Sprintf("record the %s calls of %d cards", claim.Kind, len(part)), lock: holdersSince(part, claim.HolderOf)}
		if claim.Kind == schedule.Usage {
			r.pending = pendingIfDue
		}
		return r
	}, work)
}

func (e *Engine) onCards(ctx context.Context, ids []int64, build func([]int64) request, work func(*Change, []*fleet.Card) error) (map[int64]error, error) {
	failed := make(map[int64]error)
	err := e.runHalving(ctx, ids, func(part []int64) request {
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
	card, err := fleet.FindCard(ctx, e.db, e.scope, iccid)
	if err != nil {
		return err
	}
	doing := "change card " + card.ICCID
	return e.forPerson(ctx, request{doing: doing, actor: actor, lock: holdersOfCards([]int64{card.ID}), work: func(c *Change) error {
		return c.act(card.ID, action)
	}})
}

func (c *Change) act(cardID int64, action Action) error {
	card, err := c.Card(cardID)
	if err != nil {
		return err
	}
	return c.actOn(card, action)
}

func (c *Change) actOn(card *fleet.Card, action Action) error {
	if err := c.checkInScope(card.ID); err != nil {
		return err
	}
	return action(c, card)
}

// Refusals says of each card why an action was refused, and is nil for one that it was not.
type Refusals map[int64]*fault.Error

// DoEach applies an action to many cards, in the order given. Claim runs first
// in each transaction, and returns the cards that are still to be acted on;
// record runs last, so that an outcome commits with its change. The result is as for OnCards.
func (e *Engine) DoEach(ctx context.Context, actor oplog.Actor, ids []int64, action Action,
	claim func(bun.Tx, []*fleet.Card) ([]*fleet.Card, error), record func(bun.Tx, Refusals) error,
) (map[int64]error, error) {
	return e.OnCards(ctx, actor, ids, func(c *Change, cards []*fleet.Card) error {
		cards, err := claim(c.Tx, cards)
		if err != nil {
			return err
		}
		refusals := make(Refusals, len(cards))
		for _, card := range cards {
			err := c.actOn(card, action)
			refusal := fault.As(err)
			if err != nil && refusal == nil {
				return err
			}
			refusals[card.ID] = refusal
		}
		return record(c.Tx, refusals)
	})
}
