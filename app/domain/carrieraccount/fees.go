package carrieraccount

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// maxFeeFen is the highest fee or price per GB: ¥100,000.
const maxFeeFen = 100_000_00

// Fees are what an account's carrier charges (成本), from a month on.
type Fees struct {
	bun.BaseModel `bun:"table:carrier_fees,alias:fees"`

	ID        int64 `bun:",pk,autoincrement"`
	AccountID int64
	FromMonth time.Time
	// MonthlyFeeFen is for each card, whether or not it is used.
	MonthlyFeeFen int64
	PricePerGBFen int64 `bun:"price_per_gb_fen"`
}

// Shown is the fees as their form has them. All are blank where none are set.
func (f Fees) Shown() shown.Values {
	set := !f.FromMonth.IsZero()
	return shown.Values{
		shown.Text("fees_from", f.FromMonth.Format("2006-01")).If(set),
		shown.Money("monthly_fee_fen", f.MonthlyFeeFen).If(set),
		shown.Money("price_per_gb_fen", f.PricePerGBFen).If(set),
	}
}

// FeeHistory is one account's fees, the latest month first.
type FeeHistory []Fees

// In returns the fees of a month. The earliest also stand for the months before them. With none, they are zero.
func (history FeeHistory) In(month time.Time) Fees {
	if len(history) == 0 {
		return Fees{}
	}
	if i := slices.IndexFunc(history, func(f Fees) bool { return !f.FromMonth.After(month) }); i >= 0 {
		return history[i]
	}
	return history[len(history)-1]
}

// Latest returns the fees that were set for the latest month.
func (history FeeHistory) Latest() Fees {
	if len(history) == 0 {
		return Fees{}
	}
	return history[0]
}

// FeesUpTo returns every account's fees, by its id, as they stood when those with an id had been set.
func FeesUpTo(ctx context.Context, db bun.IDB, lastID int64) (map[int64]FeeHistory, error) {
	var all []Fees
	err := db.NewSelect().Model(&all).DistinctOn("account_id, from_month").Where("id <= ?", lastID).
		Order("account_id", "from_month desc", "id desc").Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the carriers' fees: %w", err)
	}
	byAccount := make(map[int64]FeeHistory)
	for _, fees := range all {
		byAccount[fees.AccountID] = append(byAccount[fees.AccountID], fees)
	}
	return byAccount, nil
}

// LastFeesID is the id of the fees that were set last, on any account, or zero.
func LastFeesID(ctx context.Context, db bun.IDB) (id int64, err error) {
	if err := db.NewRaw("select coalesce(max(id), 0) from carrier_fees").Scan(ctx, &id); err != nil {
		return 0, fmt.Errorf("find the latest fees: %w", err)
	}
	return id, nil
}

// AllFees returns every account's fees, by its id.
func AllFees(ctx context.Context, db bun.IDB) (map[int64]FeeHistory, error) {
	lastID, err := LastFeesID(ctx, db)
	if err != nil {
		return nil, err
	}
	return FeesUpTo(ctx, db, lastID)
}

// SetFees sets an account's fees from a month on, up to the next month that has its own.
func SetFees(ctx context.Context, db *store.DB, actor oplog.Actor, code string, fees Fees) error {
	if err := cmp.Or(checkFee("monthly_fee_fen", fees.MonthlyFeeFen), checkFee("price_per_gb_fen", fees.PricePerGBFen)); err != nil {
		return err
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		a, err := Get(ctx, tx, code)
		if err != nil {
			return err
		}
		// One at a time, so that the ids rise in the order of the commits.
		if _, err := tx.ExecContext(ctx, "lock table carrier_fees in share row exclusive mode"); err != nil {
			return fmt.Errorf("lock the carriers' fees: %w", err)
		}
		all, err := AllFees(ctx, tx)
		if err != nil {
			return err
		}
		changes := shown.Diff(all[a.ID].In(fees.FromMonth).Shown(), fees.Shown())
		if err := shown.Check(ctx, all[a.ID].Latest().Shown()); err != nil || len(changes) == 0 {
			return err
		}
		fees.AccountID = a.ID
		if _, err := tx.NewInsert().Model(&fees).Exec(ctx); err != nil {
			return fmt.Errorf("save the fees of account %s: %w", a.Code, err)
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: oplog.AccountEdited, Actor: actor, Target: a.Code, Changes: changes})
	})
}

func checkFee(field string, fen int64) error {
	if fen < 0 || fen > maxFeeFen {
		return fault.Invalid(field, "error.fee_out_of_range")
	}
	return nil
}
