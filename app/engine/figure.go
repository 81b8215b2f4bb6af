package engine

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// reachBeforeCycle is how long before its start a cycle's charges can lie, by the carrier's lag.
const reachBeforeCycle = 3 * 24 * time.Hour

// Figure is a carrier's answer about one card's day or cycle.
type Figure struct {
	CardID int64
	// Keys are those by which the card was asked.
	Keys carrier.Card
	// Stopped is set if the card was stopped then.
	Stopped bool
	Bytes   int64
	// Found is unset when there is no figure. Blank is then set if the carrier listed the card all the same, which may mean zero.
	Found, Blank bool
	// Failed is set when the carrier gave an error in place of an answer.
	Failed bool
}

// lockedFigure is a figure whose card is locked, with the holders that the card has left since its cycle began.
type lockedFigure struct {
	Figure
	card *card
	past []*fleet.Membership
}

// onFigures runs work on the figures of one cycle, with the meters of their holders' cards loaded. The result is as for OnCards.
func (e *Engine) onFigures(ctx context.Context, on *carrieraccount.Account, cycle time.Time, figures []Figure,
	work func(*Change, []lockedFigure) error,
) (map[int64]error, error) {
	since := on.Billing().StartOf(cycle).Add(-reachBeforeCycle)
	byCard := make(map[int64]Figure, len(figures))
	for _, f := range figures {
		byCard[f.CardID] = f
	}
	done := e.pagePriority.waitForTurn(ctx, len(figures))
	defer done()
	return e.onCards(ctx, cardIDsOf(figures), func(part []int64) request {
		return request{doing: fmt.Sprintf("record the figures of %d cards", len(part)), pending: pendingIfDue, lock: holdersOfCardsSince(part, since)}
	}, func(c *Change, cards []*fleet.Card) error {
		var locked []lockedFigure
		var sharing []*card
		for _, each := range cards {
			// Otherwise the answer is about a number that is no longer its own.
			if f := byCard[each.ID]; !on.Protocol().NeedsMSISDN || f.Keys.MSISDN == each.MSISDN {
				locked = append(locked, lockedFigure{Figure: f, card: c.cards[each.ID]})
				sharing = append(sharing, c.holdersByID[each.HolderID].cards...)
			}
		}
		if err := c.loadMeters(sharing); err != nil {
			return err
		}
		if err := c.loadPastHolders(locked, since); err != nil {
			return err
		}
		return work(c, locked)
	})
}

func cardIDsOf(figures []Figure) []int64 {
	ids := make([]int64, len(figures))
	for i, f := range figures {
		ids[i] = f.CardID
	}
	return ids
}

// holdersOfCardsSince also takes the holders that the cards have left since an instant.
func holdersOfCardsSince(cardIDs []int64, since time.Time) lock {
	return lock{args: []any{cardIDs, since}, which: `id = any(array(
		select holder_id from cards where id = any($1)
		union all
		select holder_id from memberships where card_id = any($1) and left_at > $2)) order by is_pool, id`}
}

func (c *Change) loadPastHolders(figures []lockedFigure, since time.Time) error {
	index := make(map[int64]int, len(figures))
	ids := make([]int64, len(figures))
	for i, f := range figures {
		index[f.CardID] = i
		ids[i] = f.CardID
	}
	rows, err := store.LoadAll[fleet.Membership](c.ctx, c.bulk, "where card_id = any($1) and left_at > $2 order by id", ids, since)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if row.Now.HolderID != 0 && c.holdersByID[row.Now.HolderID] == nil {
			return errBusy
		}
		f := &figures[index[row.Now.CardID]]
		f.past = append(f.past, row.Now)
	}
	return nil
}

// noteCharge keeps what a card was charged as evidence for a stop, and has the brake count the rise unless an operator accepted it.
func (c *Change) noteCharge(card *card, verdict meter.Verdict, accepted bool) {
	card.charged = verdict.Charge
	card.riseIndex = nil
	if verdict.Adds() > 0 && !accepted {
		activity := c.activityOn(card.AccountID)
		card.riseIndex = new(len(activity.Rises))
		activity.Rises = append(activity.Rises, 0)
	}
	if h := c.holderOf(card.Card); h.mostCharged == nil || card.charged > h.mostCharged.charged {
		h.mostCharged = card
	}
}

// checkIfNotRunning has the status read of a card that has used data, if it is taken not to be running.
func (c *Change) checkIfNotRunning(card *card) {
	if card.CarrierState != "" && card.Network != hold.NetworkRunning {
		c.hasten(card.Card, schedule.Status, schedule.Turn{At: c.Now, Class: schedule.Fresh})
	}
}
