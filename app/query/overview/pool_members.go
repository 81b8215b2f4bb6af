package overview

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// heaviestShown is how many members a pool's own page lists.
const heaviestShown = 10

// MemberSet is some of a pool's members, as the pool counts them. Blank is all of them.
type MemberSet string

// The sets of members.
const (
	StoppedMembers MemberSet = "stopped"
	CappedMembers  MemberSet = "capped"
)

// Member is a card in a pool, with what it has used in the pool's present allowance period.
type Member struct {
	fleet.Card `bun:",extend"`

	UsedBytes int64 `bun:",scanonly"`
	PerHour   int64 `bun:",scanonly"`
}

// Members returns a page of a pool's members, the heaviest users first. It reads their narrow rows, and the cards of only the page.
func (h *Holder) Members(ctx context.Context, db bun.IDB, only MemberSet, request store.PageRequest) (page store.Page[*Member], err error) {
	after, fetch, err := request.Parse()
	if err != nil {
		return page, err
	}
	used := fleet.UsedInSQL(h.Pool.AllowancePeriod)
	heaviest := db.NewSelect().Table("pool_members").Column("card_id", "per_hour").ColumnExpr("? as used_bytes", used).
		Where("pool_id = ? and left_at is null", h.ID).OrderExpr("3 desc, card_id").Limit(fetch)
	if only != "" {
		if err := fault.OneOf("only", only, StoppedMembers, CappedMembers); err != nil {
			return page, err
		}
		heaviest.Where("? > 0", bun.Ident(only))
	}
	if after.ID != 0 {
		heaviest.Where("?0 < ?1 or ?0 = ?1 and card_id > ?2", used, after.Rank, after.ID)
	}
	var members []*Member
	err = db.NewSelect().Model(&members).ColumnExpr("?TableColumns, heaviest.used_bytes, heaviest.per_hour").
		Join("join (?) heaviest on card_id = card.id", heaviest).OrderExpr("heaviest.used_bytes desc, card.id").Scan(ctx)
	if err != nil {
		return page, fmt.Errorf("list the members of pool %s: %w", h.Pool.PoolNo, err)
	}
	return store.Cut(request, members, func(m *Member) store.Key { return store.Key{Rank: m.UsedBytes, ID: m.ID} }), nil
}

// MemberICCIDs returns all of a pool's members, in the order in which the cards were added.
func (h *Holder) MemberICCIDs(ctx context.Context, db bun.IDB) ([]string, error) {
	iccids := []string{}
	if err := db.NewRaw("select iccid from cards where pool_id = ? order by id", h.ID).Scan(ctx, &iccids); err != nil {
		return nil, fmt.Errorf("list the cards of pool %s: %w", h.Pool.PoolNo, err)
	}
	return iccids, nil
}

func (d *Detail) loadHeaviest(ctx context.Context, db bun.IDB) error {
	if !d.IsPoolItself() {
		return nil
	}
	page, err := d.Members(ctx, db, "", store.PageRequest{Size: heaviestShown})
	d.Heaviest = page.Items
	return err
}

// WeekOutlook is the subject's holder's Outlook, for a caller that needs no other days.
func (s Subject) WeekOutlook(ctx context.Context, db bun.IDB) (Outlook, error) {
	usage, err := s.DailyUsage(ctx, db)
	if err != nil {
		return Outlook{}, err
	}
	return usage.outlook(ctx, db)
}
