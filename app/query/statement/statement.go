// Package statement reads a customer's ledger: its entries, and its monthly statements (对账单).
package statement

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/domain/billing"
	"simdesk/app/platform/clock"
)

// Statement is one month of a customer's ledger. Its opening balance and ReceivedFen, less SpentFen, make its closing balance.
type Statement struct {
	Month                  time.Time
	OpeningFen, ClosingFen int64
	// SpentFen is the orders less the refunds.
	SpentFen int64

	customerID int64
	// last is the latest entry that the figures include.
	last position
}

// ReceivedFen is the payments, the adjustments and what merges have moved.
func (s Statement) ReceivedFen() int64 { return s.ClosingFen - s.OpeningFen + s.SpentFen }

// position is where a ledger stood after an entry. It is zero before the first.
type position struct {
	ID                   int64
	BalanceFen, SpentFen int64
}

// Of returns a month's statement. That of the present month goes up to now.
func Of(ctx context.Context, db bun.IDB, w *billing.Wallet, month time.Time) (Statement, error) {
	statements, err := UpTo(ctx, db, w, month, 1)
	if err != nil {
		return Statement{}, err
	}
	return statements[0], nil
}

// UpTo returns the statements of so many months, from one month backwards. It reads one entry for each.
func UpTo(ctx context.Context, db bun.IDB, w *billing.Wallet, month time.Time, months int) ([]Statement, error) {
	ends := make([]time.Time, months+1)
	for i := range ends {
		ends[i] = clock.Month(month, 1-i)
	}
	var at []position
	err := db.NewRaw(`
		select coalesce(id, 0) as id, coalesce(balance_fen, 0) as balance_fen, coalesce(spent_fen, 0) as spent_fen
		from unnest(?::timestamptz[]) month (ends_at) left join lateral (
			select id, balance_fen, spent_fen from balance_entries
			where customer_id = ? and at < ends_at order by at desc, id desc limit 1) last on true
		order by ends_at desc`, pgdialect.Array(ends), w.CustomerID).Scan(ctx, &at)
	if err != nil {
		return nil, fmt.Errorf("read the statements of customer %d: %w", w.CustomerID, err)
	}
	statements := make([]Statement, months)
	for i := range statements {
		opening := at[i+1]
		closing := at[i]
		statements[i] = Statement{
			Month: ends[i+1], OpeningFen: opening.BalanceFen, ClosingFen: closing.BalanceFen, SpentFen: closing.SpentFen - opening.SpentFen,
			customerID: w.CustomerID, last: closing,
		}
	}
	return statements, nil
}
