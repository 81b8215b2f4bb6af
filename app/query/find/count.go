package find

import (
	"cmp"
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/store"
)

// CountCap is the most that pages count. Beyond it they show "10,000+".
const CountCap = 10_000

// slowCountBudget is how many rows a page tests for its count, where each takes several look-ups.
const slowCountBudget = 1000

// Count is how many rows match.
type Count struct {
	N int64
	// More is set when counting stopped early, so that N is only a lower bound.
	More bool
}

func capped(n, most int64) Count { return Count{N: min(n, most), More: n > most} }

// CountOf counts a filter's list for a page, and so stops at CountCap, or sooner where each row takes long to test.
func CountOf(ctx context.Context, db *store.DB, scope customer.Scope, f Filter) (Count, error) {
	return read(ctx, db, "count "+f.table().name, func(tx bun.Tx) (Count, error) { return countOf(ctx, tx, scope, f, db.Clock.Now()) })
}

// CountWithPage is CountOf for a caller who has read a page. A first page that is not full has looked as far as is worth looking.
func CountWithPage[Row any](ctx context.Context, db *store.DB, scope customer.Scope, f Filter, request store.PageRequest, page store.Page[Row]) (Count, error) {
	full := len(page.Items) == cmp.Or(request.Size, store.DefaultPageSize)
	if request.Cursor == "" && (!full || page.Next == "") {
		return Count{N: int64(len(page.Items)), More: page.Next != ""}, nil
	}
	return CountOf(ctx, db, scope, f)
}

func countOf(ctx context.Context, tx bun.Tx, scope customer.Scope, f listFilter, now time.Time) (Count, error) {
	l, err := listOf(ctx, tx, scope, f, now)
	if err != nil {
		return Count{}, err
	}
	if l.table != cardTable || l.slowness() > 0 {
		return l.count(ctx, tx, CountCap, slowCountBudget)
	}
	return l.count(ctx, tx, CountCap, CountCap+1)
}

// count stops at most, unless the list's size is known, and tests no more than budget rows.
// Each shortcut holds for a whole list, so one more criterion always leads to a scan.
func (l *list) count(ctx context.Context, tx bun.Tx, most, budget int64) (Count, error) {
	var sole criterion
	if len(l.criteria) == 1 {
		sole = l.criteria[0]
	}
	switch {
	case l.isKnownEmpty():
		return Count{}, nil
	case len(l.criteria) == 0 && l.table == cardTable:
		cards, err := fleet.Size(ctx, tx, fleet.Part{})
		return Count{N: cards}, err
	case sole.size != nil:
		return Count{N: *sole.size}, nil
	case sole.quickCount != nil:
		var n int64
		err := tx.NewRaw("?", sole.quickCount(most+1)).Scan(ctx, &n)
		return capped(n, most), err
	default:
		return l.unordered().countByScan(ctx, tx, most, budget)
	}
}

// unordered returns the list for a reader to whom every order is alike, so that any index may be followed.
func (l *list) unordered() *list {
	plain := &list{table: l.table, scope: l.scope, whose: l.whose, from: l.from, to: l.to}
	for _, c := range l.criteria {
		c.order = nil
		plain.require(c)
	}
	return plain
}

func (l *list) countByScan(ctx context.Context, tx bun.Tx, most, budget int64) (Count, error) {
	s, err := l.planScan(ctx, tx, store.Key{}, most+1, budget)
	if err != nil {
		return Count{}, err
	}
	var matching, lookedAt int64
	err = tx.NewRaw("select count(*) filter (where matches), count(*) from (?) scanned", s.query()).Scan(ctx, &matching, &lookedAt)
	count := capped(matching, most)
	count.More = count.More || lookedAt == s.limit
	return count, err
}
