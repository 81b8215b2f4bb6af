package find

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"

	"github.com/uptrace/bun"

	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// MaxGroupCount is where the counts about groups stop, once they are past it.
const MaxGroupCount = 1000

// GroupFilter picks the carriers' groups that meet all its fields.
type GroupFilter struct {
	Account string
	// Short keeps those that are overrun, or will run out in this billing cycle. In a URL it is short=1.
	Short bool
}

// ParseGroupFilter reads the group list's query parameters, and refuses any others.
func ParseGroupFilter(values url.Values) (f GroupFilter, err error) {
	var short string
	err = params{"account": &f.Account, "short": &short}.parse(values)
	f.Short = short != ""
	return f, cmp.Or(err, blankOr("short", short, "1", "true"))
}

// Group is a row of the list of groups.
type Group struct {
	cardgroup.Group `bun:",extend"`

	// UnknownCards stops once it is past MaxGroupCount.
	UnknownCards int64                   `bun:",scanonly"`
	Account      *carrieraccount.Account `bun:"-"`
	// Watched is set when it pays to search the group for a card that has run away.
	Watched bool `bun:"-"`
}

// Groups lists the carriers' groups in the order in which they were learned.
func Groups(ctx context.Context, db bun.IDB, scope customer.Scope, f GroupFilter, page store.PageRequest) (store.Page[*Group], error) {
	if err := scope.RequireEveryone(); err != nil {
		return store.Page[*Group]{}, err
	}
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*Group]{}, err
	}
	accounts, err := carrieraccount.All(ctx, db)
	if err != nil {
		return store.Page[*Group]{}, err
	}
	var groups []*Group
	query := db.NewSelect().Model(&groups).ExcludeColumn("unread_ids").
		ColumnExpr("(select count(*) from (select from group_members where group_id = card_group.id and card_id is null limit ?) unknown) as unknown_cards", MaxGroupCount+1).
		Where("id > ?", after.ID).Order("id").Limit(fetch)
	if f.Account != "" {
		account, err := accounts.ByCode(f.Account)
		if err != nil {
			return store.Page[*Group]{}, pointAt("account", err)
		}
		query.Where("account_id = ?", account.ID)
	}
	if f.Short {
		query.Where(cardgroup.IsShortSQL)
	}
	if err := query.Scan(ctx); err != nil {
		return store.Page[*Group]{}, fmt.Errorf("list the groups: %w", err)
	}
	if err := describeGroups(ctx, db, groups, accounts); err != nil {
		return store.Page[*Group]{}, err
	}
	return store.Cut(page, groups, func(g *Group) store.Key { return store.Key{ID: g.ID} }), nil
}

func describeGroups(ctx context.Context, db bun.IDB, groups []*Group, accounts carrieraccount.Accounts) (err error) {
	plans := make(map[int64]cardgroup.Plan)
	for _, g := range groups {
		g.Account = accounts.ByID(g.AccountID)
		if _, loaded := plans[g.AccountID]; !loaded {
			if plans[g.AccountID], err = cardgroup.LoadPlan(ctx, db, g.Account); err != nil {
				return err
			}
		}
		g.Watched = plans[g.AccountID].Searches(g.Cards)
	}
	return nil
}

// UnknownCard is a card that is in a carrier's group, and not in SimDesk.
type UnknownCard struct {
	ID int64
	// ICCID is blank when the carrier has not said, and then the card cannot be added.
	ICCID       string `bun:"iccid"`
	MSISDN      string `bun:"msisdn"`
	GroupID     int64
	GroupCode   string
	GroupName   string
	AccountCode string
	AccountName string
}

// ParseUnknownCardFilter reads the one parameter of the list of unknown cards: a group's id, or zero for all.
func ParseUnknownCardFilter(values url.Values) (groupID int64, err error) {
	var group string
	if err := (params{"group": &group}).parse(values); err != nil || group == "" {
		return 0, err
	}
	groupID, err = strconv.ParseInt(group, 10, 64)
	if err != nil || groupID < 1 {
		return 0, fault.Invalid("group", "error.not_group_id")
	}
	return groupID, nil
}

// UnknownCards lists them in the order in which they were learned.
func UnknownCards(ctx context.Context, db bun.IDB, scope customer.Scope, groupID int64, page store.PageRequest) (store.Page[UnknownCard], error) {
	if err := scope.RequireEveryone(); err != nil {
		return store.Page[UnknownCard]{}, err
	}
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[UnknownCard]{}, err
	}
	var cards []UnknownCard
	err = db.NewRaw(`select member.id, member.iccid, member.msisdn, member.group_id, card_group.code as group_code, card_group.name as group_name,
			account.code as account_code, account.name as account_name
		from (?) member join card_groups card_group on card_group.id = member.group_id join accounts account on account.id = card_group.account_id
		order by member.id`, unknownMembers(db, groupID).Where("id > ?", after.ID).Limit(fetch)).Scan(ctx, &cards)
	if err != nil {
		return store.Page[UnknownCard]{}, fmt.Errorf("list the unknown cards: %w", err)
	}
	return store.Cut(page, cards, func(c UnknownCard) store.Key { return store.Key{ID: c.ID} }), nil
}

func unknownMembers(db bun.IDB, groupID int64) *bun.SelectQuery {
	query := db.NewSelect().Table("group_members").Where("card_id is null").Order("id")
	if groupID != 0 {
		query.Where("group_id = ?", groupID)
	}
	return query
}

// GroupCounts are the lengths of the lists that need attention, each counted to just past MaxGroupCount.
type GroupCounts struct{ Short, UnknownCards int64 }

// CountGroups counts them.
func CountGroups(ctx context.Context, db bun.IDB, scope customer.Scope) (counts GroupCounts, err error) {
	if err := scope.RequireEveryone(); err != nil {
		return counts, err
	}
	err = db.NewRaw("select (select count(*) from (select from card_groups where "+cardgroup.IsShortSQL+" limit ?) short), (select count(*) from (?) unknown)",
		MaxGroupCount+1, unknownMembers(db, 0).Column("id").Limit(MaxGroupCount+1)).Scan(ctx, &counts.Short, &counts.UnknownCards)
	if err != nil {
		return counts, fmt.Errorf("count the groups that run short and the unknown cards: %w", err)
	}
	return counts, nil
}

// GroupAccount is an account whose carrier has groups, with how their listing stands. The ability may be switched off.
type GroupAccount struct {
	*carrieraccount.Account
	Listing *cardgroup.Listing
}

// GroupAccounts returns those accounts, by code.
func GroupAccounts(ctx context.Context, db bun.IDB, scope customer.Scope) (found []GroupAccount, err error) {
	if err := scope.RequireEveryone(); err != nil {
		return nil, err
	}
	accounts, err := carrieraccount.All(ctx, db)
	if err != nil {
		return nil, err
	}
	for _, a := range accounts {
		if a.FullProtocol().MembersPerCall == 0 {
			continue
		}
		listing, err := cardgroup.LoadListing(ctx, db, a.ID)
		if err != nil {
			return nil, err
		}
		found = append(found, GroupAccount{a, listing})
	}
	return found, nil
}
