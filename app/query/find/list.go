package find

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
)

// table is what a list is of.
type table struct {
	name string
	// timeColumn orders the rows ahead of their ids. It is blank where ids alone do.
	timeColumn string
}

var (
	cardTable      = table{name: "cards"}
	deviceTable    = table{name: "devices"}
	alertTable     = table{name: "alerts"}
	orderTable     = table{name: "orders", timeColumn: "created_at"}
	operationTable = table{name: "operations", timeColumn: "at"}
)

func (t table) byTime() bool { return t.timeColumn != "" }

// list is a table's rows that meet all the criteria.
type list struct {
	table table
	// scope is that of whoever asks. whose is the same, unless the filter narrows it to a customer.
	scope, whose customer.Scope
	// order is nil for the newest first.
	order *order
	// sortedTable reads all the table in an order that the caller chose. It is nil if there was no such choice.
	sortedTable *criterion
	// In a table by time, the rows lie from from up to, but not at, to. Either may be zero.
	from, to time.Time
	// criteria that tend to be narrow come first, which settles a tie between wide ones.
	criteria []criterion
}

// listFilter is what a caller asks of a table.
type listFilter interface {
	table() table
	addCriteria(ctx context.Context, tx bun.Tx, l *list, now time.Time) error
}

// Filter picks the rows of a list. Its Values are that list's query.
type Filter interface {
	listFilter
	Values() url.Values
}

// listOf makes every list, so its scope holds for every page, count, search result and chunk of ids.
func listOf(ctx context.Context, tx bun.Tx, scope customer.Scope, f listFilter, now time.Time) (*list, error) {
	l := &list{table: f.table(), scope: scope, whose: scope}
	if err := f.addCriteria(ctx, tx, l, now); err != nil {
		return nil, err
	}
	l.keepToCustomer()
	return l, nil
}

// require adds a criterion. The first to have an order of its own gives it to the list.
func (l *list) require(c criterion) {
	l.criteria = append(l.criteria, c)
	l.order = cmp.Or(l.order, c.order)
}

func (l *list) isKnownEmpty() bool {
	return slices.ContainsFunc(l.criteria, func(c criterion) bool { return c.matchesNone })
}

func (l *list) slowness() (sum int64) {
	for _, c := range l.criteria {
		sum += c.slowness
	}
	return sum
}

// keyQuery selects the keys (at, rank, id) of up to limit rows that follow a key in some order.
type keyQuery func(after store.Key, limit int64) fragment

// criterion is one condition on a list's rows. Only its test is required.
type criterion struct {
	// test is the condition on a row of the list's table, which is called "listed".
	test fragment
	// slowness is zero for a quick test. One that searches other large tables costs about so many times as much as a quick one.
	slowness int64

	// keys reads the rows that pass from an index.
	keys keyQuery
	// keysNeedTest is set when keys also yields some that do not pass.
	keysNeedTest bool
	// order is that of the keys, and nil for the newest first.
	order *order

	// ledByCustomer is set when its keys and its test both keep to the list's customer, and picksOnlyCustomer when it asks no more than that.
	ledByCustomer, picksOnlyCustomer bool

	// matchesNone is set when no row can pass, so that the list needs no query.
	matchesNone bool
	// size is exactly how many rows pass, where that is known without reading them.
	size *int64
	// quickCount selects how many pass, up to limit at least, where that is quicker than reading keys.
	quickCount func(limit int64) fragment
}

// either is the criterion that any of some others holds.
func either(criteria ...criterion) criterion {
	var keys []keyQuery
	tests := []fragment{sql("false")}
	matchesNone := true
	for _, c := range criteria {
		matchesNone = matchesNone && c.matchesNone
		keys = append(keys, c.keys)
		tests = append(tests, c.test)
	}
	return criterion{test: join(" or ", tests), keys: merged(keys...), matchesNone: matchesNone}
}

// hasID is the criterion that a row is one of some that are known, in a list by id.
func hasID(ids []int64) criterion {
	return criterion{test: sql("id = any(?)", store.IDs(ids)), keys: keysOfIDs(ids), matchesNone: len(ids) == 0}
}
