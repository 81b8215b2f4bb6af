package cardgroup

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// MaxAdded is the most unknown cards that one request adds.
const MaxAdded = 10_000

// Choice picks among the cards that a carrier lists and we do not know: All of them, or those with some ICCIDs.
type Choice struct {
	All    bool
	ICCIDs []string
	// GroupID is zero for any group.
	GroupID int64
}

// parse returns the choice with its ICCIDs as they are stored.
func (c Choice) parse() (_ Choice, err error) {
	switch {
	case len(c.ICCIDs) == 0 && !c.All:
		return c, fault.Invalid("iccids", "error.no_unknown_cards_chosen")
	case len(c.ICCIDs) > MaxAdded:
		return c, fault.Invalid("iccids", "error.too_many_unknown_cards", strconv.Itoa(MaxAdded))
	}
	c.ICCIDs = slices.Clone(c.ICCIDs)
	for i, typed := range c.ICCIDs {
		if c.ICCIDs[i], err = fleet.ParseICCID(typed); err != nil {
			return c, fault.As(err).On("iccids")
		}
	}
	return c, nil
}

// AddUnknown adds up to MaxAdded unknown cards, each on its group's account, and returns how many.
// One that somebody has added meanwhile is passed over.
func AddUnknown(ctx context.Context, db *store.DB, actor oplog.Actor, choice Choice) (added int, err error) {
	if choice, err = choice.parse(); err != nil {
		return 0, err
	}
	err = db.Tx(ctx, func(tx bun.Tx) error {
		cards, err := choice.lock(ctx, tx)
		if err != nil || len(cards) == 0 {
			return err
		}
		added = len(cards)
		if err := fleet.InsertCards(ctx, tx, actor, db.Clock.Now(), cards); err != nil {
			return err
		}
		return schedule.Wake(ctx, db, tx, cards[0].AccountID)
	})
	if store.Violates(err, "cards_iccid_key") {
		return 0, fault.Conflict("error.unknown_cards_changed")
	}
	return added, err
}

// lock returns the chosen cards, not yet stored. A card that is in two groups comes once.
func (c Choice) lock(ctx context.Context, tx bun.Tx) (cards []*fleet.Card, err error) {
	query := tx.NewSelect().TableExpr("group_members member").Join("join card_groups card_group on card_group.id = member.group_id").
		Column("account_id", "iccid", "msisdn").Where("card_id is null and iccid is not null").
		Where("not exists (select from cards where cards.iccid = member.iccid)").
		Order("member.id").Limit(MaxAdded).For("update of member skip locked")
	if c.GroupID != 0 {
		query.Where("group_id = ?", c.GroupID)
	}
	if !c.All {
		query.Where("iccid = any(?)", pgdialect.Array(c.ICCIDs))
	}
	if err := query.Scan(ctx, &cards); err != nil {
		return nil, fmt.Errorf("load the unknown cards: %w", err)
	}
	seen := make(map[string]bool)
	return slices.DeleteFunc(cards, func(card *fleet.Card) bool {
		repeated := seen[card.ICCID]
		seen[card.ICCID] = true
		return repeated
	}), nil
}
