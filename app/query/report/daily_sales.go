package report

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/locks"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// Sales are what some orders came to. They count as in a report's Figures, but triggers keep them current.
type Sales struct{ Sold, SalesFen int64 }

func (s *Sales) add(more Sales) {
	s.Sold += more.Sold
	s.SalesFen += more.SalesFen
}

// DaySales are the sales of the orders that were placed on one day.
type DaySales struct {
	Day time.Time
	Sales
}

// salesInMonth is SQL for a month's rows of the roll-up, whether they have been folded or not.
func salesInMonth(month time.Time) schema.QueryWithArgs {
	return bun.SafeQuery(`(select * from sales_totals union all select * from sales_changes) sales
		where ordered_at >= ? and ordered_at < ?`, month, clock.Month(month, 1))
}

// MonthSales returns a month's sales, without reading an order.
func MonthSales(ctx context.Context, db bun.IDB, month time.Time) (sales Sales, err error) {
	err = db.NewRaw("select coalesce(sum(sold), 0) as sold, coalesce(sum(sales_fen), 0) as sales_fen from ?", salesInMonth(month)).Scan(ctx, &sales)
	if err != nil {
		return sales, fmt.Errorf("add up the sales of %s: %w", month.Format(MonthLayout), err)
	}
	return sales, nil
}

// DailySales returns the days of a month that have sales, in order.
func DailySales(ctx context.Context, db bun.IDB, month time.Time) (days []*DaySales, err error) {
	var quarters []struct {
		OrderedAt time.Time
		Sales
	}
	err = db.NewRaw(`select ordered_at, sum(sold) as sold, sum(sales_fen) as sales_fen from ?
		group by 1 having sum(sold) <> 0 or sum(sales_fen) <> 0 order by 1`, salesInMonth(month)).Scan(ctx, &quarters)
	if err != nil {
		return nil, fmt.Errorf("read the daily sales of %s: %w", month.Format(MonthLayout), err)
	}
	for _, quarter := range quarters {
		day := clock.Day(quarter.OrderedAt.In(month.Location()), 0)
		if len(days) == 0 || !days[len(days)-1].Day.Equal(day) {
			days = append(days, &DaySales{Day: day})
		}
		days[len(days)-1].add(quarter.Sales)
	}
	return days, nil
}

// SumDays adds days up.
func SumDays(days []*DaySales) (sum Sales) {
	for _, day := range days {
		sum.add(day.Sales)
	}
	return sum
}

// FoldSales adds the rows that writers have appended to the totals.
func FoldSales(ctx context.Context, db *store.DB) error {
	return db.Tx(ctx, func(tx bun.Tx) error {
		if err := store.Lock(ctx, tx, locks.SalesTotals); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `
			with folded as (delete from sales_changes returning *)
			insert into sales_totals as total select ordered_at, sum(sold), sum(sales_fen) from folded group by 1
			on conflict (ordered_at) do update set sold = total.sold + excluded.sold, sales_fen = total.sales_fen + excluded.sales_fen`)
		if err != nil {
			return fmt.Errorf("fold the changes to the sales: %w", err)
		}
		return nil
	})
}
