package poll

import (
	"context"
	"fmt"
	"slices"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// passingAnswer is what a call said about a card beside what it was made for. Each part is nil unless it said so.
type passingAnswer struct {
	status   *carrier.Status
	verified *bool
}

// knownCard is as much of a card as it takes to tell whether an answer is news.
type knownCard struct {
	hold.Service
	verified bool
	// packageWaits is set when its holder has a package pending, which may be waiting for its registration.
	packageWaits bool
}

func (p *Poller) loadKnown(ctx context.Context, tasks []*task) (map[int64]knownCard, error) {
	if len(tasks) == 0 {
		return nil, nil
	}
	var (
		id    int64
		card  knownCard
		known = make(map[int64]knownCard, len(tasks))
	)
	query := `select id, state, coalesce(carrier_state, ''), coalesce(carrier_reasons, ''), activates_itself, coalesce(progress, ''),
			verified_at is not null, verified_at is null and exists (select from package_usages where holder_id = card.holder_id and status = 0)
		from cards card where id = any($1)`
	targets := []any{&id, &card.State, &card.CarrierState, &card.CarrierReasons, &card.ActivatesItself, &card.Progress, &card.verified, &card.packageWaits}
	asked := batch{tasks: tasks}
	err := p.DB.BulkTx(ctx, func(tx store.BulkTx) error {
		return store.Each(ctx, tx, query, []any{asked.cardIDs()}, targets, func() { known[id] = card })
	})
	if err != nil {
		return nil, fmt.Errorf("load what is known of %d cards: %w", len(tasks), err)
	}
	return known, nil
}

// applyPassingAnswers uses what came with a batch's answers in place of the checks that would ask for it.
// Only news goes to the engine. For the rest it is enough to put those checks off.
func (p *Poller) applyPassingAnswers(ctx context.Context, b *batch) error {
	answered := slices.DeleteFunc(slices.Clone(b.tasks), func(t *task) bool { return t.passing == passingAnswer{} })
	if len(answered) == 0 {
		return nil
	}
	known, err := p.loadKnown(ctx, answered)
	if err != nil {
		return err
	}
	policies, err := schedule.LoadPolicies(ctx, p.DB)
	if err != nil {
		return err
	}
	type check struct {
		kind     schedule.Kind
		interval time.Duration
	}
	needless := make(map[check][]int64)
	var news []*task
	for _, t := range answered {
		card := known[t.cardID]
		putOff := func(kind schedule.Kind) {
			same := check{kind, policies.For(b.account.ID, card.State).Of(kind)}
			needless[same] = append(needless[same], t.cardID)
		}
		if status := t.passing.status; status != nil && card.Knows(*status) && card.Progress == "" {
			t.passing.status = nil
			putOff(schedule.Status)
		}
		// A registration is not checked again once it has been seen.
		if verified := t.passing.verified; verified != nil && (card.verified || !*verified) {
			t.passing.verified = nil
			if !card.verified && !card.packageWaits {
				putOff(schedule.RealName)
			}
		}
		if t.passing != (passingAnswer{}) {
			news = append(news, t)
		}
	}
	for same, cardIDs := range needless {
		if err := schedule.PutOff(ctx, p.DB, same.kind, cardIDs, same.interval, p.DB.Clock.Now()); err != nil {
			return err
		}
	}
	return p.applyNews(ctx, b, news)
}

// applyNews gives passing answers to the engine. A card that it leaves out keeps its own checks.
func (p *Poller) applyNews(ctx context.Context, b *batch, news []*task) error {
	if len(news) == 0 {
		return nil
	}
	told := batch{tasks: news}
	tasks := told.byCard()
	claim := engine.Claim{Kind: schedule.Status, CardIDs: told.cardIDs(), HolderOf: func(cardID int64) int64 { return tasks[cardID].holderID }}
	_, err := p.Engine.OnClaimed(ctx, claim, func(c *engine.Change, cards []*fleet.Card) error {
		for _, card := range cards {
			t := tasks[card.ID]
			if card.AccountID != b.account.ID {
				continue
			}
			if t.passing.status != nil {
				c.ApplyPassingStatus(card, *t.passing.status, t.requestedAt)
			}
			if t.passing.verified != nil {
				if err := c.ApplyRealName(card, true, false); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return err
}
