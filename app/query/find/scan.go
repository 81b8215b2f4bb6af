package find

import (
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

// planScan prepares to find want rows after a key. Where some may not match, it looks at budget rows.
func (l *list) planScan(ctx context.Context, tx bun.Tx, after store.Key, want, budget int64) (scan, error) {
	followed, err := narrowest(ctx, tx, l.followable(after), after, budget)
	if err != nil {
		return scan{}, err
	}
	s := scan{table: l.table, after: after, keys: l.keysIn(indexRange{}), limit: want}
	if followed != nil {
		s.keys = followed.keys
	}
	for i := range l.criteria {
		c := &l.criteria[i]
		if c != followed || c.keysNeedTest {
			s.tests = append(s.tests, c.test)
		}
	}
	if len(s.tests) > 0 {
		s.limit = budget
	}
	return s, nil
}

// followable returns the criteria whose index can carry on after a key.
func (l *list) followable(after store.Key) (criteria []*criterion) {
	// A list keeps the order in which it began, and its cursor tells which that was.
	anyOrder := after.ID == 0 || l.table.byTime()
	beganByOwnTime := !after.At.IsZero()
	for i := range l.criteria {
		c := &l.criteria[i]
		if c.keys != nil && (anyOrder || c.keysByOwnTime == beganByOwnTime) {
			criteria = append(criteria, c)
		}
	}
	return criteria
}

// narrowest returns the criterion with the fewest rows after a key, or the first if all have more than budget. Of none it returns nil.
func narrowest(ctx context.Context, tx bun.Tx, criteria []*criterion, after store.Key, budget int64) (*criterion, error) {
	if len(criteria) == 0 {
		return nil, nil
	}
	best := criteria[0]
	fewest := budget
	for _, c := range slices.Backward(criteria) {
		if c == best {
			break // No other is small, so the first need not be measured.
		}
		size, err := c.measure(ctx, tx, after, fewest+1)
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

// measure returns the criterion's size, or else counts its keys after one, up to limit.
func (c *criterion) measure(ctx context.Context, tx bun.Tx, after store.Key, limit int64) (size int64, err error) {
	if c.size != nil {
		return *c.size, nil
	}
	err = tx.NewRaw("select count(*) from (?) keys", c.keys(after, limit)).Scan(ctx, &size)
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
	return sql("select at, id, row_number() over () as ordinal, ? as matches from (?) keys", s.matches(), s.keys(s.after, s.limit))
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
