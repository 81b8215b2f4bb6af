package cardgroup

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/carrier"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
)

// Membership is a group's place in the carrier's list of its cards.
type Membership struct {
	// Cards is how many the carrier says that it has. It is zero until they have been listed.
	Cards int64
	// MembersPass counts the passes over the list that have ended, the last at MembersAt, and MemberPagesRead the pages of this one.
	MembersPass     int64
	MemberPagesRead int
	MembersAt       time.Time `bun:",nullzero"`
	MembersDueAt    time.Time
	MembersError    string `bun:",nullzero"`
}

// MembersDue returns the groups whose cards are to be listed, longest waiting first.
func MembersDue(ctx context.Context, db bun.IDB, accountID int64, now time.Time, limit int) (groups []*Group, err error) {
	err = db.NewSelect().Model(&groups).ExcludeColumn("unread_ids").Where("account_id = ? and members_due_at <= ?", accountID, now).
		Order("members_due_at", "id").Limit(int64(limit)).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("load the groups whose cards are to be listed: %w", err)
	}
	return groups, nil
}

// NextMembersAt returns when the cards of one of the account's groups are next to be listed, or zero if it has none.
func NextMembersAt(ctx context.Context, db bun.IDB, accountID int64) (time.Time, error) {
	var at bun.NullTime
	if err := db.NewRaw("select min(members_due_at) from card_groups where account_id = ?", accountID).Scan(ctx, &at); err != nil {
		return time.Time{}, fmt.Errorf("find the next group whose cards are to be listed: %w", err)
	}
	return at.Time, nil
}

// FillICCIDs gives listed cards the ICCID that we know for their number, which saves asking the carrier.
// A retired card's is not used, since its number may have passed to a new SIM.
func (g *Group) FillICCIDs(ctx context.Context, db bun.IDB, cards []carrier.Card) error {
	var known []string
	msisdns, _ := keysOf(cards)
	err := db.NewRaw(`select coalesce(
			(select iccid from cards where msisdn = listed.msisdn and account_id = ?1 and retired_at is null limit 1),
			(select card.iccid from group_members member join cards card on card.id = member.card_id
				where group_id = ?2 and member.msisdn = listed.msisdn and retired_at is null), '')
		from unnest(?0::text[]) with ordinality listed (msisdn, position) order by position`,
		pgdialect.Array(msisdns), g.AccountID, g.ID).Scan(ctx, &known)
	if err != nil {
		return fmt.Errorf("look up the numbers of group %s: %w", g.Code, err)
	}
	for i, iccid := range known {
		if cards[i].ICCID == "" {
			cards[i].ICCID = iccid
		}
	}
	return nil
}

func keysOf(cards []carrier.Card) (msisdns, iccids []string) {
	for _, card := range cards {
		msisdns = append(msisdns, card.MSISDN)
		iccids = append(iccids, card.ICCID)
	}
	return msisdns, iccids
}

// TakeMembers stores the next page of the group's cards. After the last, it removes those that have left.
func (g *Group) TakeMembers(ctx context.Context, tx bun.Tx, page carrier.MemberPage, plan Plan, now time.Time) error {
	msisdns, iccids := keysOf(page.Cards)
	_, err := tx.ExecContext(ctx, `insert into group_members (group_id, msisdn, iccid, card_id, listed_in)
		select distinct on (msisdn) ?0, msisdn, nullif(listed.iccid, ''), (
			select id from cards where cards.iccid between left(listed.iccid, 19) and left(listed.iccid, 19) || 'Z'
				and same_sim(cards.iccid, listed.iccid) order by cards.iccid <> listed.iccid limit 1), ?1
		from unnest(?2::text[], ?3::text[]) listed (msisdn, iccid)
		on conflict (group_id, msisdn) do update set iccid = coalesce(excluded.iccid, group_members.iccid),
			card_id = case when excluded.iccid is null then group_members.card_id else excluded.card_id end, listed_in = excluded.listed_in`,
		g.ID, g.MembersPass, pgdialect.Array(msisdns), pgdialect.Array(iccids))
	if err != nil {
		return fmt.Errorf("store the cards of group %s: %w", g.Code, err)
	}
	g.MembersError = ""
	g.MemberPagesRead++
	if page.More && len(page.Cards) > 0 {
		return g.SaveMembership(ctx, tx)
	}
	if _, err := tx.ExecContext(ctx, "delete from group_members where group_id = ? and listed_in < ?", g.ID, g.MembersPass); err != nil {
		return fmt.Errorf("remove the cards that have left group %s: %w", g.Code, err)
	}
	if g.Cards == 0 && page.Total > 0 {
		if err := g.watchFrom(ctx, tx, now); err != nil {
			return err
		}
	}
	g.Cards = int64(page.Total)
	g.MembersPass++
	g.MemberPagesRead = 0
	g.MembersAt = now
	g.MembersDueAt = now.Add(plan.MembersEvery)
	return g.SaveMembership(ctx, tx)
}

// watchFrom has the total read at once. A group with no cards is not searched, so its next would be late.
func (g *Group) watchFrom(ctx context.Context, tx bun.Tx, now time.Time) error {
	if _, err := tx.ExecContext(ctx, "update card_groups set total_due_at = least(total_due_at, ?) where id = ?", now, g.ID); err != nil {
		return fmt.Errorf("have the total of group %s read: %w", g.Code, err)
	}
	return schedule.WakeAccountWork(ctx, tx, g.AccountID, schedule.GroupTotals, now)
}

// SaveMembership stores the group's place in the list of its cards.
func (g *Group) SaveMembership(ctx context.Context, db bun.IDB) error {
	_, err := db.NewUpdate().Model(g).WherePK().
		Column("cards", "members_pass", "member_pages_read", "members_at", "members_due_at", "members_error").Exec(ctx)
	if err != nil {
		return fmt.Errorf("store the listing of group %s: %w", g.Code, err)
	}
	return nil
}

// RelistMembers has the group's cards listed again, as soon as any group's may be.
func (g *Group) RelistMembers(ctx context.Context, tx bun.Tx) error {
	at := g.MembersAt.Add(soonestRelisting)
	if _, err := tx.ExecContext(ctx, "update card_groups set members_due_at = least(members_due_at, ?) where id = ?", at, g.ID); err != nil {
		return fmt.Errorf("have the cards of group %s listed again: %w", g.Code, err)
	}
	return schedule.WakeAccountWork(ctx, tx, g.AccountID, schedule.GroupMembers, at)
}

// LoadMembers reads the meters of the group's cards, for a search.
func (g *Group) LoadMembers(ctx context.Context, db bun.IDB, lag time.Duration) ([]Member, error) {
	var rows []struct {
		meter.Meter
		Stopped bool
	}
	err := db.NewRaw(`select card_id, mark_bytes, marked_at, set_aside_bytes, set_aside_read_at, surplus_bytes, recent_per_hour, peak_per_hour,
			network_status = ?3 and coalesce(network_changed_at < ?2, true) as stopped
		from cards card join meters meter on meter.card_id = card.id
		where card.id = any(array(select card_id from group_members where group_id = ?0)) and account_id = ?1 and state <> ?4`,
		g.ID, g.AccountID, g.ExplainedAt.Add(-lag), hold.NetworkStopped, hold.Retired).Scan(ctx, &rows)
	if err != nil {
		return nil, fmt.Errorf("load the meters of group %s: %w", g.Code, err)
	}
	members := make([]Member, len(rows))
	for i := range rows {
		members[i] = MemberOf(&rows[i].Meter, rows[i].Stopped)
	}
	return members, nil
}
