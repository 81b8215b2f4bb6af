package report

import (
	"context"
	"errors"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// CustomerMonth is one customer's line in a month's report.
type CustomerMonth struct {
	Month time.Time
	// AsOf is zero while the month is first being counted.
	AsOf time.Time
	Figures
}

// RecentMonths returns a customer's figures for this month and the last. It asks for their reports if those are old, and waits only for a small fleet's.
func RecentMonths(ctx context.Context, db *store.DB, customerID int64) (months []CustomerMonth, err error) {
	for _, back := range []int{0, -1} {
		month := CustomerMonth{Month: clock.Month(db.Clock.Now(), back)}
		status, err := open(ctx, db, month.Month, smallFleet)
		if err != nil {
			return nil, err
		}
		if status.Ready != nil {
			if err := month.load(ctx, db, status.Ready, customerID); err != nil {
				return nil, err
			}
		}
		months = append(months, month)
	}
	return months, nil
}

// load adds up the lines of all the customer's names, since the report may be from before a merge or a new name.
func (m *CustomerMonth) load(ctx context.Context, db *store.DB, r *Report, customerID int64) error {
	var lines []*Line
	err := r.read(ctx, db, func(tx bun.Tx) error {
		return r.selectLines(tx, &lines, "customer").
			Where(`name = any(array(select name collate "C" from customer_names where customer_id = ?))`, customerID).Scan(ctx)
	})
	if errors.Is(err, errReplaced) { // Another visitor has just had it counted again.
		return nil
	}
	m.AsOf = r.StartedAt
	m.Figures = Sum(lines)
	return err
}
