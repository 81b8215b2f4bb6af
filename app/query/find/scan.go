package find

import (
	"cmp"
	"context"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// scan is one way to read a list: follow an index, and test each row on what that index leaves open.
type scan struct {
	table table
	after store.Key
	keys  keyQuery
	tests []fragment
	// limit is how many rows it looks at.
	limit int64
}

// planScan prepares to find want rows after a key. Where some may not match, it looks at budget rows, or fewer if its tests are slow.
func (l *list) planScan(ctx context.Context, tx bun.Tx, after store.Key, want, budget int64) (scan, error) {
	followed, err := l.narrowest(ctx, tx, after, budget)
	if err != nil {
		return scan{}, err
	}
	s := scan{table: l.table, after: after, keys: followed.keys, limit: want}
	if followed.order != l.order {
		s.keys = l.order.sorted(followed.keys, budget)
	}
	if followed == l.sortedTable && followed.keysNeedTest {
		s.tests = append(s.tests, followed.test)
	}
	var slowTests []fragment // They come last, so that they are seldom reached.
	for i := range l.criteria {
		switch c := &l.criteria[i]; {
		case c == followed && !c.keysNeedTest:
		case c.slowness > 0:
			slowTests = append(slowTests, c.test)
		default:
			s.tests = append(s.tests, c.test)
		}
	}
	s.tests = append(s.tests, slowTests...)
	if len(s.tests) > 0 {
		s.limit = budget / max(1, l.slowness())
	}
	return s, nil
}

// narrowest returns the criterion with the fewest rows to look at, if they are fewer than budget, and otherwise firstInOrder.
func (l *list) narrowest(ctx context.Context, tx bun.Tx, after store.Key, budget int64) (*criterion, error) {
	best := l.firstInOrder()
	fewest := budget - 1
	for i := range slices.Backward(l.criteria) {
		c := &l.criteria[i]
		if c.keys == nil || c == best {
			continue // While no other is small, the first need not be measured.
		}
		if c.picksOnlyCustomer && l.sortedTable != nil {
			continue // The sorted table has the same rows, and needs no sorting.
		}
		from := after
		if c.order != l.order {
			from = store.Key{}
		}
		size, err := c.measure(ctx, tx, from, fewest+1)
		if err != nil {
			return nil, err
		}
		if size <= fewest {
			best = c
			fewest = size
		}
	}
	return best, nil
}

// firstInOrder returns the first criterion whose index has the list's order, or else the whole table.
func (l *list) firstInOrder() *criterion {
	for i := range l.criteria {
		if c := &l.criteria[i]; c.keys != nil && c.order == l.order {
			return c
		}
	}
	return cmp.Or(l.sortedTable, &criterion{keys: l.keysIn(indexRange{})})
}

// measure returns the criterion's size, or else counts its keys after one, up to limit.
func (c *criterion) measure(ctx context.Context, tx bun.Tx, after store.Key, limit int64) (size int64, err error) {
	if c.size != nil {
		return *c.size, nil
	}
	count := sql("select count(*) from (?) keys", c.keys(after, limit))
	if after.ID == 0 && c.quickCount != nil && !c.keysNeedTest {
		count = c.quickCount(limit)
	}
	err = tx.NewRaw("?", count).Scan(ctx, &size)
	return size, err
}

// scanned is a row that a scan looked at. The first has Ordinal 1.
type scanned struct {
	store.Key
	Ordinal int64
	Matches bool
}

// query selects each row that the scan looks at, as a scanned.
func (s scan) query() fragment {
	return sql("select at, rank, id, row_number() over () as ordinal, ? as matches from (?) keys", s.matches(), s.keys(s.after, s.limit))
}

func (s scan) matches() fragment {
	if len(s.tests) == 0 {
		return sql("true")
	}
	sameKey := sql("id = keys.id")
	if s.table.byTime() {
		sameKey = sql("? = keys.at and ?", bun.Ident(s.table.timeColumn), sameKey)
	}
	// The tests stand outside "where", so that the row is looked up by its key and nothing else.
	return sql("(select ? from ? listed where ?) is true", join(" and ", s.tests), bun.Ident(s.table.name), sameKey)
}
