package find

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/store"
)

// Card is a card with what a list shows of it.
type Card struct {
	fleet.Card `bun:",extend"`

	Account *carrieraccount.Account `bun:"-"`
	// DeviceNo is blank for a card in no device.
	DeviceNo string `bun:",scanonly"`
	// PoolNo is blank for a card in no pool.
	PoolNo string `bun:",scanonly"`
	// LastTrafficDay is zero if the ledger has no traffic of the card's.
	LastTrafficDay time.Time `bun:",scanonly"`
	// ReadAt is zero on a card never read. StaleAt is when that reading is, or was, too old.
	ReadAt  time.Time `bun:",scanonly"`
	StaleAt time.Time `bun:",scanonly"`
	Plan    Plan      `bun:"-"`
	Tags    []string  `bun:"-"`
}

// Cards returns a page of cards, in the order that the filter asks for. Failing that they are
// newest first, or in the order that goes with a part of the filter: Ending7 has the soonest first.
func Cards(ctx context.Context, db *store.DB, scope customer.Scope, filter CardFilter, request store.PageRequest) (store.Page[*Card], error) {
	page, err := pageOf(ctx, db, scope, filter, request, loadCards)
	if filter.Sort == ByUsage { // A long list goes by earlier figures than those that its rows show.
		slices.SortStableFunc(page.Items, func(a, b *Card) int { return cmp.Compare(b.Plan.UsedBytes, a.Plan.UsedBytes) })
	}
	return page, err
}

// CountCards counts the cards that match. A filter by account and state alone is
// counted exactly; any other stops once it has looked at about most cards.
func CountCards(ctx context.Context, db *store.DB, scope customer.Scope, filter CardFilter, most int64) (Count, error) {
	return read(ctx, db, "count cards", func(tx bun.Tx) (Count, error) {
		l, err := listOf(ctx, tx, scope, filter, db.Clock.Now())
		if err != nil {
			return Count{}, err
		}
		return l.count(ctx, tx, most, max(most+1, pageBudget))
	})
}

func loadCards(ctx context.Context, tx bun.Tx, scope customer.Scope, keys []store.Key) (cards []*Card, err error) {
	err = selectByID(tx, &cards, keys).
		ColumnExpr("(select device_no from devices where id = card.holder_id and ?)", scope.Covers("devices.customer_id + 0")).
		ColumnExpr(customer.NameColumn).
		ColumnExpr("(select pool_no from pools where id = card.pool_id)").
		ColumnExpr("? as last_traffic_day", lastTrafficDay("card.id")).
		ColumnExpr("(select read_at from meters where card_id = card.id)").
		ColumnExpr("(select stale_at from ?)", usageCheckOf("card.id")).Scan(ctx)
	if err != nil {
		return nil, err
	}
	holderIDs := make([]int64, len(cards))
	for i, card := range cards {
		holderIDs[i] = card.PayerID()
	}
	var (
		accounts carrieraccount.Accounts
		plans    map[int64]Plan
		tags     map[int64][]string
	)
	err = store.InOrder(
		func() (err error) { accounts, err = AccountsFor(ctx, tx, scope); return err },
		func() (err error) { plans, err = plansOf(ctx, tx, holderIDs); return err },
		func() (err error) { tags, err = fleet.TagsOf(ctx, tx, scope, idsOf(keys)...); return err },
	)
	for _, card := range cards {
		card.Account = accounts.ByID(card.AccountID)
		card.Plan = plans[card.PayerID()]
		card.Tags = tags[card.ID]
		ConcealCard(scope, &card.Card)
	}
	return cards, err
}
