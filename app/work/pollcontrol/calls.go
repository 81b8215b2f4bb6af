package pollcontrol

import (
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// MaxListed is how many calls a list shows.
const MaxListed = 100

// CallFilter picks the calls of one kind that are due, or else those that failed when last tried.
type CallFilter struct {
	Kind schedule.Kind
	// AccountCode is blank for all accounts.
	AccountCode string
	Failing     bool
}

// Owed is a call that has not been made yet.
type Owed struct {
	schedule.Call
	ICCID       string `bun:"iccid"`
	AccountName string
	// Held is set while a pause, the brake, observing or a back-off keeps it from going out.
	Held bool `bun:"-"`
}

// ListCalls returns up to MaxListed calls. Of those that are due, they are the longest waiting.
func ListCalls(ctx context.Context, db *store.DB, filter CallFilter) (owed []*Owed, err error) {
	if err := fault.OneOf("kind", filter.Kind, schedule.Kinds...); err != nil {
		return nil, err
	}
	calls := db.NewSelect().Table("calls").Where("kind = ?", filter.Kind).Limit(MaxListed)
	accounts := db.NewSelect().Table("accounts").Column("id")
	if filter.AccountCode != "" {
		a, err := carrieraccount.Find(ctx, db, filter.AccountCode)
		if err != nil {
			return nil, err
		}
		accounts.Where("id = ?", a.ID)
	}
	now := db.Clock.Now()
	if filter.Failing {
		calls.Where("failures > 0 and account_id in (?)", accounts).Order("card_id")
	} else {
		// The index gives each lane in order, so only the head of each is read.
		calls.Where("account_id = account.id and class = lane.class and due_at <= ?", now).Order("due_at")
		calls = db.NewSelect().ColumnExpr("head.*").TableExpr("(?) account, unnest(array[?]::smallint[]) lane (class), lateral (?) head",
			accounts, bun.List(schedule.ClassesOf(filter.Kind)), calls)
	}
	err = db.NewRaw(`select owed.*, card.iccid, account.name as account_name
		from (select * from (?) picked order by due_at, card_id limit ?) owed
		join cards card on card.id = owed.card_id join accounts account on account.id = owed.account_id
		order by due_at, card_id`, calls, MaxListed).Scan(ctx, &owed)
	if err != nil {
		return nil, fmt.Errorf("list the %s calls that are owed: %w", filter.Kind, err)
	}
	lanes, err := callbudget.DueLanes(ctx, db, now)
	for _, o := range owed {
		o.Held = slices.ContainsFunc(lanes, func(l callbudget.Lane) bool {
			return l.AccountID == o.AccountID && l.Kind == o.Kind && !l.Open(o.Class)
		})
	}
	return owed, err
}
