package find

import (
	"cmp"
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/store"
)

// Card is a card with what a list shows of it.
type Card struct {
	fleet.Card `bun:",extend"`

	Account *carrieraccount.Account `bun:"-"`
	// DeviceNo is blank for a card in no device.
	DeviceNo string `bun:",scanonly"`
	// ReadAt is zero on a card never read. StaleAt is when that reading is, or was, too old.
	ReadAt  time.Time `bun:",scanonly"`
	StaleAt time.Time `bun:",scanonly"`
	Plan    Plan      `bun:"-"`
	Tags    []string  `bun:"-"`
}

// Cards returns a page of cards, newest first. The work lists that go by a time,
// such as Ending7, come in the order of that time when nothing narrower is asked for.
func Cards(ctx context.Context, db *store.DB, filter CardFilter, request store.PageRequest) (store.Page[*Card], error) {
	return pageOf(ctx, db, filter, request, loadCards)
}

// CountCards counts the cards that match. A filter by account and state alone is
// counted exactly; any other stops once it has looked at about most cards.
func CountCards(ctx context.Context, db *store.DB, filter CardFilter, most int64) (Count, error) {
	return read(ctx, db, "count cards", func(tx bun.Tx) (Count, error) { return countOf(ctx, tx, filter, db.Clock.Now(), most) })
}

// CountedCards returns a page of cards, and counts the whole list up to CountCap.
// A first page that is not full has already looked as far as is worth looking.
func CountedCards(ctx context.Context, db *store.DB, filter CardFilter, request store.PageRequest) (store.Page[*Card], Count, error) {
	page, err := Cards(ctx, db, filter, request)
	if err != nil {
		return page, Count{}, err
	}
	full := len(page.Items) == cmp.Or(request.Size, store.DefaultPageSize)
	if request.Cursor == "" && !full {
		return page, Count{N: int64(len(page.Items)), More: page.Next != ""}, nil
	}
	count, err := CountCards(ctx, db, filter, CountCap)
	return page, count, err
}

func loadCards(ctx context.Context, tx bun.Tx, keys []store.Key) (cards []*Card, err error) {
	err = selectByID(tx, &cards, keys).
		ColumnExpr("(select device_no from devices where id = card.holder_id)").
		ColumnExpr("(select read_at from meters where card_id = card.id)").
		ColumnExpr("(select stale_at from ?)", usageCheckOf("card.id")).Scan(ctx)
	if err != nil {
		return nil, err
	}
	holderIDs := make([]int64, len(cards))
	for i, card := range cards {
		holderIDs[i] = card.HolderID
	}
	var (
		accounts carrieraccount.Accounts
		plans    map[int64]Plan
		tags     map[int64][]string
	)
	err = store.InOrder(
		func() (err error) { accounts, err = carrieraccount.All(ctx, tx); return err },
		func() (err error) { plans, err = plansOf(ctx, tx, holderIDs); return err },
		func() (err error) { tags, err = fleet.TagsOf(ctx, tx, idsOf(keys)...); return err },
	)
	for _, card := range cards {
		card.Account = accounts.ByID(card.AccountID)
		card.Plan = plans[card.HolderID]
		card.Tags = tags[card.ID]
	}
	return cards, err
}
