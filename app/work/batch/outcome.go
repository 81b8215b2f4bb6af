package batch

import (
	"context"
	"maps"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/health"
)

// claimedCards is the cards of a batch that one transaction has claimed.
type claimedCards struct {
	*Runner
	batch *Batch
	cards []*fleet.Card
	items map[int64]*Item
	// orderIDs returns the orders that the transaction has placed. It is nil until a card has been acted on.
	orderIDs func() []int64
}

func (p *claimedCards) act(change *engine.Change, card *fleet.Card) error {
	p.orderIDs = change.OrderIDs
	return p.batch.change()(change, card)
}

func idsOf(cards []*fleet.Card) []int64 {
	ids := make([]int64, len(cards))
	for i, card := range cards {
		ids[i] = card.ID
	}
	return ids
}

// claim locks the cards' items, and returns the cards that are still to be acted on.
func (p *claimedCards) claim(ctx context.Context, tx bun.Tx, cards []*fleet.Card) (_ []*fleet.Card, err error) {
	if p.items, err = claimItems(ctx, tx, p.batch, idsOf(cards)); err != nil {
		return nil, err
	}
	p.orderIDs = nil
	p.cards = slices.DeleteFunc(cards, func(card *fleet.Card) bool { return p.items[card.ID] == nil })
	return p.cards, nil
}

// record stores the claimed cards' outcomes. A card that was not refused goes on to the batch's carrier checks, if it has any.
func (p *claimedCards) record(ctx context.Context, tx bun.Tx, refusals engine.Refusals) error {
	if p.batch.Action == Tag {
		if err := p.tag(ctx, tx, p.batch, idsOf(p.cards), refusals); err != nil {
			return err
		}
	}
	if p.batch.Action.Sells() && p.orderIDs != nil {
		if err := noteOrders(ctx, tx, p.batch.ID, p.orderIDs()); err != nil {
			return err
		}
	}
	now := p.DB.Clock.Now()
	kinds := p.batch.Params.Check.calls()
	class := p.batch.class()
	var (
		items []*Item
		calls []*schedule.Call
	)
	accounts := make(map[int64]bool)
	for _, card := range p.cards {
		item := p.items[card.ID]
		items = append(items, item)
		item.Fault = refusals[card.ID]
		if item.Fault != nil || len(kinds) == 0 {
			item.conclude()
			continue
		}
		item.Status = Asked
		item.Checks = len(kinds)
		accounts[card.AccountID] = true
		for _, kind := range kinds {
			calls = append(calls, &schedule.Call{CardID: card.ID, Kind: kind, BatchID: item.BatchID, AccountID: card.AccountID, Class: class, DueAt: now})
		}
	}
	for accountID := range accounts {
		if err := schedule.Wake(ctx, p.DB, tx, accountID); err != nil {
			return err
		}
	}
	if err := schedule.Put(ctx, tx, calls); err != nil {
		return err
	}
	return saveItems(ctx, tx, p.batch.ID, items, now)
}

// tag labels cards or devices, and refuses those that have no room for it.
func (r *Runner) tag(ctx context.Context, tx bun.Tx, b *Batch, cardIDs []int64, refusals engine.Refusals) error {
	var tags []*fleet.Tag
	for _, id := range cardIDs {
		if refusals[id] == nil {
			tags = append(tags, fleet.NewTag(b.scope(), id, b.Params.Tag))
		}
	}
	refused, err := fleet.AddTagsIn(ctx, tx, b.CreatedBy, r.DB.Clock.Now(), tags)
	for _, tag := range refused {
		refusals[tag.HolderID] = fleet.ErrTagsFull
	}
	return err
}

// giveUp fails the cards or holders that the engine could not take.
func (r *Runner) giveUp(ctx context.Context, tx bun.Tx, b *Batch, left map[int64]error) error {
	items, err := lockItems(ctx, tx, b.ID, Waiting, b.itemKey(), slices.Collect(maps.Keys(left)))
	if err != nil {
		return err
	}
	for id, item := range items {
		item.Fault = fault.As(left[id])
		if item.Fault == nil {
			r.Log.Error("a batch failed on a card", "batch_id", item.BatchID, string(b.itemKey()), id, "error", left[id])
			r.DB.Health.CountError(health.Job, left[id])
			item.Fault = fault.New(fault.CodeInternal, "error.batch_card_failed")
		}
		item.conclude()
	}
	return saveItems(ctx, tx, b.ID, slices.Collect(maps.Values(items)), r.DB.Clock.Now())
}

// Report takes the outcomes of carrier checks, in the transaction that applies them.
// A card fails if any of its checks does.
func (r *Runner) Report(ctx context.Context, tx bun.Tx, outcomes []schedule.Outcome) error {
	cardIDs := make(map[int64][]int64)
	for _, outcome := range outcomes {
		cardIDs[outcome.BatchID] = append(cardIDs[outcome.BatchID], outcome.CardID)
	}
	for _, batchID := range slices.Sorted(maps.Keys(cardIDs)) {
		items, err := lockItems(ctx, tx, batchID, Asked, byCard, cardIDs[batchID])
		if err != nil {
			return err
		}
		for _, outcome := range outcomes {
			if item := items[outcome.CardID]; item != nil && outcome.BatchID == batchID {
				item.answer(outcome)
			}
		}
		if err := saveItems(ctx, tx, batchID, slices.Collect(maps.Values(items)), r.DB.Clock.Now()); err != nil {
			return err
		}
	}
	return nil
}

func (item *Item) answer(outcome schedule.Outcome) {
	if outcome.Failure != nil && item.Fault == nil {
		item.Fault = checkFault(outcome.Failure)
	}
	if item.Checks--; item.Checks == 0 {
		item.conclude()
	}
}

// The sentence of a carrier's failure that is of no kind, and how those of the kinds begin.
const (
	checkFailed   = "error.check_failed"
	checkFailures = "check_failure."
)

// checkFault gives a carrier's failure the sentence of its kind, with the carrier's own words.
func checkFault(failure *carrier.Error) *fault.Error {
	if failure.Kind == carrier.KindOther {
		return fault.Conflict(checkFailed, failure.Message)
	}
	return fault.Conflict(checkFailures+string(failure.Kind), failure.Message)
}
