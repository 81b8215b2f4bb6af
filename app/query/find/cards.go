package find

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// MaxChunk is the most cards that CardIDs returns at once.
const MaxChunk = 50_000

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

// Plan sums up a holder's packages.
type Plan struct {
	// Main is the current main package, or nil.
	Main *subscription.PackageUsage
	// UsedBytes and LimitBytes include its add-ons. LimitBytes is zero if one of them is unlimited.
	UsedBytes, LimitBytes int64
	// Level is that of the emptiest of them.
	Level subscription.Level
	// Queued is set when another package waits.
	Queued bool
}

// Cards returns a page of cards, newest first. The work lists that go by a time,
// such as Ending7, come in the order of that time when nothing narrower is asked for.
func Cards(ctx context.Context, db *store.DB, filter CardFilter, request store.PageRequest) (store.Page[*Card], error) {
	return pageOf(ctx, db, request, filter.list, loadCards)
}

// CountCards counts the cards that match. A filter by account and state alone is
// counted exactly; any other stops once it has looked at about most cards.
func CountCards(ctx context.Context, db *store.DB, filter CardFilter, most int64) (Count, error) {
	return read(ctx, db, func(tx bun.Tx) (count Count, err error) {
		l, err := filter.list(ctx, tx, db.Clock.Now())
		if err != nil {
			return count, err
		}
		if filter != (CardFilter{Account: filter.Account, State: filter.State}) {
			return l.count(ctx, tx, most)
		}
		groups, err := filter.groups(ctx, tx)
		return Count{N: cardsIn(groups)}, err
	})
}

// CountedCards returns a page of cards, and counts the whole list up to CountCap.
// A first page that is not full has already looked as far as is worth looking.
func CountedCards(ctx context.Context, db *store.DB, filter CardFilter, request store.PageRequest) (store.Page[*Card], Count, error) {
	page, err := Cards(ctx, db, filter, request)
	if _, fetch, _ := request.Parse(); err != nil || request.Cursor == "" && int64(len(page.Items)) < fetch-1 {
		return page, Count{N: int64(len(page.Items)), More: page.Next != ""}, err
	}
	count, err := CountCards(ctx, db, filter, CountCap)
	return page, count, err
}

// CardID names a card.
type CardID struct {
	ID    int64
	ICCID string `bun:"iccid"`
}

// CardIDs returns up to size of the cards that match, after a cursor that is blank
// at first. Ids only ever fall, so no card comes twice however the fleet changes,
// and none that was added after the first call comes at all.
func CardIDs(ctx context.Context, db *store.DB, filter CardFilter, cursor string, size int64) (store.Page[CardID], error) {
	return read(ctx, db, func(tx bun.Tx) (page store.Page[CardID], err error) {
		if err := fault.Between("limit", size, 1, MaxChunk); err != nil {
			return page, err
		}
		after, _, err := store.PageRequest{Cursor: cursor}.Parse()
		if err != nil {
			return page, err
		}
		l, err := filter.list(ctx, tx, db.Clock.Now())
		if err != nil {
			return page, err
		}
		budget := max(2*size, 2*pageBudget)
		if err := l.keepToIDs(ctx, tx, budget); err != nil {
			return page, err
		}
		keys, err := l.keys(ctx, tx, after, size, budget)
		if err != nil {
			return page, err
		}
		page.Next = keys.Next
		err = tx.NewRaw("select id, iccid from cards where id = any(?) order by id desc", store.IDs(idsOf(keys.Items))).Scan(ctx, &page.Items)
		return page, err
	})
}

// keepToIDs rules out an order by time, in which a card can move past the cursor
// and come again. Such a criterion is read whole if it is small, and else only tested.
func (l *list) keepToIDs(ctx context.Context, tx bun.Tx, budget int64) error {
	for i, c := range l.criteria {
		if !c.ownOrder {
			continue
		}
		var ids []int64
		if err := tx.NewRaw("select id from (?) keys", c.rows(store.Key{}, budget)).Scan(ctx, &ids); err != nil {
			return err
		}
		l.criteria[i] = criterion{test: c.test}
		if int64(len(ids)) < budget {
			l.criteria[i].rows = among(ids)
		}
	}
	return nil
}

func loadCards(ctx context.Context, tx bun.Tx, keys []store.Key) (cards []*Card, err error) {
	err = selectByID(tx, &cards, keys).
		ColumnExpr("(select device_no from devices where id = card.holder_id)").
		ColumnExpr("(select read_at from meters where card_id = card.id)").
		ColumnExpr("(select stale_at from calls where (card_id, kind, batch_id) = (card.id, 'usage', 0))").Scan(ctx)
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
		card.Account, card.Plan, card.Tags = accounts.ByID(card.AccountID), plans[card.HolderID], tags[card.ID]
	}
	return cards, err
}

func plansOf(ctx context.Context, tx bun.Tx, holderIDs []int64) (map[int64]Plan, error) {
	var queued []int64
	if err := tx.NewRaw("select id from holders where id = any(?) and queued", store.IDs(holderIDs)).Scan(ctx, &queued); err != nil {
		return nil, err
	}
	current, err := subscription.Load(ctx, tx, "holder_id = any(?) and status <= 2 and status <> 0", store.IDs(holderIDs))
	plans := make(map[int64]Plan)
	for _, id := range queued {
		plans[id] = Plan{Queued: true}
	}
	// A main package was bought before its add-ons, so it comes first.
	for _, u := range current {
		plan := plans[u.HolderID]
		plan.UsedBytes += u.UsedBytes
		if u.IsMain() || plan.Level == subscription.Exceeded || u.Level == subscription.Normal {
			plan.Level = u.Level
		}
		switch {
		case u.IsMain():
			plan.Main, plan.LimitBytes = u, u.Terms.LimitBytes
		case u.Terms.Unlimited() || plan.LimitBytes == 0:
			plan.LimitBytes = 0
		default:
			plan.LimitBytes += u.Terms.LimitBytes
		}
		plans[u.HolderID] = plan
	}
	return plans, err
}
