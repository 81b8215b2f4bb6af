package figurepass

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/store"
)

// leastSpan is the fewest cards that a turn of a closing pass looks at for those to ask about.
const leastSpan = 500

// Card is one that a pass asks about.
type Card struct {
	ID      int64
	ICCID   string `bun:"iccid"`
	MSISDN  string `bun:"msisdn"`
	Stopped bool
	// HasMark is set when the cycle that is being closed has a mark above zero.
	HasMark bool
	// Unanswered is as in meter.CycleTotal.
	Unanswered bool
}

var cardColumns = bun.SafeQuery("card.id, card.iccid, coalesce(card.msisdn, '') as msisdn, card.network_status = ? as stopped", hold.NetworkStopped)

// idsAfter selects the ids of an account's next cards in some states. It merges the index's run for
// each state, so that it costs the same however many cards other accounts have.
func idsAfter(accountID int64, states []hold.State, afterID int64, limit int) schema.QueryWithArgs {
	return bun.SafeQuery(`select id from unnest(?0::text[]) wanted (state) cross join lateral (
		select id from cards where account_id = ?1 and state = wanted.state and id > ?2 order by id limit ?3) next order by id limit ?3`,
		pgdialect.Array(states), accountID, afterID, limit)
}

// Named returns those of some cards that are on an account.
func Named(ctx context.Context, db bun.IDB, accountID int64, ids []int64) (cards []Card, err error) {
	err = db.NewRaw("select ? from cards card where id = any(?) and account_id = ? order by id", cardColumns, store.IDs(ids), accountID).Scan(ctx, &cards)
	if err != nil {
		return nil, fmt.Errorf("load %d cards to ask about: %w", len(ids), err)
	}
	return cards, nil
}

// NextCards returns up to limit of the cards that the round has yet to ask about. Fewer end its stretch.
func (p *DayEnd) NextCards(ctx context.Context, db bun.IDB, limit int) (cards []Card, err error) {
	inService := slices.DeleteFunc(slices.Clone(hold.States), func(state hold.State) bool { return state == hold.Retired })
	err = db.NewRaw("select ?0 from cards card where id = any(array(?1)) and (?2 = 0 or id <= ?2) order by id",
		cardColumns, idsAfter(p.AccountID, inService, p.AfterID, limit), p.LastID()).Scan(ctx, &cards)
	if err != nil {
		return nil, fmt.Errorf("list the cards after %d for their day-end figures: %w", p.AfterID, err)
	}
	return cards, nil
}

// NextCards returns up to limit of the cards that the round has yet to ask about, and the last card
// that it looked at, which is zero once none is left. A cycle is in a card's meter until the card is
// read in a later one, and in its totals from then on, also if the card has since left the account.
func (p *Closing) NextCards(ctx context.Context, db bun.IDB, on *carrieraccount.Account, limit int) (cards []Card, lookedTo int64, err error) {
	span := max(2*limit, leastSpan)
	var ids []int64
	err = db.NewRaw(`(?0) union (select card_id from cycle_totals where account_id = ?1 and cycle_start = ?2 and card_id > ?3 order by card_id limit ?4)
		order by 1 limit ?4`, idsAfter(on.ID, hold.States, p.AfterID, span), on.ID, p.CycleStart, p.AfterID, span).Scan(ctx, &ids)
	if err == nil {
		cards, err = p.unsettled(ctx, db, on, ids, limit)
	}
	switch {
	case err != nil:
		return nil, 0, fmt.Errorf("list the cards after %d for their closing figures: %w", p.AfterID, err)
	case len(cards) == limit:
		return cards, cards[limit-1].ID, nil
	case len(ids) == span:
		return cards, ids[span-1], nil
	default:
		return cards, 0, nil
	}
}

// unsettled picks from ids in their order. Where each card costs a call, one with no mark must have shown traffic since.
func (p *Closing) unsettled(ctx context.Context, db bun.IDB, on *carrieraccount.Account, ids []int64, limit int) (cards []Card, err error) {
	protocol := on.Protocol()
	err = db.NewRaw(`
		select wanted.* from unnest(?0) span (id) cross join lateral (
			select ?1, coalesce(total.counter_bytes > 0, false) or open and mark_bytes > 0 as has_mark, coalesce(unanswered, false) as unanswered
			from cards card join meters on meters.card_id = card.id
			left join cycle_totals total on (total.account_id, total.cycle_start, total.card_id) = (?2, ?3, card.id)
			cross join lateral (select coalesce(card.account_id = ?2 and meters.cycle_start <= ?3 and coalesce(retired_at >= ?4, true), false)) cycle (open)
			where card.id = span.id
				and (open or total.card_id is not null and settled_at is null and not left_early and coalesce(total.msisdn = card.msisdn, true))
				and (total.counter_bytes > 0 or total.withheld or total.unanswered or open and mark_bytes > 0 or ?5 and (?6 or mark_bytes > 0))
				and (card.msisdn is not null or not ?7)
			offset 0) wanted
		limit ?8`,
		store.IDs(ids), cardColumns, on.ID, p.CycleStart, on.Billing().StartOf(p.CycleStart),
		p.AsksIdle, protocol.ClosingsPerCall > 1, protocol.NeedsMSISDN, limit).Scan(ctx, &cards)
	return cards, err
}

// Totals returns some cards' totals for a cycle, by card, whether they are stored or still in the meters.
func Totals(ctx context.Context, db *store.DB, on *carrieraccount.Account, cycle time.Time, ids []int64) (totals map[int64]*meter.CycleTotal, err error) {
	totals = make(map[int64]*meter.CycleTotal, len(ids))
	err = db.BulkTx(ctx, func(tx store.BulkTx) error {
		// Meters first: one that moves on meanwhile has then stored its total.
		open, err := store.LoadAll[meter.Meter](ctx, tx,
			"where card_id = any($1) and cycle_start <= $2 and (select account_id from cards where id = card_id) = $3", ids, cycle, on.ID)
		if err != nil {
			return err
		}
		stored, err := store.LoadAll[meter.CycleTotal](ctx, tx, "where card_id = any($1) and cycle_start = $2 and account_id = $3", ids, cycle, on.ID)
		for _, row := range stored {
			totals[row.Now.CardID] = row.Now
		}
		for _, row := range open {
			for _, total := range row.Now.TotalsBefore(meter.CycleAfter(cycle, 1), on.ID, on.Billing()) {
				if total.CycleStart.Equal(cycle) {
					totals[total.CardID] = total
				}
			}
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("load the totals of %d cards: %w", len(ids), err)
	}
	return totals, nil
}
