package cardgroup

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Listing is an account's place in the carrier's list of its groups.
type Listing struct {
	bun.BaseModel `bun:"table:group_listings,alias:listing"`

	AccountID int64 `bun:",pk"`
	// Pass counts the passes over the list that have ended, and PagesRead the pages of this one.
	Pass      int64
	PagesRead int
	DueAt     time.Time
	// ListedAt is when the last pass ended.
	ListedAt      time.Time    `bun:",nullzero"`
	LastError     string       `bun:",nullzero"`
	LastErrorKind carrier.Kind `bun:",nullzero"`
}

// LoadListing returns an account's listing, which is due if it has never run.
func LoadListing(ctx context.Context, db bun.IDB, accountID int64) (*Listing, error) {
	var found []*Listing
	if err := db.NewSelect().Model(&found).Where("account_id = ?", accountID).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the listing of groups: %w", err)
	}
	if len(found) == 0 {
		return &Listing{AccountID: accountID}, nil
	}
	return found[0], nil
}

// Save stores the listing.
func (l *Listing) Save(ctx context.Context, db bun.IDB) error {
	if _, err := db.NewInsert().Model(l).On("conflict (account_id) do update").Exec(ctx); err != nil {
		return fmt.Errorf("store the listing of groups: %w", err)
	}
	return nil
}

// TakePage stores the next page of groups. After the last, the next pass is due in a while.
func (l *Listing) TakePage(ctx context.Context, tx bun.Tx, page carrier.GroupPage, plan Plan, now time.Time) error {
	for _, listed := range page.Groups {
		if err := l.put(ctx, tx, listed, now); err != nil {
			return err
		}
	}
	l.LastError = ""
	l.LastErrorKind = ""
	l.PagesRead++
	l.DueAt = now
	if !page.More || len(page.Groups) == 0 {
		if err := l.removeUnlisted(ctx, tx, now); err != nil {
			return err
		}
		l.Pass++
		l.PagesRead = 0
		l.ListedAt = now
		l.DueAt = now.Add(plan.GroupsEvery)
	}
	if err := l.Save(ctx, tx); err != nil || len(page.Groups) == 0 {
		return err
	}
	return schedule.WakeAccountWork(ctx, tx, l.AccountID, schedule.GroupTotals, now) // Last, as in AskAgain, so that the two cannot deadlock.
}

func (l *Listing) put(ctx context.Context, tx bun.Tx, listed carrier.Group, now time.Time) error {
	var added bool
	err := tx.NewRaw(`insert into card_groups (account_id, code, name, listed_in, members_due_at, total_due_at) values (?0, ?1, ?2, ?3, ?4, ?4)
		on conflict (account_id, code) do update set name = excluded.name, listed_in = excluded.listed_in
		returning xmax = 0`, l.AccountID, listed.ID, listed.Name, l.Pass, now).Scan(ctx, &added)
	if err != nil {
		return fmt.Errorf("store group %s: %w", listed.ID, err)
	}
	if !added {
		return nil
	}
	group := Group{Code: listed.ID, Name: listed.Name}
	return oplog.Write(ctx, tx, group.Entry(oplog.GroupListed, now))
}

// removeUnlisted removes the groups that two passes in a row have lacked. One may miss a group as the pages shift.
func (l *Listing) removeUnlisted(ctx context.Context, tx bun.Tx, now time.Time) error {
	var gone []*Group
	err := tx.NewDelete().Model((*Group)(nil)).Where("account_id = ? and listed_in < ?", l.AccountID, l.Pass-1).
		Returning("account_id, code, name").Scan(ctx, &gone)
	if err != nil {
		return fmt.Errorf("remove the groups that the carrier no longer lists: %w", err)
	}
	var (
		causes  []alert.Cause
		entries []*oplog.Entry
	)
	for _, g := range gone {
		causes = append(causes, g.causes()...)
		entries = append(entries, g.Entry(oplog.GroupRemoved, now))
	}
	if err := alert.Resolve(ctx, tx, now, causes...); err != nil {
		return err
	}
	return oplog.Write(ctx, tx, entries...)
}

// Refresh is AskAgain at a person's request.
func Refresh(ctx context.Context, db *store.DB, actor oplog.Actor, a *carrieraccount.Account) error {
	if a.IsOff(carrier.AbilityGroups) {
		return fault.Conflict("error.groups_off", a.Code)
	}
	if a.Protocol().MembersPerCall == 0 {
		return fault.Conflict("error.groups_not_offered", a.Code)
	}
	now := db.Clock.Now()
	return db.Tx(ctx, func(tx bun.Tx) error {
		if err := AskAgain(ctx, tx, a, now); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: now, Type: oplog.GroupsRefreshed, Actor: actor, Target: a.Code})
	})
}

// AskAgain has an account's groups, with their cards, totals and allowances, read from the carrier again.
func AskAgain(ctx context.Context, tx bun.Tx, a *carrieraccount.Account, now time.Time) error {
	// A group that is being written has just been read, and waiting for it could deadlock.
	_, err := tx.ExecContext(ctx, `with listing as (update group_listings set due_at = least(due_at, ?1) where account_id = ?0)
		update card_groups set members_due_at = least(members_due_at, ?1), total_due_at = least(total_due_at, ?1), allowance_at = null
		where id in (select id from card_groups where account_id = ?0 for no key update skip locked)`, a.ID, now)
	if err != nil {
		return fmt.Errorf("have the groups of account %s read again: %w", a.Code, err)
	}
	if err := schedule.WakeAccountWork(ctx, tx, a.ID, schedule.GroupMembers, now); err != nil {
		return err
	}
	return schedule.WakeAccountWork(ctx, tx, a.ID, schedule.GroupTotals, now)
}
