package commission

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
)

const (
	// keptChecks is how many checks of each account are kept.
	keptChecks = 10
	// expiry is the SQL for when a check that is not saved again counts as dead.
	expiry = "clock_timestamp() + interval '2 minutes'"
)

// Check is one run of every read-only call on one card.
type Check struct {
	bun.BaseModel `bun:"table:carrier_checks,alias:carrier_check"`

	ID         int64 `bun:",pk,autoincrement"`
	AccountID  int64
	ICCID      string `bun:"iccid"`
	Actor      oplog.Actor
	StartedAt  time.Time
	FinishedAt time.Time `bun:",nullzero"`
	// ExpiresAt is in real time.
	ExpiresAt time.Time
	Findings  []Finding `bun:"type:jsonb,nullzero"`
	// Trial is nil unless a stop and resume were asked for.
	Trial *Trial `bun:"type:jsonb,nullzero"`
	// Exchange is the text for a bug report. See Redact.
	Exchange string

	// UnderWay is set while its process is at work on it.
	UnderWay bool `bun:",scanonly"`
}

// Interrupted reports whether the check's process ended before it did.
func (c *Check) Interrupted() bool { return c.FinishedAt.IsZero() && !c.UnderWay }

// Passed reports whether the check is complete, and found nothing that needs a person.
func (c *Check) Passed() bool {
	trialPassed := c.Trial == nil || c.Trial.Stage == Resumed && !c.Trial.SettingTooShort()
	doubtful := slices.ContainsFunc(Compare(c.Findings), func(c Comparison) bool { return c.Verdict.Doubtful() })
	return !c.FinishedAt.IsZero() && trialPassed && !doubtful && !slices.ContainsFunc(c.Findings, Finding.Failed)
}

// Begin stores a new check, unless the account has one under way, and drops the oldest.
func (c *Check) Begin(ctx context.Context, tx bun.Tx) error {
	if _, err := tx.ExecContext(ctx, "select from accounts where id = ? for no key update", c.AccountID); err != nil {
		return fmt.Errorf("lock account %d: %w", c.AccountID, err)
	}
	earlier, err := Checks(ctx, tx, c.AccountID)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(earlier, func(c *Check) bool { return c.UnderWay }) {
		return fault.Conflict("error.check_under_way")
	}
	if len(earlier) >= keptChecks {
		if _, err := tx.ExecContext(ctx, "delete from carrier_checks where account_id = ? and id <= ?", c.AccountID, earlier[keptChecks-1].ID); err != nil {
			return fmt.Errorf("drop the old checks of account %d: %w", c.AccountID, err)
		}
	}
	if _, err := tx.NewInsert().Model(c).Value("expires_at", expiry).Returning("id").Exec(ctx); err != nil {
		return fmt.Errorf("begin a check of account %d: %w", c.AccountID, err)
	}
	return nil
}

// Save stores what the check has found so far, and shows that its process is alive.
func (c *Check) Save(ctx context.Context, db bun.IDB) error {
	if _, err := db.NewUpdate().Model(c).Value("expires_at", expiry).WherePK().Exec(ctx); err != nil {
		return fmt.Errorf("save check %d: %w", c.ID, err)
	}
	return nil
}

func selectChecks(db bun.IDB, checks *[]*Check, accountID int64) *bun.SelectQuery {
	return db.NewSelect().Model(checks).Where("account_id = ?", accountID).Order("id desc").
		Column("id", "account_id", "iccid", "actor", "started_at", "finished_at", "findings", "trial").
		ColumnExpr("finished_at is null and expires_at > clock_timestamp() as under_way")
}

// Checks returns an account's checks without their exchanges, the latest first.
func Checks(ctx context.Context, db bun.IDB, accountID int64) (checks []*Check, err error) {
	if err := selectChecks(db, &checks, accountID).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the checks of account %d: %w", accountID, err)
	}
	return checks, nil
}

// FindCheck returns one check of an account.
func FindCheck(ctx context.Context, db bun.IDB, accountID, id int64) (*Check, error) {
	var checks []*Check
	if err := selectChecks(db, &checks, accountID).Column("exchange").Where("id = ?", id).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load check %d: %w", id, err)
	}
	if len(checks) == 0 {
		return nil, fault.NotFound("error.check_unknown")
	}
	return checks[0], nil
}

// Abandon marks the check as interrupted at once, so that another can begin.
func (c *Check) Abandon(ctx context.Context, db bun.IDB) error {
	if _, err := db.ExecContext(ctx, "update carrier_checks set expires_at = clock_timestamp() where id = ?", c.ID); err != nil {
		return fmt.Errorf("abandon check %d: %w", c.ID, err)
	}
	return nil
}
