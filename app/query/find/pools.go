package find

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"github.com/uptrace/bun"
	"golang.org/x/text/width"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/renewal"
	"simdesk/app/platform/store"
)

var poolTable = table{name: "pools"}

// PoolList names pools that support should look at. A pool's members are not on the cards' lists of what is ending.
type PoolList string

// The lists of pools. Those without a member are on none.
const (
	// PoolsShort are empty, or at the warning level.
	PoolsShort PoolList = "short"
	// PoolsRenewalFailed have an automatic renewal that could not be made.
	PoolsRenewalFailed PoolList = "renewal_failed"
	// PoolsEnding have a package that ends within 30 days or has ended, and none queued.
	// They will not renew themselves, and have a member that is not stopped by hand.
	PoolsEnding PoolList = "ending"
)

// PoolLists has them all, the most pressing first.
var PoolLists = []PoolList{PoolsShort, PoolsRenewalFailed, PoolsEnding}

func (p PoolList) criterion(now time.Time) criterion {
	test := sql("supply in (?, ?)", hold.Low, hold.Spent)
	switch p {
	case PoolsRenewalFailed:
		test = sql("(select renewal_failure is not null from holders where id = listed.id)")
	case PoolsEnding:
		test = sql(`members > stopped_by_hand and (select not queued and not (?) and coalesce(ends_at, lapsed_at) <= ?
			from holders where id = listed.id) is true`, bun.Safe(renewal.WillRenewSQL), now.AddDate(0, 0, 30))
	case PoolsShort:
	}
	return criterion{test: sql("members > 0 and ?", test)}
}

// PoolFilter picks the pools that meet all its fields.
type PoolFilter struct {
	// Query is a pool's number, or a part of a customer's name.
	Query, Tag, Customer string
	List                 PoolList

	named *namedCustomers
}

func (f *PoolFilter) params() params {
	return params{"q": &f.Query, "tag": &f.Tag, "customer": &f.Customer, "list": (*string)(&f.List)}
}

// ParsePoolFilter reads the pool list's query parameters, and refuses any others.
func ParsePoolFilter(values url.Values) (f PoolFilter, err error) {
	err = f.params().parse(values)
	return f, cmp.Or(err, blankOr("list", f.List, PoolLists...))
}

// Values returns the parameters that ParsePoolFilter reads.
func (f PoolFilter) Values() url.Values { return f.params().values() }

func (PoolFilter) table() table { return poolTable }

func (f PoolFilter) addCriteria(ctx context.Context, tx bun.Tx, l *list, now time.Time) error {
	if err := l.narrowToCustomer(ctx, tx, f.Customer); err != nil {
		return err
	}
	if err := l.requireText(ctx, tx, f.Query, f.named, poolsNumbered); err != nil {
		return err
	}
	if f.List != "" {
		l.require(f.List.criterion(now))
	}
	l.requireTag(f.Tag)
	return nil
}

// poolsNumbered returns the pool with a number, in either case.
func poolsNumbered(ctx context.Context, tx bun.Tx, scope customer.Scope, text string) (ids []int64, err error) {
	err = tx.NewRaw(`select id from pools where lower(pool_no) = lower(? collate "C") and ?`, width.Fold.String(text), scope.Covers("customer_id")).Scan(ctx, &ids)
	return ids, err
}

// requirePool adds the criterion that a card is a member of the pool with a number, unless that is blank.
func (l *list) requirePool(ctx context.Context, tx bun.Tx, poolNo string) error {
	if poolNo == "" {
		return nil
	}
	pool, err := fleet.FindPool(ctx, tx, l.scope, poolNo)
	if err != nil {
		return pointAt("pool", err)
	}
	members := oneOf(l, indexRange{where: sql("pool_id is not null"), column: "pool_id"}, pool.ID)
	members.size = &pool.Members
	l.require(members)
	return nil
}

// Pool is a pool with what a list shows of it.
type Pool struct {
	fleet.Pool `bun:",extend"`

	Plan Plan     `bun:"-"`
	Tags []string `bun:"-"`
}

// Pools returns a page of pools, newest first.
func Pools(ctx context.Context, db *store.DB, scope customer.Scope, filter PoolFilter, request store.PageRequest) (store.Page[*Pool], error) {
	return pageOf(ctx, db, scope, filter, request, loadPools)
}

// CountPoolLists counts each list of pools, up to CountCap.
func CountPoolLists(ctx context.Context, db *store.DB, scope customer.Scope) (map[PoolList]Count, error) {
	return read(ctx, db, "count the lists of pools", func(tx bun.Tx) (counts map[PoolList]Count, err error) {
		counts = make(map[PoolList]Count)
		for _, name := range PoolLists {
			if counts[name], err = countOf(ctx, tx, scope, PoolFilter{List: name}, db.Clock.Now()); err != nil {
				return nil, err
			}
		}
		return counts, nil
	})
}

func loadPools(ctx context.Context, tx bun.Tx, scope customer.Scope, keys []store.Key) (pools []*Pool, err error) {
	var (
		plans map[int64]Plan
		tags  map[int64][]string
	)
	err = store.InOrder(
		func() error { return selectByID(tx, &pools, keys).ColumnExpr(customer.NameColumn).Scan(ctx) },
		func() (err error) { plans, err = plansOf(ctx, tx, idsOf(keys)); return err },
		func() (err error) { tags, err = fleet.TagsOf(ctx, tx, scope, idsOf(keys)...); return err },
	)
	for _, pool := range pools {
		pool.Plan = plans[pool.ID]
		pool.Tags = tags[pool.ID]
	}
	return pools, err
}
