package find

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/store"
)

// CountCap is the most that pages count. Beyond it they show "10,000+".
const CountCap = 10_000

// Count is how many rows match.
type Count struct {
	N int64
	// More is set when counting stopped early, so that N is only a lower bound.
	More bool
}

func capped(n, most int64) Count { return Count{N: min(n, most), More: n > most} }

// countOf counts a filter's list. Unless its size is known, it stops at most, and tests little more than that many rows.
// Each shortcut holds for a whole list, so one more criterion always leads to a scan.
func countOf(ctx context.Context, tx bun.Tx, f listFilter, now time.Time, most int64) (Count, error) {
	l, err := listOf(ctx, tx, f, now)
	if err != nil {
		return Count{}, err
	}
	var sole criterion
	if len(l.criteria) == 1 {
		sole = l.criteria[0]
	}
	switch {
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
		return l.countByScan(ctx, tx, most)
	}
}

func (l *list) countByScan(ctx context.Context, tx bun.Tx, most int64) (Count, error) {
	s, err := l.planScan(ctx, tx, store.Key{}, most+1, max(most+1, pageBudget))
	if err != nil {
		return Count{}, err
	}
	var matching, lookedAt int64
	err = tx.NewRaw("select count(*) filter (where matches), count(*) from (?) scanned", s.query()).Scan(ctx, &matching, &lookedAt)
	count := capped(matching, most)
	count.More = count.More || lookedAt == s.limit
	return count, err
}
